"""Finds the sentences of a source that bear on a claim, anywhere in a text of any length."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from citeguard_ci.cache import digest
from citeguard_ci.judges.fragments import focus
from citeguard_ci.judges.terms import terms
from citeguard_ci.language.detection import language_of
from citeguard_ci.language.sentences import split_sentences, trim
from citeguard_ci.records.documents import Span
from citeguard_ci.records.sources import SourceText

_LONGEST_SENTENCE = 600
_FOCUS_BONUS = 1.5
_FURNITURE_PENALTY = 0.7
_SHORTEST_ARTICLE = 500


class Passages:
    """A source's sentences, named by their index. Nothing is indexed until a judge asks."""

    def __init__(self, source: SourceText) -> None:
        self.source = source
        self.digest = digest(source.title, source.text, source.main)

    @cached_property
    def spans(self) -> list[Span]:
        return list(_sentence_spans(self.source.text))

    @cached_property
    def terms(self) -> list[frozenset[str]]:
        return [frozenset(terms(self.sentence(index))) for index in range(len(self.spans))]

    @cached_property
    def postings(self) -> dict[str, list[int]]:
        postings = defaultdict(list)
        for index, own in enumerate(self.terms):
            for term in own:
                postings[term].append(index)
        return postings

    @cached_property
    def language(self) -> str:
        return language_of(self.source.text[slice(*self._article)])

    @cached_property
    def _article(self) -> tuple[int, int]:
        start, end = self.source.main or (0, 0)
        return (start, end) if end - start > _SHORTEST_ARTICLE else (0, len(self.source.text))

    def is_furniture(self, index: int) -> bool:
        """A line outside the article that is no sentence, such as a menu item or another page's headline."""
        start, end = self._article
        if start <= self.spans[index].start < end:
            return False
        line = self.sentence(index)
        return line[-1] not in ".。" and ": " not in line and line not in self.source.title

    def is_foreign(self, claim: str) -> bool:
        """Whether the claim is in another language, so that the words it lacks in common prove nothing."""
        if language_of(claim) == self.language:
            return False
        # Names and numbers are the same in any language.
        own = {term for term in terms(re.sub(r"\b[A-Z][A-Za-z]*|\([^()]*\)", "", claim)) if not term[0].isdigit()}
        return 2 * sum(term in self.postings for term in own) <= len(own)

    def same_sentence(self, claim: str) -> str:
        """The source's sentence that is the claim word for word, if it has one."""
        wanted = claim.casefold().rstrip(".。").split()
        rarest = min(terms(claim), key=lambda term: len(self.postings.get(term, ())), default="")
        sentences = map(self.sentence, self.postings.get(rarest, ()))
        # Without its full stop it may be a heading, as over a list of myths.
        return next((each for each in sentences if each[-1] in ".。" and each.casefold()[:-1].split() == wanted), "")

    def sentence(self, index: int) -> str:
        return self.source.text[slice(*self.spans[index])]

    def rarity(self, term: str) -> float:
        return math.log(1 + (len(self.spans) + 10) / (len(self.postings.get(term, ())) + 1))

    def rank(self, claim: str, fragment: str = "") -> dict[int, float]:
        """The sentences that share a term with the claim, best first."""
        scores: dict[int, float] = defaultdict(float)
        for term in dict.fromkeys(terms(claim)):
            for index in self.postings.get(term, ()):
                scores[index] += self.rarity(term) / (0.8 + 0.2 * max(len(self.terms[index]), 8) / 15)
        start, end = focus(self.source, fragment)
        for index in scores:
            if self.spans[index].end > start and self.spans[index].start < end:
                scores[index] *= _FOCUS_BONUS
        for index in scores:
            if self.is_furniture(index):
                scores[index] *= _FURNITURE_PENALTY
        # Evidence comes in runs, so a sentence among relevant ones beats a stray match.
        near = {index: max(scores.get(index - 1, 0), scores.get(index + 1, 0)) for index in scores}
        scores = {index: score + 0.15 * near[index] for index, score in scores.items()}
        return dict(sorted(scores.items(), key=lambda item: (-item[1], item[0])))

    def select(self, claim: str, budget: int, fragment: str = "") -> list[int]:
        """Sentences of about `budget` characters in all, best first, each adding what the others lack."""
        candidates = dict(list(self.rank(claim, fragment).items())[:40]) or dict.fromkeys(
            range(min(3, len(self.spans))), 0.0
        )
        missing = set(terms(claim))
        chosen: list[int] = []
        while candidates and budget > 0:
            best = max(
                candidates,
                key=lambda index: 0.3 * candidates[index] + sum(map(self.rarity, missing & self.terms[index])),
            )
            del candidates[best]
            chosen.append(best)
            missing -= self.terms[best]
            budget -= len(self.sentence(best))
        return chosen

    def widen(self, chosen: Sequence[int], budget: int) -> list[int]:
        """With neighbours, which hold what "it" and "this" refer to, while `budget` characters allow."""
        indexes = list(chosen)
        budget -= sum(len(self.sentence(index)) for index in indexes)
        for neighbour in (index + step for distance in (1, 2, 3) for index in chosen for step in (-distance, distance)):
            if (
                0 <= neighbour < len(self.spans)
                and neighbour not in indexes
                and len(self.sentence(neighbour)) <= budget
            ):
                indexes.append(neighbour)
                budget -= len(self.sentence(neighbour))
        return indexes

    def joined(self, indexes: Sequence[int]) -> str:
        """In the source's order, with repeats dropped."""
        sentences = dict.fromkeys(self.sentence(index) for index in sorted(indexes))
        return " ".join(f"{each}." if each[-1].isalnum() else each for each in sentences)


def _sentence_spans(text: str) -> Iterator[Span]:
    for line in re.finditer(r"[^\n]+", text):
        for start, end in split_sentences(line[0]):
            start, end = start + line.start(), end + line.start()
            while end - start > _LONGEST_SENTENCE:
                half = start + _LONGEST_SENTENCE // 2
                cut = max(text.rfind(mark, half, start + _LONGEST_SENTENCE) for mark in ("; ", ", ", "，", "、"))
                cut = cut if cut > 0 else text.rfind(" ", half, start + _LONGEST_SENTENCE)
                cut = cut + 1 if cut > 0 else start + _LONGEST_SENTENCE
                yield trim(text, start, cut)
                start = cut
            yield trim(text, start, end)
