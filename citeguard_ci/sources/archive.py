"""The Wayback Machine's newest real copy of a page."""

import json
import re
from urllib.parse import quote, unquote, urlencode

from citeguard_ci.records.sources import Reading, Unreadable
from citeguard_ci.sources.web.client import Reply
from citeguard_ci.sources.web.pages import text_of
from citeguard_ci.sources.web.services import Services

# Four fifths of the archive's limit of 30 a minute.
_INDEX_INTERVAL = 2.5
_CAPTURES_LISTED = 30
_TIMESTAMP = re.compile(r"[0-9]{14}")
_REPLAYED = re.compile(r"/web/\d+id_/(.*)")


async def read_archived(services: Services, address: str, failure: Unreadable) -> Reading | None:
    """None if the archive has no usable copy. Raises `Unreadable` if it could not be asked."""
    captures = await _captures(services, address)
    if not captures:
        return None
    outage = None
    # A page that became a wall or a "not found" page stays one, so the next capture back would be the same.
    for timestamp, original in dict.fromkeys((captures[-1], captures[len(captures) // 2], captures[0])):
        escaped = quote(original, safe="%/:?&=+,;@!$'()*", errors="replace").replace("/..", "/%2E%2E")
        try:
            reply = await services.get("wayback", f"/web/{timestamp}id_/{escaped}")
            if not _is_capture_of(original, reply):
                continue
        except Unreadable as problem:
            outage = problem
            continue
        try:
            text = await text_of(reply)
        except Unreadable:
            continue
        return Reading(text, url=reply.url.replace("id_/", "/", 1), archived=failure.detail)
    if outage:
        raise outage
    return None


async def _captures(services: Services, address: str) -> list[tuple[str, str]]:
    """The timestamp and address of the latest captures, oldest first."""
    query = {
        # A star would ask for every page under the address.
        "url": address.partition("#")[0].replace("*", "%2A"),
        "output": "json",
        "fl": "timestamp,original",
        "filter": "statuscode:200",
        "limit": -_CAPTURES_LISTED,
        "fastLatest": "true",
    }
    reply = await services.get(
        "wayback", f"/cdx/search/cdx?{urlencode(query, errors='replace')}", interval=_INDEX_INTERVAL
    )
    if reply.status == 403 and b"AccessControlException" in reply.body:
        return []
    if reply.status != 200:
        raise _outage(reply)
    listing = reply.body.decode(errors="replace").strip()
    try:
        if listing.startswith("["):
            header, *rows = json.loads(listing) or [[]]
            captures = {(row[header.index("timestamp")], row[header.index("original")]) for row in rows}
        else:
            captures = {(row[1], row[2]) for row in map(str.split, listing.splitlines())}
        if all(_TIMESTAMP.fullmatch(timestamp) and isinstance(original, str) for timestamp, original in captures):
            return sorted(captures)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        pass
    raise _outage(reply)


def _is_capture_of(original: str, reply: Reply) -> bool:
    if "memento-datetime" not in reply.headers:
        if reply.status in (403, 404):
            return False
        raise _outage(reply)
    # The archive replays errors, and redirects to a home or login page, as it met them.
    replayed = _REPLAYED.search(reply.url)
    return reply.status == 200 and replayed is not None and _page_key(replayed[1]) == _page_key(original)


def _page_key(address: str) -> str:
    bare = re.sub(r"^https?:/+(?:www\d*\.)?", "", unquote(address).lower())
    return re.sub(r":(?:80|443)(?=/|$)", "", bare, count=1).rstrip("/")


def _outage(reply: Reply) -> Unreadable:
    answer = "with a notice of its own" if reply.status == 200 else f"with status {reply.status}"
    return Unreadable(
        "rate-limited" if reply.status == 429 else "server-error",
        f"could not be looked up, as the Wayback Machine answered {answer}",
    )
