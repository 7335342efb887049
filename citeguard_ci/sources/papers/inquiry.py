"""Whether a paper exists, and what the services know of it."""

from collections.abc import Awaitable

from citeguard_ci.records.sources import Paper, Unreadable
from citeguard_ci.sources.papers import arxiv, registries
from citeguard_ci.sources.papers.identifiers import PaperId
from citeguard_ci.sources.papers.replies import Record
from citeguard_ci.sources.web.services import Services


class Inquiry:
    """Collects records, most trusted first. A service that fails is noted in `outages`, and the next is asked."""

    def __init__(self, services: Services) -> None:
        self.services = services
        self.records: list[Record] = []
        self.outages: list[Unreadable] = []

    async def identify(self, paper: PaperId) -> PaperId:
        """The id as registered. Raises `Unreadable` on proof that there is no such paper."""
        if paper.kind == "doi":
            return PaperId("doi", await self._identify_doi(paper.value))
        if paper.kind == "arxiv":
            if await self.lacks(arxiv.look_up(self.services, paper)):
                raise Unreadable("dead", "is not a paper that arXiv has")
            if not self.records:
                await self.lacks(registries.datacite(self.services, f"10.48550/arxiv.{paper.value}"))
            return paper
        await self.lacks(registries.europepmc(self.services, paper))
        await self.lacks(registries.openalex(self.services, paper))
        if doi := next((record.doi for record in self.records if record.doi), ""):
            known, self.records = self.records, []
            await self.lacks(registries.crossref(self.services, doi))
            self.records += known
        return paper

    async def _identify_doi(self, doi: str) -> str:
        await self.lacks(registries.crossref(self.services, doi))
        if not self.records:
            if await self.lacks(registries.resolve(self.services, doi)):
                # A few DOIs do end in punctuation, so it is dropped only now.
                if (trimmed := doi.rstrip(".,;:/")) != doi:
                    return await self._identify_doi(trimmed)
                raise Unreadable("dead", "is not a registered DOI")
            await self.lacks(registries.datacite(self.services, doi))
        await self.lacks(registries.openalex(self.services, PaperId("doi", doi)))
        return doi

    async def lacks(self, question: Awaitable[Record | None]) -> bool:
        """Keeps the answer. True only if the service answered that it has no record."""
        try:
            record = await question
        except Unreadable as outage:
            self.outages.append(outage)
            return False
        if record:
            self.records.append(record)
        return record is None

    def paper(self) -> Paper | None:
        """None when no service described the paper."""
        titles = tuple(dict.fromkeys(title for record in self.records for title in record.titles))
        retracted = next((record.retracted for record in self.records if record.retracted is not None), False)
        return Paper(titles, retracted) if titles or retracted else None
