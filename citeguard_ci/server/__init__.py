"""The MCP and HTTP servers. This module alone can be imported without the extra `server`."""

from importlib.util import find_spec

from citeguard_ci.errors import CiteguardError


def require_extra(command: str) -> None:
    if not all(find_spec(name) for name in ("mcp", "fastapi", "uvicorn")):
        raise CiteguardError(f"`{command}` needs the extra `server`. Run: pip install 'citeguard-ci[server]'")
