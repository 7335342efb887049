"""The part of a source that the model reads."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from citeguard_ci.judges.fragments import focus
from citeguard_ci.judges.llm.prompt import CONTEXT_CHARACTERS
from citeguard_ci.judges.passages import Passages
from citeguard_ci.llm.tokens import estimate_tokens
from citeguard_ci.records.citations import Claim

# Ollama silently truncates at 4,096 tokens, which must also hold the instructions, a correction and the reply.
_DATA_TOKENS = 2400
_FEWEST_PASSAGE_TOKENS = 700
_TOKENS_BETWEEN_SENTENCES = 2
_BEST_CHARACTERS = 3500
_BEST_BEFORE_NEIGHBOURS = 6


class Excerpt(NamedTuple):
    """Each piece is a stretch of the source's own text."""

    pieces: tuple[str, ...]
    is_whole: bool


def choose_excerpt(claim: Claim, passages: Passages, fragment: str) -> Excerpt:
    spent = estimate_tokens(claim.statement + claim.context[-CONTEXT_CHARACTERS:])
    room = max(_DATA_TOKENS - spent, _FEWEST_PASSAGE_TOKENS)
    chosen: set[int] = set()
    for index in _by_promise(claim, passages, fragment):
        if index not in chosen and 0 <= index < len(passages.spans):
            room -= estimate_tokens(passages.sentence(index)) + _TOKENS_BETWEEN_SENTENCES
            if room < 0:
                break
            chosen.add(index)
    pieces = []
    for _, run in groupby(enumerate(sorted(chosen)), key=lambda pair: pair[1] - pair[0]):
        spans = [passages.spans[index] for _, index in run]
        pieces.append(passages.source.text[spans[0].start : spans[-1].end])
    return Excerpt(tuple(pieces), len(chosen) == len(passages.spans))


def _by_promise(claim: Claim, passages: Passages, fragment: str) -> Iterator[int]:
    """The best matches, their neighbours, then the text from the cited section or the article's start on."""
    best = passages.select(claim.statement, _BEST_CHARACTERS, fragment)
    yield from best[:_BEST_BEFORE_NEIGHBOURS]
    for index in best:
        yield from (index, index - 1, index + 1)
    start, _ = focus(passages.source, fragment)
    first = bisect_left(passages.spans, start, key=lambda span: span.end)
    yield from range(first, len(passages.spans))
    yield from range(first)
