"""What every reader writes to: it turns a parser's events into blocks."""

from dataclasses import dataclass, field, replace
from typing import NoReturn

from citeguard_ci.documents.scanner import scan
from citeguard_ci.errors import CiteguardError
from citeguard_ci.patterns import lazy
from citeguard_ci.records.documents import (
    UNSEEN,
    Block,
    BlockKind,
    Cell,
    Container,
    ContainerKind,
    Definition,
    Directive,
    Document,
    Mark,
    Piece,
    Span,
    fold_label,
)

MAX_NESTING = 100
MAX_MARKS = 20_000
_DIRECTIVE = lazy(r"\W*citeguard-(ignore|citation|pointer)(?!\w|-\w)")


@dataclass(slots=True)
class _Draft:
    parts: list[str] = field(default_factory=list)
    length: int = 0
    pieces: list[Piece] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    code: list[Span] = field(default_factory=list)
    cells: list[Cell] = field(default_factory=list)
    link: Mark | None = None


class DocumentBuilder:
    """Every offset given to a method indexes `source`, the document's text."""

    def __init__(self, path: str, source: str) -> None:
        self.path = path
        self.source = source
        self.definitions: dict[str, Definition] = {}
        self._blocks: list[Block] = []
        self._within: list[Container] = []
        self._footnote_labels: set[str] = set()
        self._directives: list[Directive] = []
        self._marks = 0
        self._draft = _Draft()
        self._header: list[str] = []

    def refuse(self, offset: int, problem: str) -> NoReturn:
        line = self.source.count("\n", 0, offset) + 1
        raise CiteguardError(f"{self.path}:{line}: {problem.rstrip('.')}.")

    def enter(self, kind: ContainerKind, start: int, label: str = "") -> None:
        """Open a container, until the matching `leave`."""
        self.end_block()
        if len(self._within) >= MAX_NESTING:
            self.refuse(start, f"blocks are nested more than {MAX_NESTING} deep")
        if kind == "footnote":
            label = fold_label(label)
            self._footnote_labels.add(label)
        elif kind == "table":
            self._header = []
        self._within.append(Container(kind, start, label))

    def leave(self) -> None:
        self.end_block()
        self._within.pop()

    def text(self, text: str, start: int, end: int | None = None) -> None:
        """Add prose. Give `end` when the document spells it differently, as with an escape."""
        draft = self._draft
        if text and (draft.length or not text.isspace()):
            draft.pieces.append(Piece(draft.length, start, start + len(text) if end is None else end))
            draft.parts.append(text)
            draft.length += len(text)

    def code(self, text: str, start: int, end: int) -> None:
        """Add inline code: part of the sentence, but never a link or marker."""
        before = self._draft.length
        self.text(text, start, end)
        self._draft.code.append(Span(before, self._draft.length))

    def unseen(self, start: int) -> None:
        """Hold the place of an image or code block, so that what refers to it is not pinned on other prose."""
        if not self._draft.length:
            self.text(UNSEEN, start)

    def open_link(self, target: str, start: int, defined_at: Span | None = None) -> None:
        self.close_link(start)
        index = self._draft.length
        self._draft.link = Mark("link", index, index, Span(start, start), target, defined_at)

    def close_link(self, end: int) -> None:
        draft = self._draft
        if link := draft.link:
            if draft.length == link.start:  # A linked image still needs a place in the text.
                self.text(UNSEEN, link.span.start, end)
            draft.marks.append(replace(link, end=draft.length, span=Span(link.span.start, end)))
            draft.link = None

    def footnote(self, label: str, start: int, end: int) -> None:
        """Add a marker that names a footnote container."""
        self.close_link(start)
        before = self._draft.length
        self.text(self.source[start:end], start, end)
        self._draft.marks.append(Mark("footnote", before, self._draft.length, Span(start, end), label))

    def define(self, label: str, target: str, span: Span) -> None:
        self.definitions.setdefault(fold_label(label), Definition(target, span))

    def comment(self, text: str, start: int) -> None:
        if directive := _DIRECTIVE.match(text):
            self._directives.append(Directive(directive[1], start, in_block=self._draft.length > 0))

    def open_cell(self, start: int) -> None:
        """Begin a table cell, which is prefixed with its column's header."""
        draft = self._draft
        self._close_cell()
        column = len(draft.cells)
        if column:
            self.text("; ", start, start)
        first = draft.length
        if column < len(self._header) and self._header[column]:
            self.code(f"{self._header[column]}: ", start, start)
        draft.cells.append(Cell(first, draft.length, draft.length))

    def end_row(self, *, is_header: bool = False) -> None:
        self._close_cell()
        if is_header:
            text = "".join(self._draft.parts)
            self._header = [" ".join(text[cell.value : cell.end].split())[:200] for cell in self._draft.cells]
        self.end_block("row")

    def _close_cell(self) -> None:
        draft = self._draft
        if draft.cells:
            draft.cells[-1] = draft.cells[-1]._replace(end=draft.length)

    def end_block(self, kind: BlockKind = "paragraph") -> None:
        if self._draft.link:
            self.close_link(max([self._draft.link.span.end, *(piece.end for piece in self._draft.pieces[-1:])]))
        draft, self._draft = self._draft, _Draft()
        if not draft.length:
            return
        block = Block(
            kind,
            "".join(draft.parts),
            tuple(draft.pieces),
            tuple(draft.marks),
            tuple(draft.code),
            tuple(draft.cells) if kind == "row" else (),
            tuple(self._within),
        )
        self._blocks.append(scan(block))
        self._marks += len(self._blocks[-1].marks)
        if self._marks > MAX_MARKS:
            self.refuse(block.start, f"more than {MAX_MARKS:,} links and markers. Split or exclude the file")

    def finish(self) -> Document:
        self.end_block()
        return Document(
            self.path,
            self.source,
            tuple(self._blocks),
            self.definitions,
            frozenset(self._footnote_labels),
            tuple(self._directives),
        )
