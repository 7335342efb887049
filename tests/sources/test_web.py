"""The hostile web, played by loopback servers."""

import gzip
import json
import time
import zlib
from pathlib import Path

import pytest
from sites import Site, drip, page

ROUTES = json.loads((Path(__file__).parents[1] / "cases" / "http-routes.json").read_text(encoding="utf-8"))
FACT = "The Orla bridge is 412 metres long."


def play(route):
    served = []

    def answer(request):
        served.append(request.path)
        if "first" in route and len(served) == 1:
            request.reply("", route["first"]["status"], route["first"]["headers"])
        elif route.get("cookie") and "seen=1" not in request.headers.get("Cookie", ""):
            request.reply("", 302, {"Location": request.path, "Set-Cookie": "seen=1"})
        else:
            request.reply(route["body"].encode(route.get("enc", "utf-8")), route["status"], route.get("headers"))

    return answer


@pytest.fixture
def routes(site):
    site.routes = {path: play(route) for path, route in ROUTES.items()}
    return site


@pytest.fixture
def verify(cli, tmp_path):
    def run(*sources, claim=FACT, flags=()):
        (tmp_path / "rows").write_text("\n".join(json.dumps({"claim": claim, "source": each}) for each in sources))
        return [json.loads(line) for line in cli("verify", tmp_path / "rows", *flags).out.splitlines()]

    return run


@pytest.mark.parametrize(
    "path", ["/ok", "/429-once", "/503-once", "/cookie", "/euc-kr", "/long", "/long-en-control", "/long-ko"]
)
def test_evidence_reaches_the_judge(routes, verify, path):
    (answer,) = verify(routes.url + path, claim=ROUTES[path]["fact"])
    assert (answer["verdict"], answer["quote"]) == ("supported", ROUTES[path]["fact"])


@pytest.mark.parametrize(
    ("path", "rule", "words"),
    [
        ("/403", "unreachable-source", "blocked"),
        ("/challenge", "unreachable-source", "turns away"),
        ("/js-shell", "unreachable-source", "JavaScript"),
        ("/soft404", "dead-source", "found"),
        ("/to-home", "dead-source", "home page"),
        ("/gone", "dead-source", "404"),
    ],
)
def test_no_text_means_no_verdict(routes, verify, path, rule, words):
    (answer,) = verify(routes.url + path)
    assert (answer["verdict"], answer["rules"], answer["blocks"]) == ("could_not_fetch", [rule], rule == "dead-source")
    assert words in answer["reason"]


def test_values_listed_in_a_cell_stay_apart(routes, cli):
    assert "Spans: 41, 2" in cli("source", f"{routes.url}/list-in-table").out


def test_a_long_retry_after_is_not_waited_for_and_a_failure_is_not_kept(site, verify):
    url = site.serve("/busy", "", 429, {"Retry-After": "3600"})
    assert "rate-limited" in verify(url)[0]["reason"]
    assert site.hits["/busy"] == 1
    site.serve("/busy", page(FACT))
    assert verify(url)[0]["verdict"] == "supported"


def test_a_meta_refresh_is_followed_and_its_loop_is_not(site, cli):
    refresh = '<meta http-equiv="refresh" content="0; url={}">'
    site.serve("/new", page(FACT))
    assert FACT in cli("source", site.serve("/old", refresh.format("new"))).out
    site.serve("/b", refresh.format("a"))
    assert "redirects more than" in cli("source", site.serve("/a", refresh.format("b"))).err


def test_where_a_redirect_ends_tells_what_happened(site, verify):
    other = Site()
    site.serve("/login", page("Welcome back to the company portal."))
    other.serve("/", page("We sell soup and bread on weekdays."))
    to_login, to_other_home = verify(
        site.serve("/wiki", "", 302, {"Location": "/login?next=wiki"}),
        site.serve("/short", "", 301, {"Location": other.url}),
    )
    other.close()
    assert (to_login["rules"], "login" in to_login["reason"]) == (["unreachable-source"], True)
    assert (to_other_home["verdict"], to_other_home["blocks"]) == ("uncertain", False)


def test_a_hostile_reply_is_only_that_citations_result(site, verify):
    packer = zlib.compressobj(1, wbits=31)
    bomb = b"".join(packer.compress(b"a" * 10**6) for _ in range(60)) + packer.flush()
    site.routes["/drip"] = drip
    site.routes["/cut"] = lambda request: setattr(request, "close_connection", True)
    answers = verify(
        site.serve("/bomb", bomb, headers={"Content-Encoding": "gzip"}),
        site.serve("/twice", gzip.compress(bomb), headers={"Content-Encoding": "gzip, gzip"}),
        site.serve("/junk", "not gzip", headers={"Content-Encoding": "gzip"}),
        f"{site.url}/drip",
        f"{site.url}/cut",
        site.serve("/loop", "", 302, {"Location": "/loop"}),
        site.serve("/local", "", 302, {"Location": "file:///notes.txt"}),
        "http://127.0.0.1:99999/port",
        site.serve("/ok", page(FACT)),
        flags=["--timeout", "3"],
    )
    reasons = ["over 30 MB", "more than once", "decoded", "within 3 s", "broke off", "redirects more", "valid", "valid"]
    for answer, words in zip(answers[:-1], reasons, strict=True):
        assert (answer["rules"], words in answer["reason"]) == (["unreachable-source"], True), answer
    assert answers[-1]["verdict"] == "supported"


def test_a_host_gets_four_requests_at_a_time_and_an_honest_name(site, repo, cli):
    active, peaks = set(), []

    def slow(request):
        active.add(request.path)
        peaks.append(len(active))
        time.sleep(0.05)
        active.discard(request.path)
        request.reply(page(FACT))

    site.fallback = slow
    repo.write("a.md", "".join(f"- [page]({site.url}/{number})\n" for number in range(20)))
    assert cli("links", "a.md").out == "20 links in 1 document (20 alive)\n"
    assert 1 < max(peaks) <= 4
    assert site.requests[0][1]["User-Agent"].startswith("citeguard-ci/")


def test_tracking_parameters_and_fragments_do_not_split_the_cache(site, verify):
    url = site.serve("/page", page(FACT))
    verify(f"{url}?utm_source=chatgpt.com", f"{url}#top", f"{url}?id=2&fbclid=x")
    assert site.hits == {"/page": 1, "/page?id=2": 1}


def test_a_github_file_is_read_raw_and_a_hidden_repository_is_not_dead(site, verify, monkeypatch):
    monkeypatch.setenv("CITEGUARD_GITHUB_RAW_URL", f"{site.url}/raw")
    monkeypatch.setenv("CITEGUARD_GITHUB_URL", site.url)
    site.serve("/raw/orla/bridge/release/1/NOTES.md", f"# Notes\n\n{FACT}", headers={"Content-Type": "text/plain"})
    site.serve("/orla/bridge", page("A repository."))
    answers = verify(
        "https://github.com/orla/bridge/blob/release/1/NOTES.md?plain=1#L3",
        "https://github.com/orla/bridge/blob/main/GONE.md",
        "https://github.com/orla/secret/blob/main/NOTES.md",
        flags=["--no-archive"],
    )
    assert [each["rules"] for each in answers] == [[], ["dead-source"], ["unreachable-source"]]


def test_links_checks_pointers_and_files_with_no_judge(site, repo, cli):
    image = site.serve("/logo.png", b"\x89PNG", headers={"Content-Type": "image/png"})
    repo.write("docs/guide/install.md", "Install it.\n")
    targets = [
        image,
        f"{site.url}/gone",
        "guide",
        "guide/gone.md",
        "/guide/install/",
        "/blog/",
        "#top",
        "mailto:a@example.org",
    ]
    repo.write("docs/index.md", "".join(f"- [link]({target})\n" for target in targets))
    result = cli("links", "docs/index.md", "--format", "json")
    assert [each["status"] for each in result.json["links"]] == ["alive", "dead", "alive", "dead", "alive", "unmapped"]
    assert (result.code, result.rules) == (1, ["dead-source", "dead-source", "unreachable-source"])
