"""What a web address says, or why it says nothing."""

import asyncio
from http import HTTPStatus

from citeguard_ci.records.sources import Cause, Reading, Unreadable
from citeguard_ci.sources.store import Stored
from citeguard_ci.sources.text import Redirect, to_text
from citeguard_ci.sources.web.client import Client, Reply

_CAUSES: dict[int, Cause] = {
    401: "login",
    402: "paywalled",
    404: "dead",
    408: "timed-out",
    410: "dead",
    429: "rate-limited",
}
_VALIDATORS = {"etag": "If-None-Match", "last-modified": "If-Modified-Since"}


async def read_page(client: Client, address: str, earlier: Stored | None = None) -> Stored:
    reply = await client.get(address, earlier.validators if earlier else None)
    if earlier and reply.status == HTTPStatus.NOT_MODIFIED:
        return earlier
    raise_for_status(reply)
    try:
        text = await asyncio.to_thread(to_text, reply.body, reply.headers.get("content-type") or "*/*", reply.url)
    except Redirect:
        raise Unreadable("unreadable", "only redirects elsewhere") from None
    validators = {question: reply.headers[name] for name, question in _VALIDATORS.items() if name in reply.headers}
    return Stored(Reading(text, url=reply.url), validators)


def raise_for_status(reply: Reply) -> None:
    if not 200 <= reply.status < 300:
        cause = _CAUSES.get(reply.status, "server-error" if 500 <= reply.status < 600 else "blocked")
        raise Unreadable(cause, f"answered with status {reply.status}")
