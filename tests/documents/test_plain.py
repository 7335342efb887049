import pytest
from formats import LINE_ENDS, WORDS, assert_positions, cited, ghosts, read
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from citeguard_ci.documents import read_document, size_limit

CLAIM = "The bridge is 300 m long"
URL = "https://a.org/bridge"


@pytest.mark.parametrize(
    "text",
    [
        f"X [1].\n\nReferences\n[1] Survey. {URL}",
        f"X [2].\n\nSources:\n\n    1. https://a.org/other\n    2. Survey,\n       {URL}",
        f"X.[^1]\n\n[^1]: {URL}",
        f"Title\n~~~~~\n\n\t\tX\n\t\t([source]({URL})).",
        f"<script> is a tag.\n\nX ({URL}).",
        f"X [1]_.\n\n.. [1] {URL}",
    ],
)
def test_each_way_to_cite(text):
    assert cited("a.txt", text.replace("X", CLAIM)) == [(f"{CLAIM}.", URL)]


def test_a_marker_that_names_nothing_is_a_ghost():
    assert ghosts("a.txt", f"{CLAIM} [9].\n\n[1] {URL}") == ["[9]"]
    assert ghosts("a.txt", f"{CLAIM}.[^survey] The pattern [^abc] matches other letters.") == ["[^survey]"]


@pytest.mark.parametrize("ignored", ["# citeguard-ignore: paywalled\nX", "X <!-- citeguard-ignore: paywalled -->"])
def test_comments_ignore(ignored):
    text = ignored.replace("X", f"It was opened in 1932 ({URL}).") + f"\n\n{CLAIM} ({URL})."
    assert cited("a.txt", text) == [(f"{CLAIM}.", URL)]


@pytest.mark.parametrize(
    "name", ["requirements-dev.txt", "a/dev-requirements.txt", "CMakeLists.txt", "LICENSE-MIT.txt", "robots.txt"]
)
def test_a_name_can_show_that_a_file_is_not_prose(name):
    assert size_limit(name) == 0
    assert read_document(name, b"\xff\0").blocks == ()


@pytest.mark.parametrize("name", ["blog.txt", "license-review.txt", "data-report.txt", "requirements.md"])
def test_other_names_are_read(name):
    assert cited(name, f"{CLAIM} ({URL}).") == [(f"{CLAIM}.", URL)]


@pytest.mark.parametrize(
    "text",
    [
        f"# Version 2 is 30% slower ({URL}).\nnumpy==1.26\nrich>=13",
        "2024-05-01 10:00:01 The worker has stopped [3].\n2024-05-01 10:00:02 The worker has started [4].",
        "id\ttext\tlabel\n1\tThe bridge is long [3].\ttrue\n2\tThe bridge is old [4].\tfalse",
        f"Permission is hereby granted, free of charge.\n\n{CLAIM} ({URL}).",
        "Here is how the function is called.\n\n    >>> pick()\n    x = y [3]\n\nIt gives the last item in the list.",
    ],
)
def test_content_can_show_that_text_is_not_prose(text):
    found = read("a.txt", text)
    assert (found.references, found.faults) == ((), ())


@seed(1)
@settings(deadline=None, database=None)
@given(st.lists(st.tuples(WORDS, st.integers(0, 2), st.sampled_from(["", "\t", "      ", "  • ", "> "]))), LINE_ENDS)
def test_every_position_points_at_its_link(paragraphs, line_end):
    blocks, notes, expected = [], [], {}
    for number, (words, style, prefix) in enumerate(paragraphs):
        url = f"https://a.org/{number}"
        link = expected[url] = [url, f"[{words}]({url})", f"[^{number}]"][style]
        notes += [f"{link}: {url}"] * (style == 2)
        blocks.append(f"{prefix}It is said {words}\n\t\tthat <b> {words} {link} is long.")
    assert_positions("a.txt", "\n\n".join(blocks + notes).replace("\n", line_end), expected)
