"""One GET, with its redirects and retries, within a deadline."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from urllib.parse import urlsplit

import httpx2

from citeguard_ci.records.sources import Unreadable
from citeguard_ci.settings import Settings
from citeguard_ci.sources.web.transport import Dropped, Transport
from citeguard_ci.sources.web.transport import Reply as Reply

REQUESTS_PER_HOST = 4
MAX_REDIRECTS = 10
MAX_RETRY_WAIT = 10
_RETRY_WAITS = (0.5, 1.5)
_REDIRECTS = (301, 302, 303, 307, 308)


def host_of(address: str) -> str:
    try:
        return urlsplit(address).netloc.lower()
    except ValueError:
        return ""


@dataclass(slots=True)
class _Host:
    turns: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(REQUESTS_PER_HOST))
    not_before: float = 0
    time_outs_in_a_row: int = 0


@dataclass(slots=True)
class Visit:
    """What one source's requests share: cookies, the time left and the redirects so far."""

    first: httpx2.URL
    seconds_left: float
    only_html: bool
    cookies: httpx2.Cookies = field(default_factory=httpx2.Cookies)
    hops: int = 0


class Client:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.transport = Transport(settings.allowed_hosts)
        self._hosts: dict[str, _Host] = defaultdict(_Host)

    async def aclose(self) -> None:
        await self.transport.aclose()

    def visit(self, address: str, *, only_html: bool = False) -> Visit:
        """With `only_html`, no other kind of body is downloaded."""
        return Visit(_parse(address), self._settings.timeout, only_html)

    async def get(self, address: str, headers: Mapping[str, str] | None = None, visit: Visit | None = None) -> Reply:
        """The last reply of the redirect chain, whatever its status. Raises `Unreadable` if there is none."""
        visit = visit or self.visit(address)
        url = _parse(address)
        while visit.hops <= MAX_REDIRECTS:
            visit.hops += 1
            reply = await self._retrying(url, {**(headers or {}), **self._own_headers(url, visit.first)}, visit)
            if reply.status not in _REDIRECTS or "location" not in reply.headers:
                return reply
            url = _parse(reply.headers["location"], url)
        raise Unreadable("unreadable", f"redirects more than {MAX_REDIRECTS} times")

    def _own_headers(self, url: httpx2.URL, first: httpx2.URL) -> Mapping[str, str]:
        """The user's headers for a host go to no other, and never from HTTPS down to HTTP."""
        if url.netloc != first.netloc or url.scheme not in (first.scheme, "https"):
            return {}
        return self._settings.headers.get(url.netloc.decode()) or self._settings.headers.get(url.host, {})

    async def _retrying(self, url: httpx2.URL, headers: Mapping[str, str], visit: Visit) -> Reply:
        host = self._hosts[url.netloc.decode()]
        for usual_wait in _RETRY_WAITS:
            try:
                reply = await self._once(url, headers, visit, host)
            except Dropped:
                wait = usual_wait
            else:
                wait = _retry_after(reply.headers.get("retry-after", "")) or usual_wait
                if not reply.is_passing_failure or wait > min(MAX_RETRY_WAIT, visit.seconds_left - 1):
                    return reply
                if reply.status == 429:
                    host.not_before = max(host.not_before, time.monotonic() + wait)
            visit.seconds_left -= wait
            await asyncio.sleep(wait)
        return await self._once(url, headers, visit, host)

    async def _once(self, url: httpx2.URL, headers: Mapping[str, str], visit: Visit, host: _Host) -> Reply:
        # Waiting for a turn does not count against the deadline.
        async with host.turns:
            if host.time_outs_in_a_row >= 2 * REQUESTS_PER_HOST:
                raise Unreadable("timed-out", "is on a host that has stopped answering")
            await asyncio.sleep(host.not_before - time.monotonic())
            started = time.monotonic()
            try:
                async with asyncio.timeout(visit.seconds_left):
                    reply = await self.transport.exchange(url, headers, visit.cookies, only_html=visit.only_html)
            except TimeoutError:
                host.time_outs_in_a_row += 1
                raise Unreadable("timed-out", f"did not arrive within {self._settings.timeout:g} s") from None
            finally:
                visit.seconds_left -= time.monotonic() - started
            host.time_outs_in_a_row = 0
            return reply


def _parse(address: str, base: httpx2.URL | None = None) -> httpx2.URL:
    try:
        url = base.join(address) if base else httpx2.URL(address)
        if url.scheme in ("http", "https") and url.host and 0 <= (url.port or 0) <= 65535:
            return url
    except (httpx2.InvalidURL, ValueError):
        pass
    raise Unreadable("unreadable", "leads to something that is not a valid web address")


def _retry_after(value: str) -> float:
    try:
        return float(value) if value.isdigit() else max(0, parsedate_to_datetime(value).timestamp() - time.time())
    except (ValueError, OverflowError):
        return 0
