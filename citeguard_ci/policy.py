"""From observations to findings: the one place that decides what stops a commit."""

from collections.abc import Iterator, Mapping

from citeguard_ci.records.citations import Fault
from citeguard_ci.records.reports import CheckedCitation, Finding
from citeguard_ci.records.rules import RULES, Level
from citeguard_ci.records.sources import Reading
from citeguard_ci.records.verdicts import Judgement
from citeguard_ci.settings import RuleLevel


class Policy:
    def __init__(self, levels: Mapping[str, RuleLevel]) -> None:
        self._levels = {rule: levels.get(rule, about.level) for rule, about in RULES.items()}

    def broken_rules(self, reading: Reading, judgement: Judgement) -> list[tuple[str, Level, str]]:
        """Each rule that applies and is not turned off, with its level and message."""
        broken = []
        for rule, message in _observations(reading, judgement):
            if (level := self._levels[rule]) != "off":
                broken.append((rule, level, message))
        return broken

    def citation_findings(self, citation: CheckedCitation, reading: Reading) -> list[Finding]:
        judgement = citation.judgement
        return [
            Finding(
                rule,
                level,
                citation.location,
                message,
                citation.claim,
                citation.source,
                judgement.quote,
                citation.evidence_url,
            )
            for rule, level, message in self.broken_rules(reading, judgement)
        ]

    def fault_findings(self, fault: Fault) -> list[Finding]:
        level = self._levels[fault.rule]
        return (
            []
            if level == "off"
            else [Finding(fault.rule, level, fault.location, fault.message, fault.claim, fault.marker)]
        )


def _observations(reading: Reading, judgement: Judgement) -> Iterator[tuple[str, str]]:
    if reading.failure:
        yield "dead-source" if reading.failure.cause == "dead" else "unreachable-source", judgement.reason
    elif judgement.defect:
        yield judgement.defect, judgement.reason
    elif judgement.verdict != "supported":
        yield judgement.verdict.replace("_", "-"), judgement.reason
