import json
import re
from dataclasses import replace
from itertools import pairwise

import jsonschema
import pytest

from citeguard_ci.errors import CiteguardError
from citeguard_ci.records.citations import Claim, Fault, Location, Place, Reference
from citeguard_ci.records.reports import CheckedCitation, Finding, Report
from citeguard_ci.records.verdicts import Judgement
from citeguard_ci.reports import FORMATS, render
from citeguard_ci.reports.json_report import parse
from citeguard_ci.reports.references import render_references

URL = "https://example.org/tower"
HOSTILE = "a\x1b[2J\x9b\u202e\udcff\r\n::error::x\u2028##[error]y #\u200b#[z " + "::stop-commands::t " * 12


def locate(text, claim, mark="[^1]", path="tower.md", first_line=3, definition=None):
    def place(part):
        start = text.index(part)
        ends = [text[:offset].split("\n") for offset in (start, start + len(part))]
        return Place(*(n for lines in ends for n in (first_line + len(lines) - 1, len(lines[-1]) + 1)))

    return Location(path, place(mark), place(claim), first_line, tuple(text.split("\n")), definition)


def finding(text="It is 30 m tall.[^1]", claim="It is 30 m tall.", rule="contradicted", level="error", **where):
    location = locate(text, claim, **where)
    return Finding(rule, level, location, "The heights differ.", claim, URL, "It stands 330 m tall.")


def citation(verdict, line=9):
    location = locate("It opened in 1889.[^1]", "It opened in 1889.", first_line=line)
    judgement = Judgement(verdict, 0.9, "Same year.", "local", "Opened in 1889.", ("More.",))
    return CheckedCitation(location, "It opened in 1889.", URL, judgement, URL + "#:~:text=Opened")


def report_of(*findings, **rest):
    return Report(findings=findings, documents=1, **rest)


def excerpt_rows(one, width=100):
    output = render("text", report_of(one), width=width)
    return re.findall(r"^[ \d]+ \| (.*)$", output, re.MULTILINE)


def underlined(rows):
    return [
        "".join(letter for letter, sign in zip(text, signs, strict=False) if sign == "^")
        for text, signs in pairwise(rows)
        if "^" in signs and not signs.strip(" ^-")
    ]


FULL = report_of(
    finding(definition=Place(20, 1, 20, 32)),
    finding(rule="uncertain", level="warning", first_line=5),
    citations=(citation("contradicted", 3), citation("uncertain", 5), citation("supported")),
    pointers=2,
    ignored=1,
    changes_only=True,
    notes=("The local model was the judge.",),
)


def test_text_report():
    assert (
        render("text", FULL)
        == """\
error[contradicted]: The source contradicts the claim
  --> tower.md:3:17
   |
 3 | It is 30 m tall.[^1]
   | ^^^^^^^^^^^^^^^^----
   |
   = why: The heights differ.
   = source: https://example.org/tower (defined at tower.md:20:1)
   = source says: “It stands 330 m tall.”
   = help: Reword the claim to match the source, or cite a source that says it.

warning[uncertain]: The claim could not be confirmed
  --> tower.md:5:17
   = claim: “It is 30 m tall.”
   = why: The heights differ.
   = source: https://example.org/tower
   = closest passage: “It stands 330 m tall.”
   = help: Compare the claim with the source yourself.

supported: tower.md:9:19  “Opened in 1889.”

hint: if a finding is mistaken, put <!-- citeguard-ignore: reason --> after its sentence
hint: citeguard-ci's docs/rules.md#contradicted explains the rule
note: The local model was the judge.
failed: 3 new citations checked in 1 document (1 supported, 1 contradicted, 1 uncertain); \
1 error, 1 warning; 2 pointers not judged; 1 ignored; score 42/100
"""
    )


def test_colour_changes_nothing_else():
    coloured = render("text", FULL, colour=True)
    assert "\x1b[1;31merror[contradicted]" in coloured
    assert re.sub(r"\x1b\[[\d;]*m", "", coloured) == render("text", FULL)


@pytest.mark.parametrize("name", ["text", "github"])
def test_nothing_to_check_is_one_line(name):
    assert render(name, Report(documents=2, changes_only=True)) == "no new citations in 2 documents\n"


def test_unread_sources_are_not_called_checked():
    report = report_of(citations=(citation("could_not_fetch"),))
    assert render("text", report).startswith("0 of 1 citation checked in 1 document (1 not fetched)")


def test_many_passes_are_only_counted():
    assert render("text", report_of(citations=(citation("supported"),) * 11)).count("\n") == 1


@pytest.mark.parametrize(
    ("before", "cells"),
    [("\t", 4), ("東京", 4), ("e\u0301", 1), ("👩\u200d🔬", 2), ("👍🏽", 2), ("❤\ufe0f", 2), ("\x1b", 1)],
)
def test_underline_is_aligned(before, cells):
    assert excerpt_rows(finding(f"{before}高さ 30 m[^1]", "高さ 30 m"))[1] == " " * cells + "^" * 9 + "----"


def test_claim_over_several_lines():
    rows = excerpt_rows(finding("> Old. It is\n> 30 m tall.[^1] Next.", "It is\n> 30 m tall."))
    assert underlined(rows) == ["It is", "30 m tall."]


def test_claim_partly_outside_the_lines():
    one = finding()
    rows = excerpt_rows(replace(one, location=replace(one.location, claim=Place(1, 5, 40, 2))))
    assert rows == ["…", "It is 30 m tall.[^1]", "^" * 20, "…"]


@pytest.mark.parametrize("width", [40, 100])
def test_long_line_is_windowed(width):
    claim = "The tower, which was built for a fair and was meant to be taken down after it, is 30 m tall."
    rows = excerpt_rows(finding("word " * 500 + claim + "[^1]" + " word" * 500, claim), width)
    assert " ".join(underlined(rows)).split() == claim.split()
    assert len(rows) <= 10
    assert max(map(len, rows)) <= width - 5


def test_huge_claim_keeps_both_ends():
    claim = "First " + "word " * 2000 + "last."
    parts = underlined(excerpt_rows(finding(claim + "[^1]", claim)))
    assert (parts[0][:5], parts[-1][-5:], len(parts) <= 8) == ("First", "last.", True)


def test_links_are_never_broken():
    link = URL + "/long" * 30
    assert link in render("text", report_of(replace(finding(), message=f"Cite {link} instead.")))


def test_unreachable_sources_are_folded_with_every_place():
    findings = [finding(rule="unreachable-source", level="warning", first_line=n) for n in range(1, 41)]
    output = render("text", report_of(*findings))
    assert re.findall(r"tower\.md:(\d+):17", output) == [str(n) for n in range(1, 41)]
    assert output.count("warning[") == output.count("The heights differ.") == 1


def test_json_round_trip():
    bare = [replace(one, location=replace(one.location, lines=())) for one in FULL.citations]
    parsed = parse(render("json", FULL))
    assert parsed == replace(FULL, citations=tuple(bare))
    assert [render(name, parsed) for name in FORMATS] == [render(name, FULL) for name in FORMATS]


def test_json_holds_a_line_once():
    one = finding("It is 30 m tall.[^1] Neighbour.")
    assert render("json", report_of(*[one] * 50)).count("Neighbour") == 1


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1', '"version": 2', "version 2"),
        ('"findings"', '"other"', "lacks the key 'findings'"),
        ('"line": 3', '"line": "3"', "expected int"),
        ('"level": "error"', '"level": "fatal"', "unknown value 'fatal'"),
        ("{", "[", "not a citeguard-ci report"),
    ],
)
def test_json_of_the_wrong_shape(old, new, cause):
    with pytest.raises(CiteguardError, match=cause):
        parse(render("json", FULL).replace(old, new))


def sarif_results(*findings):
    return json.loads(render("sarif", report_of(*findings)))["runs"][0]["results"]


def test_sarif_is_valid(data):
    schema = json.loads((data / "sarif-2.1.0.json").read_text(encoding="utf-8"))
    for report in (FULL, Report(), hostile_report()):
        jsonschema.validate(json.loads(render("sarif", report)), schema)


def test_sarif_places_and_fingerprints():
    first, twin = sarif_results(finding(path="a b.md", definition=Place(20, 1, 20, 9)), finding(path="a b.md"))
    (moved,) = sarif_results(finding(path="a b.md", first_line=70))
    assert moved["partialFingerprints"] == first["partialFingerprints"] != twin["partialFingerprints"]
    assert first["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "a%20b.md"},
        "region": {"startLine": 3, "startColumn": 17, "endLine": 3, "endColumn": 21},
    }
    assert first["relatedLocations"][0]["physicalLocation"]["region"]["startLine"] == 20


def test_sarif_messages_hold_no_links_or_placeholders():
    (result,) = sarif_results(replace(finding(), message="[a](1) {0}"))
    assert result["message"]["text"].startswith(r"\[a\](1) {{0}}")


def test_github_puts_the_worst_first_and_logs_the_rest():
    findings = [finding(rule="uncertain", level="warning"), *[finding(rule="dead-source")] * 11]
    lines = render("github", report_of(*findings, finding(path="a,b:%.md"))).splitlines()
    assert lines[0].startswith(
        "::error file=a%2Cb%3A%25.md,line=3,endLine=3,col=17,endColumn=21,"
        "title=The source contradicts the claim (contradicted)::The heights differ.%0AClaim: "
    )
    assert [line.split()[0] for line in lines] == ["::error"] * 12 + ["::warning", "note:", "failed:"]
    assert "2 findings only in this log" in lines[-2]


def references(text="It is tall.", path="tower.md"):
    location = locate("It is tall.[^1]", "It is tall.", path=path)
    return (
        [Reference(location, Claim(text, text, "Before."), text, None, "citation", "footnote", ignored=True)],
        [Fault("ghost-citation", location, "[^1]", text, "It has no definition.")],
    )


def test_references():
    assert render_references("text", *references()).splitlines() == [
        "tower.md:3:12: ignored citation (footnote)",
        "  source: It is tall.",
        "  claim:  It is tall.",
        "tower.md:3:12: ghost-citation (It has no definition.)",
        "  marker: [^1]",
        "  claim:  It is tall.",
        "",
        "1 citation, 0 pointers, 1 faulty marker (1 ignored)",
    ]
    listed = json.loads(render_references("json", *references()))
    assert " ".join(listed["references"][0]) == "path line column claim source role why ignored context"
    assert listed["faults"][0]["marker"] == "[^1]"


def test_unknown_formats():
    with pytest.raises(CiteguardError, match="text, json"):
        render("yaml", FULL)
    with pytest.raises(CiteguardError, match="text or json"):
        render_references("sarif", [], [])


def hostile_report():
    location = locate(HOSTILE + "[^1]", HOSTILE, path="::" + HOSTILE, definition=Place(9, 1, 9, 2))
    kinds = [("misquote", "error"), ("uncertain", "warning"), *[("unreachable-source", "warning")] * 3]
    passed = CheckedCitation(location, HOSTILE, "", Judgement("supported", 1, HOSTILE, quote=HOSTILE))
    findings = [Finding(rule, level, location, *[HOSTILE] * 5) for rule, level in kinds]
    return report_of(*findings, citations=(passed,), notes=(HOSTILE,))


def assert_inert(output, commands=0):
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u202e]", output.encode().decode())
    assert "##[" not in output.replace("\u200b", "")
    assert sum(line.lstrip().startswith("::") for line in output.splitlines()) == commands


@pytest.mark.parametrize("name", FORMATS)
def test_strangers_text_is_inert(name):
    assert_inert(render(name, hostile_report()), commands=5 if name == "github" else 0)


@pytest.mark.parametrize("name", ["text", "json"])
def test_strangers_text_is_inert_in_references(name):
    assert_inert(render_references(name, *references(HOSTILE, "::" + HOSTILE)))


def test_escaped_json_keeps_its_values():
    report = hostile_report()
    assert parse(render("json", report)).findings == report.findings
    assert sarif_results(*report.findings)[0]["properties"]["claim"] == HOSTILE
