"""Sources that stand apart from their claim: a "Source:" line, a quotation's credit, addresses listed below."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from citeguard_ci.citations.links import is_home_page, is_reading
from citeguard_ci.citations.mentions import Mention
from citeguard_ci.citations.outline import Outline
from citeguard_ci.citations.roles import Decision
from citeguard_ci.citations.sentences import SOURCE_LABEL, Sentence
from citeguard_ci.citations.vocabulary import NAVIGATION, READER
from citeguard_ci.language.grammar import has_verb, is_command, words
from citeguard_ci.patterns import lazy
from citeguard_ci.records.citations import MAX_CLAIM, Claim
from citeguard_ci.records.documents import UNSEEN, Span

_MAX_PASSAGE = 1200
_DASH = lazy(r"(?:[—―]|--|–)\s?\S")
_LOOK_BACK = 20


class Attached(NamedTuple):
    """Mentions that share a claim. `span` is where the claim stands in the document."""

    decisions: dict[Mention, Decision]
    claim: Claim
    span: Span
    sentence: Sentence


def passage(sentences: Iterable[Sentence]) -> str:
    """Whole sentences up to a size that a judge can weigh. List items get the stop that they often lack."""
    parts: list[str] = []
    length = 0
    for sentence in sentences:
        if parts and length + len(sentence.prose) > _MAX_PASSAGE:
            break
        if parts and parts[-1][-1:].isalnum():
            parts[-1] += "."
        parts.append(sentence.prose[:MAX_CLAIM])
        length += len(sentence.prose)
    return " ".join(parts).strip()


def find_credit(outline: Outline, index: int, position: int) -> Attached | None:
    """What a sentence that only gives sources backs; None for any other sentence."""
    sentence = outline.sentences(index)[position]
    block = sentence.block
    if block.kind != "paragraph" or block.container("footnote"):
        return None
    is_signed = bool(_DASH.match(block.text, sentence.start)) and len(words(sentence.unlinked)) < 15
    listed_for = _paragraph_over_list(outline, index)
    is_declared = bool(listed_for) or _declares_sources(sentence)
    if not (is_signed or is_declared or not words(sentence.unlinked)):
        return None
    backed = listed_for or _preceding(outline, index, position, whole=is_signed or is_declared)
    text = passage(backed)
    if len(words(text)) < 3 or any(each.style == "url" and not sentence.aside_of(each) for each in backed[-1].mentions):
        return None
    is_quoted = all(each.block.container("quote") for each in backed)
    is_statement = has_verb(text) or bool(re.search(r"\d", text))
    if is_declared:
        # Under a project's one-line description, "Source:" means its code.
        is_backing = is_statement or len(words(text)) > 8
    else:
        is_backing = is_signed or (is_statement and _are_listed_evidence(outline, index, position, text, is_quoted))
    if not is_backing:
        return None
    first, last = backed[0], backed[-1]
    span = Span(first.block.locate(first.start, first.end).start, last.block.locate(last.start, last.end).end)
    claim = Claim(text, text.rstrip(":："), outline.context(index, 0), is_quotation=is_quoted and is_signed)
    return Attached(_decide(sentence, is_signed, accepts_home=is_quoted or is_declared), claim, span, sentence)


def _paragraph_over_list(outline: Outline, index: int) -> list[Sentence]:
    """What a list under "Sources:" backs. After several paragraphs it is a bibliography, and backs none of them."""
    label, parent = outline.lead_in(index), outline.blocks[index].container("list")
    if not label or not parent or not SOURCE_LABEL.fullmatch(label.prose):
        return []
    at = outline.extent(parent).start - 1
    at -= len(outline.sentences(at)) == 1
    if at < 0 or outline.blocks[at].kind != "paragraph" or (at and outline.blocks[at - 1].kind != "heading"):
        return []
    return [] if outline.mentions[at] else [each for each in outline.sentences(at) if each is not label]


def _declares_sources(sentence: Sentence) -> bool:
    if SOURCE_LABEL.match(sentence.block.text, sentence.start, sentence.end):
        return True
    asides = [sentence.aside_of(mention) for mention in sentence.mentions]
    return bool(asides) and all(aside and aside.declared for aside in asides) and not words(sentence.unlinked)


def _are_listed_evidence(outline: Outline, index: int, position: int, statement: str, is_quoted: bool) -> bool:
    """Links that stand alone are mostly a menu or a "Read more". Bare addresses after a statement are not."""
    sentence = outline.sentences(index)[position]
    if is_command(statement) or NAVIGATION.search(statement) or READER.search(statement):
        return False
    if not all(each.style == "url" or sentence.aside_of(each) for each in sentence.mentions):
        return is_quoted and position > 0
    return position > 0 or (outline.lead_in(index) is not None and bool(re.search(r"\d", statement)))


def _decide(sentence: Sentence, is_signed: bool, *, accepts_home: bool) -> dict[Mention, Decision]:
    """A credit often links its author too, whose home page is not the source."""
    readable = [
        each
        for each in sentence.mentions
        if sentence.block.text[each.start : each.end].strip(UNSEEN) and all(is_reading(s.written) for s in each.sources)
    ]
    deep = [each for each in readable if not (each.sources and is_home_page(each.sources[0].written))]
    cited = set(deep or (readable if accepts_home else ()))
    why = "the credit of a quotation" if is_signed else "given as the source of what precedes it"
    return {
        each: Decision(True, why) if each in cited else Decision(False, "a home page, image or code file")
        for each in sentence.mentions
    }


def _preceding(outline: Outline, index: int, position: int, *, whole: bool) -> list[Sentence]:
    """The sentences that a credit follows, back to the last one with a source of its own."""
    if not position and outline.blocks[index].text.startswith(UNSEEN):
        return []
    earlier = outline.sentences(index)[max(0, position - _LOOK_BACK) : position]
    if not position and (lead_in := outline.lead_in(index)):
        earlier = [lead_in]
    # Other credits and displayed formulas may stand between.
    for before in range(index - 1, max(-1, index - _LOOK_BACK), -1):
        if (
            any(map(_is_prose, earlier))
            or outline.blocks[before].kind == "heading"
            or outline.blocks[before].text == UNSEEN
        ):
            break
        earlier = list(outline.all_sentences(outline.structure_at(before, index)[-_LOOK_BACK:]))
    while earlier and not _is_prose(earlier[-1]):
        earlier = earlier[:-1]
    sourced = [
        at
        for at, each in enumerate(earlier[:-1])
        if not _is_prose(each) or any(aside.declared for aside in each.asides)
    ]
    return earlier[sourced[-1] + 1 if sourced else 0 :] if whole else earlier[-1:]


def _is_prose(sentence: Sentence) -> bool:
    is_formula = sentence.block.code == ((sentence.start, sentence.end),)
    return bool(words(sentence.unlinked)) and not is_formula and not _declares_sources(sentence)
