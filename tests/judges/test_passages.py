import pytest

from citeguard_ci.judges.passages import Passages
from citeguard_ci.records.sources import SourceText

FILLER = "The authority publishes a yearly account of its works.\n" * 30
TEXT = f"The default timeout is 10 seconds.\n{FILLER}The default timeout is 60 seconds.\n"
SECOND = TEXT.rindex("The default")


@pytest.mark.parametrize(
    ("fragment", "seconds"),
    [("", 10), ("nowhere", 10), ("v2", 60), ("page=2", 60), ("page=9", 10), (":~:text=is-,60%20Seconds", 60)],
)
def test_a_fragment_steers_selection(fragment, seconds):
    passages = Passages(SourceText(TEXT, pages=(0, SECOND), sections={"v1": 0, "v2": SECOND}))
    best = next(iter(passages.rank("What the default timeout is", fragment)))
    assert passages.sentence(best) == f"The default timeout is {seconds} seconds."
