"""Reads one address from the best place that has it, and remembers what it gave."""

import re
from dataclasses import replace

from citeguard_ci.records.sources import Cause, Reading, Unreadable
from citeguard_ci.settings import Settings
from citeguard_ci.sources.archive import read_archived
from citeguard_ci.sources.papers import paper_id, read_paper
from citeguard_ci.sources.store import Store, Stored
from citeguard_ci.sources.web import github
from citeguard_ci.sources.web.client import Client
from citeguard_ci.sources.web.guard import NoSuchHost, Unresolved
from citeguard_ci.sources.web.pages import read_page
from citeguard_ci.sources.web.services import Services
from citeguard_ci.sources.web.transport import endpoint

_PASSING: tuple[Cause, ...] = ("rate-limited", "server-error", "timed-out", "network")
_WORTH_AN_ARCHIVE: tuple[Cause, ...] = ("dead", "blocked", "paywalled", "needs-javascript", "tls", *_PASSING)
_SECRET = re.compile(
    r"//[^/]*@|[?&][\w-]*(?:token|key|secret|password|signature|sig|auth|session)[\w-]*=", re.IGNORECASE
)


class RemoteReader:
    def __init__(self, settings: Settings, store: Store, *, with_text: bool) -> None:
        self._settings, self._store, self._with_text = settings, store, with_text
        self._client = Client(settings)
        self._services = Services(settings)
        self._archive_answered = False

    async def aclose(self) -> None:
        await self._client.aclose()
        await self._services.client.aclose()

    async def read(self, address: str) -> Reading:
        earlier = self._store.load(address)
        if earlier and earlier.reading.archived:
            earlier = None
        paper = paper_id(address)
        if paper:
            stored = Stored(
                await read_paper(paper, address, self._client, self._services, with_text=self._with_text), {}
            )
        else:
            stored = await self._read_web(address, earlier)
        reading = stored.reading
        if reading.failure and reading.failure.cause in _PASSING and earlier and self._with_text:
            return replace(earlier.reading, paper=reading.paper or earlier.reading.paper)
        if reading.failure and not paper:
            stored = Stored(await self._instead(address, reading.failure), {})
        # With no word from a registry, a retraction may be unknown, so the next run must ask again.
        if reading.paper or not paper:
            self._store.save(address, stored)
        return stored.reading

    def settle(self, reading: Reading) -> Reading:
        """Once the run is over: a name that does not resolve is dead only if the network was seen to work."""
        transports = (self._client.transport, self._services.client.transport)
        if self._archive_answered or any(transport.has_reached_the_web for transport in transports):
            return replace(reading, failure=Unreadable("dead", "is on a host that does not exist"))
        return reading

    async def _read_web(self, address: str, earlier: Stored | None) -> Stored:
        try:
            if github.is_file(address):
                return await github.read_raw(address, self._services, self._settings, earlier, self._with_text)
            return await read_page(self._client, address, earlier, with_text=self._with_text)
        except Unreadable as failure:
            return Stored(Reading(failure=failure.with_traceback(None)), {})

    async def _instead(self, address: str, failure: Unreadable) -> Reading:
        failure = await github.doubt_death(address, self._services, failure)
        is_offline = isinstance(failure, Unresolved) and not isinstance(failure, NoSuchHost)
        if (
            self._settings.archive
            and failure.cause in _WORTH_AN_ARCHIVE
            and not is_offline
            and self._may_share(address)
        ):
            try:
                original = (
                    Unreadable("dead", "is on a host that does not resolve")
                    if isinstance(failure, NoSuchHost)
                    else failure
                )
                copy = await read_archived(self._services, address, original)
            except Unreadable:
                if failure.cause == "dead":
                    failure = Unreadable("dead", f"{failure.detail}, and the Wayback Machine could not be asked")
            else:
                self._archive_answered = True
                return copy or Reading(failure=failure)
        return Reading(failure=failure)

    def _may_share(self, address: str) -> bool:
        """A private host's address, or one that holds a secret, is told to no service."""
        url = self._client.visit(address).first
        has_headers = not self._settings.headers.keys().isdisjoint((url.host, url.netloc.decode()))
        return not (
            has_headers or _SECRET.search(address) or self._client.transport.guard.may_be_private(*endpoint(url))
        )
