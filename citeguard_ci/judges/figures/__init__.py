"""Compares the figures in a claim with those in its source, as values and with no model."""

from dataclasses import dataclass
from itertools import islice

from citeguard_ci.judges.figures.comparing import relate
from citeguard_ci.judges.figures.likeness import likeness, mentions
from citeguard_ci.judges.passages import Passages
from citeguard_ci.judges.terms import terms

SURE = 0.5


@dataclass(frozen=True, slots=True)
class Rival:
    claimed: str
    start: int
    end: int
    found: str
    sentence: int
    strength: float


@dataclass(frozen=True, slots=True)
class FigureCheck:
    stated: tuple[str, ...] = ()
    absent: tuple[str, ...] = ()
    rivals: tuple[Rival, ...] = ()


def check_figures(statement: str, passages: Passages) -> FigureCheck:
    claimed = mentions(statement)
    if not claimed:
        return FigureCheck()
    words = set(terms(statement))
    seen = [
        (index, found) for index in islice(passages.rank(statement), 40) for found in mentions(passages.sentence(index))
    ]
    stated, absent, rivals = [], [], []
    for own in claimed:
        scored = [
            (
                likeness(own, found, len(words & passages.terms[index]) / max(1, len(words)), passages.rarity),
                relate(own.figure, found.figure),
                index,
                found,
            )
            for index, found in seen
        ]
        agreement = max((score for score, relation, _, _ in scored if relation in ("states", "allows")), default=0)
        (stated if any(relation == "states" for _, relation, _, _ in scored) else absent).append(own.written)
        rivals += [
            Rival(own.written, own.figure.start, own.figure.end, found.written, index, score - agreement)
            for score, relation, index, found in scored
            if relation == "differs" and score > agreement
        ]
    return FigureCheck(tuple(stated), tuple(absent), tuple(sorted(rivals, key=lambda rival: -rival.strength)[:5]))
