"""SARIF 2.1.0, as GitHub code scanning takes it."""

import re
from pathlib import Path
from urllib.parse import quote

from citeguard_ci.records.citations import Place
from citeguard_ci.records.reports import Finding, Report
from citeguard_ci.records.rules import RULES, Rule
from citeguard_ci.reports.addresses import rule_address
from citeguard_ci.reports.identity import fingerprinted
from citeguard_ci.reports.inert import log_json, one_line
from citeguard_ci.reports.screen import Screen
from citeguard_ci.reports.wording import explanation, summary
from citeguard_ci.version import __version__

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
# In a message, brackets make a link and braces a placeholder.
_IN_MESSAGE = str.maketrans({"\\": "\\\\", "[": "\\[", "]": "\\]", "{": "{{", "}": "}}"})
# The surrogates that do not stand for an undecodable byte of a file name.
_UNPAIRED = re.compile(r"[\ud800-\udc7f\udd00-\udfff]")
_IGNORING = "If the finding is mistaken, put `<!-- citeguard-ignore: reason -->` after the sentence."


def render(report: Report, screen: Screen) -> str:
    results = [_result(finding, fingerprint) for finding, fingerprint in fingerprinted(report.findings)]
    notices = [{"level": "note", "message": _message(one_line(note))} for note in (*report.notes, summary(report))]
    run = {
        "tool": {
            "driver": {
                "name": "citeguard-ci",
                "version": __version__,
                "rules": [_rule(name, rule) for name, rule in RULES.items()],
            }
        },
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notices}],
        "columnKind": "unicodeCodePoints",
        "results": results,
    }
    return log_json({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def _rule(name: str, rule: Rule) -> dict[str, object]:
    advice = f"{rule.meaning}\n\n{rule.cure}\n\n{_IGNORING}"
    address = rule_address(name)
    return {
        "id": name,
        "name": name.title().replace("-", ""),
        "shortDescription": {"text": rule.title},
        "fullDescription": {"text": rule.meaning},
        "help": {"text": advice, "markdown": advice},
        "defaultConfiguration": {"level": rule.level},
        **({"helpUri": address} if address else {}),
    }


def _result(finding: Finding, fingerprint: str) -> dict[str, object]:
    location = finding.location
    result: dict[str, object] = {
        "ruleId": finding.rule,
        "level": finding.level,
        "message": _message("\n".join(explanation(finding))),
        "locations": [_location(location.path, location.mark)],
        # GitHub computes primaryLocationLineHash itself, and warns about any other value under that key.
        "partialFingerprints": {"citeguardCitation/v1": fingerprint},
        "properties": {"claim": finding.claim, "source": finding.source, "quote": finding.quote},
    }
    if location.definition:
        definition = _location(location.path, location.definition)
        result["relatedLocations"] = [{"id": 1, "message": _message("The source is defined here."), **definition}]
    return result


def _message(text: str) -> dict[str, str]:
    return {"text": text.translate(_IN_MESSAGE)}


def _location(path: str, place: Place) -> dict[str, object]:
    path = _UNPAIRED.sub("\ufffd", path)
    uri = Path(path).as_uri() if Path(path).is_absolute() else quote(path, errors="surrogateescape")
    region = {
        "startLine": place.line,
        "startColumn": place.column,
        "endLine": place.end_line,
        "endColumn": place.end_column,
    }
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}
