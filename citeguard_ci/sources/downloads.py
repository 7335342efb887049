"""Fetches many sources at once, on a thread of its own, while the caller judges those that have arrived."""

import asyncio
import threading
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from queue import SimpleQueue

from citeguard_ci.records.citations import Target
from citeguard_ci.records.sources import Reading
from citeguard_ci.settings import Settings
from citeguard_ci.sources.remote import RemoteReader
from citeguard_ci.sources.store import Store
from citeguard_ci.sources.web.client import REQUESTS_PER_HOST, Client, host_of

# Sources being fetched or waiting for the judge. It bounds memory however many are cited.
_IN_FLIGHT = 64


class Downloads:
    def __init__(self, targets: Sequence[Target], settings: Settings, store: Store) -> None:
        self._targets, self._settings, self._store = targets, settings, store
        self._arrived: SimpleQueue[tuple[Target, Reading] | BaseException] = SimpleQueue()
        self._slots = asyncio.Semaphore(_IN_FLIGHT)
        self._loop = asyncio.new_event_loop()
        self._task = self._loop.create_task(self._fetch_all())
        self._thread = threading.Thread(target=self._run, daemon=True)

    def __enter__(self) -> Iterator[tuple[Target, Reading]]:
        self._thread.start()
        return self._deliver()

    def __exit__(self, *exception: object) -> None:
        self._loop.call_soon_threadsafe(self._task.cancel)
        self._thread.join()
        self._loop.close()

    def _deliver(self) -> Iterator[tuple[Target, Reading]]:
        for _ in self._targets:
            arrival = self._arrived.get()
            if isinstance(arrival, BaseException):
                raise arrival
            yield arrival
            self._loop.call_soon_threadsafe(self._slots.release)

    def _run(self) -> None:
        try:
            with suppress(asyncio.CancelledError):
                self._loop.run_until_complete(self._task)
            self._loop.run_until_complete(self._loop.shutdown_asyncgens())
        except BaseException as error:
            self._arrived.put(error.exceptions[0] if isinstance(error, BaseExceptionGroup) else error)

    async def _fetch_all(self) -> None:
        # A queue for each host, so that one slow host cannot take every slot.
        queues: dict[str, deque[Target]] = defaultdict(deque)
        for target in self._targets:
            queues[host_of(target.address)].append(target)
        async with Client(self._settings) as client, asyncio.TaskGroup() as workers:
            reader = RemoteReader(client, self._settings, self._store)
            for turn in range(REQUESTS_PER_HOST):
                for queue in queues.values():
                    if turn < len(queue):
                        workers.create_task(self._work(queue, reader))

    async def _work(self, queue: deque[Target], reader: RemoteReader) -> None:
        while queue:
            target = queue.popleft()
            await self._slots.acquire()
            self._arrived.put((target, await reader.read(target.address)))
