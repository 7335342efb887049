"""The phrases and the order that formats share."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from posixpath import splitext
from typing import TYPE_CHECKING

from citeguard_ci.records.reports import CheckedCitation, Finding, Report
from citeguard_ci.records.rules import RULES
from citeguard_ci.reports.addresses import rule_address
from citeguard_ci.reports.excerpt import MARKER_RULES
from citeguard_ci.reports.inert import inert, one_line
from citeguard_ci.reports.screen import shorten

if TYPE_CHECKING:
    from citeguard_ci.records.citations import Place

_RANK = {rule: rank for rank, rule in enumerate(RULES)}
# Five such parts fit in the 4,096 characters at which GitHub cuts an annotation.
_MAX_PART = 700
_AFTER, _ABOVE = "after its sentence", "on its own line above its paragraph"
_IGNORE = ("<!-- citeguard-ignore: reason -->", _AFTER)
_IGNORE_BY_EXTENSION = {
    ".mdx": ("{/* citeguard-ignore: reason */}", _AFTER),
    ".rst": (".. citeguard-ignore: reason", _ABOVE),
    ".adoc": ("// citeguard-ignore: reason", _ABOVE),
    ".asciidoc": ("// citeguard-ignore: reason", _ABOVE),
}


def where(path: str, place: Place) -> str:
    return f"{inert(path)}:{place.line}:{place.column}"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def severity(finding: Finding) -> tuple[bool, int]:
    """Sorts the worst first."""
    return finding.level != "error", _RANK[finding.rule]


def worst_first(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=severity)


def verdict_label(verdict: str) -> str:
    return "not fetched" if verdict == "could_not_fetch" else verdict.replace("_", " ")


def passes(report: Report) -> list[CheckedCitation]:
    """Supported citations, without those that an error such as a retraction stops all the same."""
    stopped = {
        (finding.location.path, finding.location.mark, finding.source)
        for finding in report.findings
        if finding.level == "error"
    }
    return [
        citation
        for citation in report.citations
        if citation.judgement.verdict == "supported"
        and (citation.location.path, citation.location.mark, citation.source) not in stopped
    ]


def ignore_hint(findings: Iterable[Finding], fence: str = "") -> str:
    """How to ignore these findings, in the comment syntax of each of their files."""
    ways = dict.fromkeys(
        _IGNORE_BY_EXTENSION.get(splitext(finding.location.path)[1].lower(), _IGNORE)
        for finding in worst_first(findings)
    )
    return "put " + ", or ".join(f"{fence}{comment}{fence} {position}" for comment, position in ways)


def source_label(finding: Finding) -> str:
    return "marker" if finding.rule in MARKER_RULES else "source"


def quote_label(finding: Finding) -> str:
    """Some quotes prove nothing: they are only the nearest that the source comes to the claim."""
    return "closest passage" if finding.rule in ("unsupported", "uncertain", "misquote") else "source says"


def quoted(text: str, room: int = _MAX_PART) -> str:
    return f"“{shorten(one_line(text), room - 2)}”"


def explanation(finding: Finding) -> list[str]:
    """A finding in a few inert lines, for formats that show no excerpt."""
    lines = [shorten(one_line(finding.message), _MAX_PART)]
    if finding.claim:
        lines.append(f"Claim: {quoted(finding.claim)}")
    if finding.source:
        lines.append(f"Source: {shorten(one_line(finding.source), _MAX_PART)}")
    if finding.quote:
        lines.append(f"{quote_label(finding).capitalize()}: {quoted(finding.quote)}")
    lines.append(RULES[finding.rule].cure)
    if address := rule_address(finding.rule):
        lines.append(f"About this rule: {address}")
    return lines


def tone(report: Report) -> str:
    """A run can pass with rules turned off, and that is no reason to show green."""
    if report.failed:
        return "error"
    doubtful = report.verdicts["supported"] < len(report.citations)
    return "warning" if report.findings or doubtful else "good"


def headline(report: Report) -> str:
    """The result in a few words. It claims support only when every citation has it."""
    if report.findings:
        counts = [counted(count, level) for level in ("error", "warning") if (count := report.count(level))]
        return f"{'failed' if report.failed else 'passed'} with {' and '.join(counts)}"
    if report.links is not None:
        return f"{sum(link.status == 'alive' for link in report.links)} of {counted(len(report.links), 'link')} alive"
    noun = "new citation" if report.changes_only else "citation"
    if not report.citations:
        return f"no {noun}s checked"
    return f"{report.verdicts['supported']} of {counted(len(report.citations), noun)} supported"


def summary(report: Report) -> str:
    """One line that never counts a citation as checked when its source was not read."""
    noun = "new citation" if report.changes_only else "citation"
    total, documents = len(report.citations), counted(report.documents, "document")
    parts = [f"no {noun}s in {documents}"]
    if report.links is not None:
        statuses = ", ".join(
            f"{count} {status}" for status, count in Counter(each.status for each in report.links).most_common()
        )
        parts = [f"{counted(len(report.links), 'link')} in {documents}" + (f" ({statuses})" if statuses else "")]
    elif total:
        checked = total - report.verdicts["could_not_fetch"]
        share = "" if checked == total else f"{checked} of "
        verdicts = ", ".join(f"{count} {verdict_label(verdict)}" for verdict, count in report.verdicts.items() if count)
        parts = [f"{share}{counted(total, noun)} checked in {documents} ({verdicts})"]
    elif report.ignored or report.findings:
        parts = [f"no {noun}s checked in {documents}"]
    if total or report.findings:
        parts.append(f"{counted(report.count('error'), 'error')}, {counted(report.count('warning'), 'warning')}")
    if report.failed and not report.count("error"):
        parts[-1] += " (strict)"
    if report.pointers:
        parts.append(f"{counted(report.pointers, 'pointer')} not judged")
    if report.ignored:
        parts.append(f"{report.ignored} ignored")
    if total:
        parts.append(f"score {report.integrity_score}/100")
    return ("failed: " if report.failed else "") + "; ".join(parts)
