"""Reads the figures that are made of parts: dates, times and versions."""

import re
from collections.abc import Iterator

from citeguard_ci.judges.figures.figure import Figure
from citeguard_ci.patterns import lazy

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_NAMES = "January|February|March|April|May|June|July|August|September|October|November|December"
_MONTH = rf"\b(?P<month>{_NAMES}|{_NAMES.upper()}|(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\b\.?)(?![A-Za-z])"
_DAY = r"(?<![\d,.:])(?P<day>3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?(?![\d%]|(?!T\d)[A-Za-z]|[.,:]\d{1,3}\b)"
_YEAR = r"(?<!\d)(?P<year>1\d{3}|2[01]\d\d)(?!\d)"
_DATES = [
    re.compile(pattern)
    for pattern in (
        rf"{_YEAR}(?:[-/]|\. ?)(?P<month>1[0-2]|0?[1-9])(?:[-/]|\. ?){_DAY}",
        rf"{_YEAR} ?[년年] ?(?P<month>1[0-2]|0?[1-9]) ?[월月](?: ?{_DAY} ?[일日])?",
        rf"(?<!\d)(?P<month>1[0-2]|0?[1-9])[월月](?: ?{_DAY} ?[일日])?",
        rf"{_YEAR} {_MONTH} {_DAY}",
        rf"{_DAY}(?: of |\.? |-){_MONTH}(?: ?,? ?|-){_YEAR}",
        rf"{_MONTH} ?(?:the )?{_DAY}(?: ?,? ?{_YEAR})?",
        rf"{_DAY}(?: of | ){_MONTH}",
        rf"{_MONTH}(?: ?,| of)? {_YEAR}",
        rf"(?:(?<=\b[Ii]n )|(?<=\blast )|(?<=\bsince )|(?<=\buntil )|(?<=\w[-–])){_MONTH}",
        rf"(?<=[a-z] )(?!May){_MONTH}(?! [A-Z])",
    )
]
_DAYS = r"(?<![\d,.:-])(?P<first>[123]?\d)(?:st|nd|rd|th)? ?(?:[-–]|to|and) ?(?P<last>[123]?\d)(?:st|nd|rd|th)?\b"
_DAY_RANGES = [
    re.compile(rf"{days}(?:,? {_YEAR})?") for days in (f"{_MONTH} {_DAYS}(?! (?:{_NAMES}))", f"{_DAYS} {_MONTH}")
]
_EITHER_ORDER = lazy(r"(?<![\d./])([0-3]?\d)([/.-])([0-3]?\d)\2((?:1\d|20)\d\d|(?<=/)\d\d)(?![\d/])")
_DECADE = lazy(r"(?<!\d)(1\d\d|20\d)0(?:['’]?s\b|년대|年代)")
_YEARS = lazy(r"(?<![\d$€£.,])(1\d{3}|20\d\d) ?(?:[-–—/]|--) ?(1\d{3}|20\d\d|\d\d)(?![\d%]|[-/.,]\d)")
_TIME = lazy(r"(?<![\d:.])([012]?\d)(?:(?:[:.]([0-5]\d))? ?([ap])(?:\.m\.?|m\b)|:([0-5]\d)(?::\d\d)?(?!\d))", re.I)
_VERSION = lazy(
    r"(?:(?<=\bversion )|(?<=\bVersion )|\bv)(\d{1,5}(?:\.\d{1,5}){0,3})(?!\.?\d)"
    r"|(?<![\d.])(?!\d{1,3}(?:\.\d{3})+(?!\.?\d))(\d{1,5}(?:\.\d{1,5}){2,3})(?!\.?\d)"
)


def figures_in_parts(text: str) -> Iterator[Figure]:
    """Where two overlap, the earlier is the better reading."""
    for match in _EITHER_ORDER.finditer(text):
        month, day = sorted((int(match[1]), int(match[3])))
        year = int(match[4]) if len(match[4]) == 4 else None
        yield Figure(*match.span(), "date", parts=(year, month, day), unit="either order")
    for pattern in _DAY_RANGES:
        for match in pattern.finditer(text):
            month_of_year = (_part(match["year"]), _part(match["month"]))
            yield Figure(match.start(), match.end("first"), "date", parts=(*month_of_year, int(match["first"])))
            yield Figure(match.start("last"), match.end(), "date", parts=(*month_of_year, int(match["last"])))
    for pattern in _DATES:
        for match in pattern.finditer(text):
            parts = tuple(_part(match.groupdict().get(name)) for name in ("year", "month", "day"))
            yield Figure(*match.span(), "date", parts=parts)
    for match in _DECADE.finditer(text):
        first = int(match[1]) * 10
        yield Figure(*match.span(), "date", first, first + (9 if first % 100 else 99), unit="decade")
    for match in _YEARS.finditer(text):
        first, last = int(match[1]), int(match[1][: 4 - len(match[2])] + match[2])
        if first < last:
            yield Figure(*match.span(1), "date", parts=(first, None, None))
            yield Figure(*match.span(2), "date", parts=(last, None, None))
    for match in _TIME.finditer(text):
        hour = int(match[1]) % 12 + 12 * (match[3] in "pP") if match[3] else int(match[1])
        unit = "" if match[3] or hour > 12 else "either half"
        yield Figure(*match.span(), "time", parts=(hour, int(match[2] or match[4] or 0)), unit=unit)
    for match in _VERSION.finditer(text):
        yield Figure(*match.span(), "version", parts=tuple(map(int, (match[1] or match[2]).split("."))))


def _part(written: str | None) -> int | None:
    if written is None:
        return None
    return int(written) if written.isdigit() else _MONTHS.index(written[:3].lower()) + 1
