"""Whether a reference entry names another paper than the one its identifier belongs to.

A mismatch fails a build, so every doubt counts for the entry.
"""

import re
import unicodedata
from collections.abc import Sequence
from html import unescape

from citeguard_ci.patterns import lazy

_MAX_LENGTH = 1000
_STEM_LENGTH = 5
_FUNCTION_WORDS = {
    "en": "the of and for with from to on by at is are you we how what why its their using via into between not all",
    "de": "der das und zur zum von uber fur eine einer im bei mit den auf",
    "fr": "le les du et sur pour dans une aux chez",
    "es": "el los las del y sobre para una con por",
    "it": "il della delle dei degli di sulla nel",
    "pt": "da dos em uma na ao",
    "nl": "het een van voor bij",
}
_LANGUAGES = {language: frozenset(words.split()) for language, words in _FUNCTION_WORDS.items()}
_MINOR = frozenset({"a", "an", "in", "as", "or", "de", "la", "en", "des", "die"}).union(*_LANGUAGES.values())
_ENGLISH_ENDING = lazy(r"..(?:[^n]ing|[ri]ning|ed|ly|ity|ogy|[aeo]ry|phy|ncy|ness|ics|ical|ous|works?|sis|th|ght)$")

_IDENTIFIER = lazy(r"(?:https?://|\bdoi:\s*|\b10\.\d{4,9}/|\barxiv:\s*|\bPMID:?\s*)\S+", re.IGNORECASE)
_LABEL = lazy(r"^\s*(?:\[\^?\w{1,20}\]:?|\d{1,3}\.)\s+")
_YEAR = r"(?:1[6-9]|20)\d\d[a-z]?"
_AFTER_AUTHORS = (
    # APA, Harvard and ACM: the title follows the year.
    re.compile(rf"(?P<authors>[^\d()“\"]+?)(?:\({_YEAR}(?:, [\w ]{{3,15}})?\)[.,]?|(?<=[.,] ){_YEAR}\.) (?P<rest>.+)"),
    # IEEE, MLA and Chicago: it is in quotation marks.
    re.compile(r"(?P<authors>[^\d“\"]+[.,]) (?P<rest>[“\"].+)"),
    # Vancouver and Nature: it follows the last initial, or "et al."
    re.compile(r"(?P<authors>[^\d“\"]+?(?: et al\.| [A-Z]{1,3}\.)) (?![A-Z]\.|&|and |et al)(?P<rest>.+)"),
    # BibTeX's plain style: it follows the last full name.
    re.compile(r"(?P<authors>[^\d“\"]+? and [^\d“\"]+?[a-z]{2}\.) (?P<rest>.+)"),
)
_QUOTED = lazy(r"[“\"‘](?P<title>[^“”\"]+?)[”\"’](?!\w)(?P<after>.*)")
_SENTENCE = lazy(r"(?P<title>.+?)(?:[.?!](?: |$)|$)(?P<after>.*)")
_NAME_PARTICLES = frozenset({"and", "et", "al", "van", "von", "de", "der", "den", "da", "di", "del", "la", "le"})
_VENUE = lazy(
    r"\b(?:journal|proceedings|transactions|annals|letters|bulletin|conference|symposium|workshop|university|press"
    r"|advances in|frontiers in|trends in|reviews? of|archives of|communications|society|association|institute"
    r"|academy|organi[sz]ation|preprint|thesis|dissertation|vol|pp)\b|\d[,:(;] ?\d|\d \(\d",
    re.IGNORECASE,
)
_REMARK = lazy(
    r"^(?:see|cf|also|in|this|these|they|it|we|our|note|which|who|here|as|but|data|based|adapted|quoted|cited|discuss\w*"
    r"|(?:show|report|find|argue|describe|give|provide|introduce|propose|present|explain|cover|review|use)s?"
    r"|found|showed|reported|introduced|proposed)\b"
    r"|\b(?:paper|article|authors?|section|chapter|table|figure|fig|appendix|supplement\w*|pages?|available|retrieved"
    r"|accessed|original|seminal|classic|overview|details|full text|source|that|was|were|their|published"
    r"|good|useful|excellent|readable|paywalled|panel|group|committee|consortium|collaboration|agency|department)\b",
    re.IGNORECASE,
)
_INITIAL = lazy(r"\b[A-Z]{1,3}\b")
_PUBLICATION = lazy(
    rf"[\s.,]*(?!Accessed|Retrieved|See|Page|Table|Fig)(?:in )?[A-Z][^\d]{{2,150}}(?:{_YEAR}|\d+ ?[,:(]|vol)"
)
_LOCATOR = lazy(r"[\s.,(]*(?:at )?(?:pp?\.|page|sec|§)", re.IGNORECASE)


def names_another_paper(entry: str, titles: Sequence[str]) -> bool:
    """True only if `entry` clearly gives a title, and that is clearly none of `titles`."""
    text = " ".join(_IDENTIFIER.sub(" ", _LABEL.sub("", _without_markup(entry))).split())
    given = _title_in(text)
    known = [title for title in map(_without_markup, titles) if _stems(title)]
    if not given or not known or any(_resembles(title, given, text) for title in known):
        return False
    language = _language(given)
    return bool(language) and any(_language(title) == language for title in known)


def _title_in(text: str) -> str:
    for style in _AFTER_AUTHORS:
        found = style.fullmatch(text)
        if found and _are_names(found["authors"]) and (title := _opening_title(found["rest"], found["authors"])):
            return title
    return _opening_title(text, "")


def _opening_title(text: str, authors: str) -> str:
    quoted = _QUOTED.match(text)
    if not (found := quoted or _SENTENCE.match(text)):
        return ""
    title, after = found["title"], found["after"]
    words = [word for word in re.findall(r"[^\W\d_]{2,}", title) if word.lower() not in _MINOR]
    if len(words) < 2 or not title[0].isupper() or _VENUE.search(title) or _LOCATOR.match(after):
        return ""
    is_title_case = all(word[0].isupper() for word in words)
    is_published = bool(_PUBLICATION.match(after)) or after.startswith("In Proc")
    if authors and is_published and (quoted or not _REMARK.match(title)):
        # Lists of names and abbreviated journals also come in capitalised pieces that end in a full stop.
        could_be_names = is_title_case and ("," in title or len(words) < (6 if " and " in title else 3))
        return title if quoted or not could_be_names else ""
    if _REMARK.search(title) or re.search(rf"\bet al\b|\b{_YEAR}\b", title):
        return ""
    if quoted:
        return title if is_title_case and len(words) >= 3 else ""
    if is_title_case:
        # Anything shorter could be a journal or a body's name.
        return title if len(words) >= 5 and "," not in title and not after[:1].isdigit() else ""
    # What follows "Vale et al. (2015)." is as often a remark; what follows full names with initials is not.
    return title if _INITIAL.search(authors) and len(words) >= 4 and not after[:1].isdigit() else ""


def _are_names(text: str) -> bool:
    words = re.findall(r"[^\W\d_]+", text)
    return bool(words) and words[0] not in ("See", "Cf") and all(w[0].isupper() or w in _NAME_PARTICLES for w in words)


def _resembles(title: str, given: str, entry: str) -> bool:
    """Either may be a shortened form of the other, or one side of its colon."""
    in_title, in_entry = _stems(title), _stems(entry)
    return any(_is_mostly_in(part, in_entry) for part in _parts(title)) or any(
        _is_mostly_in(part, in_title) for part in _parts(given)
    )


def _parts(title: str) -> list[set[str]]:
    return [_stems(part) for part in (title, *re.split(r"[:?.] | [-–] |—", title))]


def _is_mostly_in(part: set[str], whole: set[str]) -> bool:
    return bool(part) and 2 * len(part & whole) >= len(part)


def _language(title: str) -> str:
    """Empty unless the signs point to one language: a translated title shares no words with the original."""
    words = _words(title)
    if sum(not word.isascii() for word in words) * 3 > len(words):
        return ""
    found = [language for language, common in _LANGUAGES.items() if common.intersection(words)]
    if not found and any(map(_ENGLISH_ENDING.search, words)):
        return "en"
    return found[0] if len(found) == 1 else ""


def _without_markup(text: str) -> str:
    untagged = re.sub(r"</?[a-zA-Z][\w:-]*(?: [^<>]*)?/?>", "", unescape(unescape(text[:_MAX_LENGTH])))
    return re.sub(r"\\(?:text\w+|math\w+|emph|[a-zA-Z])(?=\{)|\\[\"'`^~=.]|[\\{}$*]", "", untagged)


def _words(text: str) -> list[str]:
    letters = (letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter))
    return re.findall(r"[^\W_]+", "".join(letters).casefold())


def _stems(text: str) -> set[str]:
    # The digraphs make "Schrödinger" and "Schroedinger", or British and American spellings, agree.
    words = (word for word in _words(text) if word not in _MINOR)
    return {re.sub(r"[aou]e|ou", "o", word).removesuffix("s")[:_STEM_LENGTH] for word in words}
