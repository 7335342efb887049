"""`check`: the main job."""

from argparse import Namespace

from citeguard_ci.cli.output import deliver
from citeguard_ci.cli.project import open_project
from citeguard_ci.errors import CiteguardError
from citeguard_ci.pipeline.checking import check_change


def run(arguments: Namespace) -> int:
    if arguments.head is not None and arguments.base is None:
        raise CiteguardError("--head needs --base.")
    with open_project(arguments) as project:
        workspace, wanted = project.workspace, project.wants
        if arguments.staged:
            change = workspace.staged(wanted, arguments.paths)
        elif arguments.base is not None:
            change = workspace.since(arguments.base, arguments.head, wanted, arguments.paths)
        elif arguments.hook:
            change = workspace.for_hook(arguments.paths, wanted)
        else:
            change = project.whole(arguments.paths)
        report = check_change(change, project.settings)
    return deliver(report, arguments)
