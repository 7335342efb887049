"""Claim/source pairs given directly, through the same selection, judge and policy as a document's."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from citeguard_ci.citations.targets import canonical_source, target_of
from citeguard_ci.errors import CiteguardError
from citeguard_ci.pipeline.examination import Examiner, OnProgress, Question
from citeguard_ci.policy import Policy
from citeguard_ci.records.changes import Snapshot
from citeguard_ci.records.citations import MAX_CLAIM, Claim, Target


class Row(NamedTuple):
    id: object
    question: Question


def parse_row(row: object, where: str, folder: str = "") -> Row:
    """`where` names the row in messages. A file source is taken to be in `folder`."""
    if not isinstance(row, Mapping):
        raise CiteguardError(f'{where}: expected an object with "claim", and "source" or "text".')
    for key in ("claim", "context", "source", "text", "title"):
        if not isinstance(row.get(key), str | None):
            raise CiteguardError(f'{where}: "{key}" must be a string.')
    claim = " ".join((row.get("claim") or "").split())
    if not claim:
        raise CiteguardError(f'{where}: "claim" is missing or empty.')
    if len(claim) > MAX_CLAIM:
        raise CiteguardError(f'{where}: "claim" is over {MAX_CLAIM:,} characters. Split it into sentences.')
    # A spreadsheet's export fills the unused column with "".
    if row.get("text") or (row.get("text") is not None and not row.get("source")):
        target: Target | None = Target("text", row["text"], origin=row.get("title") or "")
    else:
        target = target_of(canonical_source((row.get("source") or "").strip()), folder)
    if not target:
        raise CiteguardError(f'{where}: give "text", or a "source" that is a URL, a DOI or a file.')
    return Row(row.get("id"), Question(Claim(claim, claim, row.get("context") or ""), (target,)))


def verify_rows(
    rows: Sequence[Row], snapshot: Snapshot | None, examiner: Examiner, progress: OnProgress | None = None
) -> list[dict[str, Any]]:
    answers = examiner.answer((row.question for row in rows), snapshot, progress)
    policy = Policy(examiner.settings.levels)
    results = []
    for row in rows:
        ((reading, judgement, _),) = answers[row.question].values()
        broken = policy.broken_rules(reading, judgement, entry="")
        results.append(
            {
                "id": row.id,
                "verdict": judgement.verdict,
                "confidence": judgement.confidence,
                "quote": judgement.quote,
                "more_quotes": list(judgement.more_quotes),
                "reason": judgement.reason,
                "judge": judgement.judge,
                "rules": [rule for rule, _, _ in broken],
                "blocks": any(level == "error" or examiner.settings.strict for _, level, _ in broken),
            }
        )
    return results
