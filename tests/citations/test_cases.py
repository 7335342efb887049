"""Small documents that other checkers get wrong."""

import json
from pathlib import Path

import pytest

FOLDER = Path(__file__).parents[1] / "cases" / "docs"
CASES = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", [name for name, case in CASES.items() if "citations" in case])
def test_case(name, cli):
    listing = cli("extract", FOLDER / name, "--format", "json").json
    found = [each for each in listing["references"] if each["role"] == "citation"]
    wanted = CASES[name]["citations"]
    assert [(each["source"], each["line"]) for each in found] == [(each["source"], each["line"]) for each in wanted]
    for citation, expected in zip(found, wanted, strict=True):
        assert [words for words in expected["claim_has"] if words not in citation["claim"]] == []
        assert [words for words in expected["claim_lacks"] if words in citation["claim"]] == []
    assert listing["faults"] == []


def test_a_legacy_encoding_is_named_and_never_guessed(cli):
    result = cli("check", FOLDER / "cp949.md")
    assert result.code == 2
    assert "cp949.md:1: the file's encoding is not UTF-8" in result.err
