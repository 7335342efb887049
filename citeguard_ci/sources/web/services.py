"""Requests to outside services, at the pace that each asks for."""

import asyncio
import time
from collections import defaultdict
from dataclasses import replace

from citeguard_ci.records.sources import Unreadable
from citeguard_ci.settings import Settings
from citeguard_ci.sources.web.client import Client, Reply, host_of

_FAILURES_BEFORE_GIVING_UP = 3


class Services:
    """An address that the user set for a service may be private. That permits it here, and to no citation."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        named = {host_of(address) for address in settings.services.values()}
        self.client = Client(replace(settings, allowed_hosts=settings.allowed_hosts | named))
        self._turns: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._not_before: dict[str, float] = defaultdict(float)
        self._failures: dict[str, int] = defaultdict(int)

    async def get(self, service: str, path: str, *, interval: float = 0) -> Reply:
        """One request at a time to each service, `interval` seconds after the last one that gave an interval.

        The pace is the public service's: an address that the user set is not held to it. A service that keeps
        failing is left alone for the rest of the run.
        """
        async with self._turns[service]:
            if self._failures[service] >= _FAILURES_BEFORE_GIVING_UP:
                raise Unreadable("server-error", f"could not be looked up, as the {service} service is not answering")
            if interval and service not in self._settings.services:
                await asyncio.sleep(self._not_before[service] - time.monotonic())
                self._not_before[service] = time.monotonic() + interval
            self._failures[service] += 1
            reply = await self.client.get(self._settings.service(service) + path)
            if not reply.is_passing_failure:
                self._failures[service] = 0
            return reply
