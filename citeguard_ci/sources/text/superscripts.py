"""Tells an exponent from a footnote mark, so that neither fuses with the number before it."""

from citeguard_ci.patterns import lazy
from citeguard_ci.sources.text.trees import Element

_NOTE_MARK = lazy(r"\[[^\[\]]{1,30}\]|[*†‡§]+")
_NOTE_NUMBERS = lazy(r"[\d\s,–\-()\[\]]+|[a-z]")
_NOT_RAISED = lazy(r"st|nd|rd|th|e|er|re|ème|[ºª®™©+]|TM|")
_MAX_NOTE_ELEMENTS = 30


def _short_text(element: Element) -> str:
    pieces = zip(range(_MAX_NOTE_ELEMENTS), element.itertext(), strict=False)
    return "".join(piece[:100] for _, piece in pieces).strip()


def is_note_mark(element: Element) -> bool:
    if element.get("role") == "doc-noteref":
        return True
    if element.tag == "a":
        is_raised = len(element) == 1 and element[0].tag == "sup" and not (element.text or "").strip()
        is_mark = is_raised or "footnote-ref" in element.get("class", "")
        return is_mark and bool(_NOTE_NUMBERS.fullmatch(_short_text(element)))
    text = _short_text(element)
    refers = element.find("a") is not None or any(word in element.get("class", "") for word in ("ref", "note"))
    return bool(_NOTE_MARK.fullmatch(text) or (refers and _NOTE_NUMBERS.fullmatch(text)))


def operator_before(element: Element) -> str:
    """The sign that keeps an exponent or a denominator from fusing with the number before it."""
    if element.tag == "sup":
        return "" if _NOT_RAISED.fullmatch(_short_text(element)) else "^"
    parent = element.getparent()
    if parent is None or parent.tag not in ("msup", "msubsup", "mfrac") or element.getnext() is not None:
        return ""
    return "/" if parent.tag == "mfrac" else "^"
