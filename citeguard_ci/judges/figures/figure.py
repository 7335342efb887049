"""A figure as a value, whichever way it was written."""

from dataclasses import dataclass
from typing import Literal

Hedge = Literal["", "about", "nearly", "over", "under"]


@dataclass(frozen=True, slots=True)
class Figure:
    """`start` to `end` covers the hedge, the number and the unit.

    Only figures of one `kind` are compared. A quantity runs from `low` to `high` in its kind's base unit, and
    `slack` is how far rounding may have moved it. Dates, times and versions have `parts` instead, largest first,
    with None for one that is not given. `unit` is the currency, the unit's name, or the name that a label numbers.
    `written` is the number before any conversion. A bound `is_inclusive` if its own value meets it.
    """

    start: int
    end: int
    kind: str
    low: float = 0
    high: float = 0
    slack: float = 0
    unit: str = ""
    hedge: Hedge = ""
    parts: tuple[int | None, ...] = ()
    is_spelled: bool = False
    is_inclusive: bool = False
    written: float = 0
