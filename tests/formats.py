"""What the tests of the document readers share."""

from hypothesis import strategies as st
from prose import extraction

WORDS = st.lists(
    st.sampled_from(["the", "bridge", "is\tlong", "🌉", "다리는", "café", "橋"]), min_size=1, max_size=5
).map(" ".join)
LINE_ENDS = st.sampled_from(["\n", "\r\n"])


def read(name, text):
    return extraction(text, name)


def cited(name, text):
    found = read(name, text).references
    return [(each.claim.text, each.source) for each in found if each.role == "citation" and not each.ignored]


def sources(name, text):
    return [each.source for each in read(name, text).references]


def ghosts(name, text):
    return [each.marker for each in read(name, text).faults]


def assert_positions(name, text, expected):
    """`expected` maps each source to the text that must stand at its reported position."""
    references = read(name, text).references
    assert sorted(each.source for each in references) == sorted(expected)
    for each in references:
        line, column, *_ = each.location.mark
        assert text.split("\n")[line - 1][column - 1 :].startswith(expected[each.source])
