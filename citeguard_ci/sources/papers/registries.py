"""One question to each service that answers in JSON. Each raises `Unreadable` when it gets no answer."""

import re
from urllib.parse import urlencode

from citeguard_ci.sources.papers.identifiers import PaperId, in_path
from citeguard_ci.sources.papers.replies import Record, at, fetch_json, items_at, json_of, no_answer, prose, string_at
from citeguard_ci.sources.web.services import Services

_CROSSREF_INTERVAL = 0.25
_DATACITE_INTERVAL = 0.75
_OPENALEX_INTERVAL = 0.2
EUROPEPMC_INTERVAL = 0.2
_EUROPEPMC_QUERIES = {"doi": 'DOI:"{}"', "pmid": "EXT_ID:{} SRC:MED", "pmcid": "PMCID:{}"}


async def resolve(services: Services, doi: str) -> Record | None:
    """None is proof that the DOI is not registered."""
    reply = await services.get("doi", f"/api/handles/{in_path(doi)}?type=URL")
    answer = json_of(reply)
    code = at(answer, "responseCode")
    if (reply.status, code) == (404, 100):
        return None
    if reply.status != 200 or code not in (1, 200):
        raise no_answer("doi", reply)
    return Record(page=next((string_at(value, "data", "value") for value in items_at(answer, "values")), ""))


async def crossref(services: Services, doi: str) -> Record | None:
    work = at(await fetch_json(services, "crossref", f"/works/{in_path(doi)}", _CROSSREF_INTERVAL), "message")
    if not isinstance(work, dict):
        return None
    titles = _present(*map(string_at, items_at(work, "title")))
    subtitle = " ".join(map(string_at, items_at(work, "subtitle")))
    if titles and subtitle:
        titles = (f"{titles[0]}: {subtitle}", *titles[1:])
    # An entry for a book often carries the DOI of the chapter that it draws on.
    others = ["original-title", *(["container-title"] if work.get("type") == "book-chapter" else [])]
    updates = {string_at(update, "type") for update in items_at(work, "updated-by")}
    return Record(
        titles + _present(*(string_at(title) for key in others for title in items_at(work, key))),
        prose(string_at(work, "abstract")),
        # OpenAlex has taken corrected papers and notices for retracted ones, so for those Crossref decides.
        ("retraction" in updates and "reinstatement" not in updates) if updates or work.get("update-to") else None,
        page=string_at(work, "resource", "primary", "URL"),
    )


async def datacite(services: Services, doi: str) -> Record | None:
    work = at(await fetch_json(services, "datacite", f"/dois/{in_path(doi)}", _DATACITE_INTERVAL), "data", "attributes")
    if not work:
        return None
    abstracts = (part for part in items_at(work, "descriptions") if at(part, "descriptionType") == "Abstract")
    return Record(
        _present(*(string_at(title, "title") for title in items_at(work, "titles"))),
        "\n".join(prose(string_at(part, "description")) for part in abstracts),
        page=string_at(work, "url"),
    )


async def openalex(services: Services, paper: PaperId) -> Record | None:
    work = await fetch_json(services, "openalex", f"/works/{paper.kind}:{in_path(paper.value)}", _OPENALEX_INTERVAL)
    if not isinstance(work, dict) or not work.keys() & {"id", "title", "is_retracted"}:
        return None
    index = at(work, "abstract_inverted_index")
    words = {
        position: string_at(word)
        for word in (index if isinstance(index, dict) else ())
        for position in items_at(index, word)
        if isinstance(position, int)
    }
    places = [at(work, "best_oa_location"), *(place for place in items_at(work, "locations") if at(place, "is_oa"))]
    copies = _present(*(string_at(place, key) for key in ("pdf_url", "landing_page_url") for place in places))
    return Record(
        _present(string_at(work, "title")),
        prose(" ".join(words[position] for position in sorted(words))),
        at(work, "is_retracted") is True or None,
        string_at(work, "doi").partition("doi.org/")[2],
        # The resolver is asked through its service address.
        copies=tuple(copy for copy in copies if not re.match(r"https?://(?:dx\.)?doi\.org/", copy)),
    )


async def europepmc(services: Services, paper: PaperId) -> Record | None:
    query = _EUROPEPMC_QUERIES[paper.kind].format(re.sub(r'["\\]', r"\\\g<0>", paper.value))
    path = "/search?" + urlencode({"format": "json", "resultType": "core", "query": query}, errors="replace")
    for work in items_at(await fetch_json(services, "europepmc", path, EUROPEPMC_INTERVAL), "resultList", "result"):
        # A search may answer with some other paper.
        found = string_at(work, paper.kind) or string_at(work, "id")
        if found.lower() == paper.value.lower():
            return Record(
                _present(string_at(work, "title")),
                prose(string_at(work, "abstractText")),
                "Retracted Publication" in items_at(work, "pubTypeList", "pubType") or None,
                string_at(work, "doi"),
                string_at(work, "pmcid"),
            )
    return None


def _present(*values: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(value for value in values if value.strip()))
