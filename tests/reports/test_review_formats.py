import json
import re
from base64 import b64encode
from dataclasses import replace
from hashlib import sha256
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from citeguard_ci.records.citations import Location, Place
from citeguard_ci.records.reports import CheckedCitation, CheckedLink, Finding, Report
from citeguard_ci.records.verdicts import Judgement
from citeguard_ci.reports import FORMATS, render
from citeguard_ci.reports.html.differences import marked
from citeguard_ci.reports.markdown import render_within

URL = "https://example.org/tower_(Paris)?a=1&copy;"
AT_QUOTE = URL + "#:~:text=It%20stands"
CLAIM, QUOTE = "It is 30 m tall.", "It is 330 m tall."
HOSTILE = (
    '"><script>alert(1)</script> </details> <!-- ##[error]x\n::error::y\n\n# a | b @name #123 GH-4 `c ``d '
    "[e](javascript:f) ![g](//example.org/g) <https://example.org> www.example.org **h** ~~i~~ &lt; :smile: "
    "\x1b[2J\u202e\ud800 \\"
)


def at(line, path="tower.md"):
    return Location(path, Place(line, 17, line, 21), Place(line, 1, line, 17), line, (CLAIM + "[^1]",))


def finding(line=3, rule="contradicted", level="error", path="tower.md"):
    return Finding(rule, level, at(line, path), "The heights differ.", CLAIM, URL, QUOTE, AT_QUOTE)


def citation(line, verdict):
    return CheckedCitation(at(line), CLAIM, URL, Judgement(verdict, 0.9, "Compared.", "local", QUOTE), AT_QUOTE)


GHOST = Finding("ghost-citation", "error", at(7, "b.md"), "It has no definition.", CLAIM, "[^9]")
REPORT = Report(
    citations=(citation(1, "supported"), citation(2, "uncertain"), citation(3, "contradicted")),
    findings=(finding(2, "uncertain", "warning"), finding(3), GHOST),
    documents=2,
    notes=("The change adds an ignore.",),
)


class Page(HTMLParser):
    """`prose` is the text outside code, which is where GitHub looks for mentions and addresses."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.text, self.prose, self.in_code = [], "", "", False
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))
        self.in_code = tag == "code"

    def handle_endtag(self, tag):
        self.in_code = False

    def handle_data(self, data):
        self.text += data
        self.prose += " " if self.in_code else data

    def values(self, attribute):
        return [attrs[attribute] for _, attrs in self.tags if attribute in attrs]


def page(name, report):
    output = render(name, report)
    return Page(MarkdownIt().enable(["table", "strikethrough"]).render(output) if name == "markdown" else output)


def filled_with(text):
    location = replace(at(3, text), lines=(text,))
    address = "javascript:" + text
    return Report(
        citations=tuple(
            CheckedCitation(location, text, source, Judgement(verdict, 1, text, text, text, (text,)), address)
            for verdict, source in [("supported", text + "s"), ("contradicted", text), ("uncertain", text + "u")]
        ),
        findings=(Finding("contradicted", "error", location, text, text, text, text, address),),
        notes=(text,),
    )


@pytest.mark.parametrize("name", FORMATS)
def test_strangers_text_stays_text(name):
    output = render(name, filled_with(HOSTILE))
    assert not re.search(r"[\x00-\x09\x0b-\x1f\u202e\ud800]|##\[", output)
    assert len(re.findall(r"(?m)^\s*::", output)) == (name == "github")
    if name in ("json", "sarif", "gitlab"):
        assert "<script>alert(1)</script>" in str(json.loads(output))
    if name in ("markdown", "html"):
        hostile, plain = page(name, filled_with(HOSTILE)), page(name, filled_with("plain"))
        assert [tag for tag in hostile.tags if tag[0] != "code"] == [tag for tag in plain.tags if tag[0] != "code"]
        assert hostile.text.count('"><script>alert(1)</script> </details> <!--') >= 8
        assert "a | b @name #123 GH-4 `c ``d [e](javascript:f)" in hostile.text
    if name == "markdown":
        assert not re.search(r"@|#123|GH-4|://|www\.|:smile:", hostile.prose)


@pytest.mark.parametrize("name", ["markdown", "html"])
def test_findings_come_worst_first_with_their_evidence(name):
    shown = page(name, REPORT)
    assert re.findall(r"\w+\.md:\d+", shown.text) == ["tower.md:3", "b.md:7", "tower.md:2", "tower.md:1"]
    assert set(shown.values("href")) == {AT_QUOTE}
    for words in ("with 2 errors and 1 warning", CLAIM, QUOTE, "The heights differ.", "Reword the claim", "[^9]"):
        assert words in shown.text


@pytest.mark.parametrize("name", ["markdown", "html"])
def test_an_address_cannot_end_its_link(name):
    one = replace(finding(), evidence_url='https://example.org/a) "b"><i>')
    assert set(page(name, Report(findings=(one,))).values("href")) == {"https://example.org/a)%20%22b%22%3E%3Ci%3E"}


@pytest.mark.parametrize("name", FORMATS)
def test_links_and_notes_show(name):
    links = (CheckedLink(at(1), URL, "alive"), CheckedLink(at(3), URL, "dead"))
    output = render(name, Report(findings=(finding(3, "dead-source"),), links=links, notes=("No cache.",)))
    assert "No cache." in output
    assert "dead-source" in output
    assert name in ("json", "gitlab") or "2 links in" in output


@pytest.mark.parametrize("limit", [0, 50, 700, 3000, 8000, 65_000])
def test_markdown_accounts_for_every_finding_within_its_limit(limit):
    output = render_within(replace(REPORT, findings=tuple(finding(line) for line in range(1, 101))), limit)
    assert len(output.encode()) <= limit
    if limit >= 700:
        left_out = sum(map(int, re.findall(r"(\d+) findings? left out", output)))
        assert output.count(" · error") + left_out == 100
        assert bool(left_out) == (limit <= 3000)
        assert ("###" in output) == (not left_out)


def test_markdown_fits_a_job_summary():
    output = render("markdown", Report(findings=(finding(),) * 5000))
    assert len(output.encode()) < 2**20
    assert output.count("tower.md:3:17") == 5000
    assert "cut to one line" in output


def test_html_policy_admits_only_its_own_assets():
    output = render("html", REPORT)
    policy = Page(output).values("content")[0]
    assert policy.startswith("default-src 'none'; ")
    for tag in ("style", "script"):
        (asset,) = re.findall(f"(?s)<{tag}>(.*?)</{tag}>", output)
        assert f"{tag}-src 'sha256-{b64encode(sha256(asset.encode()).digest()).decode()}';" in policy


def test_html_cards_match_the_filters():
    shown = page("html", REPORT)
    assert shown.values("data-kind") == ["contradicted", "faulty marker", "uncertain", "supported"]
    assert shown.values("data-file") == ["1", "0", "1", "1"]
    assert set(shown.values("data-kind") + shown.values("data-file")) < set(shown.values("value"))


@pytest.mark.parametrize(
    ("claim", "quote", "marks"),
    [
        ("It is 3.5 m tall.", "Today it is 3.6 m tall, or so.", [["3.5"], ["3.6"]]),
        ("It is open.", "It is not open.", [[], ["not"]]),
        ("It is bright red.", "It is blue.", [["bright red"], ["blue"]]),
        ("塔高30米", "塔高330米", [["30"], ["330"]]),
    ],
)
def test_differing_words(claim, quote, marks):
    assert [re.findall("<mark>(.*?)</mark>", side) for side in marked(claim, quote)] == marks


def test_gitlab_fingerprints_are_stable_and_distinct():
    first, twin = json.loads(render("gitlab", Report(findings=(finding(3), finding(9)))))
    (moved,) = json.loads(render("gitlab", Report(findings=(finding(70),))))
    assert moved["fingerprint"] == first["fingerprint"] != twin["fingerprint"]
    assert (first["check_name"], first["severity"]) == ("contradicted", "major")
    assert first["location"] == {"path": "tower.md", "lines": {"begin": 3}}


@pytest.mark.parametrize("name", [name for name in FORMATS if name != "json"])
def test_findings_link_to_their_rule(name, monkeypatch):
    monkeypatch.setenv("CITEGUARD_DOCS_URL", "https://example.org/docs/")
    assert "https://example.org/docs/rules.md#contradicted" in render(name, REPORT)
    monkeypatch.setenv("CITEGUARD_DOCS_URL", "javascript:alert(1)")
    assert "javascript" not in render(name, REPORT)


@pytest.mark.parametrize(
    ("path", "comment"),
    [("a.md", "<!-- cite"), ("a.mdx", "{/* cite"), ("a.RST", ".. cite"), ("a.adoc", "// cite")],
)
def test_ignore_hint_is_in_the_syntax_of_the_file(path, comment):
    assert f"put {comment}" in render("text", Report(findings=(finding(path=path),)))


def test_text_warnings_open_at_the_quote():
    assert f"open at: {AT_QUOTE}" in render("text", Report(findings=(finding(3, "uncertain", "warning"),)))
