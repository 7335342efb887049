"""A claim in another language than its source. Sharing no words proves nothing, so it is never blocked."""

from citeguard_ci.judges.local.study import Scorer
from citeguard_ci.judges.local.verdicts import NAME
from citeguard_ci.judges.passages import Passages
from citeguard_ci.records.verdicts import Judgement

_MOST_SENTENCES = 24
_AT_ONCE = 4
_SHORTEST = 15
_CONVINCING = 0.9


def judge_translated(statement: str, passages: Passages, score: Scorer) -> Judgement:
    """Figures and names survive translation, so sentences that share them are read first, then the opening."""
    start = passages.source.main[0] if passages.source.main else 0
    opening = (index for index, span in enumerate(passages.spans) if span.start >= start)
    ordered = dict.fromkeys([*list(passages.rank(statement))[: _MOST_SENTENCES // 2], *opening])
    sentences = [each for each in map(passages.sentence, ordered) if len(each) >= _SHORTEST][:_MOST_SENTENCES]
    closest = ""
    for first in range(0, len(sentences), _AT_ONCE):
        batch = sentences[first : first + _AT_ONCE]
        for sentence, scores in zip(batch, score([(each, statement) for each in batch]), strict=True):
            if scores.entailment > _CONVINCING:
                return Judgement("supported", _CONVINCING, "The source says this, in another language.", NAME, sentence)
            if not closest and scores.neutral < 0.5:
                closest = sentence
    reason = "The source is in another language than the claim, and no sentence that says this was found."
    return Judgement("uncertain", 0.5, reason, NAME, closest)
