import pytest
from prose import URL, citations, extraction

PULL = "https://github.com/orla/mill/pull/12"


@pytest.mark.parametrize(
    "text",
    [
        f"The tool [was removed in version 3]({URL}).",
        f"Compile times fell by [13%]({URL}) last year.",
        f"A [2021 study]({URL}) of otters suggests a recovery.",
        "Tokens expire after 8 hours, per [the wiki](http://wiki.internal/tokens).",
        f"The cache returns stale rows after a restart (see [#12]({PULL})).",
        f"[환경부 조사]({URL})에 따르면 수달이 2019년에 돌아왔다.",
        f"[調査]({URL})によると、カワウソは2019年に戻ってきた。",
        f"Laut [einer Studie]({URL}) kehrten die Otter 2019 zurück.",
    ],
)
def test_citations(text):
    assert [each.role for each in extraction(text).references] == ["citation"]


@pytest.mark.parametrize(
    "text",
    [
        f"See [the install guide]({URL}) for details.",
        f"To build it, install [Rust 1.70]({URL}) first.",
        "The site is built with [Alder](https://alder.example.org/), which has 40 themes.",
        "The parser uses Alder (https://alder.example.org) to read files.",
        f"You can change the limit to 30 seconds in [the settings]({URL}).",
        f"- [Getting started]({URL})",
        f"## [Release 1.2]({URL})",
        f"[![build](https://docs.example.org/badge.svg)]({URL})",
        f"- Fixed a crash that lost 3 rows ([#12]({PULL}))",
        f"## 1.2.0\n\n- The cache no longer returns stale rows, see [the fix]({PULL})",
        f"## References\n\n- Vale, R. (2020). [Otters returned in 2019]({URL}).",
        "Some free tools can compare screenshots (e.g. [wraith](https://github.com/example/wraith)).",
        f"The linter now rejects unused labels ([no-extra-label]({URL})).",
        f"Channels are skipped unless the [`include_dram`]({URL}) option is set.",
        "A module that is [ignored](README.md#ignore) is never reported.",
        f"The guide has more ([docs]({URL})).",
        "The function is defined in [mill.py](https://github.com/orla/mill/blob/main/mill.py).",
        f"Does it work, as [the survey]({URL}) says?",
        f"자세한 내용은 [설치 안내]({URL})를 참고하세요.",
    ],
)
def test_pointers(text):
    assert [each.role for each in extraction(text).references] == ["pointer"]
    assert len(citations(text, all_links=True)) == 1


def test_a_change_log_cites_only_when_it_says_so():
    text = f"- Values now have 3 decimals [#12]({PULL}).\n- Parsing is 40% faster, according to [a study]({URL})."
    assert [each.role for each in extraction(text, "CHANGELOG.md").references] == ["pointer", "citation"]


def test_a_comment_overrides_the_role():
    text = (
        f"Alder reads [CSV]({URL}). <!-- citeguard-citation -->\n\n"
        f"<!-- citeguard-pointer -->\nAlder [was removed in version 3]({URL})."
    )
    assert [each.role for each in extraction(text).references] == ["citation", "pointer"]


CLAIM = f"The mill closed in 1974 ([source]({URL}))."
IGNORE = "<!-- citeguard-ignore: seen on paper -->"


@pytest.mark.parametrize(
    ("text", "ignored"),
    [
        (f"{CLAIM} {CLAIM} {IGNORE} {CLAIM}", [False, True, False]),
        (f"{CLAIM}\n{IGNORE}\n{CLAIM} {CLAIM}\n\n{CLAIM}", [False, True, True, False]),
        (f"{IGNORE}\n\n- {CLAIM}\n- {CLAIM}\n\n{CLAIM}", [True, True, False]),
        (f"- {CLAIM} {IGNORE}\n- {CLAIM}", [True, False]),
        (f"| A |\n|-|\n| {CLAIM} {IGNORE} |\n| {CLAIM} |", [True, False]),
        (f"{CLAIM} `{IGNORE}`\n\n```\n{IGNORE}\n```\n\n{CLAIM}", [False, False]),
        (f"{IGNORE}\n\n```\ncode\n```\n\n{CLAIM}", [False]),
        (f"{CLAIM} {{/* citeguard-ignore: seen on paper */}}", [True]),
    ],
)
def test_what_an_ignore_covers(text, ignored):
    assert [each.ignored for each in citations(text)] == ignored
