"""One request and its reply: directly through the guard or through the user's proxy, within a size cap."""

import asyncio
import ssl
from collections.abc import Mapping
from contextlib import AsyncExitStack
from dataclasses import dataclass
from functools import cache
from urllib.request import getproxies, proxy_bypass

import httpcore2
import httpx2

from citeguard_ci.errors import CiteguardError
from citeguard_ci.records.sources import Unreadable
from citeguard_ci.sources.files import MAX_SOURCE_BYTES
from citeguard_ci.sources.web.guard import Guard, Unresolved
from citeguard_ci.version import __version__

_HEADERS = {
    "User-Agent": f"citeguard-ci/{__version__} (citation checker; reads only the pages that a document cites)",
    "Accept": "text/html,application/xhtml+xml,application/pdf,text/*;q=0.9,*/*;q=0.5",
    "Accept-Encoding": "gzip, deflate",
}
# Only a few bodies at a time may grow past this, which bounds memory.
_LARGE_BODY = 3_000_000
_LARGE_BODIES = 3


@dataclass(frozen=True, slots=True)
class Reply:
    url: str
    status: int
    headers: Mapping[str, str]
    body: bytes

    @property
    def is_passing_failure(self) -> bool:
        """An archive replays the status that it once got, which says nothing about the archive."""
        is_final = self.is_challenge or "memento-datetime" in self.headers
        return self.status in (429, 500, 502, 503, 504) and not is_final

    @property
    def is_challenge(self) -> bool:
        return self.headers.get("cf-mitigated") == "challenge" or "x-amzn-waf-action" in self.headers


class Dropped(Unreadable):
    """The connection broke after it was made, so another try may work."""


class _GuardedTransport(httpx2.AsyncHTTPTransport):
    def __init__(self, tls: ssl.SSLContext, guard: Guard) -> None:
        # httpx has no argument for a network backend.
        self._pool = httpcore2.AsyncConnectionPool(tls, max_connections=None, network_backend=guard, keepalive_expiry=5)


class Transport:
    def __init__(self, allowed_hosts: frozenset[str]) -> None:
        self.guard = Guard(allowed_hosts)
        self.has_reached_the_web = False
        self._proxies = getproxies()
        self._pools: dict[tuple[str, bytes], httpx2.AsyncHTTPTransport] = {}
        self._large_bodies = asyncio.Semaphore(_LARGE_BODIES)
        self._tls = cache(_trusting_context)

    async def aclose(self) -> None:
        for pool in self._pools.values():
            await pool.aclose()

    async def exchange(
        self, url: httpx2.URL, headers: Mapping[str, str], cookies: httpx2.Cookies, *, only_html: bool
    ) -> Reply:
        try:
            request = httpx2.Request("GET", url, headers={**_HEADERS, **headers}, cookies=cookies)
            response = await (await self._pool_for(url)).handle_async_request(request)
            response.request = request
            try:
                cookies.extract_cookies(response)
                is_wanted = not only_html or "html" in response.headers.get("content-type", "")
                body = await self._read(response) if is_wanted and not response.has_redirect_location else b""
            finally:
                await response.aclose()
        except (httpx2.DecodingError, UnicodeError):
            raise Unreadable("unreadable", "sent a reply that cannot be decoded") from None
        except (httpx2.TransportError, OSError) as error:
            raise _connection_failure(error) from None
        self.has_reached_the_web |= not self.guard.is_allowed(*endpoint(url))
        return Reply(str(url), response.status_code, response.headers, body)

    async def _pool_for(self, url: httpx2.URL) -> httpx2.AsyncHTTPTransport:
        """A pool for each origin, since httpcore's bookkeeping grows with the square of a pool's size."""
        origin = (url.scheme, url.netloc)
        if origin not in self._pools:
            proxy = self._proxies.get(url.scheme) or self._proxies.get("all")
            # Loading the authorities takes time, and plain HTTP has no use for them.
            tls = self._tls() if url.scheme == "https" else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
            if not proxy or proxy_bypass(url.netloc.decode()):
                self._pools[origin] = _GuardedTransport(tls, self.guard)
            else:
                await self._vet_for_proxy(url)
                self._pools.setdefault(origin, _through_proxy(proxy, tls))
        return self._pools[origin]

    async def _vet_for_proxy(self, url: httpx2.URL) -> None:
        """The proxy connects, so only the name and what it means here can be checked."""
        try:
            await self.guard.vet(*endpoint(url))
        except Unresolved:
            return  # Behind some proxies no outside name resolves.

    async def _read(self, response: httpx2.Response) -> bytes:
        too_large = Unreadable("too-large", f"is over {MAX_SOURCE_BYTES // 10**6} MB")
        if "," in response.headers.get("content-encoding", ""):
            raise Unreadable("unreadable", "is compressed more than once")
        length = response.headers.get("content-length", "")
        if length.isdigit() and int(length) > MAX_SOURCE_BYTES:
            raise too_large
        body = bytearray()
        async with AsyncExitStack() as stack:
            async for piece in response.aiter_bytes():
                if len(body) <= _LARGE_BODY < len(body) + len(piece):
                    await stack.enter_async_context(self._large_bodies)
                body += piece
                if len(body) > MAX_SOURCE_BYTES:
                    body.clear()
                    raise too_large
        return bytes(body)


def endpoint(url: httpx2.URL) -> tuple[str, int]:
    return url.raw_host.decode(), url.port or (443 if url.scheme == "https" else 80)


def _trusting_context() -> ssl.SSLContext:
    try:
        return httpx2.create_ssl_context()
    except OSError as error:
        raise CiteguardError(f"Cannot load the certificates in SSL_CERT_FILE or SSL_CERT_DIR: {error}.") from None


def _through_proxy(proxy: str, tls: ssl.SSLContext) -> httpx2.AsyncHTTPTransport:
    try:
        return httpx2.AsyncHTTPTransport(tls, proxy=proxy if "://" in proxy else f"http://{proxy}")
    except (ValueError, ImportError, httpx2.InvalidURL):
        # The library's message would show the proxy's password.
        raise CiteguardError(
            "The proxy in HTTPS_PROXY, HTTP_PROXY or ALL_PROXY must be an http(s):// address."
        ) from None


def _connection_failure(error: BaseException) -> Unreadable:
    cause: BaseException | None = error
    while cause:
        if isinstance(cause, ssl.SSLError):
            problem = getattr(cause, "verify_message", None) or cause.reason or "handshake failed"
            return Unreadable("tls", f"has no valid TLS connection ({problem})")
        cause = cause.__cause__ or cause.__context__
    if isinstance(error, httpx2.ReadError | httpx2.WriteError | httpx2.RemoteProtocolError):
        return Dropped("network", "broke off the connection")
    through = " through the proxy" if isinstance(error, httpx2.ProxyError) else ""
    return Unreadable("network", f"could not be reached{through}")
