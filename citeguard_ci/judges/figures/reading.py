"""Finds every figure in a sentence."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from citeguard_ci.judges.figures.dates import figures_in_parts
from citeguard_ci.judges.figures.figure import Figure, Hedge
from citeguard_ci.judges.figures.numerals import START, Numeral, read_numeral
from citeguard_ci.judges.figures.units import Unit, currency_before, unit_after
from citeguard_ci.patterns import lazy

_HEDGES: dict[Hedge, tuple[str, str]] = {
    "about": (
        r"about|around|approximately|approx\.?|roughly|some|circa|ca?\.|estimated(?: at)?|close to|약|約|约|대략|~|≈",
        "여|쯤|가량|정도|안팎|내외|or so",
    ),
    "nearly": ("nearly|almost|just under|거의", "가까[이운]"),
    "over": (
        "(?:no|not) (?:less|fewer) than|(?:more|greater|higher|larger|longer|older|bigger) than|over|above|at least"
        "|upwards of|in excess of|exceed(?:s|ed|ing)?|surpass(?:es|ed|ing)?|minimum of|최소|적어도|[>≥]",
        r"\+|-plus|이상|以上|초과|[이가을를]? ?넘|(?:or|and) (?:more|over|above|older|higher|later|newer)\b",
    ),
    "under": (
        "(?:no|not) more than|(?:less|fewer|lower|smaller|shorter|younger) than|under|below|at most|up to|within"
        "|as (?:many|much|high) as|maximum of|최대|[<≤]",
        r"이하|以下|미만|이내|(?:or|and) (?:less|fewer|under|below|younger|lower|earlier)\b",
    ),
}
_DATE_HEDGES: dict[Hedge, tuple[str, str]] = {
    "about": (r"about|around|circa|ca?\.", "경|쯤|무렵"),
    "over": ("after|later than", "이후"),
    "under": ("before|prior to|earlier than|by", "이전"),
}
_QUANTITY_PATTERNS, _DATE_PATTERNS = (
    [
        (hedge, re.compile(rf"(?<![a-z가-힣])(?:{before}) ?$", re.I), re.compile(f" ?(?:{after})"))
        for hedge, (before, after) in table.items()
    ]
    for table in (_HEDGES, _DATE_HEDGES)
)
_INCLUSIVE = lazy(r"\b(?:not?|at|up to|as|within)\b|imum|[≥≤최적]", re.I)
_NOT_FIGURES = lazy(r"https?://\S+|\[\d[\d, –-]{0,20}\]|\b10\.\d{4,9}/\S+|\b24/7\b")
_NAME_BEFORE = lazy(r"(?<![A-Za-z\d])(?:([A-Za-z]+)|([A-Z][A-Za-z]*)-)$")
_JOINED_LETTERS = lazy(r"[A-Za-z]")
_COUNT_BEFORE = lazy(r"(?:\b(?:over|(?<!later )(?<!earlier )than|least|nearly|almost|total of)|=) ?$", re.I)
_PLURAL = lazy(r" (?:[a-z]{3,20} )?(?:[a-z]{3,20}s|people|men|women|children)\b| ?[명개건人]")
_RANGE = lazy(r" ?(?:[-–—~]|--) ?|-? (?:to|and|or) ")
_BETWEEN = lazy(r"\bbetween $", re.I)
_MINUS = lazy(r"(?:(?<![^\s(])[-−]|\bminus )$")
_FRACTION = lazy(r"[ -](half|third|quarter|fourth|fifth|tenth)s?\b(?![ -](?:place|round|quarter))")
_DENOMINATORS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "tenth": 10}
_HALF = lazy(r"(?<!first )(?<!second )(?<!the )\b(half|a third|a quarter|a fifth)(?= of\b)", re.I)
_WHOLE_NUMBER_SLACK = 0.05


def read_figures(text: str) -> list[Figure]:
    taken = bytearray(len(text))
    for match in _NOT_FIGURES.finditer(text):
        taken[match.start() : match.end()] = b"\1" * len(match[0])
    figures: list[Figure] = []

    def keep(figure: Figure | None) -> None:
        if figure and not any(taken[figure.start : figure.end]):
            taken[figure.start : figure.end] = b"\1" * (figure.end - figure.start)
            figures.append(figure)

    for figure in figures_in_parts(text):
        keep(figure)
    for match in START.finditer(text):
        if not taken[match.start()]:
            figure_read = _quantity(text, match.start())
            keep(figure_read and _range(text, figure_read, taken))
    for match in _HALF.finditer(text):
        share = 100 / _DENOMINATORS.get(match[0].lower().removeprefix("a "), 2)
        keep(Figure(*match.span(), "percent", share, share, share / 10, is_spelled=True))
    figures.sort(key=lambda figure: figure.start)
    return [*(_hedged(text, figure) for figure in figures), *_periods(text, figures)]


def _periods(text: str, figures: list[Figure]) -> Iterator[Figure]:
    """The years inside "2012 to 2016". Its two ends are figures of their own."""
    for first, last in pairwise(figures):
        if first.kind == last.kind == "date" and first.parts and last.parts:
            low, high, link = first.parts[0], last.parts[0], text[first.end : last.start]
            is_linked = _RANGE.fullmatch(link) and (link != " and " or text.endswith("etween ", 0, first.start))
            if low and high and high - low > 1 and is_linked:
                yield Figure(first.start, last.end, "date", low + 1, high - 1, unit="period")


def _quantity(text: str, position: int) -> Figure | None:
    currency, start = currency_before(text, position)
    if not (numeral := read_numeral(text, position, is_money=bool(currency))):
        return None
    value, end, is_spelled = numeral.value, numeral.end, text[position].isalpha()
    if not currency and (name := _NAME_BEFORE.search(text, max(0, position - 30), position)):
        return Figure(start, end, "name", value, value, unit=(name[1] or name[2]).lower())
    if numeral.is_ordinal:
        return Figure(start, end, "ordinal", value, value, is_spelled=is_spelled)
    if is_spelled and (fraction := _FRACTION.match(text, end)):
        share = 100 * value / _DENOMINATORS[fraction[1]]
        return Figure(start, fraction.end(), "percent", share, share, share / 10, is_spelled=True)
    unit, end = (currency, end) if currency else unit_after(text, end)
    written = text[position : numeral.end]
    is_like_year = len(written) == 4 and written.isdigit() and 1000 <= value < 2200
    if is_like_year and (text[end - 1] in "년年" if unit else not _is_count(text, position, value)):
        return Figure(start, end, "date", parts=(int(value), None, None))
    if not unit and _JOINED_LETTERS.match(text, end):
        return Figure(start, end, "name", value, value, unit=text[end])
    unit = unit or Unit("number", "")
    if unit.kind == "temperature" and (minus := _MINUS.search(text, max(0, start - 6), start)):
        start, value = minus.start(), -value
    value = value * unit.factor + unit.offset
    slack = _slack(numeral) * unit.factor
    return Figure(start, end, unit.kind, value, value, slack, unit.name, is_spelled=is_spelled, written=numeral.value)


def _is_count(text: str, position: int, value: float) -> bool:
    """Tells "1500 people" from "in 1500" and "the 2016 elections"."""
    if _COUNT_BEFORE.search(text, max(0, position - 15), position):
        return True
    return bool(_PLURAL.match(text, position + 4)) and value < 1900 and not text.endswith("n ", 0, position)


def _slack(numeral: Numeral) -> float:
    """Half the last digit. Trailing zeros may or may not be rounding, so they add only a little."""
    digits = str(round(numeral.value / numeral.step))
    zeros = len(digits) - len(digits.rstrip("0"))
    return max(numeral.step / 2, min(numeral.step * 10.0**zeros / 2, numeral.value * _WHOLE_NUMBER_SLACK))


def _range(text: str, first: Figure, taken: bytearray) -> Figure:
    """`first`, or the range that it opens. In "3 to 5 million km", the end lends its scale and unit."""
    if first.parts or first.kind in ("name", "ordinal") or not (link := _RANGE.match(text, first.end)):
        return first
    between = _BETWEEN.search(text, max(0, first.start - 8), first.start)
    is_change = link[0] == " to " and (first.kind != "number" or text.endswith("from ", 0, first.start))
    is_pair = link[0].endswith(" and ") and not between
    second = START.search(text, link.end(), link.end() + 20)
    if not second or currency_before(text, second.start())[1] != link.end() or taken[second.start()]:
        return first
    last, numeral = _quantity(text, second.start()), read_numeral(text, second.start(), first.kind == "money")
    if not last or not numeral or not numeral.value or last.parts or last.kind in ("name", "ordinal"):
        return first
    if first.kind != last.kind and first.kind != "number" and (first.kind, last.kind) != ("money", "number"):
        return first
    factor = last.low / numeral.value if first.kind == "number" else 1
    if first.low * numeral.scale < numeral.value:
        factor *= numeral.scale
    model = last if first.kind == "number" else first
    low = first.low * factor
    if is_change or is_pair:
        return replace(first, kind=model.kind, unit=model.unit, low=low, high=low, slack=first.slack * factor)
    if low >= last.low:
        return first
    start = between.start() if between else first.start
    return replace(model, start=start, end=last.end, low=low, high=last.high, slack=first.slack * factor)


def _hedged(text: str, figure: Figure) -> Figure:
    patterns = _DATE_PATTERNS if figure.kind in ("date", "time") else _QUANTITY_PATTERNS
    before = [
        (match.start(), hedge)
        for hedge, pattern, _ in patterns
        if (match := pattern.search(text, max(0, figure.start - 20), figure.start))
    ]
    if before:
        start, hedge = min(before)
        return replace(
            figure, start=start, hedge=hedge, is_inclusive=bool(_INCLUSIVE.search(text, start, figure.start))
        )
    for hedge, _, pattern in patterns:
        if match := pattern.match(text, figure.end):
            return replace(figure, end=figure.end if "넘" in match[0] else match.end(), hedge=hedge, is_inclusive=True)
    return replace(figure, hedge="about") if "여" in text[figure.start : figure.end] else figure
