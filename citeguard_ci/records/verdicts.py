"""What a judge observed. Whether that stops a commit is for policy to say."""

from dataclasses import dataclass
from typing import Literal, get_args

Verdict = Literal["supported", "partially_supported", "contradicted", "unsupported", "uncertain", "could_not_fetch"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)


@dataclass(frozen=True, slots=True)
class Judgement:
    """`quote` is one contiguous piece of the source's text, and `more_quotes` are further pieces.

    `defect` names what a check in code found, beside the verdict. `judge` is empty when none was asked.
    """

    verdict: Verdict
    confidence: float
    reason: str
    judge: str = ""
    quote: str = ""
    more_quotes: tuple[str, ...] = ()
    defect: Literal["", "figure-mismatch", "misquote"] = ""
