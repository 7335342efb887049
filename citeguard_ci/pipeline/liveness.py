"""Whether every link is alive, with no judge."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace

from citeguard_ci.cache import Cache
from citeguard_ci.policy import Policy
from citeguard_ci.records.changes import Snapshot
from citeguard_ci.records.citations import Extraction
from citeguard_ci.records.reports import CheckedLink, Report
from citeguard_ci.records.sources import OUT_OF_TIME, Reading
from citeguard_ci.settings import Settings
from citeguard_ci.sources import read_sources


def check_links(extractions: Sequence[Extraction], snapshot: Snapshot | None, settings: Settings) -> Report:
    references = [each for found in extractions for each in found.references]
    wanted = [each for each in references if not each.ignored and each.target.kind not in ("text", "withheld")]
    with closing(Cache(settings.cache_folder())) as cache:
        targets = [each.target.whole for each in wanted]
        found = read_sources(targets, snapshot, settings, cache, with_text=False, deadline=settings.deadline())
        readings = dict.fromkeys(targets, OUT_OF_TIME) | {target: replace(each, text=None) for target, each in found}
    policy = Policy(settings.levels)
    return Report(
        findings=tuple(
            finding for each in wanted for finding in policy.reference_findings(each, readings[each.target.whole])
        ),
        documents=len(extractions),
        ignored=sum(each.ignored for each in references),
        strict=settings.strict,
        notes=(cache.problem,) if cache.problem else (),
        links=tuple(CheckedLink(each.location, each.source, _status(readings[each.target.whole])) for each in wanted),
    )


def _status(reading: Reading) -> str:
    return reading.failure.cause if reading.failure else "archived" if reading.archived else "alive"
