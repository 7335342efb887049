"""Says how a source's figure stands to a claim's, as values and whatever they are about."""

import math
from dataclasses import replace
from typing import Literal

from citeguard_ci.judges.figures.figure import Figure

Relation = Literal["states", "allows", "differs", "unrelated"]
"""A figure `allows` another that it is too vague to state: "2019" allows "May 2019"."""

_ABOUT = 0.12
_CONVERSION = 0.025
_ABOUT_YEARS = 3


def relate(claimed: Figure, found: Figure) -> Relation:
    if claimed.kind != found.kind:
        return _across_kinds(claimed, found)
    if claimed.kind == "date":
        return _dates(claimed, found)
    if claimed.parts:
        return _parts(claimed, found)
    if claimed.kind == "name" and claimed.unit != found.unit:
        return "unrelated"
    relation = _quantities(claimed, found)
    if claimed.kind == "money" and claimed.unit != found.unit:
        # Another sum in another currency may be a conversion. The same sum cannot be.
        return "differs" if claimed.low == found.low else "unrelated"
    return relation


def _across_kinds(claimed: Figure, found: Figure) -> Relation:
    kinds = {claimed.kind, found.kind}
    if kinds == {"percent", "points"}:
        return "differs" if claimed.low == found.low else "unrelated"
    if claimed.kind == "number" and claimed.low >= 1000 and found.kind == "date" and found.end - found.start == 4:
        # With nothing to show that it is a count, 1030 was read as a year.
        count = found.parts[0] or 0 if found.parts else 0
        if count < 1900 and _quantities(claimed, Figure(0, 0, "number", count, count)) == "states":
            return "states"
    # The m of "3.4m users" was read as metres.
    if kinds == {"number", "length"} and "m" in (claimed.unit, found.unit):
        ours, theirs = (
            replace(figure, low=figure.low * 1e6, high=figure.high * 1e6, slack=figure.slack * 1e6, unit="")
            if figure.unit
            else figure
            for figure in (claimed, found)
        )
        if not claimed.hedge and _quantities(ours, theirs) == "states":
            return "states"
    if kinds == {"version", "number"}:
        first, second = (_as_version(figure) for figure in (claimed, found))
        return "states" if _parts(first, second) == "states" else "unrelated"
    # A table or a headline leaves the unit out, and "fifth" is "number 5".
    if kinds & {"number", "ordinal", "name"} and _bare(claimed) & _bare(found):
        return "states" if kinds <= {"number", "ordinal", "name"} else "allows"
    return "unrelated"


def _as_version(figure: Figure) -> Figure:
    return (
        figure
        if figure.parts
        else replace(figure, parts=tuple(int(part or 0) for part in f"{abs(figure.low):f}".rstrip("0").split(".")))
    )


def _bare(figure: Figure) -> set[float | None]:
    return {figure.parts[0]} if figure.parts else {figure.written or figure.low}


def _reach(figure: Figure, slack: float) -> tuple[float, float]:
    if figure.hedge in ("about", "nearly"):
        slack = max(slack, abs(figure.high) * _ABOUT)
    low = -math.inf if figure.hedge == "under" else figure.low - slack
    high = math.inf if figure.hedge == "over" else figure.high + slack
    return low, high


def _quantities(claimed: Figure, found: Figure) -> Relation:
    margin = abs(claimed.high) * (_CONVERSION if claimed.unit != found.unit else 1e-9)
    is_bound = claimed.hedge in ("over", "under")
    low, high = _reach(claimed, margin if is_bound else max(margin, claimed.slack * (1 + 1e-9)))
    if low <= found.low and found.high <= high:
        is_same_side = found.hedge == claimed.hedge or found.hedge not in ("over", "under")
        if is_bound and not is_same_side and claimed.low == found.low:
            return "allows" if claimed.is_inclusive or found.is_inclusive else "differs"
        is_whole = claimed.low == claimed.high or found.low != found.high
        return "states" if is_whole and (is_same_side or not is_bound) else "allows"
    if is_bound and found.hedge == claimed.hedge:
        return "differs"
    if claimed.low != claimed.high and found.low != found.high:
        return "allows" if found.low <= claimed.low and claimed.high <= found.high else "differs"
    found_low, found_high = _reach(found, found.slack * (1 - 1e-6))
    return "allows" if found_low <= claimed.high and claimed.low <= found_high else "differs"


def _parts(claimed: Figure, found: Figure) -> Relation:
    pairs = list(zip(claimed.parts, found.parts, strict=False))
    if "either half" in (claimed.unit, found.unit):
        pairs[0] = ((claimed.parts[0] or 0) % 12, (found.parts[0] or 0) % 12)
    shared = [(ours, theirs) for ours, theirs in pairs if ours is not None and theirs is not None]
    if not shared:
        return "unrelated"
    ours, theirs = zip(*shared, strict=True)
    if ours == theirs:
        return "states" if len(shared) == len(claimed.parts) - claimed.parts.count(None) else "allows"
    if claimed.hedge in ("over", "under") and (theirs > ours) == (claimed.hedge == "over"):
        return "states"
    if found.hedge in ("over", "under") and not claimed.hedge and (ours > theirs) == (found.hedge == "over"):
        return "allows"
    is_near = claimed.kind != "version" and abs(ours[0] - theirs[0]) <= (_ABOUT_YEARS if claimed.kind == "date" else 1)
    return "allows" if is_near and "about" in (claimed.hedge, found.hedge) else "differs"


def _dates(claimed: Figure, found: Figure) -> Relation:
    if claimed.parts and found.parts:
        relation = _parts(claimed, found)
        if relation == "differs" and "either order" in (claimed.unit, found.unit):
            year, month, day = found.parts
            return _parts(claimed, replace(found, parts=(year, day, month))) if day else _swapped(claimed, found)
        return relation
    (low, high), (found_low, found_high) = _years(claimed), _years(found)
    if not low or not found_low:
        return "unrelated"
    if low <= found_low and found_high <= high and found.unit != "period":
        return "states"
    return "allows" if (found_low <= high and low <= found_high) or claimed.hedge or found.hedge else "differs"


def _swapped(claimed: Figure, found: Figure) -> Relation:
    year, month, day = claimed.parts
    return _parts(replace(claimed, parts=(year, day, month)), found)


def _years(figure: Figure) -> tuple[float, float]:
    return (figure.parts[0] or 0, figure.parts[0] or 0) if figure.parts else (figure.low, figure.high)
