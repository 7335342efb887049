"""One GET, with its redirects, within a deadline and a size cap."""

import asyncio
import ssl
import time
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self
from urllib.parse import urlsplit

import httpcore2
import httpx2

from citeguard_ci import __version__
from citeguard_ci.records.sources import Unreadable
from citeguard_ci.settings import Settings
from citeguard_ci.sources.files import MAX_SOURCE_BYTES
from citeguard_ci.sources.web.guard import Guard

REQUESTS_PER_HOST = 4
MAX_REDIRECTS = 10
_HEADERS = {
    "User-Agent": f"citeguard-ci/{__version__} (citation checker; reads only the pages that a document cites)",
    "Accept": "text/html,application/xhtml+xml,application/pdf,text/*;q=0.9,*/*;q=0.5",
    "Accept-Encoding": "gzip, deflate",
}


@dataclass(frozen=True, slots=True)
class Reply:
    url: str
    status: int
    headers: Mapping[str, str]
    body: bytes


def host_of(address: str) -> str:
    try:
        return urlsplit(address).netloc.lower()
    except ValueError:
        return ""


class _GuardedTransport(httpx2.AsyncHTTPTransport):
    def __init__(self, tls: ssl.SSLContext, guard: Guard) -> None:
        # httpx has no argument for a network backend.
        self._pool = httpcore2.AsyncConnectionPool(tls, max_connections=None, network_backend=guard, keepalive_expiry=5)


class Client:
    def __init__(self, settings: Settings) -> None:
        self._timeout = settings.timeout
        self.guard = Guard(settings.allowed_hosts)
        self._transport = _GuardedTransport(httpx2.create_ssl_context(), self.guard)
        self._turns: dict[str, asyncio.Semaphore] = defaultdict(lambda: asyncio.Semaphore(REQUESTS_PER_HOST))

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self._transport.aclose()

    async def get(self, address: str, headers: Mapping[str, str] | None = None) -> Reply:
        """The last reply of the redirect chain, whatever its status. Raises `Unreadable` if there is none."""
        cookies = httpx2.Cookies()
        remaining = self._timeout
        try:
            url = httpx2.URL(address)
            for _ in range(MAX_REDIRECTS + 1):
                if url.scheme not in ("http", "https") or not url.host or (url.port or 0) > 65535:
                    raise httpx2.InvalidURL("not a web address")
                # Waiting for a turn does not count against the deadline.
                async with self._turns[host_of(str(url))]:
                    started = time.monotonic()
                    async with asyncio.timeout(remaining):
                        reply = await self._exchange(url, headers or {}, cookies)
                    remaining -= time.monotonic() - started
                if reply.status not in (301, 302, 303, 307, 308) or "location" not in reply.headers:
                    return reply
                url = url.join(reply.headers["location"])
        except (TimeoutError, httpx2.TimeoutException):
            raise Unreadable("timed-out", f"did not arrive within {self._timeout:g} s") from None
        except (httpx2.InvalidURL, ValueError) as error:
            raise Unreadable("unreadable", f"has an invalid address ({error})") from None
        except httpx2.DecodingError:
            raise Unreadable("unreadable", "sent a body that cannot be decompressed") from None
        except (httpx2.TransportError, OSError) as error:
            raise _connection_failure(error) from None
        raise Unreadable("unreadable", f"redirects more than {MAX_REDIRECTS} times")

    async def _exchange(self, url: httpx2.URL, headers: Mapping[str, str], cookies: httpx2.Cookies) -> Reply:
        request = httpx2.Request("GET", url, headers={**_HEADERS, **headers}, cookies=cookies)
        response = await self._transport.handle_async_request(request)
        response.request = request
        try:
            cookies.extract_cookies(response)
            body = b"" if response.has_redirect_location else await _read_body(response)
        finally:
            await response.aclose()
        return Reply(str(url), response.status_code, response.headers, body)


async def _read_body(response: httpx2.Response) -> bytes:
    too_large = Unreadable("too-large", f"is over {MAX_SOURCE_BYTES // 10**6} MB")
    if "," in response.headers.get("content-encoding", ""):
        raise Unreadable("unreadable", "is compressed more than once")
    if response.is_success and int(response.headers.get("content-length", "0").partition(",")[0]) > MAX_SOURCE_BYTES:
        raise too_large
    body = bytearray()
    async for piece in response.aiter_bytes():
        body += piece
        if len(body) > MAX_SOURCE_BYTES:
            body.clear()
            raise too_large
    return bytes(body)


def _connection_failure(error: BaseException) -> Unreadable:
    cause: BaseException | None = error
    while cause:
        if isinstance(cause, ssl.SSLError):
            problem = getattr(cause, "verify_message", None) or cause.reason or "handshake failed"
            return Unreadable("tls", f"has no valid TLS connection ({problem})")
        cause = cause.__cause__ or cause.__context__
    return Unreadable("network", f"could not be reached ({str(error).rstrip('.') or 'the connection broke'})")
