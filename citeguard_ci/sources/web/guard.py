"""Connections go to public addresses only, checked when connecting so that no redirect or DNS trick gets past."""

import asyncio
import ipaddress
import socket
import threading
from collections.abc import Iterable
from concurrent.futures import Future
from typing import Any

import httpcore2

from citeguard_ci.records.sources import Unreadable

_NAT64 = ipaddress.ip_network("64:ff9b::/96")
_PRIVATE_SUFFIXES = (
    *(".localhost", ".local", ".internal", ".intranet", ".lan", ".corp", ".home", ".home.arpa", ".private"),
    ".localdomain",
)
_DNS_SECONDS = 5
_CONNECT_SECONDS = 4


class NoSuchHost(Unreadable):
    """The resolver denies the name, as it also may when there is no network."""


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address.partition("%")[0])
    if isinstance(ip, ipaddress.IPv6Address):
        # Python calls these IPv6 spellings global whatever IPv4 address they hold.
        embedded = ipaddress.IPv4Address(int(ip) & 0xFFFFFFFF) if ip in _NAT64 else ip.ipv4_mapped or ip.sixtofour
        if embedded:
            ip = embedded
        elif ip.is_site_local or ip.is_reserved:
            return False
    return ip.is_global and not ip.is_multicast


def looks_private(host: str) -> bool:
    """What the name alone tells, with no resolver."""
    host = host.rstrip(".")
    try:
        return not is_public(host if ":" in host else socket.inet_ntoa(socket.inet_aton(host)))
    except (OSError, ValueError):
        return "." not in host or host.endswith(_PRIVATE_SUFFIXES)


def look_up(host: str) -> list[str]:
    return list(dict.fromkeys(str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)))


def _in_background(host: str) -> Future[list[str]]:
    """A daemon thread, because a resolver that hangs must not keep the process alive."""
    result: Future[list[str]] = Future()
    result.set_running_or_notify_cancel()

    def run() -> None:
        try:
            result.set_result(look_up(host))
        except (OSError, UnicodeError) as error:
            result.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return result


class Guard(httpcore2.AsyncNetworkBackend):
    """Resolves, checks and connects in one step. TLS still sees the host's name."""

    def __init__(self, allowed_hosts: frozenset[str]) -> None:
        self._allowed = allowed_hosts
        self._backend = httpcore2.AnyIOBackend()
        self._lookups: dict[str, Future[list[str]]] = {}

    def is_allowed(self, host: str, port: int) -> bool:
        name = f"[{host}]" if ":" in host else host
        return not self._allowed.isdisjoint((host, name, f"{name}:{port}"))

    async def resolve(self, host: str) -> list[str]:
        if host not in self._lookups:
            self._lookups[host] = _in_background(host)
        try:
            async with asyncio.timeout(_DNS_SECONDS):
                return await asyncio.wrap_future(self._lookups[host])
        except (OSError, UnicodeError) as error:
            is_denied = getattr(error, "errno", None) in (socket.EAI_NONAME, getattr(socket, "EAI_NODATA", 0))
            kind = NoSuchHost if is_denied else Unreadable
            raise kind("network", "has a host name that could not be resolved; is the network down?") from None

    async def vet(self, host: str, port: int) -> list[str]:
        """The host's addresses, unless it is private and not allowed."""
        allowed = self.is_allowed(host, port)
        if allowed or not looks_private(host):
            addresses = await self.resolve(host)
            if allowed or all(map(is_public, addresses)):
                return addresses
        raise Unreadable("private", f"is on a private host; pass --allow-host {host} to read it")

    async def connect_tcp(
        self,
        host: str,
        port: int,
        timeout: float | None = None,
        local_address: str | None = None,
        socket_options: Iterable[Any] | None = None,
    ) -> httpcore2.AsyncNetworkStream:
        addresses = await self.vet(host, port)
        # One address of each family, since either may be unrouted; the last gets all the time there is.
        by_family = {":" in address: address for address in reversed(addresses)}
        *earlier, last = sorted(by_family.values(), key=addresses.index)
        for address in earlier:
            try:
                return await self._backend.connect_tcp(address, port, _CONNECT_SECONDS)
            except (httpcore2.ConnectError, httpcore2.ConnectTimeout):
                continue
        return await self._backend.connect_tcp(last, port, timeout)

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
