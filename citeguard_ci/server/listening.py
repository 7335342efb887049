"""Opens the port, and serves on it until interrupted."""

import socket

import uvicorn
from starlette.types import ASGIApp

from citeguard_ci.errors import CiteguardError


def listen(host: str, port: int) -> socket.socket:
    """Opened here because uvicorn would exit with a code of its own."""
    if not 0 <= port <= 65535:
        raise CiteguardError(f"--port must be from 0 to 65535, not {port}.")
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise CiteguardError(
            f"Cannot listen on {host}:{port}: {error.strerror}. Try another --port or --host."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def http_server(app: ASGIApp) -> uvicorn.Server:
    return uvicorn.Server(uvicorn.Config(app, log_level="warning", ws="none", server_header=False))
