"""A block's sentences, with the citation apparatus told apart from the prose."""

import itertools
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from citeguard_ci.citations.mentions import Mention
from citeguard_ci.citations.site_tags import site_tag_start
from citeguard_ci.language.sentences import split_sentences, trim
from citeguard_ci.patterns import lazy
from citeguard_ci.records.documents import HARD_BREAK, UNSEEN, Block, Span

SOURCE_WORD = (
    r"(?:(?:data )?source(?:s|\(s\))?|src|refs?|references?|citations?|cited|via|quellen?|fuentes?|fontes?"
    r"|출처|근거|자료\s?출처|(?:数据|资料)?来源|來源|出典|出处|引用元?)"
)
_SOURCE_ANCHOR = lazy(rf"[\[(]?{SOURCE_WORD}(?: ?\d+)?[\])]?", re.IGNORECASE)
SOURCE_LABEL = lazy(rf"\W{{0,3}}(?:(?:{SOURCE_WORD}|자료|資料)\s?[:：]|sources? [-–—] )", re.IGNORECASE)
_LINK = "\ufffc"
_ENCLOSED = lazy(r"\([^()]{1,2000}\)|\^?\[[^\[\]]{1,2000}\]|（[^（）]{1,2000}）|【[^【】]{1,2000}】")
_ASIDE_FILLER = lazy(
    rf"(?:\b(?:{SOURCE_WORD}|see|also|per|cf|e\.g|and|according to|from|in|the|pp?|page|section|table|et al|\d+"
    rf"|참고|참조|见|参见|参照)\b|[\W_])*+",
    re.IGNORECASE,
)
_AUTHOR_YEAR = lazy(rf"[^{_LINK}]{{2,60}}[,:：]\s*{_LINK}+\W*")
_CREDIT_LINE = lazy(
    rf"(?:(?<=[\n{HARD_BREAK}])|(?<=[.!?。\"”] ))[ \t]*(?=(?:[—―]|--|–) ?[^\sa-z]|(?i:{SOURCE_WORD})\s?[:：])"
    rf"|(?<={HARD_BREAK})(?=[^a-z])"
)
_WRAP_IN_CJK = lazy(r"(?<=[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef])\n(?=[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef])")
_STOP_BEFORE = lazy(r"[.!?。！？][\"”’」]?\s*$")


class Aside(NamedTuple):
    """Text that only attaches a source, such as "[2]" or "(source: …)". `declared` if it says so."""

    start: int
    end: int
    declared: bool


def tidy(text: str) -> str:
    """One line of prose, without the gaps that removed markers leave."""
    text = " ".join(_WRAP_IN_CJK.sub("", text).replace(UNSEEN, "").split())
    text = re.sub(r" (?=[.,;:!?。，](?:\s|$))|[(\[（][ ,;]*[)\]）](?<!\w..)", "", text)
    text = re.sub(r"[,;:]+(?=[.,;!?](?:\s|$))|(?<=[^.]\.)\.$", "", text)
    return " ".join(text.split()).strip(" ,;")


@dataclass(frozen=True)
class Sentence:
    block: Block
    start: int
    end: int
    mentions: tuple[Mention, ...]
    asides: tuple[Aside, ...]

    def raw(self, start: int, end: int) -> str:
        """The text between two places, without asides."""
        text, parts = self.block.text, []
        for aside in self.asides[
            bisect_right(self.asides, start, key=lambda aside: aside.end) : _index(self.asides, end)
        ]:
            parts.append(text[start : max(start, aside.start)])
            start = aside.end
        return "".join([*parts, text[start:end]])

    @cached_property
    def prose(self) -> str:
        return tidy(self.raw(self.start, self.end))

    @cached_property
    def unlinked(self) -> str:
        """What is left without any link's text."""
        edges = [self.start, *(edge for each in self.mentions for edge in (each.start, each.end)), self.end]
        return " ".join(self.raw(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True) if start < end)

    def aside_of(self, mention: Mention) -> Aside | None:
        after = bisect_right(self.asides, mention.start, key=lambda aside: aside.start)
        return self.asides[after - 1] if after and mention.end <= self.asides[after - 1].end else None


def read_sentences(block: Block, mentions: Sequence[Mention]) -> list[Sentence]:
    """A table's row is one sentence. An aside after a full stop belongs to the sentence before it."""
    asides = _find_asides(block, mentions)
    if block.kind == "row":
        starts = [0]
    else:
        masked = _mask(block, mentions, asides)
        cuts = [0, *(found.end() for found in _CREDIT_LINE.finditer(masked)), len(masked)]
        starts = [
            left + span.start
            for left, right in itertools.pairwise(cuts)
            for span in split_sentences(masked[left:right])
            if re.search(r"\w", masked[left + span.start : left + span.end])
        ]
        starts[:1] = [0]
    sentences = []
    for start, end in zip(starts, [*starts[1:], len(block.text)], strict=True):
        own_mentions = mentions[_index(mentions, start) : _index(mentions, end)]
        own_asides = asides[_index(asides, start) : _index(asides, end)]
        sentences.append(Sentence(block, *trim(block.text, start, end), tuple(own_mentions), tuple(own_asides)))
    return sentences


def _index(spans: Sequence[Mention] | Sequence[Aside], start: int) -> int:
    return bisect_left(spans, start, key=lambda span: span.start)


def _overwrite(text: str, replacements: Iterator[tuple[int, int, str]]) -> str:
    characters = list(text)
    for start, end, filler in replacements:
        characters[start:end] = filler.ljust(end - start, filler[-1])[: end - start]
    return "".join(characters)


def _mask(block: Block, mentions: Sequence[Mention], asides: Sequence[Aside]) -> str:
    """Hide every stop that is not a sentence's own: those in code, addresses, link texts and asides."""
    text = block.text

    def replacements() -> Iterator[tuple[int, int, str]]:
        for start, end in [*block.code, *(Span(each.start, each.end) for each in mentions)]:
            if start < end:
                opens_sentence = _STOP_BEFORE.search(text, max(0, start - 4), start)
                keeps_stop = text[end - 1] in ".!?。" and re.match(r"\s+[^a-z\s]", text[end : end + 3])
                yield start, end - bool(keeps_stop), "Xx" if opens_sentence else "x"
        yield from ((aside.start, aside.end, " ") for aside in asides)

    return _overwrite(text, replacements())


def _find_asides(block: Block, mentions: Sequence[Mention]) -> list[Aside]:
    if not mentions:
        return []
    text = block.text
    real = [each for each in mentions if not (each.style == "dangling" and each.if_deleted)]
    skeleton = _overwrite(text, ((each.start, each.end, _LINK) for each in real))
    asides = list(_enclosures(skeleton, text))
    previous_end = -1
    for each in real:
        before = text[max(0, each.start - 5) : each.start]
        follows_stop = _STOP_BEFORE.search(before) or not text[max(previous_end, 0, each.start - 5) : each.start].strip(
            " ,;\n"
        )
        stands_alone = (
            each.start > 0 and follows_stop and re.match(r"[.,;]?\s*(?:$|[A-Z]|http)", text[each.end : each.end + 8])
        )
        anchor = text[each.start : each.end]
        is_declared = _SOURCE_ANCHOR.fullmatch(anchor) and not re.search(
            r"\b(?:the|this|its|from|of|in|to|open|view|see|API|our|a|and)\s$",
            text[max(0, each.start - 8) : each.start],
            re.I,
        )
        if each.style == "marker" or (is_declared and each.start > 0 and _ends_clause(text, each.end)):
            asides.append(Aside(each.start, each.end, True))
        elif each.style == "url" and stands_alone:
            asides.append(Aside(each.start, each.end, False))
        elif (start := site_tag_start(text, each, previous_end)) is not None:
            asides.append(Aside(start, each.end, False))
        else:
            continue
        previous_end = each.end
    merged: list[Aside] = []
    for aside in sorted(asides, key=lambda aside: (aside.start, -aside.end)):
        if merged and aside.start < merged[-1].end:
            merged[-1] = merged[-1]._replace(declared=merged[-1].declared or aside.declared)
        else:
            merged.append(aside)
    return merged


def _ends_clause(text: str, index: int) -> bool:
    return bool(re.match(r"\s*(?:[.,;:)\]。，）]|$|[A-Z])", text[index : index + 8]))


def _enclosures(skeleton: str, text: str) -> Iterator[Aside]:
    """Brackets that hold links and no prose of their own."""
    for found in _ENCLOSED.finditer(skeleton):
        inside = found[0][1:-1]
        if _LINK in inside:
            is_inline_note = found[0][0] == "^"
            declared = is_inline_note or bool(SOURCE_LABEL.match(inside))
            if (
                declared
                or _ASIDE_FILLER.fullmatch(inside)
                or _is_named_address(inside, text[found.start() : found.end()])
            ):
                yield Aside(found.start(), found.end(), declared)


def _is_named_address(inside: str, written: str) -> bool:
    """As in "(Vale 2020, https://…)"."""
    return "://" in written and inside[0].isupper() and bool(_AUTHOR_YEAR.fullmatch(inside))
