"""Refuses a request before any route sees it: wrong Host, Origin or token, a full queue, too large a body."""

import asyncio
import json
from contextlib import suppress

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from citeguard_ci.server.access import HOSTS, TOKEN, Access
from citeguard_ci.server.service import QUEUE_FULL, RETRY_AFTER, Service

MAX_BODY = 2_000_000
_BODY_SECONDS = 30
_OPEN_PATHS = ("/", "/health", "/openapi.json")
_RETRY = {"Retry-After": str(RETRY_AFTER)}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: _RETRY, 503: _RETRY}


def refusal(request: Request, status: int, message: str) -> Response:
    # An MCP client shows the cause only if it comes as a JSON-RPC error.
    for_mcp = {"jsonrpc": "2.0", "id": None, "error": {"code": -32000, "message": message}}
    body = for_mcp if request.scope["path"] == "/mcp" else {"detail": message}
    return Response(json.dumps(body), status, _HEADERS.get(status), "application/json")


class Guard:
    def __init__(self, app: ASGIApp, access: Access, service: Service) -> None:
        self._app, self._access, self._service = app, access, service

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        request = Request(scope, receive)
        with suppress(ClientDisconnect):
            outcome = self._refuse(request) or await _read_body(request)
            if isinstance(outcome, Response):
                await outcome(scope, receive, send)
            else:
                await self._app(scope, _replay(outcome, receive), send)

    def _refuse(self, request: Request) -> Response | None:
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        if not self._access.knows_host(host):
            return refusal(request, 421, f"The Host header does not name this server. Add the name to {HOSTS}.")
        if origin is not None and not self._access.knows_origin(origin, host):
            return refusal(request, 403, "Pages of another origin may not call this server.")
        is_open = request.method == "GET" and request.scope["path"] in _OPEN_PATHS
        if not is_open and not self._access.admits(request.headers.get("authorization", "")):
            return refusal(request, 401, f"The token is missing or wrong. Send the server's {TOKEN} as a bearer token.")
        if request.method == "POST" and self._service.is_full:
            return refusal(request, 429, QUEUE_FULL)
        return None


async def _read_body(request: Request) -> bytes | Response:
    """Counts what arrives, since a chunked body declares no length."""
    too_large = refusal(request, 413, f"The body is over the limit of {MAX_BODY // 10**6} MB. Send it in parts.")
    if int(request.headers.get("content-length", 0)) > MAX_BODY:
        return too_large
    body = bytearray()
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > MAX_BODY:
                    return too_large
    except TimeoutError:
        return refusal(request, 408, f"The body did not arrive within {_BODY_SECONDS} seconds.")
    return bytes(body)


def _replay(body: bytes, receive: Receive) -> Receive:
    pending = [{"type": "http.request", "body": body}]

    async def replayed() -> Message:
        return pending.pop() if pending else await receive()

    return replayed
