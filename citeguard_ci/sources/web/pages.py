"""What a web address says, or why it says nothing."""

import asyncio
import re
from dataclasses import replace
from http import HTTPStatus
from urllib.parse import urljoin, urlsplit

from citeguard_ci.records.sources import Cause, Reading, SourceText, Unreadable
from citeguard_ci.sources.store import Stored
from citeguard_ci.sources.text import Redirect, to_text
from citeguard_ci.sources.web.client import Client, Reply

_CAUSES: dict[int, tuple[Cause, str]] = {
    401: ("login", "needs a login"),
    402: ("paywalled", "is behind a paywall"),
    404: ("dead", "was not found"),
    408: ("timed-out", "timed out"),
    410: ("dead", "is gone"),
    429: ("rate-limited", "is rate-limited"),
}
_VALIDATORS = {"etag": "If-None-Match", "last-modified": "If-Modified-Since"}
_HOME_PATH = re.compile(
    r"(?:/(?:ar|au|br|ca|cn|cs|da|de|en|es|fi|fr|id|in|it|ja|jp|ko|kr|nl|no|pl|pt|ru|sv|tr|uk|us|vi|zh)"
    r"(?:[-_](?:[a-z]{2}|han[st]))?)?(?:/(?:index|home|default|main|welcome)(?:\.\w+)?)?/*",
    re.IGNORECASE,
)
_LOGIN = re.compile(
    r"//(?:accounts|login|auth|sso|idp)\.|/(?:log[_-]?in|sign[_-]?in|sso|oauth2?|saml)(?:\.\w+)?(?:[/?]|$)", re.I
)
# What is wrong with the content, although the address itself is alive.
_ALIVE: tuple[Cause, ...] = ("needs-javascript", "paywalled", "unreadable", "too-large")


async def read_page(client: Client, address: str, earlier: Stored | None = None, *, with_text: bool = True) -> Stored:
    """Without `with_text`, only HTML is read, to see whether it says that the page is gone."""
    visit = client.visit(address, only_html=not with_text)
    reply = await client.get(address, earlier.validators if earlier else None, visit)
    if earlier and reply.status == HTTPStatus.NOT_MODIFIED:
        return earlier
    while True:
        raise_for_status(reply)
        doubt = _check_destination(address, reply.url)
        try:
            text = await _convert(reply)
            break
        except Redirect as refresh:
            reply = await client.get(_join(reply.url, refresh.location), visit=visit)
        except Unreadable as failure:
            if with_text or failure.cause not in _ALIVE:
                raise
            return Stored(Reading(url=reply.url), {})
    validators = {
        question: reply.headers[name]
        for name, question in _VALIDATORS.items()
        if name in reply.headers and reply.headers[name].isascii()
    }
    return Stored(Reading(replace(text, partial=text.partial or doubt), url=reply.url), validators)


async def text_of(reply: Reply) -> SourceText:
    try:
        return await _convert(reply)
    except Redirect:
        raise Unreadable("unreadable", "only redirects elsewhere") from None


async def _convert(reply: Reply) -> SourceText:
    if not reply.body:
        raise Unreadable("unreadable", "is empty")
    content_type = reply.headers.get("content-type") or "application/octet-stream"
    return await asyncio.to_thread(to_text, reply.body, content_type, reply.url)


def raise_for_status(reply: Reply) -> None:
    if reply.is_challenge:
        raise Unreadable("blocked", "is blocked by a challenge page for robots")
    if not 200 <= reply.status < 300:
        other: tuple[Cause, str] = (
            ("server-error", "had a server error") if reply.status // 100 == 5 else ("blocked", "is blocked")
        )
        cause, detail = _CAUSES.get(reply.status, other)
        raise Unreadable(cause, f"{detail} (status {reply.status})")


def _join(base: str, location: str) -> str:
    try:
        return urljoin(base, location)
    except ValueError:
        return location  # The client will say what is wrong with it.


def _check_destination(cited: str, reached: str) -> str:
    """Raises if a redirect shows that the page is gone or closed; else gives any doubt that it is the page."""
    if _LOGIN.search(reached) and not re.search(r"log[_-]?in|sign[_-]?in|auth|sso|saml|account|idp", cited, re.I):
        raise Unreadable("login", "redirects to a login page")
    start, end = urlsplit(cited), urlsplit(reached)
    if (
        _HOME_PATH.fullmatch(start.path)
        or not _HOME_PATH.fullmatch(end.path)
        or re.search(r"(?:^|&)(?:p|\w*id)=", end.query)
    ):
        return ""
    # A short link, or a project that got its own domain, may mean a home page.
    if start.netloc.lower().removeprefix("www.") != end.netloc.removeprefix("www.") or end.fragment:
        return "the link now leads to a site's home page"
    raise Unreadable("dead", "redirects to its site's home page")
