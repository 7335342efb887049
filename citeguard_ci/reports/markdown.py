"""A job summary or pull request comment: the result, the notes, then every finding, worst first."""

from collections.abc import Sequence

from citeguard_ci.records.citations import Location
from citeguard_ci.records.reports import CheckedCitation, Finding, Report
from citeguard_ci.records.rules import RULES
from citeguard_ci.reports.addresses import rule_address, web_address
from citeguard_ci.reports.markdown_text import code, link, prose
from citeguard_ci.reports.screen import Screen, shorten
from citeguard_ci.reports.wording import (
    counted,
    headline,
    ignore_hint,
    passes,
    quote_label,
    source_label,
    summary,
    tone,
    where,
    worst_first,
)

# GitHub drops a job summary over 1 MiB whole.
_MAX_BYTES = 1_000_000
# Kept back for the lines that say what was cut.
_RESERVE = 400
_SOURCE_CELLS = 100
_SIGNS = {"error": "❌", "warning": "⚠️", "good": "✅"}


def render(report: Report, screen: Screen) -> str:
    return render_within(report, _MAX_BYTES)


def render_within(report: Report, max_bytes: int) -> str:
    """At most `max_bytes` of UTF-8. Passes go first, then the detail of the mildest findings, then those findings."""
    totals = prose(summary(report).removeprefix("failed: "))
    head = f"## {_SIGNS[tone(report)]} citeguard-ci: {headline(report)}\n\n{totals}\n\n"
    hint = f"---\n\nIf a finding is mistaken, {ignore_hint(report.findings, '`')}.\n\n" if report.findings else ""
    room = max_bytes - _size(head + hint) - _RESERVE

    notes = _fitting([f"> [!IMPORTANT]\n> **Note:** {prose(note)}\n\n" for note in report.notes], room // 2)
    room -= _size("".join(notes))
    findings = worst_first(report.findings)
    entries = _fitting([_brief(finding) for finding in findings], room)
    room -= _size("".join(entries))
    detailed = 0
    while len(entries) == len(findings) and detailed < len(findings):
        full = _full(findings[detailed])
        if (growth := _size(full) - _size(entries[detailed])) > room:
            break
        entries[detailed], room, detailed = full, room - growth, detailed + 1

    passed = passes(report)
    listed = _fitting([_pass(citation) for citation in passed], room) if detailed == len(findings) else []
    cuts = [
        (len(findings) - len(entries), "finding", "left out"),
        (len(entries) - detailed, "finding", "cut to one line"),
        (len(report.notes) - len(notes), "note", "left out"),
        (len(passed) - len(listed), "supported citation", "left out"),
    ]
    said = ", ".join(f"{counted(count, noun)} {fate}" for count, noun, fate in cuts if count)
    parts = [head, *notes, said and f"**To fit the size limit: {said}.** The HTML and JSON reports have all.\n\n"]
    parts += [*entries, "\n" if detailed < len(entries) else "", hint]
    if listed:
        title = counted(len(passed), "supported citation")
        parts += [f"<details><summary>{title}</summary>\n\n", *listed, "\n</details>"]
    text = "".join(parts).rstrip() + "\n"
    # Only a limit too small for the headline cuts anything here, and no stranger's text is left by then.
    return text.encode()[:max_bytes].decode(errors="ignore")


def _size(text: str) -> int:
    return len(text.encode())


def _fitting(pieces: Sequence[str], room: int) -> list[str]:
    kept = []
    for piece in pieces:
        room -= _size(piece)
        if room < 0:
            break
        kept.append(piece)
    return kept


def _full(finding: Finding) -> str:
    rule = RULES[finding.rule]
    source = finding.source and _source(finding.source, finding.evidence_url)
    if source and finding.location.definition:
        source += f", defined on line {finding.location.definition.line}"
    fields = [
        ("Claim", prose(finding.claim)),
        (quote_label(finding).capitalize(), _quote(finding.quote, finding.evidence_url)),
        ("Why", prose(finding.message)),
        (source_label(finding).capitalize(), source),
        ("Fix", rule.cure),
    ]
    listed = "".join(f"- **{label}:** {text}\n" for label, text in fields if text)
    return f"### {_SIGNS[finding.level]} {rule.title}\n\n{_place(finding.location)} · {_rule(finding)}\n\n{listed}\n"


def _brief(finding: Finding) -> str:
    return f"- {_SIGNS[finding.level]} {_place(finding.location)} · {_rule(finding)}\n"


def _pass(citation: CheckedCitation) -> str:
    evidence = [prose(citation.judgement.quote), citation.source and _source(citation.source, citation.evidence_url)]
    return (
        f"- {_place(citation.location)} {prose(citation.claim)}\n"
        f"  - **Source says:** {' · '.join(filter(None, evidence))}\n"
    )


def _place(location: Location) -> str:
    return code(where(location.path, location.mark))


def _rule(finding: Finding) -> str:
    return f"{finding.level}: {link(finding.rule, rule_address(finding.rule))}"


def _quote(quote: str, evidence_url: str) -> str:
    address = web_address(evidence_url)
    return quote and f"“{prose(quote)}”" + (address and f" {link('Open at the quote', address)}")


def _source(source: str, evidence_url: str) -> str:
    return link(code(shorten(source, _SOURCE_CELLS)), web_address(evidence_url, source))
