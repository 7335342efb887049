"""Fetches many sources at once, on a thread of its own, while the caller judges those that have arrived."""

import asyncio
import threading
import time
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing, suppress
from queue import Empty, SimpleQueue

from citeguard_ci.records.citations import Target
from citeguard_ci.records.sources import Reading
from citeguard_ci.settings import Settings
from citeguard_ci.sources.remote import RemoteReader
from citeguard_ci.sources.store import Store
from citeguard_ci.sources.web.client import REQUESTS_PER_HOST, host_of
from citeguard_ci.sources.web.guard import NoSuchHost

# Sources being fetched or waiting for the judge. It bounds memory however many are cited.
_IN_FLIGHT = 64
_PARSERS = 3
_LONGEST_WAIT = 7 * 24 * 3600


class Downloads:
    def __init__(
        self, targets: Sequence[Target], settings: Settings, store: Store, *, with_text: bool, deadline: float
    ) -> None:
        self._targets, self._deadline = targets, deadline
        self._reader = RemoteReader(settings, store, with_text=with_text)
        self._unresolved: list[tuple[Target, Reading]] = []
        self._arrived: SimpleQueue[tuple[Target, Reading] | BaseException] = SimpleQueue()
        self._slots = asyncio.Semaphore(_IN_FLIGHT)
        self._loop = asyncio.new_event_loop()
        self._loop.set_default_executor(ThreadPoolExecutor(_PARSERS))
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
            try:
                arrival = self._arrived.get(timeout=min(max(0, self._deadline - time.monotonic()), _LONGEST_WAIT))
            except Empty:
                return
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
        async with aclosing(self._reader), asyncio.TaskGroup() as workers:
            for turn in range(REQUESTS_PER_HOST):
                for queue in queues.values():
                    if turn < len(queue):
                        workers.create_task(self._work(queue))
        for target, reading in self._unresolved:
            self._arrived.put((target, self._reader.settle(reading)))

    async def _work(self, queue: deque[Target]) -> None:
        while queue:
            target = queue.popleft()
            await self._slots.acquire()
            reading = await self._reader.read(target.address)
            if isinstance(reading.failure, NoSuchHost):
                self._unresolved.append((target, reading))
                self._slots.release()
            else:
                self._arrived.put((target, reading))
