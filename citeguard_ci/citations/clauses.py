"""Which part of a sentence each of its sources answers for."""

import itertools
import re
from collections.abc import Sequence
from typing import NamedTuple

from citeguard_ci.citations.mentions import Mention
from citeguard_ci.citations.sentences import Sentence
from citeguard_ci.language.grammar import has_verb, verb_positions, words
from citeguard_ci.patterns import lazy

_CONJUNCTION = r"(?:and|but|while|whereas|although|though|yet|so)\b"
_JOINT = lazy(rf"\s*(?:[;；]\s*(?:{_CONJUNCTION})?|,?\s\b{_CONJUNCTION}|(?<=[고며만나]),?\s|[,，、])\s*")
_ADVERBS = ("also", "now", "then", "later", "no", "longer", "still", "never", "not")
_DEPENDENT = lazy(r"(?:which|who|whose|where|with|in|at|on|by|for|from|to|as|including|\w+ing)\b")


class Clause(NamedTuple):
    """`subject` is borrowed from the first clause when this one, as in "…and runs on ARM", has none."""

    start: int
    end: int
    mentions: tuple[Mention, ...]
    subject: str = ""


def split_clauses(sentence: Sentence, cited: Sequence[Mention]) -> list[Clause]:
    """Sources that cannot be given a whole clause each stay together, and are judged together."""
    if sentence.block.kind == "row":
        return [Clause(sentence.start, sentence.end, tuple(cited))]
    clauses: list[Clause] = []
    start, subject, first = sentence.start, "", 0
    for index, (left, right) in enumerate(itertools.pairwise(cited), 1):
        right_end = right.start if sentence.aside_of(right) else min(sentence.end, right.end + 60)
        for joint in _joints(sentence, left, right):
            own = sentence.raw(max(start, joint.start() - 600), joint.start())
            following = _clause_kind(sentence.raw(joint.end(), right_end))
            if following and has_verb(own):
                clauses.append(Clause(start, joint.start(), tuple(cited[first:index]), subject))
                subject = (subject or _subject(own)) if following == "predicate" else ""
                start, first = joint.end(), index
                break
    return [*clauses, Clause(start, sentence.end, tuple(cited[first:]), subject)]


def _joints(sentence: Sentence, left: Mention, right: Mention) -> list[re.Match[str]]:
    """A marker closes its clause at once; a link inside one may be followed by more of it."""
    left_aside, right_aside = sentence.aside_of(left), sentence.aside_of(right)
    start, end = (left_aside or left).end, (right_aside or right).start
    found = list(_JOINT.finditer(sentence.block.text, start, max(start, end)))
    if left_aside:
        return found[:2]
    return sorted(found, key=lambda joint: joint[0].strip() == ",")[:3]


def _clause_kind(text: str) -> str:
    """ "whole" with a subject and verb, "predicate" with only a verb, and "" for a fragment."""
    tokens = words(text)
    if not has_verb(text) or _DEPENDENT.match(text):
        return ""
    verbs = verb_positions(tokens)
    has_no_subject = (
        verbs and text[:1].islower() and all(word in _ADVERBS or word.endswith("ly") for word in tokens[: verbs[0]])
    )
    return "predicate" if has_no_subject else "whole"


def _subject(clause: str) -> str:
    tokens = clause.split()
    verbs = [index for index in verb_positions([token.strip(",") or "," for token in tokens]) if index]
    return " ".join(tokens[: verbs[0]]) if verbs else ""
