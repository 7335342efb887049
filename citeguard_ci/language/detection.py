"""Which language a text is in, as far as choosing a model needs to know."""

import re
import unicodedata
from collections import Counter

from citeguard_ci.language.grammar import word_set

ENGLISH = "en"
_SAMPLE = 4000
# Frequent words that English does not share.
_FUNCTION_WORDS = {
    ENGLISH: word_set("the of and to is that for with are this by from at be has have it were which its not"),
    "de": word_set("der die das und ist nicht ein eine von mit für auf dem wird wurde sind sich auch im zu bei hat"),
    "fr": word_set("le les des est une dans du qui pour sur avec sont été au aux pas ont il la de en que"),
    "es": word_set("el los las del es una por con para que fue se más como su tiene la de en y"),
    "pt": word_set("os da dos das uma não com para que foi são em é ao pelo pela tem de"),
    "it": word_set("il della che di è una sono nel gli alla con dei delle più stato lungo la"),
    "nl": word_set("het een van niet zijn dat voor op wordt werd met ook naar de en"),
    "other": word_set("och är att på av ikke jest się nie że ve bir için bu yang dan dari untuk của và là"),
}
_EAST_ASIAN = {"HANGUL": "ko", "HIRAGANA": "ja", "KATAKANA": "ja", "CJK": "zh"}


def language_of(text: str) -> str:
    """A code for common languages, else the script's name. A text that gives no sign counts as English."""
    if len(text) > _SAMPLE:
        # Menus fill a page's start and end.
        step = len(text) // 9
        text = " ".join(text[step * part : step * part + _SAMPLE // 8] for part in range(1, 9))
    scripts: Counter[str] = Counter()
    for letter, count in Counter(text).items():
        if letter.isalpha():
            script = unicodedata.name(letter, "?").split()[0]
            # One such character says as much as a few Latin letters, and English names stand among them.
            scripts[_EAST_ASIAN.get(script, script)] += count * (5 if script in _EAST_ASIAN else 1)
    if scripts["ja"] * 5 > scripts["zh"]:
        scripts["ja"] += scripts.pop("zh", 0)
    latin = scripts.pop("LATIN", 0)
    script, count = max(scripts.items(), key=lambda item: item[1], default=("", 0))
    tokens = re.findall(r"[^\W\d_]+", text)
    # Capitalised words inside a sentence are names, as in "Los Angeles".
    opening = [token.lower() for token in tokens[:1] if not "".join(tokens[1:2]).istitle() or token == "The"]
    counts = Counter([*opening, *tokens[1:]])
    votes = {name: sum(counts[word] for word in words) for name, words in _FUNCTION_WORDS.items()}
    if count > latin * (1 if votes[ENGLISH] > 1 else 0.5):
        return script.lower()
    best = max(votes, key=lambda name: votes[name])
    # Any long English text is full of them.
    if len(tokens) > 100 and votes[ENGLISH] < 0.02 * len(tokens) and len(re.findall("[à-ž]", text)) > len(tokens) / 20:
        return best if best != ENGLISH and votes[best] > 0.05 * len(tokens) else "other"
    if votes[best] >= max(2, 2 * votes[ENGLISH]) or (votes[best] and not votes[ENGLISH] and not text.isascii()):
        return best
    accented = sum(token.islower() and bool(re.search("[à-ž]", token)) for token in tokens)
    return "other" if not votes[ENGLISH] and accented >= 2 else ENGLISH
