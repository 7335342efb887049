"""From a target to its text, or to the reason why there is none."""

import math
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext

from citeguard_ci.cache import Cache
from citeguard_ci.records.changes import Snapshot
from citeguard_ci.records.citations import Target
from citeguard_ci.records.sources import Reading, SourceText, Unreadable
from citeguard_ci.settings import Settings
from citeguard_ci.sources.files import find_file, read_file
from citeguard_ci.sources.store import Store

Readings = Iterator[tuple[Target, Reading]]


def read_sources(
    targets: Iterable[Target],
    snapshot: Snapshot | None,
    settings: Settings,
    cache: Cache,
    *,
    with_text: bool = True,
    deadline: float = math.inf,
) -> Generator[tuple[Target, Reading], None, None]:
    """Each target once, as soon as it is ready. Downloads go on while the caller works.

    Without `with_text`, only liveness is asked, so the cache answers only when the run is offline.
    Downloads still open at `deadline`, on the monotonic clock, are left out.
    """
    store = Store(cache)
    at_hand: list[Target] = []
    remote: list[Target] = []
    for target in dict.fromkeys(targets):
        is_remote = target.kind == "url" and not settings.offline and not (with_text and store.is_fresh(target.address))
        (remote if is_remote else at_hand).append(target)
    evicted = []
    with _downloading(remote, settings, store, with_text, deadline) as downloads:
        for target in at_hand:
            if target.kind == "text":
                yield target, _given(target)
            elif target.kind == "withheld":
                yield target, Reading(failure=Unreadable("not-checked", target.origin))
            elif target.kind != "url":
                yield target, read_file(target, snapshot, store) if with_text else find_file(target, snapshot)
            elif stored := store.load(target.address):
                yield target, stored.reading
            elif settings.offline:
                yield (
                    target,
                    Reading(failure=Unreadable("offline", "is not in the cache, and this run is offline")),
                )
            else:
                evicted.append(target)
        yield from downloads
    with _downloading(evicted, settings, store, with_text, deadline) as downloads:
        yield from downloads


def _given(target: Target) -> Reading:
    if not target.address.strip():
        return Reading(failure=Unreadable("unreadable", "has no text"))
    return Reading(SourceText(target.address, target.origin))


def _downloading(
    targets: Sequence[Target], settings: Settings, store: Store, with_text: bool, deadline: float
) -> AbstractContextManager[Readings]:
    if not targets:
        return nullcontext(iter(()))
    from citeguard_ci.sources.downloads import Downloads

    return Downloads(targets, settings, store, with_text=with_text, deadline=deadline)
