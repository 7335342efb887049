import pytest
from formats import LINE_ENDS, WORDS, assert_positions, cited, ghosts, read, sources
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from citeguard_ci.errors import CiteguardError

CLAIM = "The bridge is 300 m long"
URL = "https://a.org/bridge"


@pytest.mark.parametrize(
    "text",
    [
        f"X ({URL}[source]).",
        f"X (link:{URL}[source,window=_blank]).",
        ":site: https://a.org\n:page: {site}/bridge\n\nX ({page}[source^]).",
        f"X.footnote:[{URL}]",
        f"X.footnote:survey[See {URL}[the\nsurvey].]",
        f":fn: footnote:[{URL}]\n\nX.{{fn}}",
        f"X <<survey>>.\n\n[bibliography]\n== References\n\n* [[[survey,1]]] Survey. {URL}",
        f"NOTE: X ({URL}[source]).",
        f"[WARNING]\n====\nX ({URL}[source]).\n====",
        f"* Item\n+\nX ({URL}[source]).",
        f"Term::\n  X ({URL}[source]).",
        f"[quote, Surveyor, {URL}[Survey]]\n____\nX.\n____",
        f"X [2].\n\n== References\n\n. https://a.org/other\n. {URL}",
    ],
)
def test_each_way_to_cite(text):
    assert cited("a.adoc", "= Title\n\n" + text.replace("X", "The bridge is *300 m* long")) == [(f"{CLAIM}.", URL)]


def test_a_named_footnote_is_reused_and_an_undefined_one_is_a_ghost():
    text = f"{CLAIM}.footnote:a[{URL}] It is old.footnote:a[] It is red.footnote:b[] See <<elsewhere>>."
    assert cited("a.adoc", text) == [(f"{CLAIM}.", URL), ("It is old.", URL)]
    assert ghosts("a.adoc", text) == ["footnote:b[]"]
    assert ghosts("a.adoc", f"include::notes.adoc[]\n\n{text}") == []


@pytest.mark.parametrize(
    "text",
    [
        *("----\nX\n----", "....\nX\n....", "////\nX\n////", "// X", "[source,sh]\nX", "  X", "`X`", "image::X[]"),
        *("An image:X[badge]", "\\X", "X/{version}/[unset]", ":unused: X"),
    ],
)
def test_code_comments_and_images_are_not_read(text):
    assert sources("a.adoc", text.replace("X", URL) + "\n\nSee https://a.org/after.") == ["https://a.org/after"]


@pytest.mark.parametrize(
    "table",
    [
        "|===\n|Name |Length\n\n|Sky\n|300 mX\n|===",
        '[cols="1,1a",options="header"]\n|===\n|Name\n|Length\n|Sky >|300 mX\n|===',
        ",===\nName,Length\n\nSky,300 mX\n,===",
    ],
)
def test_a_row_is_read_with_its_header(table):
    assert cited("a.adoc", table.replace("X", f"footnote:[{URL}]")) == [("Name: Sky; Length: 300 m", URL)]


def test_a_comment_ignores_the_next_block():
    text = f"// citeguard-ignore: paywalled\nIt is old.footnote:[{URL}]\n\n{CLAIM}.footnote:[{URL}]"
    assert cited("a.asciidoc", text) == [(f"{CLAIM}.", URL)]


def test_attributes_cannot_multiply_without_end():
    with pytest.raises(CiteguardError, match="attributes add over 2 MB"):
        read("a.adoc", ":a: x\n" + ":a: {a}{a}\n" * 50)


@seed(1)
@settings(deadline=None, database=None)
@given(st.lists(st.tuples(WORDS, st.integers(0, 4), st.integers(0, 4)), max_size=5), LINE_ENDS)
def test_every_position_points_at_its_link(paragraphs, line_end):
    blocks, expected = [":site: https://a.org\n:name: a longer name"], {}
    for number, (words, style, nesting) in enumerate(paragraphs):
        url = f"https://a.org/{number}"
        links = [url, f"{url}[{words}]", f"link:{url}[]", f"{{site}}/{number}[x]", f"footnote:[{url}]"]
        expected[url] = links[style]
        frame = ["X", "* a\n** X", "====\n____\n. X\n____\n====", "|===\n|a |X\n|===", "TIP: X"][nesting]
        blocks.append(frame.replace("X", f"{words}\n*{words}* {{name}} {links[style]} {words}."))
    assert_positions("a.adoc", "\n\n".join(blocks).replace("\n", line_end), expected)
