"""From observations to findings: the one place that decides what stops a commit."""

from collections.abc import Iterator, Mapping

from citeguard_ci.records.citations import Fault, Reference
from citeguard_ci.records.reports import Finding
from citeguard_ci.records.rules import RULES, Level
from citeguard_ci.records.sources import Reading
from citeguard_ci.records.verdicts import Judgement
from citeguard_ci.settings import RuleLevel


class Policy:
    def __init__(self, levels: Mapping[str, RuleLevel]) -> None:
        self._levels = {rule: levels.get(rule, about.level) for rule, about in RULES.items()}

    def broken_rules(self, reading: Reading, judgement: Judgement | None, entry: str) -> list[tuple[str, Level, str]]:
        """Each rule that applies and is not turned off, with its level and message."""
        observed = list(_about_source(reading, entry))
        if judgement and not reading.failure:
            # One finding a verdict: the defect says more, unless its rule is off.
            rules = [judgement.defect, "" if judgement.verdict == "supported" else judgement.verdict.replace("_", "-")]
            observed += [(rule, judgement.reason) for rule in rules if rule and self._levels[rule] != "off"][:1]
        return [(rule, level, message) for rule, message in observed if (level := self._levels[rule]) != "off"]

    def reference_findings(
        self, reference: Reference, reading: Reading, judgement: Judgement | None = None, evidence_url: str = ""
    ) -> list[Finding]:
        findings = []
        for rule, level, message in self.broken_rules(reading, judgement, reference.entry):
            quote = judgement.quote if judgement and message == judgement.reason else ""
            location, claim = reference.location, reference.claim.text
            findings.append(Finding(rule, level, location, message, claim, reference.source, quote, evidence_url))
        return findings

    def fault_findings(self, fault: Fault) -> list[Finding]:
        level = self._levels[fault.rule]
        if level == "off":
            return []
        return [Finding(fault.rule, level, fault.location, fault.message, fault.claim, fault.marker)]


def _about_source(reading: Reading, entry: str) -> Iterator[tuple[str, str]]:
    if paper := reading.paper:
        from citeguard_ci.language.titles import names_another_paper

        title = f"“{paper.titles[0]}”" if paper.titles else "The paper"
        if paper.retracted:
            yield "retracted-source", f"{title} has been retracted."
        if entry and paper.titles and names_another_paper(entry, paper.titles):
            yield "wrong-reference", f"The identifier belongs to {title}, but the entry reads “{entry}”."
    if reading.failure:
        yield "dead-source" if reading.failure.cause == "dead" else "unreachable-source", reading.failure.sentence
    if reading.archived:
        yield "archived-source", f"The source {reading.archived}. An archive copy was read instead: {reading.url}"
