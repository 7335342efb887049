"""`source`: the text that a judge would be given."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from citeguard_ci.cache import Cache
from citeguard_ci.citations.targets import canonical_source, target_of
from citeguard_ci.cli.output import complain
from citeguard_ci.cli.project import open_project
from citeguard_ci.errors import CiteguardError
from citeguard_ci.records.changes import Snapshot
from citeguard_ci.records.citations import Target
from citeguard_ci.records.sources import Reading
from citeguard_ci.reports.inert import log_block
from citeguard_ci.sources import read_sources


def run(arguments: Namespace) -> int:
    with open_project(arguments) as project, closing(Cache(project.settings.cache_folder())) as cache:
        snapshot = project.workspace.working_tree
        target = target_of(canonical_source(arguments.target), project.folder)
        if not (target and target.kind == "url") and Path(arguments.target).is_file():
            named = project.workspace.whole([arguments.target], lambda path: True).current
            target, snapshot = Target("file", named.paths[0]), _Named(named.snapshot)
        if not target:
            raise CiteguardError(f"“{arguments.target}” is not a URL, a DOI, an arXiv id or a file.")
        ((_, reading),) = read_sources([target.whole], snapshot, project.settings, cache)
    for remark in filter(None, [cache.problem, *_remarks(reading)]):
        complain(remark)
    if not reading.text:
        return 1
    sys.stdout.write(log_block(reading.text.text))
    return 0


def _remarks(reading: Reading) -> Iterator[str]:
    if reading.failure:
        yield f"{reading.failure.cause}: {reading.failure.sentence}"
    if reading.archived:
        yield f"The source {reading.archived}. This is the archive copy {reading.url}"
    if reading.text and reading.text.partial:
        yield f"This is not the whole source: {reading.text.partial}."
    if reading.paper and reading.paper.retracted:
        yield "This paper is retracted."


class _Named:
    """A file that the user names is theirs to read, wherever it is."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot

    def read(self, path: str, limit: int) -> bytes:
        return self._snapshot.read(path, limit)

    read_cited = read
