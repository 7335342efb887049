"""Checks that words offered as a quotation are in the source."""

import re
import unicodedata
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from itertools import accumulate

from citeguard_ci.judges.passages import Passages
from citeguard_ci.judges.terms import STOP_WORDS
from citeguard_ci.language.grammar import CJK
from citeguard_ci.patterns import lazy
from citeguard_ci.records.citations import Claim

_SAYING = (
    r"sa(?:id|ys?|ying)|wr(?:ote|ites?|iting)|stat(?:e[sd]?|ing)|told|tells?|not(?:e[sd]|ing)|add(?:s|ed|ing)"
    r"|(?:explain|warn|remark|comment|recall|claim|insist|assert|report|respond)(?:s|ed|ing)?|repl(?:ied|ies)"
    r"|(?:argu|declar|conclud|observ|announc|promis|acknowledg)(?:es?|ed|ing)|admit(?:s|ted)|tweeted|puts? it"
)
_CUE_BEFORE = lazy(rf"\b(?:{_SAYING}|according to|words of|quot(?:e[sd]?|ing)|reads)\b", re.I)
_DESCRIBING = lazy(r"\b(?:describ(?:e[sd]|ing)|prais(?:e[sd]|ing))\b|\bcall(?:s|ed|ing) (?:it|them|the|this)\b")
_CUE_AFTER = lazy(
    rf"[ ,]{{0,3}}(?:[\w.]+ ){{0,4}}(?:{_SAYING}|according to)\b| ?(?:이?라고|고 |이?라며|며 |と[言述語話書])"
)
_EASTERN_CUE = lazy(r"(?:[说說道称稱]|表示|指出)[:：，]? ?$")
_NAMING = lazy(
    r"\b(?:(?:en)?titled|(?<!he )called|named|dubbed|known as|term|phrase|word|song|single|album|book|film|episode"
    r"|article|essay|paper|poem|story|chapter|section|heading|button|menu|option|label(?:l?ed)?|click|select|choose"
    r"|press|type|run|enter|command|query|prompt|as in|such as|like|e\.g\.|example|means?|meaning|in|on)[ ,:]{0,3}$",
    re.I,
)
_IMAGINED = lazy(r"\b(?:if|can|could|might|may|would|should|must|never|not|instead of|rather than)\b", re.I)
_CODE = lazy(r"[`{}=<>\\_]|\w\(|(?:^| )--?[a-z]|://")
_QUOTED = lazy(
    r'(?<![A-Za-z\d])"([^"]{1,2000})"|“([^“”]{1,2000})”|„([^„“”]{1,2000})[“”]|«([^«»]{1,2000})»|「([^「」]{1,2000})」'
    r"|『([^『』]{1,2000})』|``([^`]{1,2000}?)''"
    r"|(?<!\w)['‘]((?:[^'‘’]|(?<=\w)['’](?=[a-z])){1,2000})['’](?![A-Za-z])"
)
_GAP = lazy(r"\[[^\[\]]{0,200}\]|\((?:sic|emphasis \w+)\)|(?:\. ?){3,4}|[…⋯]+")
_EDITED_WORD = lazy(r"\b[A-Za-z]{1,30}(?=\[[a-z]{0,4}\])")
_CHANGED_CAPITAL = lazy(r"\[([A-Za-z])\](?=[a-z])")
_ASIDE = lazy(rf"[,.!?]?[\"”’']?,? (?:[\w.]+ ){{0,4}}(?:{_SAYING})(?: [\w.]+){{0,4}}[,.:] [\"“‘']")
_TOKEN = lazy(rf"[{CJK}]|\d+(?:\.\d+)?|(?:[^\W\d_{CJK}]|[\u0300-\u036f])+|&")
_EASTERN = lazy(f"[{CJK}]")
_RESUMES = lazy(r"[\"“”‘’'«»「」\[\]()]")
_FEWEST_WORDS = 4
_LONGEST_ASIDE = 200
_MOST_TRIES = 200


@dataclass(frozen=True, slots=True)
class Misquote:
    """`nearest` is the source's closest wording, verbatim, or empty if nothing comes close."""

    quoted: str
    nearest: str


class _Letters:
    """A text as its letters and digits alone, so that case, spacing and punctuation cannot matter."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.spans = [match.span() for match in _TOKEN.finditer(text)]
        self.words = [_fold(text[start:end]) for start, end in self.spans]
        self.offsets = [0, *accumulate(map(len, self.words))]
        self.joined = "".join(self.words)

    def find(self, words: list[str], first: int = 0, reach: int | None = None) -> tuple[int, int] | None:
        """The range of whole words, from the `first` on, that spells `words`."""
        needle, position = "".join(words), self.offsets[first]
        limit = len(self.joined) if reach is None else position + reach + len(needle)
        for _ in range(_MOST_TRIES):
            if (position := self.joined.find(needle, position, limit)) < 0:
                break
            start, end = bisect_left(self.offsets, position), bisect_left(self.offsets, position + len(needle))
            if self.offsets[start] == position and self.offsets[end] == position + len(needle):
                return start, end
            position += 1
        return None

    def verbatim(self, start: int, end: int) -> str:
        return self.text[self.spans[start][0] : self.spans[end - 1][1]]


def find_misquote(claim: Claim, passages: Passages) -> Misquote | None:
    quotations = [claim.statement] if claim.is_quotation else _offered_as_speech(claim.text)
    if not quotations:
        return None
    source = _Letters(passages.source.text)
    for quoted in quotations:
        if _locate(quoted, source) is not None or _locate(quoted, _Letters(passages.source.title)) is not None:
            continue
        words = _Letters(quoted).words
        if not _is_translation(words, source):
            return Misquote(quoted, _nearest(words, source))
    return None


def is_quoted_verbatim(claim: Claim, passages: Passages) -> str:
    """The longest piece of a quotation that is all there, as the source has it. Otherwise empty."""
    if not claim.is_quotation:
        return ""
    return max(_locate(claim.statement, _Letters(passages.source.text)) or [""], key=len)


def _fold(word: str) -> str:
    if word.isascii():
        return "and" if word == "&" else word.lower()
    return "".join(char for char in unicodedata.normalize("NFKD", word.casefold()) if not unicodedata.combining(char))


def _offered_as_speech(text: str) -> list[str]:
    quotations: list[str] = []
    previous_end, was_speech = 0, False
    for match in _QUOTED.finditer(text):
        quoted, before = match[match.lastindex or 0].strip(), text[previous_end : match.start()][-120:]
        is_cued = (
            _CUE_BEFORE.search(before)
            or _DESCRIBING.search(before)
            or _EASTERN_CUE.search(before)
            or _CUE_AFTER.match(text, match.end())
            or (was_speech and len(before) < 12)
        )
        was_speech = bool(is_cued) and not _NAMING.search(before) and not _is_imagined(before)
        previous_end = match.end()
        if was_speech and _reads_as_prose(quoted):
            quotations.append(quoted)
    return quotations


def _is_imagined(before: str) -> bool:
    """As in "you could say", which reports nobody's words."""
    cue = _CUE_BEFORE.search(before)
    return bool(cue and _IMAGINED.search(" ".join(before[: cue.start()].split()[-3:])))


def _reads_as_prose(quoted: str) -> bool:
    words = _TOKEN.findall(quoted)
    if _CODE.search(quoted) or len(words) - 0.6 * len(_EASTERN.findall(quoted)) < _FEWEST_WORDS:
        return False
    telling = [word for word in words if word.lower() not in STOP_WORDS]
    is_title = sum(word[0].isupper() or word[0].isdigit() for word in telling) > 0.75 * len(telling)
    return not is_title


def _locate(quoted: str, source: _Letters) -> list[str] | None:
    """The source's wording of each piece between the writer's cuts and edits, if all are there in order."""
    quoted = _CHANGED_CAPITAL.sub(r"\1", quoted)
    plain = _Letters(quoted).words
    if plain and (whole := source.find(plain)):
        return [source.verbatim(*whole)]
    pieces, first = [], 0
    for piece in _GAP.split(_ASIDE.sub("…", _EDITED_WORD.sub("", quoted))):
        if words := _Letters(piece).words:
            if not (ranges := _find_interrupted(words, source, first)):
                return None
            pieces += [source.verbatim(*found) for found in ranges]
            first = ranges[-1][1]
    return pieces


def _find_interrupted(words: list[str], source: _Letters, first: int) -> list[tuple[int, int]]:
    """The source may break off for "she said" or a footnote mark, where the writer runs on."""
    ranges: list[tuple[int, int]] = []
    while words:
        reach = _LONGEST_ASIDE if ranges else None
        # The longest opening that is there, by bisection.
        low, high, best = 0, len(words), None
        while low < high:
            middle = high if high == len(words) else (low + high + 1) // 2
            if found := source.find(words[:middle], first, reach):
                low, best = middle, found
            else:
                high = middle - 1
        if not best or (ranges and not _is_aside(source, first, best[0])):
            return []
        ranges.append(best)
        words, first = words[low:], best[1]
    return ranges


def _is_aside(source: _Letters, start: int, end: int) -> bool:
    between = source.text[source.spans[start - 1][1] : source.spans[end][0]]
    is_set_off = len(_RESUMES.findall(between)) >= 2 or (between[:1] == "," and re.search(f"(?:{_SAYING})", between))
    return bool(is_set_off) or not any(map(str.isalpha, between))


def _script(words: list[str]) -> str:
    scripts = Counter(unicodedata.name(word[0], "").partition(" ")[0] for word in words if word[:1].isalpha())
    return max(scripts, key=scripts.__getitem__, default="").replace("HIRAGANA", "CJK").replace("KATAKANA", "CJK")


def _is_translation(words: list[str], source: _Letters) -> bool:
    known = set(source.words)
    if sum(word in known for word in words) >= 0.6 * len(words):
        return False
    sample = source.words[:: len(source.words) // 2000 + 1]
    if _script(words) != _script(sample):
        return True
    if _script(words) != "LATIN":
        return False
    ours, theirs = (sum(len(word) > 2 and word in STOP_WORDS for word in side) / len(side) for side in (words, sample))
    # Only English is told by its small words. Between two other languages, a lack of shared words has to do.
    return theirs < 0.05 or (ours == 0 and not all(map(str.isascii, words))) or (ours == 0 and len(words) > 7)


def _nearest(words: list[str], source: _Letters) -> str:
    """The stretch of about the quotation's length that has most of its words, widened to its clause."""
    wanted, held = Counter(words), Counter[str]()
    width, score, best, best_end = len(words) + 3, 0, 0, 0
    for index, word in enumerate(source.words):
        held[word] += 1
        score += len(word) * (held[word] <= wanted[word])
        if index >= width:
            gone = source.words[index - width]
            score -= len(gone) * (held[gone] <= wanted[gone])
            held[gone] -= 1
        if score > best:
            best, best_end = score, index + 1
    if best <= 0.35 * sum(map(len, words)):
        return ""
    start = next(index for index in range(max(0, best_end - width), best_end) if source.words[index] in wanted)

    def runs_on(index: int) -> bool:
        return 0 < index < len(source.words) and source.text[source.spans[index - 1][1] : source.spans[index][0]] in (
            *("", " ", "-", "'", "’"),
        )

    start = next((index for index in range(start, start - 8, -1) if not runs_on(index)), start)
    end = next((index for index in range(best_end, best_end + 8) if not runs_on(index)), best_end)
    return source.verbatim(start, end)
