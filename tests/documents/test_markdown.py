import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from prose import URL, extraction

from citeguard_ci.errors import CiteguardError

WORDS = st.sampled_from(
    [
        "mill",
        "😀",
        "다리",
        "a\tb",
        "`[c](d)`",
        "**bold**",
        "&amp;",
        "\\*",
        "e\u0301",
        "x\\|y",
        "<b>",
        "![i](j.png)",
        "Stop.",
    ]
)
LINKS = st.sampled_from(
    ["[text]({})", "[*two* words]({} 'title')", "<{}>", "{}", '<a href="{}">text</a>', "[![b](c)]({})"]
)
LINE = st.lists(st.one_of(WORDS, LINKS), min_size=1, max_size=6).map(lambda parts: " ".join(["Word", *parts]))
WRAPPERS = st.sampled_from([("> ", "> "), ("- ", "  "), ("1.\t", "\t"), (">\t", ">\t"), ("!!! note\n    ", "    ")])


@st.composite
def blocks(draw):
    kind = draw(st.sampled_from(["paragraph", "heading", "table"]))
    if kind == "paragraph":
        lines = [line + draw(st.sampled_from(["", " ", "  ", "\\"])) for line in draw(st.lists(LINE, max_size=2))]
        lines = [line.replace("{}\\", "{} \\") for line in lines] + [draw(LINE)]
    elif kind == "heading":
        lines = [f"## {draw(LINE)} ##"]
    else:
        lines = ["| a | b |", "|---|---|", f"| {draw(LINE)} |\t{draw(LINE)} |"]
    for depth, (first, rest) in enumerate(draw(st.lists(WRAPPERS, max_size=3))):
        if "\t" in first and depth < 3:
            # A tab's width depends on its column, so it can only be the outermost indent.
            return "\n".join([first + lines[0], *(rest + line for line in lines[1:])])
        lines = (first + lines[0]).split("\n") + [rest + line for line in lines[1:]]
    return "\n".join(lines)


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(
    st.lists(blocks(), min_size=1, max_size=3), st.sampled_from(["\n", "\r\n", "\r"]), st.sampled_from(["", "\ufeff"])
)
def test_every_position_points_at_its_link(parts, line_end, mark):
    template = "\n\n# Next\n\n".join(parts)
    urls = [f"{URL}{number}x" for number in range(template.count("{}"))]
    text = template.format(*urls)
    references = extraction(mark + text.replace("\n", line_end)).references
    assert [each.source for each in references] == urls
    for reference in references:
        place = reference.location.mark
        written = text.split("\n")[place.line - 1][place.column - 1 : place.end_column - 1]
        forms = ["[text]({})", "[*two* words]({} 'title')", "<{}>", "{}", '<a href="{}">text</a>', "[![b](c)]({})"]
        assert written in [form.format(reference.source) for form in forms]


def test_mdx_statements_and_attributes_are_not_prose():
    text = (
        f"import Tabs from '{URL}'\nexport const a = {{b: '{URL}'}}\n\n"
        f'<Tabs items={{["a", "b"]}} source="{URL}">\n'
        f"        The mill closed in 1974 ({URL}2). {{/* {URL} */}}\n"
        f"        ```\n        {URL}\n        ```\n</Tabs>\n"
    )
    assert [(each.claim.text, each.location.mark.line) for each in extraction(text, "a.mdx").references] == [
        ("The mill closed in 1974.", 5)
    ]


def test_a_link_thirty_lists_deep_is_found():
    text = "".join(f"{'  ' * depth}- item\n" for depth in range(30)) + f"{'  ' * 30}- {URL}\n"
    assert [each.source for each in extraction(text).references] == [URL]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("[" * 100_000, "too many brackets"),
        ("[^" * 50_000, "too many brackets"),
        ("> " * 500 + URL, "nested"),
        ("- " * 500 + URL, "nested"),
    ],
    ids=range(4),
)
def test_input_past_a_limit_is_refused(text, problem):
    with pytest.raises(CiteguardError, match=f"notes.md:1: .*{problem}"):
        extraction(text)


def test_a_document_over_the_size_limit_is_refused(cli, tmp_path):
    (tmp_path / "big.md").write_bytes(b"a " * 3_000_000)
    result = cli("check", tmp_path / "big.md")
    assert (result.code, "limit of 5 MB" in result.err) == (2, True)
