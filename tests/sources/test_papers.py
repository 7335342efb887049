import asyncio
import json
from contextlib import aclosing
from urllib.parse import parse_qs, urlsplit

import pytest
from sites import page

from citeguard_ci.records.sources import Paper
from citeguard_ci.settings import SERVICES, Settings
from citeguard_ci.sources.papers import PaperId, paper_id, read_paper, registries
from citeguard_ci.sources.web.client import Client
from citeguard_ci.sources.web.services import Services

DOI = PaperId("doi", "10.1234/kelp")
CROSSREF, HANDLE = "/crossref/works/10.1234/kelp", "/doi/api/handles/10.1234/kelp"
OPENALEX = "/openalex/works/doi:10.1234/kelp"
TITLE = "Tidal mixing and kelp"


def with_services(site, job):
    async def run():
        urls = {name: f"{site.url}/{name}" for name in SERVICES}
        settings = Settings(services=urls, allowed_hosts=frozenset({"127.0.0.1"}))
        services = Services(settings)
        async with aclosing(services.client), aclosing(Client(settings)) as client:
            return await job(client, services)

    return asyncio.run(run())


def read_all(site, papers, with_text=True):
    cited = f"{site.url}/cited"
    return with_services(
        site, lambda *web: asyncio.gather(*(read_paper(paper, cited, *web, with_text=with_text) for paper in papers))
    )


def read(site, paper=DOI, with_text=True):
    return read_all(site, [paper], with_text)[0]


def serve(site, path, value, status=200):
    site.serve(path, json.dumps(value), status, {"Content-Type": "application/json"})


def replay(site, path, data, name, change=("", "")):
    reply = json.loads((data / "replies" / f"{name}.json").read_bytes())
    site.serve(path, reply["body"].replace(*change), reply["status"])


def serve_arxiv(site, entries):
    def answer(request):
        asked = parse_qs(urlsplit(request.path).query)["id_list"][0].split(",")
        found = [f"<entry>{entries[name]}</entry>" for name in asked if name in entries]
        request.reply(f"<feed><totalResults>{len(found)}</totalResults>{''.join(found)}</feed>")

    site.routes["/arxiv/api/query"] = answer


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("http://dx.doi.org/10.1234%2Fa%3Cb%3E?via=x", ("doi", "10.1234/a<b>", "")),
        (r"https://doi.org/10.1234/a\_b", ("doi", "10.1234/a_b", "")),
        ("https://doi.org/10.48550/arXiv.1706.03762", ("arxiv", "1706.03762", "")),
        ("https://arxiv.org/pdf/1706.03762v2.pdf", ("arxiv", "1706.03762", "v2")),
        ("https://www.arxiv.org/abs/math.GT/0309136", ("arxiv", "math/0309136", "")),
        ("https://pubmed.ncbi.nlm.nih.gov/123/", ("pmid", "123", "")),
        ("https://www.ncbi.nlm.nih.gov/pmc/articles/PMC45/", ("pmcid", "PMC45", "")),
        ("https://arxiv.org/list/cs.CL/recent", None),
        ("https://doi.org.example.org/10.1234/a", None),
        ("https://[doi.org/", None),
    ],
)
def test_paper_id(address, expected):
    assert paper_id(address) == expected


def test_only_the_resolvers_own_code_proves_a_doi_dead(site):
    assert read(site).failure.cause == "server-error"
    serve(site, HANDLE, {"responseCode": 100}, 404)
    assert read(site).failure.cause == "dead"


def test_a_doi_cannot_steer_the_request(site):
    read(site, PaperId("doi", "10.1234/../../x?y#z"), with_text=False)
    assert site.requests[0][0] == "/crossref/works/10.1234%2F..%2F..%2Fx%3Fy%23z"


def test_a_paper_without_text_is_still_known_to_be_retracted(site):
    work = {"title": [TITLE], "updated-by": [{"type": "retraction"}], "resource": {"primary": {"URL": site.url}}}
    serve(site, CROSSREF, {"message": work})
    reading = read(site)
    assert (reading.failure.cause, reading.paper) == ("unreadable", Paper((TITLE,), True))


def test_openalex_stands_in_for_crossref(site):
    site.serve(CROSSREF, "<p>Maintenance</p>")
    index = {"Kelp": [0], "(p<0.05,": [2], "fell": [1], "n>9).": [3]}
    serve(site, OPENALEX, {"title": TITLE, "is_retracted": True, "abstract_inverted_index": index})
    reading = read(site)
    assert reading.text.text == f"{TITLE}\nKelp fell (p<0.05, n>9)."
    assert (reading.text.partial, reading.paper.retracted) == ("only the abstract could be read", True)


def test_a_landing_page_is_partial_unless_it_is_the_paper(site):
    serve(site, HANDLE, {"responseCode": 1, "values": [{"data": {"value": site.serve("/p", page("Kelp fell."))}}]})
    assert read(site).text.partial
    paragraphs = [f"Plot {number} lost much of its kelp that year. " * 20 for number in range(30)]
    site.serve("/p", page("1. Introduction", "Methods", "Results", *paragraphs))
    reading = read(site)
    assert (reading.text.partial, reading.url) == ("", f"{site.url}/p")


@pytest.mark.parametrize("paper", [DOI, PaperId("pmid", "7"), PaperId("pmcid", "PMC8")])
def test_europe_pmc_full_text(site, paper):
    work = {"pmid": "7", "pmcid": "PMC8", "doi": DOI.value, "title": TITLE}
    serve(site, "/europepmc/search", {"resultList": {"result": [work]}})
    xml = "<article><front><article-meta/></front><body><p>Kelp fell by half.</p></body></article>"
    site.serve("/europepmc/PMC8/fullTextXML", xml, headers={"Content-Type": "application/xml"})
    reading = read(site, paper)
    assert (reading.text.text, reading.text.partial) == ("Kelp fell by half.", "")
    assert reading.url == "https://europepmc.org/article/PMC/PMC8"


@pytest.mark.parametrize("with_text", [True, False])
def test_a_pubmed_id_is_dead_only_if_its_page_is(site, with_text):
    serve(site, "/europepmc/search", {"hitCount": 0, "resultList": {"result": []}})
    assert read(site, PaperId("pmid", "7"), with_text).failure.cause == "dead"
    site.serve("/cited", page("Kelp fell."))
    assert read(site, PaperId("pmid", "7"), with_text).failure is None


def test_thirty_arxiv_ids_share_one_request(site):
    names = [f"2401.{number:05}" for number in range(30)]
    serve_arxiv(site, {name: f"<id>/abs/{name}v1</id><title>On {name}</title>" for name in names[1:]})
    missing, *found = read_all(site, [PaperId("arxiv", name) for name in names], with_text=False)
    assert missing.failure.cause == "dead"
    assert [reading.paper.titles for reading in found] == [(f"On {name}",) for name in names[1:]]
    assert len(site.requests) == 1


@pytest.mark.parametrize(
    ("comment", "retracted"), [("This paper has been withdrawn by the author", True), ("Lemma 2 was withdrawn", False)]
)
def test_arxiv_versions(site, comment, retracted):
    latest = f"<id>/abs/2401.00001v2</id><title>New</title><comment>{comment}</comment>"
    serve_arxiv(site, {"2401.00001": latest, "2401.00001v1": "<id>/abs/2401.00001v1</id><title>Old</title>"})
    assert read(site, PaperId("arxiv", "2401.00001"), with_text=False).paper == Paper(("New", "Old"), retracted)


def test_recorded_crossref_works(site, data):
    replay(site, CROSSREF, data, "crossref-work-corrected")
    serve(site, OPENALEX, {"is_retracted": True})
    assert not read(site, with_text=False).paper.retracted
    replay(site, CROSSREF, data, "crossref-work-corrected", ('"correction"', '"retraction"'))
    assert read(site, with_text=False).paper.retracted
    replay(site, CROSSREF, data, "crossref-work-jats-abstract")
    record = with_services(site, lambda _, services: registries.crossref(services, DOI.value))
    assert record.abstract.startswith("Abstract\nTwenty‐two beagles")


@pytest.mark.parametrize("name", ["crossref-404", "crossref-400"])
def test_recorded_misses_prove_nothing(site, data, name):
    replay(site, CROSSREF, data, name)
    replay(site, HANDLE, data, "doi-not-found-404")
    replay(site, OPENALEX, data, "openalex-404")
    assert read(site).failure.cause == "server-error"


def test_recorded_openalex_work(site, data):
    replay(site, OPENALEX, data, "openalex-work")
    record = with_services(site, lambda _, services: registries.openalex(services, DOI))
    assert record.titles[0].startswith("Converting the Literature")
    assert "/15/pdf" in record.copies[0]


def test_recorded_datacite_work_stands_in_for_arxiv(site, data):
    replay(site, "/datacite/dois/10.48550/arxiv.2311.16162", data, "datacite-arxiv-doi")
    assert "The number of publications" in read(site, PaperId("arxiv", "2311.16162")).text.text


def test_recorded_arxiv_replies(site, data):
    replay(site, "/arxiv/api/query", data, "arxiv-found")
    text = read(site, PaperId("arxiv", "1605.08386")).text
    assert (text.title, text.partial) == ("Heat-bath random walks with Markov bases", "only the abstract could be read")
    for name, identifier in [("arxiv-unknown-id", "0000.0000"), ("arxiv-malformed-400", "abc")]:
        replay(site, "/arxiv/api/query", data, name)
        assert read(site, PaperId("arxiv", identifier)).failure.cause == "dead"


def test_a_retracted_paper_under_another_title_stops_the_commit(site, cli, repo, monkeypatch):
    monkeypatch.setenv("CITEGUARD_CROSSREF_URL", f"{site.url}/crossref")
    serve(site, CROSSREF, {"message": {"title": [TITLE], "updated-by": [{"type": "retraction"}]}})
    entry = "Vale, A. (2015). Sleep and memory in older adults. Brain, 12(3), 45. https://doi.org/10.1234/kelp"
    repo.write("a.md", f"Sleep loss halves recall in older adults.[^1]\n\n[^1]: {entry}\n")
    result = cli("check", "a.md", "--format", "json")
    assert result.code == 1
    assert {"retracted-source", "wrong-reference"} <= set(result.rules)


def test_an_arxiv_papers_full_text_comes_from_its_pdf(site, data):
    serve_arxiv(
        site, {"1805.02262": "<id>http://arxiv.org/abs/1805.02262v1</id><title>Graph</title><summary>A.</summary>"}
    )
    pdf = (data / "pages" / "naacl-literature-graph.pdf").read_bytes()
    site.fallback = lambda request: request.reply(pdf, 200 if request.path.startswith("/arxiv/pdf/1805.02262") else 404)
    text = read(site, PaperId("arxiv", "1805.02262")).text
    assert (text.partial, "more than 280M nodes" in text.text) == ("", True)


def test_an_open_access_copy_is_preferred_to_the_abstract(site, data):
    pdf = site.serve("/copy.pdf", (data / "pages" / "naacl-literature-graph.pdf").read_bytes())
    location = {"is_oa": True, "pdf_url": pdf}
    work = {"id": "W1", "title": "Construction of the Literature Graph", "abstract_inverted_index": {"Short.": [0]}}
    serve(site, OPENALEX, {**work, "best_oa_location": location, "locations": [location]})
    reading = read(site)
    assert (reading.url, reading.text.partial, "more than 280M nodes" in reading.text.text) == (pdf, "", True)


def test_a_dead_page_is_judged_from_its_archive_copy(site, resolver, cli, repo, monkeypatch):
    monkeypatch.setenv("CITEGUARD_WAYBACK_URL", site.url)
    url, fact = "https://gone.example.org/kelp", "Kelp grows fastest in spring."
    serve(site, "/cdx/search/cdx", [["timestamp", "original"], ["20200101000000", url]])
    site.serve(
        f"/web/20200101000000id_/{url}", page(fact), headers={"Memento-Datetime": "Wed, 01 Jan 2020 00:00:00 GMT"}
    )
    repo.stage("a.md", f"{fact} ([source]({url}))\n")
    result = cli("check", "--staged", "--format", "json")
    assert (result.code, result.verdicts, result.rules) == (0, ["supported"], ["archived-source"])
    assert f"/web/20200101000000/{url}" in result.json["findings"][0]["message"]
