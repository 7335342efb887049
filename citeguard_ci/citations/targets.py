"""From an address as written to the thing to read."""

import posixpath
import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from urllib.parse import unquote

from citeguard_ci.patterns import lazy
from citeguard_ci.records.citations import Target

_DOI = lazy(r"(?:doi:\s*)?(10\.\d{4,9}/\S+)", re.IGNORECASE)
_ARXIV = lazy(r"arxiv:\s*(\S+)", re.IGNORECASE)
_SCHEME = lazy(r"[a-z][a-z0-9+.-]+:", re.IGNORECASE)
_TEMPLATE = lazy(r"\{\{|\{%|\$\{|^@|<[\w -]+>(?!\d)")
_TRACKING = lazy(r"(?:utm_\w+|fbclid|gclid|dclid|msclkid|mc_[ce]id|igshid|_hs(?:enc|mi)|srsltid|ref_src)(?:=|$)")


def canonical_source(written: str) -> str:
    """The address as reports show it: unchanged, except that a paper id becomes a URL."""
    if doi := _DOI.fullmatch(written):
        return f"https://doi.org/{doi[1]}"
    if arxiv := _ARXIV.fullmatch(written):
        return f"https://arxiv.org/abs/{arxiv[1]}"
    return written


def target_of(source: str, folder: str) -> Target | None:
    """What `source` names from a document in `folder`; None for `#section`, `mailto:` or a template."""
    address, _, fragment = source.strip().partition("#")
    if address.startswith("//"):
        address = f"https:{address}"
    if re.match(r"https?://", address, re.IGNORECASE):
        if re.search(r"\{\{|\{%|\$\{", address):
            return None
        page, _, query = address.partition("?")
        query = "&".join(part for part in query.split("&") if not _TRACKING.match(part))
        return Target("url", f"{page}?{query}" if query else page, fragment)
    path = unquote(address.partition("?")[0])
    if not path or _SCHEME.match(address) or _TEMPLATE.search(path):
        return None
    if path.startswith("/") or posixpath.splitext(path)[1].lower() in ("", ".html"):
        return Target("route", path, fragment, folder)
    return Target("file", posixpath.normpath(posixpath.join(folder, path)), fragment, folder)


def matches_any(source: str, patterns: Sequence[str]) -> bool:
    """A pattern is a host name, which covers its subdomains, or the start of an address. `*` is any text."""
    if not patterns:
        return False
    bare = re.sub(r"^https?://", "", source, flags=re.IGNORECASE)
    host = re.split(r"[/?#]", bare)[0].lower()
    for pattern in patterns:
        glob = re.sub(r"[?\[]", r"[\g<0>]", pattern)
        if "/" in pattern:
            if fnmatchcase(source, f"{glob}*") or fnmatchcase(bare, f"{glob}*"):
                return True
        elif fnmatchcase(source, glob) or any(
            fnmatchcase(f".{name}", f"*.{glob.lower()}") for name in (host, host.rpartition(":")[0])
        ):
            return True
    return False
