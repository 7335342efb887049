import pytest

from citeguard_ci.judges.passages import Passages
from citeguard_ci.judges.quotations import Misquote, find_misquote, is_quoted_verbatim
from citeguard_ci.records.citations import Claim
from citeguard_ci.records.sources import SourceText

ENGLISH = Passages(
    SourceText(
        "The council met on Monday. “We won’t close the harbour,” the mayor said, “until the new pier is ready.”\n"
        "She added that the café plan is not a good use of public money, and that repairs take\nwell-trained crews."
    )
)
KOREAN = Passages(SourceText("시장은 새 부두가 완공될 때까지 항구를 닫지 않겠다고 말했다."))


def misquote(text, passages=ENGLISH):
    return find_misquote(Claim(text, text), passages)


@pytest.mark.parametrize(
    "quoted",
    [
        "we won't close the harbour",
        "We won't close the harbour until the new pier is ready.",
        "the cafe plan is ... a good use of public money",
        "[T]he café plan is not a good use of [taxpayers'] money",
        "repairs take[s] well trained crews",
    ],
)
def test_a_faithful_quotation_passes(quoted):
    assert misquote(f'The mayor said, "{quoted}"') is None


@pytest.mark.parametrize("marks", ['""', "“”", "‘’", "''", "«»", "„“", "「」"])
def test_a_changed_word_is_shown_beside_the_real_wording(marks):
    quoted = "the café plan is not a wise use of public money"
    found = misquote(f"She said {marks[0]}{quoted}{marks[1]}.")
    assert found.quoted == quoted
    assert "the café plan is not a good use of public money" in found.nearest
    assert found.nearest in ENGLISH.source.text


@pytest.mark.parametrize(
    "text",
    [
        'She said "the café plan is a good use of public money".',
        '"We will close the harbour," the mayor said.',
        '"We won\'t close the harbour," she said, "until the old ferry is sold."',
        'She said "the new pier is ready ... we won\'t close the harbour".',
        'According to the mayor, "fishermen deserve generous compensation immediately".',
    ],
)
def test_dropped_reordered_and_invented_words_are_misquotes(text):
    assert misquote(text)


@pytest.mark.parametrize(
    "text",
    [
        'She wrote "The Long Road to the Sea".',
        'The mayor said the "experts" were wrong.',
        'The guide says to click "Save and close all windows".',
        'It says "git commit --amend --no-edit now".',
        'You could say "this is all my own fault".',
        "She said the sailors' union and the owners' club had met.",
        '시장은 "새 부두가 완공될 때까지 항구를 닫지 않겠다"고 말했다.',
        'Sie sagte, according to the paper, "wir werden den Hafen nicht schließen".',
    ],
)
def test_what_is_no_quotation_from_the_source_is_left_alone(text):
    assert misquote(text) is None


def test_korean():
    assert misquote('시장은 "새 부두가 완공될 때까지 항구를 닫지 않겠다"고 했다.', KOREAN) is None
    assert misquote('시장은 "새 부두가 완공될 때까지 공항을 열지 않겠다"고 했다.', KOREAN)
    assert misquote('The mayor said "we will not close the harbour".', KOREAN) is None


def test_a_block_quotation():
    faithful = Claim("", "The council met… the café plan is not a good use", is_quotation=True)
    assert is_quoted_verbatim(faithful, ENGLISH) == "the café plan is not a good use"
    assert find_misquote(faithful, ENGLISH) is None
    invented = Claim("", "Nobody here likes those boats", is_quotation=True)
    assert is_quoted_verbatim(invented, ENGLISH) == ""
    assert find_misquote(invented, ENGLISH) == Misquote(invented.statement, "")
