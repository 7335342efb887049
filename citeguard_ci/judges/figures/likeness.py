"""Weighs whether two figures are about the same fact, from their kinds and the words around them."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from citeguard_ci.judges.figures.comparing import Relation
from citeguard_ci.judges.figures.mentions import Mention
from citeguard_ci.judges.terms import STOP_WORDS

_PLAIN = ("number", "ordinal")


class Pair(NamedTuple):
    """A source's figure, seen from one in the claim.

    `coverage` is the share of the claim's words in its sentence, and `standing` that share over the best
    sentence's. It `is_taken` if it states another of the claim's figures.
    """

    found: Mention
    sentence: int
    relation: Relation
    around: float
    coverage: float
    standing: float
    is_taken: bool


def words_around(claimed: Mention, found: Mention, rarity: Callable[[str], float]) -> float:
    """The share of the words near the claim's figure that are near the source's too."""
    weights = {term: nearness * rarity(term) ** 0.5 for term, nearness in claimed.nearness.items()}
    shared = sum(weight * found.nearness.get(term, 0) ** 0.5 for term, weight in weights.items())
    return float(shared / (sum(weights.values()) + 1))


def fit(claimed: Mention, pair: Pair) -> float:
    """From 0 to 1: how well the source's figure sits where the claim has its own."""
    same_before = claimed.before == pair.found.before != ""
    same_after = _counts_same(claimed, pair.found)
    return 0.5 * pair.around + 0.15 * pair.coverage + 0.08 * pair.standing + 0.12 * same_before + 0.15 * same_after


def strength(claimed: Mention, rival: Pair, agreeing: Sequence[Pair]) -> float:
    """From 0 to 1, by way of log-odds. The weights are round numbers, set against public claim and source pairs."""
    own_fit = fit(claimed, rival)
    odds = 7 * own_fit - 1.2 - _agreement(claimed, own_fit, agreeing) - 1.3 * rival.is_taken
    odds += _as_dates(claimed, rival.found) if claimed.figure.kind == "date" else _as_amounts(claimed, rival.found)
    return 1 / (1 + math.exp(-odds))


def _counts_same(claimed: Mention, found: Mention) -> bool:
    return bool(claimed.counted & found.counted) or claimed.after == found.after != ""


def _agreement(claimed: Mention, rival_fit: float, agreeing: Sequence[Pair]) -> float:
    """The claimed value, found elsewhere, weighs against a rival as far as it fits the claim too."""
    doubt = 0.0
    for pair in agreeing:
        own_fit, is_stated = fit(claimed, pair), pair.relation == "states"
        share = min(1, own_fit / max(rival_fit, 0.01))
        # A report's date line dates its events without sharing a word with them.
        is_dated = is_stated and claimed.figure.kind == "date"
        doubt = max(doubt, 4.5 * own_fit + (3 if is_stated else 1) * share + 2 * is_dated)
    return doubt


def _as_dates(claimed: Mention, found: Mention) -> float:
    ours, theirs = claimed.figure.parts, found.figure.parts
    matches = [a == b for a, b in zip(ours, theirs, strict=False) if a is not None and b is not None]
    if not matches:
        return 0
    odds = 0.4 + 0.5 * matches.count(True) - 0.8 * (matches.count(False) - 1)
    # A report is often dated a few days after its event.
    if matches.count(False) == 1 and ours[2] and theirs[2] and 0 < theirs[2] - ours[2] <= 3:
        odds -= 3
    # A bare year is seldom the same event as a claim's month or day.
    odds -= 1.5 * bool(ours[1] and not theirs[1])
    if ours[0] and theirs[0]:
        return odds - 0.8 * (abs(ours[0] - theirs[0]) > 15)
    return odds - 1.5 * (len(matches) == 1)


def _as_amounts(claimed: Mention, found: Mention) -> float:
    ours, theirs = claimed.figure, found.figure
    odds = -1.5 * (claimed.label != found.label) + 1.0 * (claimed.label == found.label != "")
    odds -= 1.2 * (theirs.hedge in ("over", "under") and not ours.hedge)
    if ours.kind in _PLAIN:
        odds -= 1.2 * ours.is_spelled + 0.6 * (ours.is_spelled != theirs.is_spelled) + 1.0 * (ours.kind == "ordinal")
        if not _counts_same(claimed, found):
            # "14 rooms" and "3 gardens".
            odds -= 2.5 if _names_what_it_counts(claimed) and _names_what_it_counts(found) else 0.3
    else:
        odds += 0.3
    # The same digits with another scale or unit are a slip of the pen. Far other digits are another fact.
    if ours.low and theirs.low and _digits(claimed) == _digits(found):
        return odds + 0.5
    decades_apart = abs(math.log10((abs(ours.low) + 1) / (abs(theirs.low) + 1)))
    return odds - min(2, max(0, decades_apart - 0.5))


def _names_what_it_counts(mention: Mention) -> bool:
    return mention.after.isalpha() and mention.after not in STOP_WORDS


def _digits(mention: Mention) -> str:
    return "".join(filter(str.isdigit, mention.written)).strip("0") or mention.written
