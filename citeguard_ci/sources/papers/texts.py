"""The fullest text of a paper that is open to anyone."""

import re
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import replace

from citeguard_ci.records.sources import Reading, SourceText, Unreadable
from citeguard_ci.sources.papers import registries
from citeguard_ci.sources.papers.arxiv import ARXIV_INTERVAL
from citeguard_ci.sources.papers.identifiers import PaperId, in_path
from citeguard_ci.sources.papers.inquiry import Inquiry
from citeguard_ci.sources.papers.replies import prose
from citeguard_ci.sources.web.client import Client
from citeguard_ci.sources.web.pages import raise_for_status, read_page, text_of
from citeguard_ci.sources.web.services import Services

ABSTRACT_ONLY = "only the abstract could be read"
_PAGE_ONLY = "only a page about the paper could be read"
_OPEN_COPIES = 3
_PARAGRAPH_LENGTH = 400
_FULL_TEXT_LENGTH = 15_000
_SECTION = re.compile(
    r"^[\dIVX. ]{0,8}(introduction|(?:materials and )?methods|results|discussion|conclusion)[\w ]{0,20}$", re.I | re.M
)


async def read_text(paper: PaperId, address: str, client: Client, inquiry: Inquiry) -> Reading:
    """The first whole copy, or else the best part of one."""
    tried: list[Reading] = []
    async with aclosing(_copies(paper, address, client, inquiry)) as copies:
        async for reading in copies:
            if reading.text and not reading.text.partial:
                return reading
            tried.append(reading)
    abstract = next((record.abstract for record in inquiry.records if record.abstract), "")
    # A page that does not even hold the abstract is worth less than it.
    opening = _letters(abstract[20:120])
    parts = [(part.text, part) for part in tried if part.text and opening in _letters(part.text.text)]
    best = max(parts, key=lambda part: len(part[0].text), default=None)
    if best and len(best[0].text) > len(abstract):
        return best[1]
    if abstract:
        title = next((prose(title) for record in inquiry.records for title in record.titles), "")
        return Reading(SourceText(f"{title}\n{abstract}".strip(), title, partial=ABSTRACT_ONLY), url=address)
    failure = tried[-1].failure if tried else None
    if not inquiry.records:
        # The cited page itself is the only one that can prove a PubMed id wrong.
        if failure and paper.kind in ("pmid", "pmcid"):
            return Reading(failure=failure)
        return Reading(failure=inquiry.outages[-1])
    if failure and failure.cause != "dead":
        return Reading(failure=Unreadable(failure.cause, f"is a paper with no open text: its page {failure.detail}"))
    return Reading(failure=Unreadable("unreadable", "is a paper that exists, but no open text or abstract was found"))


async def _copies(paper: PaperId, address: str, client: Client, inquiry: Inquiry) -> AsyncGenerator[Reading, None]:
    services = inquiry.services
    if paper.kind == "arxiv":
        path = f"/pdf/{paper.value}{paper.version}"
        yield await _from_service(services, "arxiv", path, ARXIV_INTERVAL, f"https://arxiv.org{path}")
        return
    if paper.kind == "doi":
        await inquiry.lacks(registries.europepmc(services, paper))
    pmcids = [paper.value] if paper.kind == "pmcid" else [record.pmcid for record in inquiry.records if record.pmcid]
    for pmcid in map(in_path, pmcids[:1]):
        shown = f"https://europepmc.org/article/PMC/{pmcid}"
        yield await _from_service(services, "europepmc", f"/{pmcid}/fullTextXML", registries.EUROPEPMC_INTERVAL, shown)
    open_copies = [copy for record in inquiry.records for copy in record.copies][:_OPEN_COPIES]
    for copy in open_copies:
        yield await _read_copy(client, copy)
    page = address
    if paper.kind == "doi":
        if not any(record.page for record in inquiry.records):
            await inquiry.lacks(registries.resolve(services, paper.value))
        page = next((record.page for record in inquiry.records if record.page), "")
    elif paper.kind == "pmid" and any(record.abstract for record in inquiry.records):
        return
    if page and page not in open_copies:
        yield await _read_copy(client, page)


async def _from_service(services: Services, service: str, path: str, interval: float, shown: str) -> Reading:
    try:
        reply = await services.get(service, path, interval=interval)
        raise_for_status(reply)
        text = await text_of(reply)
    except Unreadable as failure:
        return Reading(failure=failure)
    return Reading(text if b"<article-meta" in reply.body else _marked(text), url=shown)


async def _read_copy(client: Client, address: str) -> Reading:
    try:
        reading = (await read_page(client, address)).reading
    except Unreadable as failure:
        return Reading(failure=failure)
    return replace(reading, text=reading.text and _marked(reading.text))


def _marked(text: SourceText) -> SourceText:
    """A web page is partial unless it has a paper's sections, and their length."""
    if text.partial or text.pages:
        return text
    length = sum(len(line) for line in text.text.splitlines() if len(line) >= _PARAGRAPH_LENGTH)
    sections = {name.lower() for name in _SECTION.findall(text.text)}
    if length >= _FULL_TEXT_LENGTH and len(sections) >= 3 and "\nSection snippets\n" not in text.text:
        return text
    return replace(text, partial=_PAGE_ONLY)


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text.lower())
