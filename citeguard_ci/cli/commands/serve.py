"""`serve`: the checks over HTTP, as an API, as MCP tools and as a page."""

from argparse import Namespace
from contextlib import closing, suppress

from citeguard_ci.cli.output import complain
from citeguard_ci.cli.project import open_project
from citeguard_ci.server import require_extra


def run(arguments: Namespace) -> int:
    require_extra("serve")
    from citeguard_ci.server.access import load_access
    from citeguard_ci.server.app import http_app
    from citeguard_ci.server.listening import http_server, listen, url_of
    from citeguard_ci.server.service import Service

    access = load_access(arguments.host)
    with (
        open_project(arguments) as project,
        listen(arguments.host, arguments.port) as listener,
        # No snapshot: a client must never read this machine's files.
        closing(Service(project.settings)) as service,
        suppress(KeyboardInterrupt),
    ):
        server = http_server(http_app(service, access))
        complain(f"listening on {url_of(listener)} (Ctrl-C stops it)")
        server.run([listener])
    return 0
