"""One pass over a page's tree, which gives all its visible text, a block a line."""

import re
from dataclasses import dataclass

from lxml import etree

from citeguard_ci.patterns import lazy
from citeguard_ci.sources.text.lines import Lines, one_line, split_lines
from citeguard_ci.sources.text.superscripts import is_note_mark, operator_before
from citeguard_ci.sources.text.tables import Cell, Table, span
from citeguard_ci.sources.text.trees import Element
from citeguard_ci.sources.text.visibility import Visibility

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = frozenset(
    [
        "address",
        "article",
        "aside",
        "blockquote",
        "body",
        "caption",
        "center",
        "dd",
        "details",
        "dialog",
        "div",
        "dl",
        "dt",
        "fieldset",
        "figcaption",
        "figure",
        "footer",
        "form",
        "header",
        "hgroup",
        "hr",
        "legend",
        "li",
        "main",
        "menu",
        "nav",
        "noscript",
        "ol",
        "p",
        "pre",
        "section",
        "summary",
        "table",
        "tbody",
        "td",
        "textarea",
        "tfoot",
        "th",
        "thead",
        "tr",
        "ul",
    ]
).union(_HEADINGS)
_SPACED = frozenset({"button", "label", "img", "input"})
_FURNITURE_TAGS = frozenset({"nav", "footer", "aside", "dialog"})
_FURNITURE_ROLES = frozenset({"navigation", "banner", "contentinfo", "complementary", "dialog", "search"})
_FURNITURE_NAME = lazy(
    r"(?:^|\s)(?:(?:site|page|global|main|top)[-_]?)?(?:footer|nav|navbar|navigation|menu|sidebar|masthead"
    r"|breadcrumbs?|related|newsletter|(?:cookie|consent|onetrust)[\w-]*)(?:\s|$)",
    re.I,
)
_LAYOUT_ROW_LENGTH = 500


@dataclass(frozen=True, slots=True)
class Block:
    text: str
    start: int
    heading: int  # Its level, or 0.
    is_furniture: bool
    is_link: bool
    in_main: bool


@dataclass(frozen=True, slots=True)
class Page:
    text: str
    blocks: list[Block]
    sections: dict[str, int]


@dataclass(frozen=True, slots=True)
class _Context:
    heading: int = 0
    furniture: bool = False
    main: bool = False
    preformatted: bool = False
    table: Table | None = None


def walk(root: Element, *, noscript: bool = False) -> Page:
    walker = _Walker(Visibility(root), noscript, in_cell=False)
    walker.visit(root)
    text = walker.lines.text()
    return Page(text, walker.blocks, {name: at for name, at in walker.sections.items() if at < len(text)})


class _Walker:
    def __init__(self, visibility: Visibility, noscript: bool, in_cell: bool) -> None:
        self.lines = Lines()
        self.blocks: list[Block] = []
        self.sections: dict[str, int] = {}
        self._visibility, self._noscript, self._in_cell = visibility, noscript, in_cell
        self._contexts = [_Context()]
        self._pieces: list[str] = []
        self._open_links = self._linked_length = 0

    def visit(self, root: Element) -> None:
        events = etree.iterwalk(root, events=("start", "end"))
        skipped = None
        for event, element in events:
            if event == "end":
                if element is not skipped:
                    self._leave(element)
                if element is not root:
                    self._write(element.tail)
            elif not self._enter(element):
                skipped = element
                events.skip_subtree()
        self._end_line()

    def _enter(self, element: Element) -> bool:
        """Say whether the element's content is still to be read."""
        tag = element.tag
        if self._visibility.hides(element) or (tag == "noscript" and not self._noscript):
            return False
        if tag in _BLOCKS or (tag == "br" and not self._in_cell):
            self._end_line()
        if name := element.get("id") or (tag == "a" and element.get("name")):
            self.sections.setdefault(name, self.lines.offset)
        if tag == "tr" and self._read_row(element):
            return False
        if tag in _BLOCKS:
            self._contexts.append(self._context_inside(element))
        elif tag in ("sup", "a") and is_note_mark(element):
            return False
        elif tag == "a":
            self._open_links += "href" in element.attrib
        elif tag == "img" and "math" in element.get("class", ""):
            self._write(element.get("alt"))
        elif tag in _SPACED or tag == "br":
            self._write(" ")
        self._write(operator_before(element))
        self._write(element.text)
        return True

    def _leave(self, element: Element) -> None:
        if element.tag in _BLOCKS:
            self._end_line()
            self._contexts.pop()
        elif element.tag == "a":
            self._open_links -= "href" in element.attrib
        elif element.tag in _SPACED:
            self._write(" ")

    def _context_inside(self, element: Element) -> _Context:
        outer, tag, role = self._contexts[-1], str(element.tag), element.get("role")
        is_main = tag == "main" or role == "main"
        is_furniture = (
            tag in _FURNITURE_TAGS
            or role in _FURNITURE_ROLES
            or (tag == "header" and not outer.main)
            or (tag != "body" and bool(_FURNITURE_NAME.search(f"{element.get('id', '')} {element.get('class', '')}")))
        )
        table = outer.table
        if tag == "table":
            table = None if role in ("presentation", "none") else Table()
        return _Context(
            heading=_HEADINGS.get(tag, outer.heading),
            furniture=not is_main and (outer.furniture or is_furniture),
            main=outer.main or is_main,
            preformatted=outer.preformatted or tag in ("pre", "textarea"),
            table=table,
        )

    def _read_row(self, row: Element) -> bool:
        """Add a row of data as one line. A row that only lays out the page is left to be read as blocks."""
        table = self._contexts[-1].table
        if table is None or any(child.tag not in ("td", "th", "script", "template") for child in row):
            return False
        nested = ("table",) if table.headers else ("table", "pre", "h1", "h2", "h3")
        if next(row.iterdescendants(*nested), None) is not None:
            return False
        elements = [cell for cell in row if not self._visibility.hides(cell)]
        readers = [_Walker(self._visibility, self._noscript, in_cell=True) for _ in elements]
        cells = []
        for element, reader in zip(elements, readers, strict=True):
            reader.visit(element)
            is_header = _is_header(element, row, may_be_bold=not table.rows_read and len(elements) > 2)
            spans = span(element.get("colspan")), span(element.get("rowspan"))
            cells.append(Cell(_run_on(reader.lines.items), is_header, *spans))
        is_plain = not table.headers and not any(cell.is_header for cell in cells)
        if is_plain and any(len(cell.text) > _LAYOUT_ROW_LENGTH for cell in cells):
            return False
        for reader in readers:
            for name in reader.sections:
                self.sections.setdefault(name, self.lines.offset)
        blocks = [block for reader in readers for block in reader.blocks]
        self._add(table.line(cells), is_link=all(block.is_link for block in blocks))
        return True

    def _write(self, text: str | None) -> None:
        if text:
            self._pieces.append(text)
            if self._open_links:
                self._linked_length += len(text.strip())

    def _end_line(self) -> None:
        if not self._pieces:
            return
        text = "".join(self._pieces)
        if self._contexts[-1].preformatted:
            for line in split_lines(text):
                self._add(line.rstrip(), is_link=False)
        else:
            line = one_line(text)
            self._add(line, is_link=self._linked_length > len(line) * 0.7)
        self._pieces, self._linked_length = [], 0

    def _add(self, line: str, is_link: bool) -> None:
        if line:
            context = self._contexts[-1]
            self.blocks.append(
                Block(line, self.lines.offset, context.heading, context.furniture, is_link, context.main)
            )
            self.lines.add(line)


def _is_header(cell: Element, row: Element, may_be_bold: bool) -> bool:
    group = row.getparent()
    if cell.tag == "th" or (group is not None and group.tag == "thead"):
        return True
    return may_be_bold and len(cell) == 1 and cell[0].tag in ("b", "strong") and not (cell.text or "").strip()


def _run_on(lines: list[str]) -> str:
    """A cell's blocks on one line, still apart."""
    return " ".join([*(line if line[-1] in ".,;:!?。" else f"{line}," for line in lines[:-1]), *lines[-1:]])
