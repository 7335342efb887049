"""Compares the figures in a claim with those in its source, as values and with no model."""

from dataclasses import dataclass
from itertools import islice

from citeguard_ci.judges.figures.comparing import relate
from citeguard_ci.judges.figures.likeness import Pair, fit, strength, words_around
from citeguard_ci.judges.figures.mentions import Mention, mentions
from citeguard_ci.judges.passages import Passages
from citeguard_ci.judges.terms import terms

SURE = 0.8
"""The strength at which a rival alone may fail a build."""

_BEST_SENTENCES = 40
_OPENING_SENTENCES = 8
_MOST_CLAIMED = 40
_MOST_RIVALS = 3
_WEAKEST = 0.05
_RELEVANT = 0.1
_SAME_PLACE = 0.2
_TITLE = -1


@dataclass(frozen=True, slots=True)
class Rival:
    """Source sentence `sentence` gives `found` where the statement has `claimed`, from `start` to `end`.

    `found` can take the place of `claimed`. `strength`, from 0 to 1, is how surely both are about one fact.
    """

    claimed: str
    start: int
    end: int
    found: str
    sentence: int
    strength: float


@dataclass(frozen=True, slots=True)
class FigureCheck:
    """Each of the claim's figures, as written, is `stated` or `absent`. `rivals` come best first.

    `restated` is the claim with its amounts spelled as the source spells them, where the values agree.
    """

    stated: tuple[str, ...] = ()
    absent: tuple[str, ...] = ()
    rivals: tuple[Rival, ...] = ()
    restated: str = ""


def check_figures(statement: str, passages: Passages) -> FigureCheck:
    """Only the first 40 figures are compared; any more are `absent`, so that they never count as support."""
    claimed = [mention for mention in mentions(statement) if _is_a_figure(mention)]
    if not claimed:
        return FigureCheck(restated=statement)
    claimed, beyond = claimed[:_MOST_CLAIMED], claimed[_MOST_CLAIMED:]
    stated: list[str] = []
    absent: list[str] = []
    rivals: list[Rival] = []
    respelled: list[tuple[int, int, str]] = []
    for own, pairs in zip(claimed, _pairs(statement, claimed, passages), strict=True):
        stating = [pair for pair in pairs if pair.relation == "states" and _is_relevant(own, pair)]
        (stated if stating or _is_dated_in_pieces(own, pairs, passages) else absent).append(own.written)
        best = max(stating, key=lambda pair: fit(own, pair), default=None)
        if best and fit(own, best) >= _SAME_PLACE and _is_respelling(own, best.found):
            respelled.append((own.figure.start, own.figure.end, best.found.written))
        rivals += _rivals(own, pairs)
    absent += [own.written for own in beyond]
    for start, end, spelling in sorted(respelled, reverse=True):
        statement = statement[:start] + spelling + statement[end:]
    return FigureCheck(
        tuple(stated), tuple(absent), tuple(sorted(rivals, key=lambda rival: -rival.strength)), statement
    )


def _is_respelling(own: Mention, found: Mention) -> bool:
    """Not for a bound: "under 9" is met by any small number on the page, whatever it counts."""
    is_bound = not {own.figure.hedge, found.figure.hedge}.isdisjoint(("over", "under"))
    return own.figure.kind == found.figure.kind and not (own.figure.parts or own.is_negated or is_bound)


def _is_dated_in_pieces(own: Mention, pairs: list[Pair], passages: Passages) -> bool:
    """A report says "on 9 April", and leaves the year to its date line."""
    if own.figure.kind != "date" or not own.figure.parts or not any(own.figure.parts[1:]):
        return False
    return str(own.figure.parts[0]) in passages.postings and any(
        pair.relation == "allows"
        and pair.found.figure.parts[1:2] == own.figure.parts[1:2]
        and own.figure.parts[2:] in ((None,), pair.found.figure.parts[2:])
        for pair in pairs
    )


def _is_a_figure(mention: Mention) -> bool:
    """Not the 19 of COVID-19, nor a "one" or "first" that may count nothing, nor the inside of a period."""
    figure = mention.figure
    is_idiom = figure.is_spelled and figure.low == 1 and figure.kind in ("number", "ordinal")
    return figure.kind != "name" and figure.unit != "period" and not is_idiom


def _is_relevant(own: Mention, pair: Pair) -> bool:
    """A date or a long number is no coincidence, wherever it stands. A small one needs some of the claim's words."""
    return bool(own.figure.parts) or (pair.found.figure.low == own.figure.low > 100) or fit(own, pair) >= _RELEVANT


def _sentences_to_read(statement: str, claimed: list[Mention], passages: Passages) -> list[int]:
    ranked = list(islice(passages.rank(statement), _BEST_SENTENCES))
    # The opening has the page's date, and a table often has a value on the line after its name.
    nearby = [*range(_OPENING_SENTENCES), *(index + step for index in ranked[:5] for step in (-1, 1))]
    numbers = dict.fromkeys(term for own in claimed for term in terms(own.written) if term[0].isdigit())
    repeating = [index for term in numbers for index in passages.postings.get(term, [])[:5]]
    return [index for index in dict.fromkeys(ranked + nearby + repeating) if 0 <= index < len(passages.spans)]


def _pairs(statement: str, claimed: list[Mention], passages: Passages) -> list[list[Pair]]:
    """For each of the claim's figures, the source's figures that can be compared with it."""
    own_terms = {term for own in claimed for term in terms(own.written)}
    words = {term: passages.rarity(term) for term in terms(statement) if term not in own_terms}
    texts = {index: passages.sentence(index) for index in _sentences_to_read(statement, claimed, passages)}
    texts[_TITLE] = passages.source.title[:600]
    total = sum(words.values()) or 1
    coverage = {
        index: sum(words.get(term, 0) for term in dict.fromkeys(terms(text))) / total for index, text in texts.items()
    }
    best = max(coverage.values()) or 1
    pairs: list[list[Pair]] = [[] for _ in claimed]
    for index, text in texts.items():
        for found in mentions(text):
            relations = [relate(own.figure, found.figure) for own in claimed]
            is_taken = "states" in relations
            for own, relation, own_pairs in zip(claimed, relations, pairs, strict=True):
                if relation != "unrelated":
                    around = words_around(own, found, passages.rarity)
                    own_pairs.append(
                        Pair(found, index, relation, around, coverage[index], coverage[index] / best, is_taken)
                    )
    return pairs


def _rivals(own: Mention, pairs: list[Pair]) -> list[Rival]:
    # "It did not open in 1990" is no worse for a source that says 1991.
    if own.is_negated:
        return []
    agreeing = sorted((pair for pair in pairs if pair.relation != "differs"), key=lambda pair: -fit(own, pair))[:20]
    weighed = [
        (strength(own, pair, agreeing), pair)
        for pair in pairs
        if pair.relation == "differs" and pair.sentence != _TITLE and _is_a_figure(pair.found)
    ]
    rivals: dict[str, Rival] = {}
    for weight, pair in sorted(weighed, key=lambda item: -item[0]):
        if weight >= _WEAKEST and len(rivals) < _MOST_RIVALS:
            found = _in_place_of(own, pair.found)
            rivals.setdefault(found, Rival(own.written, own.figure.start, own.figure.end, found, pair.sentence, weight))
    return list(rivals.values())


def _in_place_of(own: Mention, found: Mention) -> str:
    """A year for a year: "in 6 May 2018" would not read."""
    ours, theirs = own.figure, found.figure
    if ours.kind == "date" and own.written.isdigit() and ours.parts[1:] == (None, None) and theirs.parts:
        return found.written if theirs.hedge else str(theirs.parts[0])
    return found.written
