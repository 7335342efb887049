"""What `extract` prints: every reference with its claim and role, and every faulty marker."""

from collections.abc import Sequence

from citeguard_ci.errors import CiteguardError
from citeguard_ci.records.citations import Fault, Location, Reference
from citeguard_ci.reports.inert import log_json, log_text, one_line
from citeguard_ci.reports.json_report import VERSION
from citeguard_ci.reports.wording import counted, where


def render_references(name: str, references: Sequence[Reference], faults: Sequence[Fault]) -> str:
    if name == "text":
        return _text(references, faults)
    if name == "json":
        return _json(references, faults)
    raise CiteguardError(f"References cannot be listed as {name!r}. Use text or json.")


def _text(references: Sequence[Reference], faults: Sequence[Fault]) -> str:
    lines = []
    for reference in references:
        lines.append(_entry(reference, f"{reference.role} ({reference.why})"))
        lines += _details(source=reference.source, claim=reference.claim.text)
    for fault in faults:
        lines.append(_entry(fault, f"{fault.rule} ({fault.message})"))
        lines += _details(marker=fault.marker, claim=fault.claim)
    citations = sum(reference.role == "citation" for reference in references)
    totals = f"{counted(citations, 'citation')}, {counted(len(references) - citations, 'pointer')}"
    if faults:
        totals += f", {counted(len(faults), 'faulty marker')}"
    if ignored := sum(reference.ignored for reference in references) + sum(fault.ignored for fault in faults):
        totals += f" ({ignored} ignored)"
    return log_text([*lines, "", totals] if lines else [totals])


def _entry(item: Reference | Fault, kind: str) -> str:
    state = "ignored " if item.ignored else ""
    return f"{where(item.location.path, item.location.mark)}: {state}{one_line(kind)}"


def _details(**details: str) -> list[str]:
    return [f"  {label + ':':7} {one_line(text)}" for label, text in details.items() if text]


def _json(references: Sequence[Reference], faults: Sequence[Fault]) -> str:
    return log_json(
        {
            "version": VERSION,
            "references": [
                {
                    **_start(reference.location),
                    "claim": reference.claim.text,
                    "source": reference.source,
                    "role": reference.role,
                    "why": reference.why,
                    "ignored": reference.ignored,
                    "context": reference.claim.context,
                }
                for reference in references
            ],
            "faults": [
                {
                    "rule": fault.rule,
                    **_start(fault.location),
                    "marker": fault.marker,
                    "claim": fault.claim,
                    "message": fault.message,
                    "ignored": fault.ignored,
                }
                for fault in faults
            ],
        }
    )


def _start(location: Location) -> dict[str, object]:
    return {"path": location.path, "line": location.mark.line, "column": location.mark.column}
