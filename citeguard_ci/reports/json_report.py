"""The JSON report and its inverse. Every key is promised for good, so each is written out by hand."""

import json
from collections.abc import Collection
from typing import Any, TypeVar

from citeguard_ci.errors import CiteguardError
from citeguard_ci.records.citations import Location, Place
from citeguard_ci.records.reports import CheckedCitation, CheckedLink, Finding, Report, Shard
from citeguard_ci.records.rules import RULES
from citeguard_ci.records.verdicts import VERDICTS, Judgement
from citeguard_ci.reports.inert import log_json
from citeguard_ci.reports.screen import Screen

VERSION = 1
_CURE = "Write it again with this version's `check --format json`."
_Object = dict[str, Any]
_T = TypeVar("_T")


def render(report: Report, screen: Screen) -> str:
    # Findings share one table of lines: a paragraph on one line may hold dozens of them.
    lines: dict[str, dict[int, str]] = {}
    for finding in report.findings:
        location = finding.location
        lines.setdefault(location.path, {}).update(enumerate(location.lines, location.first_line))
    return log_json(
        {
            "version": VERSION,
            "summary": {
                "citations": len(report.citations),
                "pointers": report.pointers,
                "ignored": report.ignored,
                "errors": report.count("error"),
                "warnings": report.count("warning"),
                "verdicts": report.verdicts,
                "integrity_score": report.integrity_score,
                "documents": report.documents,
                "changes_only": report.changes_only,
                "strict": report.strict,
                "shard": report.shard,
            },
            "citations": [_write_citation(citation) for citation in report.citations],
            "findings": [_write_finding(finding) for finding in report.findings],
            "notes": report.notes,
            "lines": lines,
            **({} if report.links is None else {"links": [_write_link(link) for link in report.links]}),
        }
    )


def parse(text: str) -> Report:
    """The report that was rendered, except that only findings keep their document's lines."""
    try:
        root = _typed(json.loads(text), dict)
        if root["version"] != VERSION:
            raise CiteguardError(f"The report has version {root['version']!r}, not {VERSION}. {_CURE}")
        totals = root["summary"]
        return Report(
            citations=tuple(_read_citation(entry) for entry in _typed(root["citations"], list)),
            findings=tuple(_read_finding(entry, root["lines"]) for entry in _typed(root["findings"], list)),
            documents=_typed(totals["documents"], int),
            pointers=_typed(totals["pointers"], int),
            ignored=_typed(totals["ignored"], int),
            changes_only=_typed(totals["changes_only"], bool),
            strict=_typed(totals["strict"], bool),
            shard=Shard(*(_typed(each, int) for each in totals["shard"])) if totals["shard"] else None,
            notes=_strings(root["notes"]),
            links=tuple(map(_read_link, _typed(root["links"], list))) if "links" in root else None,
        )
    except KeyError as error:
        raise CiteguardError(f"This is not a citeguard-ci report: it lacks the key {error}. {_CURE}") from error
    except (TypeError, ValueError, RecursionError) as error:
        raise CiteguardError(f"This is not a citeguard-ci report: {error}. {_CURE}") from error


def _write_citation(citation: CheckedCitation) -> _Object:
    judgement = citation.judgement
    return {
        **_write_location(citation.location),
        "claim": citation.claim,
        "source": citation.source,
        "verdict": judgement.verdict,
        "confidence": judgement.confidence,
        "quote": judgement.quote,
        "more_quotes": judgement.more_quotes,
        "reason": judgement.reason,
        "judge": judgement.judge,
        "defect": judgement.defect,
        "evidence_url": citation.evidence_url,
    }


def _read_citation(entry: _Object) -> CheckedCitation:
    judgement = Judgement(
        verdict=_one_of(entry["verdict"], VERDICTS),
        confidence=float(entry["confidence"]),
        reason=_typed(entry["reason"], str),
        judge=_typed(entry["judge"], str),
        quote=_typed(entry["quote"], str),
        more_quotes=_strings(entry["more_quotes"]),
        defect=_one_of(entry["defect"], ("", "figure-mismatch", "misquote")),
    )
    return CheckedCitation(
        location=_read_location(entry, entry["line"], ()),
        claim=_typed(entry["claim"], str),
        source=_typed(entry["source"], str),
        judgement=judgement,
        evidence_url=_typed(entry["evidence_url"], str),
    )


def _write_link(link: CheckedLink) -> _Object:
    return {**_write_location(link.location), "source": link.source, "status": link.status}


def _read_link(entry: _Object) -> CheckedLink:
    location = _read_location(entry, entry["line"], ())
    return CheckedLink(location, _typed(entry["source"], str), _typed(entry["status"], str))


def _write_finding(finding: Finding) -> _Object:
    location = finding.location
    return {
        "rule": finding.rule,
        "level": finding.level,
        **_write_location(location),
        "message": finding.message,
        "claim": finding.claim,
        "source": finding.source,
        "quote": finding.quote,
        "evidence_url": finding.evidence_url,
        "excerpt": {"line": location.first_line, "end_line": location.first_line + len(location.lines) - 1},
    }


def _read_finding(entry: _Object, table: _Object) -> Finding:
    first, last = entry["excerpt"]["line"], entry["excerpt"]["end_line"]
    lines = _strings([table[entry["path"]][str(number)] for number in range(first, last + 1)])
    return Finding(
        rule=_one_of(entry["rule"], RULES),
        level=_one_of(entry["level"], ("error", "warning")),
        location=_read_location(entry, first, lines),
        message=_typed(entry["message"], str),
        claim=_typed(entry["claim"], str),
        source=_typed(entry["source"], str),
        quote=_typed(entry["quote"], str),
        evidence_url=_typed(entry["evidence_url"], str),
    )


def _write_location(location: Location) -> _Object:
    return {
        "path": location.path,
        **_write_place(location.mark),
        "claim_at": _write_place(location.claim),
        "defined_at": location.definition and _write_place(location.definition),
    }


def _read_location(entry: _Object, first_line: int, lines: tuple[str, ...]) -> Location:
    return Location(
        path=_typed(entry["path"], str),
        mark=_read_place(entry),
        claim=_read_place(entry["claim_at"]),
        first_line=first_line,
        lines=lines,
        definition=None if entry["defined_at"] is None else _read_place(entry["defined_at"]),
    )


def _write_place(place: Place) -> _Object:
    return {
        "line": place.line,
        "column": place.column,
        "end_line": place.end_line,
        "end_column": place.end_column,
    }


def _read_place(entry: _Object) -> Place:
    place = Place(*(_typed(entry[key], int) for key in ("line", "column", "end_line", "end_column")))
    if min(place) < 1:
        raise ValueError("lines and columns start at 1")
    return place


def _typed(value: object, kind: type[_T]) -> _T:
    if not isinstance(value, kind):
        raise TypeError(f"expected {kind.__name__}, found {value!r:.40}")
    return value


def _strings(value: object) -> tuple[str, ...]:
    return tuple(_typed(item, str) for item in _typed(value, list))


def _one_of(value: Any, allowed: Collection[str]) -> Any:
    if value not in allowed:
        raise ValueError(f"unknown value {value!r:.40}")
    return value
