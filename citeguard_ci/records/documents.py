"""A document reduced to prose, whatever its format, with every offset carried from its parser."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

HARD_BREAK = "\u2028"
"""Stands in a block's text for a line break that readers see. A mere wrap is a newline."""

UNSEEN = "\u200b"
"""Holds the place of an image or a code block."""

MarkKind = Literal["link", "url", "footnote", "bracket", "leftover"]
BlockKind = Literal["paragraph", "heading", "row"]
ContainerKind = Literal["list", "item", "quote", "table", "footnote"]


class Span(NamedTuple):
    start: int
    end: int


class Piece(NamedTuple):
    """From `index` on, a block's text comes from `start`..`end` of the document."""

    index_in_block: int
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Mark:
    """Something that may refer to a source.

    `target` is the address of a link or bare URL, the label of a footnote, or the text of a bracket or
    chatbot left-over. `start` and `end` index the block's text; `span` indexes the document's.
    """

    kind: MarkKind
    start: int
    end: int
    span: Span
    target: str
    defined_at: Span | None = None


class Container(NamedTuple):
    """A structure around blocks. `label` is a footnote's label or an item's number, as written."""

    kind: ContainerKind
    start: int
    label: str = ""


class Cell(NamedTuple):
    """A row's text reads "header: value; header: value". The value is `value`..`end`."""

    start: int
    value: int
    end: int


@dataclass(frozen=True, slots=True)
class Block:
    kind: BlockKind
    text: str
    pieces: tuple[Piece, ...]
    marks: tuple[Mark, ...]
    code: tuple[Span, ...]
    cells: tuple[Cell, ...]
    within: tuple[Container, ...]

    @property
    def start(self) -> int:
        return self.pieces[0].start

    def container(self, kind: ContainerKind) -> Container | None:
        """The innermost container of that kind."""
        return next((container for container in reversed(self.within) if container.kind == kind), None)

    def blanked(self) -> str:
        """The text with NUL in place of its code and marks."""
        parts, position = [], 0
        for start, end in sorted([*self.code, *((mark.start, mark.end) for mark in self.marks)]):
            if end > position:
                parts += [self.text[position:start], "\0" * (end - max(start, position))]
                position = end
        return "".join([*parts, self.text[position:]])

    def locate(self, start: int, end: int) -> Span:
        """Where `text[start:end]` stands in the document."""
        first, _ = self._piece_at(start)
        last, following = self._piece_at(max(start, end - 1))
        return Span(
            min(first.start + start - first.index_in_block, first.end),
            last.end if end >= following else min(last.start + end - last.index_in_block, last.end),
        )

    def _piece_at(self, index: int) -> tuple[Piece, int]:
        after = bisect_right(self.pieces, index, key=lambda piece: piece.index_in_block)
        following = self.pieces[after].index_in_block if after < len(self.pieces) else len(self.text)
        return self.pieces[after - 1], following


class Directive(NamedTuple):
    """One of our inline comments: "ignore", "citation" or "pointer". `in_block` if prose precedes it there."""

    name: str
    offset: int
    in_block: bool


class Definition(NamedTuple):
    target: str
    span: Span


@dataclass(frozen=True, slots=True)
class Document:
    """`text` has LF line ends, and `definitions` maps case-folded link labels."""

    path: str
    text: str
    blocks: tuple[Block, ...]
    definitions: Mapping[str, Definition]
    footnote_labels: frozenset[str]
    directives: tuple[Directive, ...]


def fold_label(label: str) -> str:
    return " ".join(label.split()).casefold()
