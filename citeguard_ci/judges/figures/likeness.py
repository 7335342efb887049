"""Weighs whether two figures are about the same fact, from the words around them."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from citeguard_ci.judges.figures.figure import Figure
from citeguard_ci.judges.figures.reading import read_figures
from citeguard_ci.judges.terms import terms

_WORD = re.compile(r"[^\W_]+")
_WINDOW = 160
_FADE = 0.85


@dataclass(frozen=True, slots=True)
class Mention:
    """A figure in its sentence. `nearness` falls from 1 with each term between a term and the figure."""

    figure: Figure
    written: str
    before: str
    after: str
    counted: frozenset[str]
    nearness: dict[str, float]


def mentions(text: str) -> list[Mention]:
    found = []
    for figure in read_figures(text):
        left = _WORD.findall(text[max(0, figure.start - _WINDOW) : figure.start])[::-1]
        right = _WORD.findall(text[figure.end : figure.end + _WINDOW])
        nearness: dict[str, float] = {}
        for side in (left, right):
            for distance, term in enumerate(terms(" ".join(side))):
                nearness[term] = max(nearness.get(term, 0), _FADE**distance)
        before, after = (side[0].casefold() if side else "" for side in (left, right))
        counted = frozenset(terms(" ".join(right[:2])))
        found.append(Mention(figure, text[figure.start : figure.end], before, after, counted, nearness))
    return found


def likeness(claimed: Mention, found: Mention, coverage: float, rarity: Callable[[str], float]) -> float:
    """From 0 to 1. `coverage` is the share of the claim's words that the found figure's sentence has."""
    weights = {term: nearness * rarity(term) ** 0.5 for term, nearness in claimed.nearness.items()}
    shared = sum(weight * found.nearness.get(term, 0) ** 0.5 for term, weight in weights.items())
    around = shared / (sum(weights.values()) + 1)
    same_before = claimed.before == found.before != ""
    same_after = bool(claimed.counted & found.counted) or claimed.after == found.after != ""
    is_telling = claimed.figure.kind not in ("number", "ordinal", "name")
    return (
        0.4 * around
        + 0.25 * coverage
        + 0.1 * same_before
        + (0.1 + 0.15 * is_telling) * 0
        + (0.15 + 0.1 * same_after if is_telling else 0.25 * same_after)
    )
