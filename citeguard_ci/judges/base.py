"""What every judge provides."""

from typing import Protocol

from citeguard_ci.judges.passages import Passages
from citeguard_ci.records.citations import Claim
from citeguard_ci.records.verdicts import Judgement


class NotJudged(Exception):
    """A passing reason why there is no verdict, as a sentence. The claim is `uncertain`, and nothing is cached."""


class Judge(Protocol):
    workers: int
    """How many claims it can judge at once, from different threads."""

    identity: str
    """Changes whenever its verdicts could. It is part of the cache key, so it never holds a secret."""

    def judge(self, claim: Claim, passages: Passages, fragment: str) -> Judgement: ...

    def notes(self) -> list[str]:
        """What the report should say about the run so far."""
