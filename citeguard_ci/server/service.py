"""The process's one checker, behind one bounded queue that every route and tool shares."""

import asyncio
import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import NamedTuple, TypeVar

from citeguard_ci.citations.context import parse_context
from citeguard_ci.errors import CiteguardError
from citeguard_ci.pipeline.texts import BadInput, TextChecker
from citeguard_ci.records.changes import Snapshot
from citeguard_ci.records.reports import Report
from citeguard_ci.server.schemas import Claims, Context, VerifyResult
from citeguard_ci.settings import Settings

MAX_CLAIMS = 200
RETRY_AFTER = 2
QUEUE_FULL = f"The server is busy and its queue is full. Try again in {RETRY_AFTER} seconds."
_TIME_BUDGET = 120
_T = TypeVar("_T")


class Capacity(NamedTuple):
    running: int = 4
    waiting: int = 16
    wait_seconds: float = 30


class Busy(CiteguardError):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Service:
    """Call it from one event loop. With no `snapshot`, no file is ever a source."""

    def __init__(self, settings: Settings, snapshot: Snapshot | None = None, capacity: Capacity | None = None) -> None:
        budgeted = replace(settings, time_budget=settings.time_budget or _TIME_BUDGET)
        self._checker = TextChecker(budgeted, snapshot, MAX_CLAIMS)
        self._capacity = capacity or Capacity()
        self._pool = ThreadPoolExecutor(self._capacity.running)
        self._jobs: set[object] = set()

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
        self._checker.close()

    @property
    def is_full(self) -> bool:
        return len(self._jobs) >= self._capacity.running + self._capacity.waiting

    async def verify(self, claims: Claims) -> VerifyResult:
        results = await self._run(lambda: self._checker.verify(dict(claim) for claim in claims))
        return VerifyResult.model_validate({"passed": not any(row["blocks"] for row in results), "results": results})

    async def check(self, text: str, name: str, context: Context) -> Report:
        try:
            # Indented, so that a chunk called "id" is not taken for a row of JSON Lines.
            chunks = None if context is None else parse_context(json.dumps(context, indent=0), "context")
        except CiteguardError as error:
            raise BadInput(str(error)) from None
        return await self._run(lambda: self._checker.check(text, name, chunks))

    async def links(self, text: str, name: str) -> Report:
        return await self._run(lambda: self._checker.links(text, name))

    async def _run(self, work: Callable[[], _T]) -> _T:
        if self.is_full:
            raise Busy(429, QUEUE_FULL)
        job = self._pool.submit(work)
        # A job keeps its place until its thread is done, even when the caller has left.
        self._jobs.add(job)
        job.add_done_callback(self._jobs.discard)
        result = asyncio.wrap_future(job)
        try:
            await asyncio.wait([result], timeout=self._capacity.wait_seconds)
            if job.cancel():
                raise Busy(503, f"The server was too busy to start on this. Try again in {RETRY_AFTER} seconds.")
            return await result
        finally:
            result.cancel()
