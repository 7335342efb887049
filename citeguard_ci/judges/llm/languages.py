"""Just enough to tell that a claim and its source are in different languages."""

import re
import unicodedata
from collections import Counter

from citeguard_ci.language.grammar import word_set

# English is first, so it wins a tie.
_COMMON_WORDS = {
    "English": word_set("the and of to is are was were that with for by from has have it its in on as at"),
    "French": word_set("le la les des du de et est une un dans pour que qui sur par au ont été"),
    "German": word_set("der die das und ist von mit den dem ein eine nicht wurde im für auf zu hat"),
    "Spanish": word_set("el la los las de del y es una un en que por para con se fue su"),
    "Portuguese": word_set("os da do das dos de e é uma um em que para com não foi na"),
    "Italian": word_set("il la gli di del della e è una un che per con non sono nel ha"),
    "Dutch": word_set("de het een van en dat op voor met niet zijn werd"),
}
# Text in other scripts is full of Latin names, so a small share of its own letters is enough.
_OWN_LETTERS = 0.15
_ACCENTED_LETTERS = 0.02
_COMMON_SHARE = 0.04
_LONG_TEXT = 50


def guess_language(text: str) -> str:
    """A language, or only a script."""
    letters = [character for character in text if character.isalpha()]
    scripts = Counter(unicodedata.name(each, "").partition(" ")[0] for each in letters if not each.isascii())
    accented = scripts.pop("LATIN", 0)
    if scripts.total() > _OWN_LETTERS * len(letters):
        return "Japanese" if scripts["HIRAGANA"] else scripts.most_common(1)[0][0]
    words = re.findall(r"[^\W\d]+", text.lower())
    counts = {language: sum(word in common for word in words) for language, common in _COMMON_WORDS.items()}
    best = max(counts, key=counts.__getitem__)
    if counts[best] > _COMMON_SHARE * len(words):
        return best
    # A short English sentence can do without common words.
    return "LATIN" if len(words) > _LONG_TEXT or accented > _ACCENTED_LETTERS * len(letters) else "English"
