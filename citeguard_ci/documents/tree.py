"""The block structure that the line-based readers parse into, and how it is written to a builder."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from citeguard_ci.documents.builder import DocumentBuilder
from citeguard_ci.records.documents import HARD_BREAK, BlockKind, ContainerKind


class Line(NamedTuple):
    """`text` has no white space around it. It begins at the offset `start`, `indent` columns in."""

    text: str
    start: int
    indent: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def cut(self, first: int, last: int | None = None) -> "Line":
        part = self.text[first:last]
        skipped = first + len(part) - len(part.lstrip())
        return Line(part.strip(), self.start + skipped, self.indent + skipped)


def split_lines(source: str) -> list[Line]:
    """A run of blank lines becomes one, so that each level of nesting need not walk it again."""
    lines: list[Line] = []
    start = 0
    for raw in source.split("\n"):
        if (text := raw.strip()) or (lines and lines[-1].text):
            margin = raw[: len(raw) - len(raw.lstrip())]
            lines.append(Line(text, start + len(margin), len(margin.expandtabs())))
        start += len(raw) + 1
    return lines


@dataclass(slots=True)
class Prose:
    lines: list[Line]
    kind: BlockKind = "paragraph"
    is_credit: bool = False


@dataclass(slots=True)
class Group:
    kind: ContainerKind
    start: int
    children: list["Node"] = field(default_factory=list)
    label: str = ""


@dataclass(slots=True)
class Row:
    start: int
    cells: list[list["Node"]]
    is_header: bool = False


Node = Prose | Group | Row
ReadInline = Callable[[Prose], None]


def prose_in(nodes: Sequence[Node]) -> Iterator[Prose]:
    for node in nodes:
        if isinstance(node, Prose):
            yield node
        else:
            for children in node.cells if isinstance(node, Row) else [node.children]:
                yield from prose_in(children)


class TreeWriter:
    """`after_block` writes the footnotes that a block's own text defined."""

    def __init__(
        self, builder: DocumentBuilder, read_inline: ReadInline, after_block: Callable[[], None] = lambda: None
    ) -> None:
        self.builder, self.read_inline, self.after_block = builder, read_inline, after_block

    def write(self, nodes: Sequence[Node]) -> None:
        builder = self.builder
        for node in nodes:
            if isinstance(node, Group):
                builder.enter(node.kind, node.start, node.label)
                self.write(node.children)
                builder.leave()
            elif isinstance(node, Row):
                self._row(node)
            elif node.lines:
                if node.is_credit:
                    builder.text("— ", node.lines[0].start, node.lines[0].start)
                self.read_inline(node)
                builder.end_block(node.kind)
                self.after_block()

    def _row(self, row: Row) -> None:
        notes: list[Node] = []
        position = row.start
        for cell in row.cells:
            content: list[Node] = []
            for node in cell:
                (notes if isinstance(node, Group) and node.kind == "footnote" else content).append(node)
            paragraphs = [each for each in prose_in(content) if each.lines]
            self.builder.open_cell(paragraphs[0].lines[0].start if paragraphs else position)
            for paragraph in paragraphs:
                if paragraph is not paragraphs[0]:
                    self.builder.text(HARD_BREAK, position, position)
                self.read_inline(paragraph)
                position = paragraph.lines[-1].end
        self.builder.end_row(is_header=row.is_header)
        self.after_block()
        self.write(notes)
