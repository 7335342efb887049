"""GitLab Code Quality. The format is a bare list of findings, so notes are entries of severity `info`."""

import hashlib

from citeguard_ci.records.reports import Report
from citeguard_ci.reports.identity import fingerprinted
from citeguard_ci.reports.inert import inert, log_json, one_line
from citeguard_ci.reports.screen import Screen
from citeguard_ci.reports.wording import explanation

_SEVERITIES = {"error": "major", "warning": "minor"}


def render(report: Report, screen: Screen) -> str:
    entries = [
        _entry(
            finding.rule,
            " ".join(explanation(finding)),
            fingerprint,
            _SEVERITIES[finding.level],
            finding.location.path,
            finding.location.mark.line,
        )
        for finding, fingerprint in fingerprinted(report.findings)
    ]
    for note in dict.fromkeys(map(one_line, report.notes)):
        entries.append(_entry("note", note, hashlib.sha256(note.encode()).hexdigest()[:32], "info", ".", 1))
    return log_json(entries)


def _entry(check: str, description: str, fingerprint: str, severity: str, path: str, line: int) -> dict[str, object]:
    return {
        "check_name": check,
        "description": description,
        "fingerprint": fingerprint,
        "severity": severity,
        "location": {"path": inert(path).removeprefix("./"), "lines": {"begin": line}},
    }
