"""Citations as chatbots export them and as writers abbreviate them."""

import pytest
from prose import citations, claims, extraction, faults

A, B, C = (f"https://www.orla.org/news/{name}" for name in "abc")
LIST = f"\n\n## Works cited\n\n1. {A}\n2. {B}\n3. {C}\n"
MILL, TOWN = "The mill closed in 1974.", "The town lost 400 jobs."


@pytest.mark.parametrize(
    "text",
    [
        f"{MILL}1 {TOWN}2{LIST}",
        f"{MILL}¹ {TOWN}²{LIST}",
        f"{MILL}<sup>1</sup> {TOWN}<sup>2</sup>{LIST}",
        f"{MILL}[Source 1] {TOWN} (Source 2){LIST}",
        f"{MILL}[citation:1] {TOWN}[citation:2]{LIST}",
        f"{MILL}※1 {TOWN}※2\n\n※1 {A}\n※2 {B}",
        f"{MILL}[^1^][1] {TOWN}[^2^][2]\n\n[1]: {A}\n[2]: {B}",
        f"{MILL}^[See {A}] {TOWN}^[{B}]",
        f"{MILL}[1] {TOWN}[2]\n\n## Sources\n\n- [1] Deed\n  - URL: {A}\n- [2] Census\n  - URL: {B}",
        f"{MILL} [orla]({A}) {TOWN}[orla+2]({B})",
        f"{MILL[:-1]}[orla.org]({A}). {TOWN} [oai_citation:0‡Orla News]({B})",
        f"{MILL[:-1]} — [Orla]({A}).\n\n{TOWN} [Orla]({B})",
        f"{MILL}\n\nSource(s): {A}\n\n{TOWN}\n\nSource - {B}",
        f"{MILL}\n\n자료: 오를라({A})\n\n{TOWN[:-1]} ([Vale et al., 2017]({B})).",
        f"{MILL}\n\nSources:\n- [Deed]({A})\n\n## Town\n\n{TOWN}\nSources:\n- Census: {B}",
    ],
)
def test_each_style_gives_each_sentence_its_source(text):
    assert claims(text) == [(MILL, "a"), (TOWN, "b")]
    assert faults(text) == []


@pytest.mark.parametrize(
    "text",
    [
        f"It runs in PyCharm 2023.1 Professional and Python 3.2 Final, as in Fig.1{LIST}",
        f"The farm covers 40 km² or 9 square miles², and x² grows.{LIST}",
        f"The manual is in rsync.1\n\n[1]: {A}",
        f"{MILL}7{LIST}",
        f"{MILL} [Orla]({A}) Mills is a brand.",
        f"{MILL}\n\n{TOWN}\n\nSources:\n- [Deed]({A})",
    ],
)
def test_look_alikes_are_neither_citations_nor_ghosts(text):
    assert (claims(text), faults(text)) == ([], [])


def test_bare_digits_are_not_markers_in_a_document_that_uses_brackets():
    assert claims(f"{MILL}[2] The manual is in rsync.1{LIST}") == [(MILL, "b")]


def test_a_definition_swallowed_by_an_open_code_block_is_explained():
    [fault] = extraction(f"{MILL}[^1]\n\n```sh\nmake\n\n[^1]: {A}\n").faults
    assert "code block or comment left open" in fault.message


def test_a_range_between_two_brackets_names_every_entry():
    assert claims(f"{MILL[:-1]} [1]–[3].{LIST}") == [(MILL, name) for name in "abc"]


def test_labelled_numbers_without_a_list_are_ghosts():
    assert faults("工厂于1974年关闭[citation:1][citation:2]。") == [
        ("ghost-citation", "[citation:1]"),
        ("ghost-citation", "[citation:2]"),
    ]


def test_sources_listed_under_a_paragraph_are_judged_together():
    found = citations(f"{MILL} {TOWN}\n\nSources:\n- [Deed]({A})\n- [Census]({B})")
    assert [(each.claim.text, len(each.together)) for each in found] == [(f"{MILL} {TOWN}", 2)] * 2


def test_an_address_in_brackets_before_according_to_is_a_citation():
    assert claims(f"総務省（{A}）によると、人口は減少した。") == [("総務省によると、人口は減少した。", "a")]


def test_an_abbreviated_amount_does_not_end_the_sentence():
    assert claims(f"It cost $3.5 bn. in 1974.[1]{LIST}") == [("It cost $3.5 bn. in 1974.", "a")]
