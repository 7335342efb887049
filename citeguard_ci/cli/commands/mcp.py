"""`mcp`: the checks as MCP tools, on standard input and output."""

import signal
from argparse import Namespace
from contextlib import closing

from citeguard_ci.cli.project import open_project
from citeguard_ci.server import require_extra


def run(arguments: Namespace) -> int:
    require_extra("mcp")
    from citeguard_ci.server.service import Service
    from citeguard_ci.server.tools import mcp_server

    # The SDK reads standard input in a thread that KeyboardInterrupt would wait on for ever.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    with (
        open_project(arguments) as project,
        closing(Service(project.settings, project.workspace.working_tree)) as service,
    ):
        mcp_server(service).run()
    return 0
