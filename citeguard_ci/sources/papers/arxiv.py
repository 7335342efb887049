"""arXiv's records. It allows one request in three seconds, so ids asked for together share a request."""

import asyncio
import re
from collections.abc import Mapping, Sequence
from urllib.parse import urlencode
from weakref import WeakKeyDictionary

from citeguard_ci.records.sources import Unreadable
from citeguard_ci.sources.papers.identifiers import PaperId
from citeguard_ci.sources.papers.replies import Record, no_answer
from citeguard_ci.sources.text.trees import Element, parse_xml
from citeguard_ci.sources.web.services import Services

ARXIV_INTERVAL = 3
_IDS_PER_REQUEST = 50
_GATHERING_SECONDS = 0.05
_WITHDRAWN = re.compile(
    r"(?:^|[.:;] )(?:(?:this|the) )?(?:paper|article|manuscript|submission|preprint|work) (?:has been|is|was) withdrawn"
    r"(?! from)|^withdrawn(?:[.:;,]|$| by| due| because)",
    re.IGNORECASE,
)

_Entries = Mapping[str, Element]
_gathering: WeakKeyDictionary[Services, tuple[list[str], asyncio.Task[_Entries]]] = WeakKeyDictionary()


async def look_up(services: Services, paper: PaperId) -> Record | None:
    """None is proof that arXiv has no such paper."""
    latest = await _entry(services, paper.value)
    if latest is None:
        return None
    # Titles change between versions, and an entry often keeps the first.
    other = paper.value + (paper.version or "v1")
    earlier: Element | None = latest
    if _id_of(latest) != other:
        try:
            earlier = await _entry(services, other)
        except Unreadable:
            earlier = None
    cited = earlier if paper.version else latest
    return Record(
        # With one of its titles unknown, no entry can be said to name another paper.
        () if earlier is None else (_field(latest, "title"), _field(earlier, "title")),
        "" if cited is None else _field(cited, "summary"),
        bool(_WITHDRAWN.search(_field(latest, "comment"))),
    )


async def _entry(services: Services, identifier: str) -> Element | None:
    if services not in _gathering or len(_gathering[services][0]) >= _IDS_PER_REQUEST:
        fresh: list[str] = []
        _gathering[services] = fresh, asyncio.create_task(_gather(services, fresh))
    identifiers, request = _gathering[services]
    identifiers.append(identifier)
    return (await asyncio.shield(request)).get(identifier)


async def _gather(services: Services, identifiers: list[str]) -> _Entries:
    try:
        await asyncio.sleep(_GATHERING_SECONDS)
    finally:
        if services in _gathering and _gathering[services][0] is identifiers:
            del _gathering[services]
    return await _query(services, list(dict.fromkeys(identifiers)))


async def _query(services: Services, identifiers: Sequence[str]) -> _Entries:
    query = urlencode({"id_list": ",".join(identifiers), "max_results": len(identifiers)}, safe=",/")
    reply = await services.get("arxiv", f"/api/query?{query}", interval=ARXIV_INTERVAL)
    try:
        feed = parse_xml(reply.body)
    except Unreadable:
        raise no_answer("arxiv", reply) from None
    entries = {_id_of(entry): entry for entry in feed.iterfind("{*}entry")}
    # One malformed id fails the whole request.
    refused = {name.partition("/api/errors#incorrect_id_format_for_")[2] for name in entries}
    if refused.intersection(identifiers):
        rest = [identifier for identifier in identifiers if identifier not in refused]
        return await _query(services, rest) if rest else {}
    is_whole = _field(feed, "totalResults") == str(len(entries)) and not any("/api/" in name for name in entries)
    if reply.status != 200 or not is_whole:
        raise no_answer("arxiv", reply)
    oldest_first = sorted(entries, key=lambda name: (len(name), name))
    return {re.sub(r"v\d+$", "", name): entries[name] for name in oldest_first} | entries


def _id_of(entry: Element) -> str:
    return _field(entry, "id").rpartition("/abs/")[2]


def _field(element: Element, name: str) -> str:
    return " ".join((element.findtext(f"{{*}}{name}") or "").split())
