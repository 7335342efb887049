"""`links`: liveness of every reference."""

from argparse import Namespace

from citeguard_ci.cli.output import deliver
from citeguard_ci.cli.project import open_project
from citeguard_ci.pipeline.extraction import extract_change
from citeguard_ci.pipeline.liveness import check_links


def run(arguments: Namespace) -> int:
    with open_project(arguments) as project:
        change = project.whole(arguments.paths)
        report = check_links(extract_change(change, project.settings), change.current.snapshot, project.settings)
    return deliver(report, arguments)
