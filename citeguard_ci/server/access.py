"""Who may use the HTTP server, and under which names."""

import os
from dataclasses import dataclass, field
from hmac import compare_digest
from ipaddress import ip_address
from urllib.parse import urlsplit

from citeguard_ci.errors import CiteguardError

TOKEN, HOSTS = "CITEGUARD_SERVER_TOKEN", "CITEGUARD_SERVER_HOSTS"


@dataclass(frozen=True)
class Access:
    token: str = field(default="", repr=False)
    names: frozenset[str] = frozenset()

    def knows_host(self, header: str) -> bool:
        name = _host_name(f"//{header}")
        # Only a name can be rebound to this server by another site, so with a token any address will do.
        return name in self.names or _is_loopback(name) or bool(self.token and _is_address(name))

    def knows_origin(self, origin: str, host: str) -> bool:
        return origin.lower() in (
            f"http://{host.lower()}",
            *(f"https://{name}" for name in (host.lower(), *self.names)),
        )

    def admits(self, authorization: str) -> bool:
        scheme, _, given = authorization.partition(" ")
        return not self.token or (
            scheme.lower() == "bearer" and compare_digest(given.strip().encode(), self.token.encode())
        )


def load_access(host: str) -> Access:
    """`host` is the address to listen on."""
    token = os.environ.get(TOKEN, "").strip()
    names = frozenset(os.environ.get(HOSTS, "").lower().replace(",", " ").split())
    if not (token.isascii() and token.isprintable()):
        raise CiteguardError(f"{TOKEN} must be printable ASCII, or no client could send it.")
    for name in names:
        if _host_name(f"//{name}") != name or "*" in name:
            raise CiteguardError(f"{HOSTS} takes host names with no scheme, port or wildcard, not {name!r}.")
    if not token and (names or not _is_loopback(host)):
        cause = HOSTS if names else f"--host {host}"
        raise CiteguardError(f"{cause} opens the server to other machines. Set {TOKEN} to a long random string.")
    return Access(token, names if not host or _is_address(host) or _is_loopback(host) else names | {host.lower()})


def _host_name(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""


def _is_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True


def _is_loopback(name: str) -> bool:
    return name == "localhost" or (_is_address(name) and ip_address(name).is_loopback)
