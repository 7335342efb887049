"""`check`: the main job."""

from argparse import Namespace
from contextlib import closing
from dataclasses import replace

from citeguard_ci.cli.output import deliver
from citeguard_ci.cli.progress import Progress
from citeguard_ci.cli.project import Project, open_project
from citeguard_ci.errors import CiteguardError
from citeguard_ci.pipeline.changes import check_change
from citeguard_ci.records.changes import Change, Files
from citeguard_ci.settings import FILE_NAME


def run(arguments: Namespace) -> int:
    if arguments.head is not None and arguments.base is None:
        raise CiteguardError("--head needs --base.")
    with open_project(arguments) as project, closing(Progress()) as progress:
        change = _find_change(arguments, project)
        report = check_change(_without_settings(change), project.settings, progress)
    if any(FILE_NAME in files.paths for files in (change.current, *change.earlier)):
        report = replace(
            report, notes=(f"This change edits {FILE_NAME}, which decides what is checked.", *report.notes)
        )
    return deliver(report, arguments)


def _find_change(arguments: Namespace, project: Project) -> Change:
    def wanted(path: str) -> bool:
        return path == FILE_NAME or project.wants(path)

    if arguments.staged:
        return project.workspace.staged(wanted, arguments.paths)
    if arguments.base is not None:
        return project.workspace.since(arguments.base, arguments.head, wanted, arguments.paths)
    if arguments.hook:
        return project.workspace.for_hook(arguments.paths, project.wants)
    return project.whole(arguments.paths)


def _without_settings(change: Change) -> Change:
    current, *earlier = (
        Files(files.snapshot, tuple(path for path in files.paths if path != FILE_NAME))
        for files in (change.current, *change.earlier)
    )
    return Change(current, tuple(earlier))
