"""Connections go to public addresses only, checked when connecting so that no redirect or DNS trick gets past."""

import asyncio
import ipaddress
import os
import re
import socket
import threading
import time
from collections.abc import Iterable
from concurrent.futures import Future
from functools import cached_property
from typing import Any

import httpcore2

from citeguard_ci.records.sources import Unreadable

_NAT64 = ipaddress.ip_network("64:ff9b::/96")
_PRIVATE_SUFFIXES = (
    *(".localhost", ".local", ".internal", ".intranet", ".lan", ".corp", ".home", ".home.arpa", ".private"),
    ".localdomain",
)
_INTRANET_LABEL = re.compile(r"(?:^|[.-])(?:corp|int|internal|intra|intranet|vpn|jira|confluence)[.-].*\.")
_DNS_SECONDS = 10
# Until some name has resolved, a silent resolver on a person's machine most likely means no network.
_FIRST_DNS_SECONDS = 1.5
_CONNECT_SECONDS = 4


class Unresolved(Unreadable):
    """The resolver gave no address."""


class NoSuchHost(Unresolved):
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
        self._has_resolved = False

    @cached_property
    def _patient_until(self) -> float:
        return time.monotonic() + _FIRST_DNS_SECONDS

    def is_allowed(self, host: str, port: int) -> bool:
        name = f"[{host}]" if ":" in host else host
        return not self._allowed.isdisjoint((host, name, f"{name}:{port}"))

    def may_be_private(self, host: str, port: int) -> bool:
        return self.is_allowed(host, port) or looks_private(host) or bool(_INTRANET_LABEL.search(host))

    async def _resolve(self, host: str, *, may_be_private: bool) -> list[str]:
        if host not in self._lookups:
            self._lookups[host] = _in_background(host)
        lookup = asyncio.wrap_future(self._lookups[host])
        try:
            await asyncio.wait([lookup], timeout=max(0, self._patient_until - time.monotonic()))
            is_worth_waiting = self._has_resolved or os.environ.get("CI")
            addresses = await asyncio.wait_for(lookup, _DNS_SECONDS if is_worth_waiting else 0.05)
        except (OSError, UnicodeError) as error:
            is_denied = getattr(error, "errno", None) in (socket.EAI_NONAME, getattr(socket, "EAI_NODATA", 0))
            if may_be_private:
                raise Unresolved("network", "has a host name that does not resolve from here") from None
            kind = NoSuchHost if is_denied else Unresolved
            raise kind("network", "has a host name that does not resolve; the network may be down") from None
        finally:
            lookup.cancel()
        self._has_resolved = True
        return addresses

    async def vet(self, host: str, port: int) -> list[str]:
        """The host's addresses, unless it is private and not allowed."""
        allowed = self.is_allowed(host, port)
        if allowed or not looks_private(host):
            addresses = await self._resolve(host, may_be_private=self.may_be_private(host, port))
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
