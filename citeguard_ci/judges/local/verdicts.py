"""From probabilities to a verdict, its quote, and a reason that says what to mend."""

from collections.abc import Sequence
from dataclasses import replace

from citeguard_ci.judges.checks import mismatch
from citeguard_ci.judges.local.calibration import Odds
from citeguard_ci.judges.local.features import NAME as NAME_PATTERN
from citeguard_ci.judges.local.study import Scorer, Study, Swap
from citeguard_ci.judges.terms import terms
from citeguard_ci.language.grammar import words
from citeguard_ci.records.verdicts import Judgement, Verdict

NAME = "local"
_COMPLETE_ABOVE = 0.47
_QUOTE_CANDIDATES = 4
_MOST_NAMED = 5


def decide(study: Study, odds: Odds, score: Scorer) -> Judgement:
    supported, partial, contradicted, unsupported = odds.labels
    passages = study.passages
    is_related = bool(passages.terms[study.chosen[0]] & set(terms(study.statement)))
    closest = passages.sentence(study.chosen[0]) if is_related else ""

    def judgement(verdict: Verdict, confidence: float, reason: str, quote: str = closest) -> Judgement:
        others = [passages.sentence(index) for index in study.chosen[:3] if is_related and verdict != "unsupported"]
        return Judgement(
            verdict, round(confidence, 3), reason, NAME, quote, tuple(each for each in others if each != quote)
        )

    if swap := next(filter(_is_confirmed, study.swaps), None):
        return mismatch(
            judgement("partially_supported", 1 - supported, ""), swap.rival, passages, is_denied=odds.conflict > 0.5
        )
    if odds.is_safe_to_block:
        if odds.conflict > odds.absence and (denial := _denial(study, score)):
            return judgement("contradicted", contradicted + unsupported, _denied(study), denial)
        reason = f"Nothing in the source states this. {_lacks(study) or _never_mentions(study)}".strip()
        return judgement("unsupported", contradicted + unsupported, reason)
    is_half_stated = odds.conflict < odds.absence and (
        any(scores.entailment > 0.8 for _, scores in study.clauses)
        or (bool(study.figures.absent) and _best_coverage(study) >= 0.6)
    )
    if odds.is_doubtful and not (is_half_stated and _lacks(study)):
        if odds.conflict > odds.absence and (denial := _denial(study, score)):
            return judgement("uncertain", 1 - supported, "The source may say otherwise.", denial)
        reason = f"No passage clearly states this. {_lacks(study) or _never_mentions(study)}".strip()
        return judgement("uncertain", 1 - supported, reason)
    if not odds.is_doubtful and odds.complete > _COMPLETE_ABOVE and not study.figures.absent:
        quote = _support(study, score)
        if any(passages.is_furniture(index) and passages.sentence(index) == quote for index in study.evidence):
            reason = "The closest words stand outside the page's article, as in a menu or a list of other pages."
            return judgement("uncertain", 0.5, reason, quote)
        return judgement("supported", supported, "The source says this.", quote)
    if lack := _lacks(study) or _never_mentions(study):
        return judgement("partially_supported", partial, lack)
    return judgement("uncertain", 1 - supported, "The source has the claim's words, but may not say the same.")


def _best_coverage(study: Study) -> float:
    wanted = set(terms(study.statement))
    return len(wanted & study.passages.terms[study.chosen[0]]) / max(1, len(wanted))


def _is_confirmed(swap: Swap) -> bool:
    """Two figures are about one fact if the source's own makes the claim much more credible."""
    return swap.written.entailment < 0.5 and swap.gain * swap.rival.strength > 1


def _candidates(study: Study) -> list[str]:
    indexes = dict.fromkeys([*study.chosen, *study.evidence])
    return [study.passages.sentence(index) for index in list(indexes)[:_QUOTE_CANDIDATES]]


def _support(study: Study, score: Scorer) -> str:
    """The sentence with most of the claim's words, unless another one states it alone."""
    first, *others = _candidates(study)
    if study.narrow.entailment > 0.1 or not others:
        return first
    scores = score([(each, study.figures.restated) for each in others])
    return next((each for each, rated in zip(others, scores, strict=True) if rated.entailment > 0.8), first)


def _denial(study: Study, score: Scorer) -> str:
    """A sentence that is about the same thing and says otherwise. The model calls unrelated ones conflicts too."""
    wanted = set(terms(study.statement))
    first, *others = _candidates(study)
    if study.narrow.contradiction > 0.5 and wanted & set(terms(first)):
        return first
    related = [each for each in others if len(wanted & set(terms(each))) >= min(2, len(wanted))]
    scores = score([(each, study.figures.restated) for each in related])
    fallback = first if min(study.wide.contradiction, study.focused.contradiction) > 0.8 else ""
    return next((each for each, rated in zip(related, scores, strict=True) if rated.contradiction > 0.5), fallback)


def _denied(study: Study) -> str:
    denied = [part.written for part, scores in study.clauses if scores.contradiction > 0.5]
    if denied and len(denied) < len(study.clauses):
        return f"The source contradicts the part “{denied[0]}”."
    return "The source says otherwise."


def _listed(items: Sequence[str]) -> str:
    quoted = [f"“{each}”" for each in list(dict.fromkeys(items))[:_MOST_NAMED]]
    return quoted[0] if len(quoted) == 1 else f"{', '.join(quoted[:-1])} or {quoted[-1]}"


def _is_missing(text: str, study: Study) -> bool:
    title = terms(study.passages.source.title)
    return any(term not in study.passages.postings and term not in title for term in terms(text))


def _lacks(study: Study) -> str:
    """The figure, clause or name that the source does not give."""
    if study.figures.absent:
        return f"The source does not give {_listed(study.figures.absent)}."
    support = [scores.entailment for _, scores in study.clauses]
    if support and min(support) < 0.3 and max(support) > 0.5:
        return f"The source does not state the part “{study.clauses[support.index(min(support))][0].written}”."
    # After a semicolon stands a table's column header, not a name.
    names = [name for name in NAME_PATTERN.findall(study.statement.replace("; ", ". ")) if _is_missing(name, study)]
    return f"The source does not name {_listed(names)}." if names else ""


def _never_mentions(study: Study) -> str:
    missing = [word for word in words(study.statement) if _is_missing(word, study)]
    return f"The source never mentions {_listed(missing)}." if missing else ""


def combine(judged: Sequence[tuple[str, Judgement]]) -> Judgement:
    """One verdict for a passage. A wrong sentence blocks it; an unstated one does only if none is stated."""
    verdicts = {judgement.verdict for _, judgement in judged}
    if len(judged) == 1 or verdicts == {"supported"}:
        return min((judgement for _, judgement in judged), key=lambda each: each.confidence)
    order = ("contradicted", "unsupported", "uncertain", "partially_supported", "supported")
    sentence, worst = min(judged, key=lambda each: (not each[1].defect, order.index(each[1].verdict)))
    worst = replace(worst, reason=f"Of “{sentence}”: {worst.reason}")
    if worst.defect or worst.verdict == "contradicted" or verdicts == {"unsupported"}:
        return worst
    return replace(worst, verdict="partially_supported" if verdicts & set(order[-2:]) else "uncertain")
