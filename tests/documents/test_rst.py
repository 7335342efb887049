import pytest
from formats import LINE_ENDS, WORDS, assert_positions, cited, ghosts, read, sources
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from citeguard_ci.errors import CiteguardError

CLAIM = "The bridge is 300 m long"
URL = "https://a.org/bridge"


@pytest.mark.parametrize(
    ("marker", "definition"),
    [
        (f"(`source <{URL}>`_)", ""),
        ("(source_)", f".. _Source: {URL}"),
        ("(`source`_)", ".. _source: `the survey`_\n.. _the survey: https://a.org/\n   bridge"),
        ("(`source <survey_>`_)", f".. _survey: {URL}"),
        ("(source__)", f"__ {URL}"),
        ("[1]_", f".. [1] {URL}"),
        ("[#]_", f".. [#] Survey,\n   {URL}"),
        ("[#a]_", f".. [#] https://a.org/other\n.. [#a] {URL}"),
        ("[2]_", f".. [1] A remark.\n.. [#a] {URL}"),
        ("[*]_", f".. [*] {URL}"),
        ("[CIT2002]_", f".. [cit2002] `Survey <{URL}>`_"),
    ],
)
def test_each_way_to_cite(marker, definition):
    assert cited("a.rst", f"Title\n=====\n\n{CLAIM} {marker}.\n\n{definition}\n") == [(f"{CLAIM}.", URL)]


def test_a_named_target_says_where_it_is_defined():
    (reference,) = read("a.rst", f"{CLAIM} (source_).\n\n.. _source: {URL}\n").references
    assert reference.location.definition.line == 3


def test_only_a_footnote_can_be_proved_undefined():
    assert ghosts("a.rst", f"{CLAIM} [3]_. It is old [Smith2002]_, says `the survey`_ in |year|.") == ["[3]_"]
    assert ghosts("a.rst", f"{CLAIM} [3]_.\n\n.. include:: notes.rst\n") == []


@pytest.mark.parametrize(
    "text",
    ["Run::\n\n   X", ".. code-block:: sh\n\n   X", ".. X", "..\n   X", ">>> X", "``X``", ".. image:: X", ":file:`X`"],
)
def test_code_comments_and_images_are_not_read(text):
    assert sources("a.rst", text.replace("X", URL) + "\n\nSee https://a.org/after.") == ["https://a.org/after"]


@pytest.mark.parametrize(
    "text", [".. note:: X", ".. novel:: argument\n   :option: 1\n\n   X", ".. versionadded:: 3.2 X", "term\n   X"]
)
def test_bodies_are_read(text):
    assert cited("a.rst", text.replace("X", f"{CLAIM} (`source <{URL}>`_).")) == [(f"{CLAIM}.", URL)]


@pytest.mark.parametrize(
    "table",
    [
        "+------+--------+\n| Name | Length |\n+======+========+\n"
        "| 橋   | 300 m  |\n|      | [1]_   |\n+------+--------+",
        "====  ======\nName  Length\n====  ======\n橋    300 m [1]_\n====  ======",
        ".. list-table::\n   :header-rows: 1\n\n   * - Name\n     - Length\n   * - 橋\n     - 300 m [1]_",
        '.. csv-table::\n   :header: "Name", "Length"\n\n   橋, "300 m [1]_"',
    ],
)
def test_a_row_is_read_with_its_header(table):
    assert cited("a.rst", f"{table}\n\n.. [1] {URL}") == [("Name: 橋; Length: 300 m", URL)]


def test_a_quotation_is_read_with_its_credit():
    assert cited("a.rst", f"Intro.\n\n   {CLAIM}.\n\n   -- `Survey <{URL}>`_") == [(f"{CLAIM}.", URL)]


def test_a_numbered_list_keeps_its_numbers():
    text = f"{CLAIM} [4].\n\nReferences\n----------\n\n3. https://a.org/other\n#. {URL}\n"
    assert cited("a.rst", text) == [(f"{CLAIM}.", URL)]


def test_roles_and_substitutions_that_name_sources():
    text = ":doi:`10.1000/xyz`, :rfc:`9110`, :pep:`8`, |s|\n\n.. |s| replace:: `x <https://a.org/s>`__"
    assert sources("a.rst", text) == [
        "https://doi.org/10.1000/xyz",
        "https://www.rfc-editor.org/rfc/rfc9110",
        "https://peps.python.org/pep-0008/",
        "https://a.org/s",
    ]


def test_a_comment_ignores_the_next_block():
    text = f".. citeguard-ignore: paywalled\n\nIt is old [1]_.\n\n{CLAIM} [1]_.\n\n.. [1] {URL}"
    assert cited("a.rst", text) == [(f"{CLAIM}.", URL)]


def test_deep_nesting_is_refused():
    with pytest.raises(CiteguardError, match="nested more than"):
        read("a.rst", "- " * 500 + "x")


@seed(1)
@settings(deadline=None, database=None)
@given(st.lists(st.tuples(WORDS, st.integers(0, 3), st.lists(st.integers(0, 3), max_size=3)), max_size=5), LINE_ENDS)
def test_every_position_points_at_its_link(paragraphs, line_end):
    blocks, definitions, expected = [], [], {}
    for number, (words, style, nesting) in enumerate(paragraphs):
        url = f"https://a.org/{number}"
        link = expected[url] = [url, f"`{words} <{url}>`__", f"name{number}_", f"[{number + 1}]_"][style]
        definitions.append(["", "", f".. _name{number}: {url}", f".. [{number + 1}] {url}"][style])
        lines = [words, f"*{words}* {link} {words}."]
        for kind in nesting:
            first, rest = [("- ", "  "), ("1. ", "   "), (".. note:: ", "\t"), ("\t", "\t")][kind]
            lines = [first + lines[0], *(rest + line for line in lines[1:])]
        blocks += ["Next.", "\n".join(lines)]
    assert_positions("a.rst", "\n\n".join(blocks + definitions).replace("\n", line_end), expected)
