import json

import pytest
from formats import LINE_ENDS, WORDS, assert_positions, cited, read
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from citeguard_ci.documents import size_limit
from citeguard_ci.errors import CiteguardError


def notebook(*cells, **style):
    return json.dumps({"cells": [{"source": text, "cell_type": kind} for kind, text in cells], "nbformat": 4}, **style)


def test_only_markdown_cells_are_read_and_they_share_definitions():
    text = notebook(
        ("markdown", ['The "Sky" bridge is\r\n', "300 m long.[^1]"]),
        ("code", ["# It is old ([source](https://a.org/code))."]),
        ("markdown", []),
        ("markdown", "[^1]: https://a.org/bridge"),
    )
    assert cited("a.ipynb", text) == [('The "Sky" bridge is 300 m long.', "https://a.org/bridge")]


def test_a_comment_ignores_its_sentence():
    line = "It is 300 m long ([source](https://a.org/b)). <!-- citeguard-ignore -->"
    assert [each.ignored for each in read("a.ipynb", notebook(("markdown", [line]), indent=1)).references] == [True]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{\n"cells": [\n<<<<<<< HEAD', "a.ipynb:3: not valid JSON"),
        ('{"worksheets": [], "nbformat": 3}', "format 3"),
        ("[]", "not a Jupyter notebook"),
        ('{"cells": [1]}', "a cell is not an object"),
        (notebook(("markdown", [1])), "neither a string nor a list"),
    ],
)
def test_what_is_not_a_notebook_is_refused(text, message):
    with pytest.raises(CiteguardError, match=message):
        read("a.ipynb", text)


def test_outputs_may_be_large_but_markdown_may_not():
    assert (size_limit("a.ipynb"), size_limit("a.md")) == (100_000_000, 5_000_000)
    assert read("a.ipynb", notebook(("code", "x" * 6_000_000))).references == ()
    with pytest.raises(CiteguardError, match="5 MB of Markdown"):
        read("a.ipynb", notebook(("markdown", "x" * 6_000_000)))


@seed(1)
@settings(deadline=None, database=None)
@given(
    st.lists(st.tuples(WORDS, st.sampled_from(["", "> ", "- > ", "1. "]), st.booleans(), st.booleans()), max_size=5),
    LINE_ENDS,
    st.sampled_from([None, 1, "\t"]),
    st.booleans(),
)
def test_every_position_points_at_its_link(paragraphs, line_end, indent, ensure_ascii):
    cells, expected = [], {}
    for number, (words, prefix, is_bare, is_list) in enumerate(paragraphs):
        url = f"https://a.org/{number}"
        expected[url] = url if is_bare else f"[source]({url})"
        lines = [f'{prefix}"{words}"{line_end}', f"{words} \\\\ {expected[url]} {words}."]
        cells += [("code", words), ("markdown", lines if is_list else "".join(lines))]
    text = notebook(*cells, indent=indent, ensure_ascii=ensure_ascii)
    assert_positions("a.ipynb", text.replace("\n", line_end), expected)
