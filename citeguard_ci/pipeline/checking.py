"""From extracted references to a report."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from citeguard_ci.policy import Policy
from citeguard_ci.records.changes import Snapshot
from citeguard_ci.records.citations import MARKED_POINTER, Extraction, Reference
from citeguard_ci.records.reports import CheckedCitation, Finding, Report, in_document_order
from citeguard_ci.settings import Settings

if TYPE_CHECKING:
    from citeguard_ci.pipeline.examination import Examiner, OnProgress


def check_extractions(
    extractions: Sequence[Extraction],
    snapshot: Snapshot | None,
    examiner: "Examiner",
    progress: "OnProgress | None" = None,
    *,
    changes_only: bool = False,
) -> Report:
    from citeguard_ci.pipeline.examination import Question

    references = citations_of(extractions)
    answers = examiner.answer((Question(each.claim, each.together) for each in references), snapshot, progress)
    policy = Policy(examiner.settings.levels)
    citations, findings = [], []
    for each in references:
        answer = answers[Question(each.claim, each.together)][each.target]
        citations.append(
            CheckedCitation(each.location, each.claim.text, each.source, answer.judgement, answer.evidence_url)
        )
        findings += policy.reference_findings(each, answer.reading, answer.judgement, answer.evidence_url)
    return make_report(extractions, citations, findings, examiner.settings, changes_only, examiner.notes())


def citations_of(extractions: Sequence[Extraction]) -> list[Reference]:
    return [each for found in extractions for each in found.references if each.role == "citation" and not each.ignored]


def make_report(
    extractions: Sequence[Extraction],
    citations: list[CheckedCitation],
    findings: list[Finding],
    settings: Settings,
    changes_only: bool,
    notes: tuple[str, ...] = (),
) -> Report:
    policy = Policy(settings.levels)
    references = [each for found in extractions for each in found.references]
    faults = [each for found in extractions for each in found.faults]
    findings += [finding for fault in faults if not fault.ignored for finding in policy.fault_findings(fault)]
    ignored = sum(each.ignored and each.role == "citation" for each in references) + sum(
        each.ignored for each in faults
    )
    exempted = ignored + sum(each.why == MARKED_POINTER and not each.ignored for each in references)
    if changes_only and exempted:
        notes = (
            f"This change adds ignores: {exempted} of its citations {'is' if exempted == 1 else 'are'} not checked.",
            *notes,
        )
    return Report(
        in_document_order(citations),
        in_document_order(findings),
        documents=len(extractions),
        pointers=sum(each.role == "pointer" for each in references),
        ignored=ignored,
        changes_only=changes_only,
        strict=settings.strict,
        notes=notes,
        shard=settings.shard,
    )
