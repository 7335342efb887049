"""Judges a claim against the text of its sources, and against nothing else."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import lru_cache

from citeguard_ci.cache import Cache, digest
from citeguard_ci.judges.base import Judge, NotJudged
from citeguard_ci.judges.checks import apply_checks
from citeguard_ci.judges.passages import Passages
from citeguard_ci.records.citations import Claim
from citeguard_ci.records.sources import Reading, SourceText
from citeguard_ci.records.verdicts import Judgement

# Raise this when passage selection or the checks in code could change a verdict.
_CHECKS_VERSION = 1
_BEST_FIRST = ("supported", "partially_supported", "uncertain", "contradicted", "unsupported")


class Judges:
    def __init__(self, judge: Judge, cache: Cache) -> None:
        self._cache = cache
        self._judge = judge
        self.workers = self._judge.workers
        # Claims on one source arrive together, so a few indexes are enough.
        self._index = lru_cache(maxsize=2 * self.workers)(Passages)

    def notes(self) -> list[str]:
        return self._judge.notes()

    def judge_together(self, claim: Claim, sources: Sequence[tuple[Reading, str]]) -> list[Judgement]:
        """One judgement for each (reading, fragment). No source is blamed for what its companions say."""
        alone = [self._judge_reading(claim, reading, fragment) for reading, fragment in sources]
        texts = [reading.text for reading, _ in sources if reading.text]
        if len(sources) == 1 or not texts:
            return alone
        read = [each for each in alone if each.verdict != "could_not_fetch"]
        joint = min(read, key=lambda each: (bool(each.defect), _BEST_FIRST.index(each.verdict)))
        if joint.verdict != "supported" and len(texts) > 1:
            partial = next((text.partial for text in texts if text.partial), "")
            joint = self._judge_text(claim, SourceText("\n".join(text.text for text in texts), partial=partial), "")
        if len(texts) < len(sources):
            joint = _doubt_absence(joint, "a source cited with it could not be read")
        return [
            _share(joint, own, reading.text) if reading.text else own
            for own, (reading, _) in zip(alone, sources, strict=True)
        ]

    def _judge_reading(self, claim: Claim, reading: Reading, fragment: str) -> Judgement:
        if reading.text:
            return self._judge_text(claim, reading.text, fragment)
        return Judgement("could_not_fetch", 0.0, reading.failure.sentence if reading.failure else "There is no text.")

    def _judge_text(self, claim: Claim, source: SourceText, fragment: str) -> Judgement:
        passages = self._index(source)
        key = digest(_CHECKS_VERSION, self._judge.identity, asdict(claim), passages.digest, fragment)
        if entry := self._cache.get("verdicts", key):
            judgement = Judgement(**entry.value | {"more_quotes": tuple(entry.value["more_quotes"])})
        else:
            try:
                judgement = apply_checks(self._judge.judge(claim, passages, fragment), claim, passages)
            except NotJudged as reason:
                return apply_checks(Judgement("uncertain", 0.0, str(reason)), claim, passages)
            self._cache.put("verdicts", key, asdict(judgement))
        if not all(quote in source.text for quote in (judgement.quote, *judgement.more_quotes)):
            return Judgement("uncertain", 0.0, "The judge quoted words that are not in the source.", judgement.judge)
        return _doubt_absence(judgement, source.partial) if source.partial else judgement


def _doubt_absence(judgement: Judgement, why: str) -> Judgement:
    """What is missing from part of a text may be in the rest."""
    if judgement.verdict != "unsupported" and judgement.defect != "misquote":
        return judgement
    reason = f"This was not found, but {why}."
    return replace(judgement, verdict="uncertain", confidence=0.0, reason=reason, defect="")


def _share(joint: Judgement, own: Judgement, text: SourceText) -> Judgement:
    """One source's part in a joint verdict, with a quote from its own text."""
    if own.verdict == joint.verdict and own.defect == joint.defect:
        return own
    if joint.verdict == "supported" and (own.verdict == "contradicted" or own.defect == "figure-mismatch"):
        reason = "A source cited with this one supports the claim, but this one seems to disagree."
        return replace(own, verdict="uncertain", confidence=0.0, reason=reason, defect="")
    quote = next((each for each in (joint.quote, *joint.more_quotes) if each and each in text.text), own.quote)
    return replace(
        joint, reason=f"Judged with the sources cited beside it: {joint.reason}", quote=quote, more_quotes=()
    )
