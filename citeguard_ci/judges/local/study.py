"""Everything that is measured about one sentence and one source, before any verdict."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from citeguard_ci.judges.figures import FigureCheck, Rival, check_figures
from citeguard_ci.judges.local.hypotheses import Part, plain, split_claim, with_subject
from citeguard_ci.judges.passages import Passages

if TYPE_CHECKING:
    from citeguard_ci.judges.entailment.runtime import Scores

Scorer = Callable[[Sequence[tuple[str, str]]], "Sequence[Scores]"]

# Characters of evidence. The model reads short premises best: at 1,900 it does clearly worse than at 1,000.
_SELECTED, _WITH_NEIGHBOURS, _FOCUSED, _FOR_A_CLAUSE = 650, 1000, 480, 300
_WEAKEST_RIVAL = 0.25


def log_odds(probability: float) -> float:
    return math.log(max(probability, 1e-4) / max(1 - probability, 1e-4))


class Swap(NamedTuple):
    """How the model rates the claim as written, and with the source's figure in place of its own."""

    rival: Rival
    written: "Scores"
    swapped: "Scores"

    @property
    def gain(self) -> float:
        """How much more credible the source's figure makes the claim, in log-odds."""
        return log_odds(self.swapped.entailment) - log_odds(self.written.entailment)


@dataclass(frozen=True)
class Study:
    """`chosen` are the sentences that bear on the claim, best first, and `evidence` adds their neighbours.

    The model has read the evidence (`wide`), the best sentence alone (`narrow`), the best few under the source's
    title with any pronoun resolved (`focused`), the claim as a premise for the best sentence (`backwards`, since
    a real conflict holds both ways), and each clause against its own evidence.
    """

    statement: str
    context: str
    passages: Passages
    chosen: list[int]
    evidence: list[int]
    figures: FigureCheck
    wide: "Scores"
    narrow: "Scores"
    focused: "Scores"
    backwards: "Scores"
    clauses: list[tuple[Part, "Scores"]]
    swaps: list[Swap]


def study(statement: str, context: str, passages: Passages, fragment: str, score: Scorer) -> Study:
    statement = plain(statement)
    title = passages.source.title.rstrip(".")[:200]
    heading = f"{title}. " if title and title not in passages.source.text[: len(title) + 20] else ""
    chosen = passages.select(statement, _SELECTED, fragment)
    evidence = passages.widen(chosen, _WITH_NEIGHBOURS)
    figures = check_figures(statement, passages)
    # The model cannot do sums: it takes "one minute" against "60 seconds" for a contradiction.
    hypothesis = figures.restated
    resolved = with_subject(hypothesis, context)
    focus = [
        *passages.select(resolved, _FOCUSED, fragment),
        *([] if heading or len(passages.sentence(0)) > 200 else [0]),
    ]
    parts = split_claim(statement)
    if len(restated := split_claim(hypothesis)) == len(parts):
        parts = [Part(own.written, other.hypothesis) for own, other in zip(parts, restated, strict=True)]
    rivals = [rival for rival in figures.rivals[:2] if rival.strength >= _WEAKEST_RIVAL]
    is_short = len(passages.spans) <= 3
    pairs = [
        (heading + passages.joined(evidence), hypothesis),
        ((heading if is_short else "") + passages.joined(chosen[:1]), hypothesis),
        (heading + passages.joined(evidence if is_short else focus), resolved),
        (hypothesis, passages.joined(chosen[:1])),
        *(
            (passages.joined(passages.select(part.hypothesis, _FOR_A_CLAUSE, fragment)), part.hypothesis)
            for part in parts
        ),
        *(pair for rival in rivals for pair in _swapped_pairs(statement, parts, rival, passages, heading)),
    ]
    distinct = list(dict.fromkeys(pairs))
    known = dict(zip(distinct, score(distinct), strict=True))
    wide, narrow, focused, backwards, *rest = (known[pair] for pair in pairs)
    swaps = [Swap(rival, *rest[len(parts) + 2 * at : len(parts) + 2 * at + 2]) for at, rival in enumerate(rivals)]
    clauses = list(zip(parts, rest, strict=False))
    return Study(
        statement, context, passages, chosen, evidence, figures, wide, narrow, focused, backwards, clauses, swaps
    )


def _swapped_pairs(
    statement: str, parts: list[Part], rival: Rival, passages: Passages, heading: str
) -> list[tuple[str, str]]:
    """Only the clause that holds the figure, so that a detail missing elsewhere does not drown the difference."""
    written, swapped = statement, statement[: rival.start] + rival.found + statement[rival.end :]
    holding = [part.hypothesis for part in parts if rival.claimed in part.hypothesis]
    if len(holding) == 1 and holding[0].count(rival.claimed) == 1:
        written, swapped = holding[0], holding[0].replace(rival.claimed, rival.found)
    premise = heading + passages.joined([rival.sentence, *passages.select(swapped, _FOR_A_CLAUSE)])
    return [(premise, written), (premise, swapped)]
