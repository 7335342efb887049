"""The outcome of a run: all that any report format may show."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from citeguard_ci.records.rules import Level
from citeguard_ci.records.verdicts import VERDICTS, Judgement, Verdict

if TYPE_CHECKING:
    from citeguard_ci.records.citations import Location

_CREDIT: dict[Verdict, float] = {
    "supported": 1,
    "partially_supported": 0.5,
    "uncertain": 0.25,
    "could_not_fetch": 0.25,
}


@dataclass(frozen=True, slots=True)
class CheckedCitation:
    """`evidence_url` opens the source at the quote; it is empty for a source that is not on the web."""

    location: Location
    claim: str
    source: str
    judgement: Judgement
    evidence_url: str = ""


@dataclass(frozen=True, slots=True)
class CheckedLink:
    """`status` is "alive", "archived", or the cause of the failure, such as "dead"."""

    location: Location
    source: str
    status: str


@dataclass(frozen=True, slots=True)
class Finding:
    """`message` is whole sentences on this case. The rule has the general title and cure."""

    rule: str
    level: Level
    location: Location
    message: str
    claim: str
    source: str
    quote: str = ""
    evidence_url: str = ""


_Placed = TypeVar("_Placed", CheckedCitation, Finding)


def in_document_order(items: Iterable[_Placed]) -> tuple[_Placed, ...]:
    """The sources of one marker keep their order, and its ghost comes after them in any shard."""
    return tuple(
        sorted(
            items,
            key=lambda each: (each.location.path, each.location.mark, getattr(each, "rule", "") == "ghost-citation"),
        )
    )


class Shard(NamedTuple):
    """Counted from 1."""

    number: int
    of: int


@dataclass(frozen=True, slots=True)
class Report:
    """Citations and findings are in document order.

    `changes_only` is true when old citations were left out. `notes` are facts about the run that a reader
    should know, such as which judge stood in for which. `links` is given only when liveness alone was checked.
    """

    citations: tuple[CheckedCitation, ...] = ()
    findings: tuple[Finding, ...] = ()
    documents: int = 0
    pointers: int = 0
    ignored: int = 0
    changes_only: bool = False
    strict: bool = False
    notes: tuple[str, ...] = ()
    links: tuple[CheckedLink, ...] | None = None
    shard: Shard | None = None

    def count(self, level: Level) -> int:
        return sum(finding.level == level for finding in self.findings)

    @property
    def failed(self) -> bool:
        return bool(self.findings) if self.strict else self.count("error") > 0

    @property
    def verdicts(self) -> dict[Verdict, int]:
        counts = Counter(citation.judgement.verdict for citation in self.citations)
        return {verdict: counts[verdict] for verdict in VERDICTS}

    @property
    def integrity_score(self) -> int | None:
        if not self.citations:
            return None
        earned = sum(_CREDIT.get(citation.judgement.verdict, 0) for citation in self.citations)
        score = round(100 * earned / len(self.citations))
        # Rounding must not hide one bad citation among hundreds.
        return score if earned == len(self.citations) else min(score, 99)
