"""A study as named numbers, for the calibration to weigh."""

import math
import re
from collections.abc import Collection, Iterable
from itertools import groupby, pairwise

from citeguard_ci.judges.local.study import Study, log_odds
from citeguard_ci.judges.terms import STOP_WORDS, terms
from citeguard_ci.patterns import lazy

NAME = lazy(r"(?<!^)(?<![.:] )\b[A-Z][\w-]+|\b[A-Z][A-Z0-9]\w*")
_NEGATION = lazy(r"\b(?:not|no|never|cannot|without|neither|nor|unable|fail\w*)\b|n't|않|없|못", re.IGNORECASE)
_HEDGE = lazy(r"\b(?:may|might|can|could|often|some|should)\b")
_LEANS_ON_CONTEXT = lazy(r"(?:It|He|She|They|This|These|His|Her|Its)\b")
# Beyond a long article, more text no longer makes a chance match much likelier.
_LARGEST_VOCABULARY = 2000


def features(study: Study) -> dict[str, float]:
    return _model_features(study) | _word_features(study) | _claim_features(study)


def _model_features(study: Study) -> dict[str, float]:
    clauses = [scores for _, scores in study.clauses] or [study.wide]
    clause_support = [log_odds(scores.entailment) for scores in clauses]
    views = {"wide": study.wide, "narrow": study.narrow, "focused": study.focused}
    return {
        **{f"{name}_support": log_odds(scores.entailment) for name, scores in views.items()},
        **{f"{name}_conflict": log_odds(scores.contradiction) for name, scores in views.items()},
        "backwards_support": log_odds(study.backwards.entailment),
        "backwards_conflict": log_odds(study.backwards.contradiction),
        "backwards_neutral": log_odds(study.backwards.neutral),
        "wide_neutral": log_odds(study.wide.neutral),
        "best_support": log_odds(max(scores.entailment for scores in views.values())),
        "least_conflict": log_odds(min(scores.contradiction for scores in views.values())),
        "weakest_clause": min(clause_support),
        "mean_clause": sum(clause_support) / len(clauses),
        "strongest_clause": max(clause_support),
        "clause_conflict": log_odds(max(scores.contradiction for scores in clauses)),
    }


def _share(wanted: Collection[object], present: Collection[object], otherwise: float = 1) -> float:
    return sum(each in present for each in wanted) / len(wanted) if wanted else otherwise


def _letter_runs(text: str) -> set[str]:
    """These match across compounds and word forms that stemming misses."""
    letters = " ".join(word for word in re.findall(r"\w+", text.lower()) if word not in STOP_WORDS)
    return {letters[at : at + 4] for at in range(len(letters) - 3)}


def _word_features(study: Study) -> dict[str, float]:
    passages = study.passages
    sequence = terms(study.figures.restated)
    wanted, title, context = set(sequence), set(terms(passages.source.title)), set(terms(study.context))

    def held_by(indexes: Iterable[int]) -> set[str]:
        return title.union(*(passages.terms[index] for index in indexes if 0 <= index < len(passages.terms)))

    def near(reach: int) -> float:
        return max(_share(wanted, held_by(range(at - reach, at + reach + 1))) for at in study.chosen[:8])

    names = {term for name in NAME.findall(study.statement) for term in terms(name)}
    around = f"{study.context[:60]} {study.context[-200:]}"
    topic = names | {term for name in re.findall(r"\b[A-Z][\w-]+", around) for term in terms(name)}
    recent = set(terms(study.context[-300:]))
    numbers = {term for term in wanted if term[0].isdigit()}
    anywhere = {term for term in wanted | topic | recent if term in passages.postings or term in title}
    premise = f"{passages.source.title} {passages.joined(study.evidence)}"
    evidence = held_by(study.evidence)
    broad = held_by(passages.widen(passages.select(study.statement, 1500), 2500))
    in_source = _share(wanted, anywhere)
    gaps = [len(list(run)) for found, run in groupby(sequence, broad.__contains__) if not found]
    return {
        "words_in_source": in_source,
        "words_in_evidence": _share(wanted, evidence),
        "words_in_best_sentence": _share(wanted, passages.terms[study.chosen[0]]),
        "words_in_3_sentences": near(1),
        "words_in_5_sentences": near(2),
        "words_in_9_sentences": near(4),
        "new_words_found": _share(wanted - context or wanted, broad),
        "word_pairs_found": _share(list(pairwise(sequence)), set(pairwise(terms(premise))), 0),
        "words_in_title": _share(wanted, title or passages.terms[0]),
        "spelling_found": _share(_letter_runs(study.statement), _letter_runs(premise)),
        "count_found": math.log1p(len(wanted & evidence)),
        "count_missing": math.log1p(len(wanted - anywhere)),
        "longest_gap": math.log1p(max(gaps, default=0)),
        "context_in_source": _share(recent, anywhere, in_source),
        "topic_in_source": _share(topic, anywhere, in_source),
        "names_found": math.log1p(len(names & anywhere)),
        "names_missing": math.log1p(len(names - anywhere - context)),
        "any_name_missing": float(bool(names - anywhere)),
        "numbers_in_source": _share(numbers, anywhere),
        "numbers_in_evidence": _share(numbers, evidence),
        "source_size": math.log(min(len(passages.postings), _LARGEST_VOCABULARY) + 1),
        "claim_size": math.log1p(len(wanted)),
        "specifics": math.log1p(len(names) + len(study.figures.stated) + len(study.figures.absent)),
    }


def _claim_features(study: Study) -> dict[str, float]:
    figures = study.figures
    return {
        "negated": float(bool(_NEGATION.search(study.statement))),
        "hedged": float(bool(_HEDGE.search(study.statement))),
        "leans_on_context": float(bool(_LEANS_ON_CONTEXT.match(study.statement))),
        "figures_stated": min(len(figures.stated), 2),
        "figure_absent": float(bool(figures.absent)),
        "figure_rival": figures.rivals[0].strength if figures.rivals else 0,
        "swap_gain": max((max(swap.gain, 0) * swap.rival.strength for swap in study.swaps), default=0) ** 0.5,
    }
