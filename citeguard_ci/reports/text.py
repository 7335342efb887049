"""The report for a person at a terminal: errors in full, warnings in brief, passes, one summary line."""

from collections import defaultdict

from citeguard_ci.records.reports import Finding, Report
from citeguard_ci.records.rules import RULES
from citeguard_ci.reports.addresses import rule_address
from citeguard_ci.reports.excerpt import excerpt
from citeguard_ci.reports.inert import log_text, one_line
from citeguard_ci.reports.screen import Screen, cells, rows
from citeguard_ci.reports.wording import (
    counted,
    ignore_hint,
    passes,
    quote_label,
    quoted,
    source_label,
    summary,
    where,
    worst_first,
)

_MAX_PASSES_SHOWN = 10
_MIN_FOLDED = 3
_MIN_QUOTE_ROOM = 40


def render(report: Report, screen: Screen) -> str:
    blocks = [_error(finding, screen) for finding in report.findings if finding.level == "error"]
    blocks += _warnings([finding for finding in report.findings if finding.level == "warning"], screen)
    blocks.append(_passes(report, screen))
    lines = [line for block in blocks if block for line in (*block, "")]
    if report.findings:
        lines += _remark("hint", f"if a finding is mistaken, {ignore_hint(report.findings)}", screen)
        worst = worst_first(report.findings)[0].rule
        if not rule_address(worst):
            lines += _remark("hint", f"citeguard-ci's docs/rules.md#{worst} explains the rule", screen)
    for note in report.notes:
        lines += _remark("note", note, screen)
    lines.append(screen.paint("error" if report.failed else "strong", summary(report)))
    return log_text(lines)


def _error(finding: Finding, screen: Screen) -> list[str]:
    location = finding.location
    gutter = max(len(str(location.first_line + len(location.lines) - 1)), 2)
    bar = screen.paint("frame", f"{'':{gutter}} |")
    shown = excerpt(finding, gutter, screen)
    fields = _evidence(finding, with_claim=not shown)
    return [
        _heading(finding, screen),
        _arrow(finding, gutter, screen),
        *([bar, *shown, bar] if shown else []),
        *_fields([*fields, *_help(finding.rule)], gutter, screen),
    ]


def _warnings(findings: list[Finding], screen: Screen) -> list[list[str]]:
    unread = [finding for finding in findings if finding.rule == "unreachable-source"]
    fold = len(unread) >= _MIN_FOLDED
    blocks = []
    explained = set()
    for finding in findings:
        if fold and finding.rule == "unreachable-source":
            continue
        fields = _evidence(finding, with_claim=True)
        if finding.rule not in explained:
            explained.add(finding.rule)
            fields += _help(finding.rule)
        blocks.append([_heading(finding, screen), _arrow(finding, 2, screen), *_fields(fields, 2, screen)])
    return [*blocks, _folded(unread, screen)] if fold else blocks


def _folded(findings: list[Finding], screen: Screen) -> list[str]:
    """Every place on a line of its own, with each distinct reason said once."""
    by_message = defaultdict(list)
    for finding in findings:
        by_message[finding.message].append(finding)
    lines = [f"{_heading(findings[0], screen)} ({counted(len(findings), 'citation')})"]
    for message, alike in by_message.items():
        lines += [f"{_arrow(finding, 2, screen)}  {one_line(finding.source)}" for finding in alike]
        lines += _fields([("why", message)], 2, screen)
    return lines + _fields(_help(findings[0].rule), 2, screen)


def _passes(report: Report, screen: Screen) -> list[str]:
    """Show that a pass was a real check, while there are few enough to read."""
    passed = passes(report)
    if len(passed) > _MAX_PASSES_SHOWN:
        return []
    lines = []
    for citation in passed:
        place = where(citation.location.path, citation.location.mark)
        room = max(screen.width - sum(cells(f"supported: {place}  ")), _MIN_QUOTE_ROOM)
        quote = citation.judgement.quote and quoted(citation.judgement.quote, room)
        lines.append(f"{screen.paint('good', 'supported')}: {place}  {screen.paint('faint', quote)}")
    return lines


def _heading(finding: Finding, screen: Screen) -> str:
    label = screen.paint(finding.level, f"{finding.level}[{finding.rule}]")
    return label + screen.paint("strong", f": {RULES[finding.rule].title}")


def _arrow(finding: Finding, gutter: int, screen: Screen) -> str:
    return f"{'':{gutter}}{screen.paint('frame', '-->')} {where(finding.location.path, finding.location.mark)}"


def _evidence(finding: Finding, *, with_claim: bool) -> list[tuple[str, str]]:
    location = finding.location
    source = finding.source
    if source and location.definition:
        source += f" (defined at {where(location.path, location.definition)})"
    fields = [
        ("claim", quoted(finding.claim) if with_claim and finding.claim else ""),
        ("why", finding.message),
        (source_label(finding), source),
        (quote_label(finding), finding.quote and quoted(finding.quote)),
    ]
    # A warning with no quote has nothing to open at.
    if finding.evidence_url != finding.source and (finding.quote or finding.level == "error"):
        fields.append(("open at", finding.evidence_url))
    return [(label, text) for label, text in fields if text]


def _help(rule: str) -> list[tuple[str, str]]:
    address = rule_address(rule)
    return [("help", RULES[rule].cure), *([("docs", address)] if address else [])]


def _fields(fields: list[tuple[str, str]], gutter: int, screen: Screen) -> list[str]:
    bullet = f"{'':{gutter}} {screen.paint('frame', '=')} "
    return [line for label, text in fields for line in _remark(label, text, screen, bullet, gutter + 3)]


def _remark(label: str, text: str, screen: Screen, bullet: str = "", indent: int = 0) -> list[str]:
    """`label: text`, wrapped under itself. `indent` is the width of `bullet`."""
    margin = indent + len(label) + len(": ")
    text = one_line(text)
    first, *rest = [text[row] for row in rows(text, screen.room(margin), whole_links=True)] or [""]
    return [f"{bullet}{screen.paint('strong', label)}: {first}", *(" " * margin + row for row in rest)]
