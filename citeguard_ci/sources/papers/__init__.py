"""DOIs, arXiv ids and PubMed links: whether the paper exists, whether it stands, and what it says."""

from dataclasses import replace

from citeguard_ci.records.sources import Reading, Unreadable
from citeguard_ci.sources.papers.identifiers import PaperId, paper_id
from citeguard_ci.sources.papers.inquiry import Inquiry
from citeguard_ci.sources.papers.texts import read_text
from citeguard_ci.sources.web.client import Client
from citeguard_ci.sources.web.pages import read_page
from citeguard_ci.sources.web.services import Services

__all__ = ["PaperId", "paper_id", "read_paper"]


async def read_paper(paper: PaperId, address: str, client: Client, services: Services, *, with_text: bool) -> Reading:
    """Every failure is returned in the reading. Addresses that a service names are fetched with `client`."""
    inquiry = Inquiry(services)
    try:
        paper = await inquiry.identify(paper)
    except Unreadable as failure:
        return Reading(failure=failure.with_traceback(None))
    if with_text:
        reading = await read_text(paper, address, client, inquiry)
    elif inquiry.records:
        reading = Reading(url=address)
    elif paper.kind in ("pmid", "pmcid"):
        # Europe PMC lags behind PubMed, so its silence proves nothing.
        try:
            reading = (await read_page(client, address, with_text=False)).reading
        except Unreadable as failure:
            reading = Reading(failure=failure.with_traceback(None))
    else:
        reading = Reading(failure=inquiry.outages[-1])
    return replace(reading, paper=inquiry.paper())
