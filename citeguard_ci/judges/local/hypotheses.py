"""A claim reworded for an entailment model, which reads one plain sentence best."""

import itertools
import re
from typing import NamedTuple

from citeguard_ci.judges.terms import terms
from citeguard_ci.language.grammar import verb_positions
from citeguard_ci.language.sentences import split_sentences
from citeguard_ci.patterns import lazy

_CONNECTIVE = lazy(
    r"(?:(?:additionally|also|moreover|furthermore|however|nevertheless|nonetheless|therefore|thus|hence|consequently"
    r"|similarly|likewise|finally|lastly|first(?:ly)?|second(?:ly)?|third(?:ly)?|overall|meanwhile|notably|indeed"
    r"|in (?:addition|contrast|conclusion|summary|fact|particular|general)|for (?:example|instance)|as a result"
    r"|on the other hand|specifically|importantly|ultimately),\s+|(?:and|but|yet)\s+|[-*•]\s+|\d{1,2}[.)]\s+)+",
    re.IGNORECASE,
)
_JOINT = lazy(
    r";\s+(?:however,\s+|and\s+)?|\s[—–]\s|—|:\s+|,?\s+(?:and|but|while|whereas|although|though|because|as well as)\s+"
    r"|,\s+(?:which|who|where|when)\s+|,\s+(?=\w+ing\b|with\b|after\b|before\b)"
)
_NEW_SUBJECT = lazy(r"(?:the|an?|it|its|he|his|she|her|they|their|this|also|later|then)\b")
_PRONOUN = lazy(r"(?:He|She|They|His|Her|Its|Their|It(?! (?:is|was) \w+ (?:to|that)\b))(?= )")
_ADVERBIAL = lazy(r"(?:In|On|At|After|Before|When|While|If|For|By|As|There|This|These)\b")
_FEWEST_TERMS = 3
_MOST_CLAUSES = 3


class Part(NamedTuple):
    """`written` is a piece of the claim, and `hypothesis` the same with a subject if it had none."""

    written: str
    hypothesis: str


def plain(statement: str) -> str:
    """Without words such as "However," that relate it to the document and not to the source."""
    opener = _CONNECTIVE.match(statement)
    rest = statement[opener.end() :] if opener else statement
    return (rest[:1].upper() + rest[1:] if opener else rest) or statement


def split_passage(statement: str) -> list[str]:
    """A claim of several sentences, as under a "Source:" line, is judged one sentence at a time."""
    groups: list[str] = []
    for start, end in split_sentences(statement):
        if groups and min(len(terms(groups[-1])), len(terms(statement[start:end]))) < 2:
            groups[-1] += f" {statement[start:end]}"
        else:
            groups.append(statement[start:end])
    return groups or [statement]


def split_claim(statement: str) -> list[Part]:
    """The clauses of a compound sentence; none for a simple one."""
    pieces = _pieces(statement)
    if len(pieces) < 2:
        return []
    tokens = pieces[0].split()
    verbs = [at for at in _verbs(tokens) if at]
    subject = " ".join(tokens[: verbs[0]]).rstrip(",") if verbs and verbs[0] <= 8 else ""
    parts = []
    for number, piece in enumerate(pieces):
        needs_subject = number and subject and min(_verbs(piece.split()), default=9) == 0 and piece[0].islower()
        if needs_subject and (relative := re.search(rf", (which|who) {re.escape(piece)}", statement)):
            sentence = f"{'It' if relative[1] == 'which' else 'Someone'} {piece}"
        else:
            sentence = f"{subject} {piece}" if needs_subject else piece[0].upper() + piece[1:]
        parts.append(Part(piece.rstrip("."), sentence.rstrip(".,") + "."))
    return parts


def _verbs(tokens: list[str]) -> list[int]:
    return verb_positions([token.strip(",.;:") or token for token in tokens])


def _pieces(statement: str) -> list[str]:
    """Cut where a verb or a comma shows a new clause, strongest joints first, leaving no piece too small to judge."""
    edges = [(0, 0), (len(statement), len(statement))]

    def strength(joint: re.Match[str]) -> int:
        before, after = statement[: joint.start()], statement[joint.end() :]
        if not _verbs(before.split()) or before.count("(") > before.count(")") or before.count('"') % 2:
            return 0
        verb = min(_verbs(after.split()[:6]), default=9)
        if joint[0] == " and ":
            return 2 * (after[:1].islower() and (verb == 0 or (verb < 5 and bool(_NEW_SUBJECT.match(after)))))
        return 2 * (verb < 6) + 1

    for joint in sorted(_JOINT.finditer(statement), key=strength, reverse=True):
        if len(edges) > _MOST_CLAUSES or not strength(joint):
            break
        trial = sorted([*edges, joint.span()])
        if all(len(terms(piece)) >= _FEWEST_TERMS for piece in _between(statement, trial)):
            edges = trial
    return _between(statement, edges)


def _between(statement: str, edges: list[tuple[int, int]]) -> list[str]:
    return [statement[left[1] : right[0]].strip() for left, right in itertools.pairwise(edges)]


def with_subject(statement: str, context: str) -> str:
    """With an opening "It" or "Her" replaced by what the context is about, if that can be told."""
    pronoun = _PRONOUN.match(statement)
    if not pronoun:
        return statement
    is_person = pronoun[0] in ("He", "She", "His", "Her")
    sentences = [context[start:end].rstrip(".").split() for start, end in split_sentences(context)]
    candidates = [_subject_of(tokens) for tokens in reversed(sentences[-2:])]
    # A context opens with its headings.
    candidates += [" ".join(tokens) for tokens in sentences[:2] if len(tokens) <= 6 and not _verbs(tokens)]
    for subject in candidates:
        is_name = all(word[0].isupper() for word in subject.split()) and not subject.startswith("The ")
        if terms(subject) and not _PRONOUN.match(f"{subject} ") and (is_name or not is_person):
            return subject + ("'s" if pronoun[0] in ("His", "Her", "Its", "Their") else "") + statement[pronoun.end() :]
    return statement


def _subject_of(tokens: list[str]) -> str:
    verbs = [at for at in _verbs(tokens) if at]
    subject = " ".join(tokens[: verbs[0]]).rpartition(", ")[2] if verbs else ""
    return subject if len(subject.split()) <= 6 and not _ADVERBIAL.match(subject) else ""
