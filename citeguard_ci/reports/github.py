"""GitHub Actions annotations. GitHub shows the first ten of each level and only logs the rest."""

from citeguard_ci.records.reports import Finding, Report
from citeguard_ci.records.rules import RULES
from citeguard_ci.reports.inert import inert, one_line
from citeguard_ci.reports.screen import Screen
from citeguard_ci.reports.wording import counted, explanation, summary, where, worst_first

_SHOWN_A_LEVEL = 10
_MESSAGE_ESCAPES = {"%": "%25", "\r": "%0D", "\n": "%0A"}
_IN_MESSAGE = str.maketrans(_MESSAGE_ESCAPES)
_IN_PROPERTY = str.maketrans(_MESSAGE_ESCAPES | {":": "%3A", ",": "%2C"})


def render(report: Report, screen: Screen) -> str:
    lines = [_annotation(finding) for finding in worst_first(report.findings)]
    lines += [f"note: {one_line(note)}" for note in report.notes]
    unshown = sum(max(count - _SHOWN_A_LEVEL, 0) for count in (report.count("error"), report.count("warning")))
    if unshown:
        lines.append(
            f"note: GitHub annotates {_SHOWN_A_LEVEL} findings a level, "
            f"which leaves {counted(unshown, 'finding')} only in this log"
        )
    return "".join(f"{line}\n" for line in (*lines, summary(report)))


def _annotation(finding: Finding) -> str:
    path, mark = finding.location.path, finding.location.mark
    properties: dict[str, object] = {"file": path, "line": mark.line, "endLine": mark.end_line}
    if mark.line == mark.end_line:
        properties |= {"col": mark.column, "endColumn": mark.end_column}
    properties["title"] = f"{RULES[finding.rule].title} ({finding.rule})"
    listed = ",".join(f"{name}={str(value).translate(_IN_PROPERTY)}" for name, value in properties.items())
    # The log shows no properties, so the message has to name the place too.
    message = "\n".join([*explanation(finding), f"At {where(path, mark)} ({finding.rule})"])
    return inert(f"::{finding.level} {listed}::{message.translate(_IN_MESSAGE)}")
