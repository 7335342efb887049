"""From a change to its report. Each stage is imported only when there is work for it: most commits have none."""

from contextlib import closing
from typing import TYPE_CHECKING

from citeguard_ci.records.changes import Change
from citeguard_ci.records.reports import Report
from citeguard_ci.settings import Settings

if TYPE_CHECKING:
    from citeguard_ci.pipeline.examination import OnProgress


def check_change(change: Change, settings: Settings, progress: "OnProgress | None" = None) -> Report:
    changes_only = bool(change.earlier)
    if not change.current.paths:
        return Report(changes_only=changes_only, strict=settings.strict, shard=settings.shard)
    from citeguard_ci.pipeline.checking import check_extractions, citations_of, make_report
    from citeguard_ci.pipeline.extraction import extract_change

    extractions = extract_change(change, settings)
    if settings.shard:
        from citeguard_ci.pipeline.shards import keep_shard

        extractions = keep_shard(extractions, settings.shard)
    if not citations_of(extractions):
        return make_report(extractions, [], [], settings, changes_only)
    from citeguard_ci.pipeline.examination import Examiner

    with closing(Examiner(settings)) as examiner:
        return check_extractions(extractions, change.current.snapshot, examiner, progress, changes_only=changes_only)
