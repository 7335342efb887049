"""The words that carry a text's meaning, in a form that matches across inflections."""

import re
import unicodedata
from functools import lru_cache

from citeguard_ci.language.grammar import CJK, word_set
from citeguard_ci.patterns import lazy

_TOKEN = lazy(rf"[{CJK}]+|\d+(?:[.,]\d+)*|[^\W\d_{CJK}]+")
_ACCENT = lazy("[\u0300-\u036f]")
STOP_WORDS = word_set(
    """a about above after again against all also although am among an and another any are as at be because been before
    being below between both but by can could did do does doing down during each either few for from further had
    has have having he her here hers herself him himself his how however i if in into is it its itself just may
    me might more most must my no nor not now of off on once one only or other our ours out over own s same
    shall she should since so some such t than that the their theirs them themselves then there these they this
    those though through thus to too under until up upon us very via was we were what when where whereas whether
    which while who whom whose why will with within would yet you your additionally furthermore moreover
    therefore including"""
)
_SUFFIXES = (
    *(
        "izations",
        "isations",
        "ization",
        "isation",
        "ational",
        "ations",
        "ation",
        "ments",
        "ment",
        "ities",
        "ity",
    ),
    *(
        "ically",
        "ical",
        "ness",
        "ings",
        "ing",
        "ions",
        "ion",
        "ives",
        "ive",
        "ers",
        "er",
        "ors",
        "or",
        "ated",
        "ates",
    ),
    *("ate", "ally", "ly", "al", "ic", "ies", "ied", "ed", "es", "s", "e", "y"),
)


@lru_cache(maxsize=100_000)
def _stem(word: str) -> str:
    if not word.isascii():
        word = unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", word)))
    for suffix in _SUFFIXES:
        if word.endswith(suffix) and len(word) - len(suffix) >= (3 if len(suffix) < 3 or suffix[0] == "i" else 4):
            word = word[: -len(suffix)]
            break
    if len(word) > 3 and word[-1] == word[-2]:
        word = word[:-1]
    return word[:7]


def _terms_of(token: str) -> list[str]:
    if token[0].isdigit():
        return [token.replace(",", "")]
    if token[0] >= "\u3040" and re.match(f"[{CJK}]", token):
        # Pairs of characters need no dictionary, and survive the particles of Korean and Japanese.
        return [token[index : index + 2] for index in range(max(1, len(token) - 1))]
    lowered = token.casefold()
    return [] if lowered in STOP_WORDS else [_stem(lowered)]


def terms(text: str) -> list[str]:
    return [term for token in _TOKEN.findall(unicodedata.normalize("NFKC", text)) for term in _terms_of(token)]
