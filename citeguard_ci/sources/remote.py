"""Reads one address, and remembers what it gave."""

from citeguard_ci.records.sources import Reading, Unreadable
from citeguard_ci.settings import Settings
from citeguard_ci.sources.store import Store
from citeguard_ci.sources.web.client import Client
from citeguard_ci.sources.web.pages import read_page


class RemoteReader:
    def __init__(self, client: Client, settings: Settings, store: Store) -> None:
        self._client, self._settings, self._store = client, settings, store

    async def read(self, address: str) -> Reading:
        try:
            stored = await read_page(self._client, address, self._store.load(address))
        except Unreadable as failure:
            return Reading(failure=failure.with_traceback(None))
        self._store.save(address, stored)
        return stored.reading
