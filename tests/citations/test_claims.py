import pytest
from prose import URL, citations, claims, extraction

A, B, C = (f"https://docs.example.org/{name}" for name in "abc")
NOTES = f"\n\n[^a]: {A}\n[^b]: {B}\n"
LIST = f"\n\n## Notes on reading\n\n1. {A}\n2. {B}\n3. {C}\n"


@pytest.mark.parametrize(
    "sentence",
    [
        "Vale et al. found that Eq. 3 holds for approx. 40 rivers.",
        "The U.S. Department of Energy runs ASP.NET on v1.2 of Node.js.",
        "J. R. Vale of Orla Inc. wrote Vol. 2, i.e. the second part.",
        'She said "Stop!" and the mill closed.',
        "The tool reads `a. B` as one name.",
        "다리는 2020. 3. 15. 개통되었다.",
        '그는 "다리가 열렸다."라고 말했다.',
        "彼は「橋が開いた。」と言った。",
    ],
)
def test_a_claim_is_its_whole_sentence(sentence):
    assert claims(f"First things first. {sentence}[^a] Something else follows.{NOTES}") == [
        (sentence.replace("`", ""), "a")
    ]


@pytest.mark.parametrize(
    "text",
    [
        f"Otters returned in 2019 [1].{LIST}",
        f"Otters returned in 2019.[1] Eels did not.{LIST}",
        f"Otters returned in 2019[1].{LIST}",
        f"Otters returned in 2019 \\[1\\].{LIST}",
        f"Otters returned in 2019.<sup>[1]</sup>{LIST}",
        f"Otters returned in 2019 [[1]](#note-1).{LIST}",
        f"Otters returned in 2019【1】.{LIST}",
        f"Otters returned in 2019 [1].\n\n[1] River survey, {A}\n[2] Bird count, {B}\n",
        f"Otters returned in 2019 [1].\n\nSources:\n- [1] [River survey]({A})\n",
        f"Otters returned in 2019 [1].\n\n## Steps\n\n1. Go to {B}\n\n## 참고 문헌\n\n1. {A}\n",
        f"Otters returned in 2019 [1].\n\n[1]: {A}\n",
        f"Otters returned in 2019 [[1]]({A}).",
        f"Otters returned in 2019.[1]({A})",
        f"Otters returned in 2019.[^1_1]\n\n[^1_1]: {A}\n",
        f'Otters returned in 2019. ([River Trust][3])\n\n[3]: {A} "Otters"\n',
        f"Otters returned in 2019 [Source: {A}].",
        f"Otters returned in 2019 [{A}].",
        f"Otters returned in 2019. {A}",
        f"Otters returned in 2019 (Vale 2020, {A}).",
        f'Otters returned in 2019 (<a href="{A}">River Trust</a>).',
        f"Otters returned in 2019.\nSource: [River Trust]({A})",
        f"Otters returned in 2019.\n\n*Source: {A}*",
        f"Otters returned in 2019.\n\n출처: {A}",
        f"- Otters returned in 2019.\n  - [Source: {A}]",
        f"> Otters returned in 2019.\n>\n> — [River Trust]({A})",
        f"> Otters returned in 2019.\n\n— R. Vale, [Rivers]({A})",
        f":::note\nOtters returned in 2019.[^a]\n:::{NOTES}",
        f"> [!NOTE]\n> Otters returned in 2019.[^a]{NOTES}",
        f'=== "Tab"\n\n    ??? tip "Open"\n\n        Otters returned in 2019.[^a]{NOTES}',
        f'<details><summary>More</summary>\n<p>Otters returned in 2019 (<a href="{A}">source</a>).</p>\n</details>',
        f"+++\ntitle = '{B}'\n+++\nOtters ~~never~~ returned in 2019.[^a]{NOTES}",
    ],
)
def test_citation_styles(text):
    found = extraction(text)
    assert [(each.claim.text, each.source) for each in found.references if each.role == "citation"] == [
        ("Otters returned in 2019.", A)
    ]
    assert found.faults == ()


@pytest.mark.parametrize(
    ("written", "source"),
    [
        ("arXiv:2101.00001v2", "https://arxiv.org/abs/2101.00001v2"),
        ("DOI: 10.5555/a_b", "https://doi.org/10.5555/a_b"),
        (
            "doi:10.1002/(SICI)1097(98)49:8<693::AID>3.0.CO;2-0",
            "https://doi.org/10.1002/(SICI)1097(98)49:8<693::AID>3.0.CO;2-0",
        ),
        ("https://docs.example.org/__init__/a*b*c", "https://docs.example.org/__init__/a*b*c"),
        ("https://docs.example.org/a\\_b?x=1&amp;y=2", "https://docs.example.org/a_b?x=1&y=2"),
        ("https://ko.example.org/wiki/오를라_다리", "https://ko.example.org/wiki/오를라_다리"),
        ("www.example.org/otters", "https://www.example.org/otters"),
    ],
)
def test_bare_sources_end_where_the_writer_meant(written, source):
    assert [each.source for each in citations(f"Otters returned in 2019 ({written}).")] == [source]


@pytest.mark.parametrize("marker", ["[1][2][3]", "[1, 2, 3]", "[1–3]", "[1], [2], [3]"])
@pytest.mark.parametrize("definitions", [LIST, f"\n\n[1]: {A}\n[2]: {B}\n[3]: {C}\n"])
def test_sources_cited_together_share_one_question(marker, definitions):
    found = citations(f"Otters and eels returned {marker}.{definitions}")
    assert [each.source for each in found] == [A, B, C]
    assert {(each.claim.text, len(each.together)) for each in found} == {("Otters and eels returned.", 3)}


def test_addresses_listed_under_a_statement_back_it_together():
    found = citations(f"Arm laptops made up 14% of sales:\n\n- {A}\n- {B}\n")
    assert [(each.claim.statement, len(each.together)) for each in found] == [
        ("Arm laptops made up 14% of sales", 2)
    ] * 2


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Otters returned in 2019,[^a] but herons left in 2020.[^b]",
            ["Otters returned in 2019", "herons left in 2020."],
        ),
        (
            "The mill opened in 1911[^a] and closed in 1974.[^b]",
            ["The mill opened in 1911", "The mill closed in 1974."],
        ),
        ("Cuts reached 13% in time[^a] and 15% in memory.[^b]", ["Cuts reached 13% in time and 15% in memory."] * 2),
    ],
)
def test_each_source_answers_for_its_own_clause(text, expected):
    assert [claim for claim, _ in claims(text + NOTES)] == expected


@pytest.mark.parametrize(
    "text",
    [
        f"According to [the survey]({A}), the bridge is 412 m long.",
        f"The bridge is 412 m long, according to a [2020 survey]({A}) by the county.",
        f"[The survey]({A}) found that the bridge is 412 m long.",
        f"The bridge is 412 m long, [the county]({A}) says.",
        f"As [the survey]({A}) shows, the bridge is 412 m long.",
        f"The bridge is 412 m long; see {A} for the drawings.",
        f"**Length**: The bridge is 412 m long ([county]({A})).",
    ],
)
def test_the_judge_gets_the_statement_without_its_attribution(text):
    assert [each.claim.statement.lower().rstrip(".") for each in citations(text)] == ["the bridge is 412 m long"]


def test_a_list_item_is_read_with_its_lead_in():
    assert claims(f"The bridge is closed to:\n\n- lorries[^a]\n- buses\n{NOTES}") == [
        ("The bridge is closed to: lorries", "a")
    ]


def test_a_lead_in_is_read_with_what_it_introduces():
    (citation,) = citations(f"From [the order]({A}):\n\n> Lorries may not cross.\n")
    assert (citation.claim.statement, citation.claim.is_quotation) == ("Lorries may not cross.", True)


def test_a_marker_in_a_middle_cell_backs_that_cell():
    table = "| Engine | Rows | Speed |\n|-|-|-|\n| Alder | 5,000[^a] | 3 ms[^b] |"
    assert claims(table + NOTES) == [("Engine: Alder; Rows: 5,000", "a"), ("Engine: Alder; Speed: 3 ms", "b")]


def test_the_heading_and_earlier_sentences_travel_as_context():
    (citation,) = citations(f"# Orla\n\n## The mill\n\nVale built a mill. It closed in 1974.[^a]{NOTES}")
    assert citation.claim.context == "Orla. The mill. Vale built a mill."


@pytest.mark.parametrize("shown", ["```\ncode\n```\n\n", "![chart](chart.png)\n\n", "![chart](chart.png)\n"])
def test_a_source_line_under_code_or_an_image_does_not_back_earlier_prose(shown):
    assert claims(f"Otters returned in 2019.\n\n{shown}Source: {A}") == []


def test_a_link_in_a_note_that_makes_its_own_point_does_not_back_the_sentence():
    assert claims(f"The path floods.[^n]\n\n[^n]: This is rare on [the north bank]({URL}) of the river.\n") == []
