"""AsciiDoc's block structure, which is drawn with delimiter lines and list markers."""

import re
from dataclasses import dataclass, field

from citeguard_ci.documents.asciidoc.attributes import Attributes
from citeguard_ci.documents.asciidoc.tables import TableCell, read_table
from citeguard_ci.documents.builder import MAX_NESTING, DocumentBuilder
from citeguard_ci.documents.tree import Group, Line, Node, Prose, Row
from citeguard_ci.records.documents import Span

_DELIMITER = re.compile(r"([-.+/=*_])\1{3,}$|--$|[|,:!]={3,}$|```")
_SETTINGS = re.compile(r"\[(?:\[[^\[\]]+\]|(?!\d+\])[\w.#%{,\"'].*|)\]$")
_STYLE = re.compile(r"\[\s*(\w++)(?!=)")
_UNREAD_STYLES = {"source", "listing", "literal", "pass", "stem", "latexmath", "asciimath", "comment", "synopsis"}
_ENTRY = re.compile(r":(!?\w[\w-]*!?):(?:\s+|$)")
_MACRO = re.compile(r"\w+::(?!\s)[^\[]*\[.*\]$|(?:'''|<<<|---|\*\*\*)$")
_CONDITION = re.compile(r"(?:ifn?def|ifeval|endif)::[^\[]*\[.*\]$")
_HEADING = re.compile(r"(?:={1,6}|#{1,6})\s+")
_UNDERLINE = re.compile(r"([-=~^+])\1+$")
_TITLE = re.compile(r"\.[^\s.]")
_ITEM = re.compile(r"(\*{1,5}|-|•|\.{1,5}|(\d{1,9})\.|<(?:\d+|\.)>)\s+")
_TERM = re.compile(r"[^`]{1,200}?(?<!:)(:{2,4}|;;)(?:\s+|$)")
_ADMONITION = re.compile(r"(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION):\s+")
_BIBLIOGRAPHY_ANCHOR = re.compile(r"\[\[\[([\w:.-]+)(?:,[^\]]*)?\]\]\]\s*")
_CREDIT = re.compile(r"\[\s*(?:quote|verse)[^,]*,\s*(.+)\]$")


@dataclass(slots=True)
class _Flow:
    """The blocks of one container, with the lists that are still open in it: marker, list and last item."""

    nodes: list[Node] = field(default_factory=list)
    lists: list[tuple[str, Group, Group]] = field(default_factory=list)
    settings: list[Line] = field(default_factory=list)
    continues_item: bool = False

    def take_settings(self) -> tuple[list[Line], str]:
        """The attribute lists above a block, and the style that they give it."""
        settings, self.settings = self.settings, []
        return settings, next((found[1] for line in settings if (found := _STYLE.match(line.text))), "")

    def add(self, nodes: list[Node]) -> None:
        if not self.continues_item:
            self.lists.clear()
        (self.lists[-1][2].children if self.lists else self.nodes).extend(nodes)
        self.continues_item = False

    def add_item(self, marker: str, item: Group) -> None:
        level = next((at for at, each in enumerate(self.lists) if each[0] == marker), len(self.lists))
        if level < len(self.lists):
            parent = self.lists[level][1]
        else:
            parent = Group("list", item.start)
            (self.lists[-1][2].children if self.lists else self.nodes).append(parent)
        if marker[0] == ".":
            item.label = str(len(parent.children) + 1)
        parent.children.append(item)
        self.lists[level:] = [(marker, parent, item)]
        self.continues_item = False


class BlockParser:
    def __init__(self, builder: DocumentBuilder, attributes: Attributes) -> None:
        self.builder, self.attributes = builder, attributes
        self.entries: set[str] = set()
        self.has_includes = False
        self.depth = 0

    def parse(self, lines: list[Line]) -> list[Node]:
        self.depth += 1
        if lines and self.depth > MAX_NESTING:
            self.builder.refuse(lines[0].start, f"blocks are nested more than {MAX_NESTING} deep")
        flow, index = _Flow(), 0
        while index < len(lines):
            index = self._block(lines, index, flow) if lines[index].text else index + 1
        self.depth -= 1
        return flow.nodes

    def _block(self, lines: list[Line], index: int, flow: _Flow) -> int:
        """Add the block that begins at `index`, and return where the next one may begin."""
        line = lines[index]
        if not line.indent:
            if _DELIMITER.match(line.text):
                return self._delimited(lines, index, flow)
            if entry := _ENTRY.match(line.text):
                return self._attribute(entry[1], line.cut(entry.end()), lines, index)
            if self._is_aside(line) or self._is_single_line(line, flow):
                return index + 1
            below = lines[index + 1].text if index + 1 < len(lines) else ""
            if _UNDERLINE.match(below) and abs(len(below) - len(line.text)) < 2 and not flow.continues_item:
                flow.take_settings()
                flow.add([Prose([line], "heading")])
                return index + 2
        settings, style = flow.take_settings()
        if style not in _UNREAD_STYLES and (marker := _ITEM.match(line.text) or _TERM.match(line.text)):
            return self._item(lines, index, marker, flow)
        follows_term = bool(flow.lists) and flow.lists[-1][0][0] in ":;" and len(flow.lists[-1][2].children) == 1
        flow.continues_item |= follows_term
        body, end = self._text(lines, index, in_list=flow.continues_item)
        if style in _UNREAD_STYLES or (line.indent and not style and not follows_term):
            flow.add([])
        elif style in ("quote", "verse"):
            flow.add(_credited([Prose(body)], settings, line))
        else:
            flow.add(self._paragraph(body))
        return end

    def _is_aside(self, line: Line) -> bool:
        """Comments and preprocessor lines, which may stand in the middle of a paragraph."""
        if line.text.startswith("//"):
            self.builder.comment(line.text, line.start)
            return True
        is_include = line.text.startswith("include::")
        self.has_includes |= is_include
        return is_include or bool(_CONDITION.match(line.text))

    def _is_single_line(self, line: Line, flow: _Flow) -> bool:
        if line.text == "+":
            flow.continues_item = True
        elif _SETTINGS.match(line.text) and (line.text.count("]") == 1 or line.text.startswith(("[[", "[quote"))):
            if not line.text.startswith("[["):
                flow.settings.append(line)
        elif heading := _HEADING.match(line.text):
            flow.take_settings()
            flow.add([Prose([line.cut(heading.end())], "heading")])
        elif _TITLE.match(line.text):
            continues_item = flow.continues_item
            flow.add([Prose([line.cut(1)])])
            flow.continues_item = continues_item
        elif _MACRO.match(line.text):
            flow.take_settings()
        else:
            return False
        return True

    def _attribute(self, name: str, value: Line, lines: list[Line], index: int) -> int:
        start, parts = lines[index].start, [value.text]
        while parts[-1].endswith(" \\") and index + 1 < len(lines):
            index += 1
            parts[-1:] = [parts[-1][:-1], lines[index].text]
        self.attributes.define(name, "".join(parts), Span(start, lines[index].end))
        return index + 1

    def _text(self, lines: list[Line], index: int, *, in_list: bool) -> tuple[list[Line], int]:
        body = [lines[index]]
        for end in range(index + 1, len(lines)):
            line = lines[end]
            opens_block = _DELIMITER.match(line.text) or (line.text[1:2].isalpha() and _SETTINGS.match(line.text))
            opens_item = in_list and (line.text == "+" or _ITEM.match(line.text) or _TERM.match(line.text))
            if not line.text or opens_item or (opens_block and not line.indent and line.text.count("]") < 2):
                return body, end
            if line.indent or not self._is_aside(line):
                body.append(line)
        return body, len(lines)

    def _paragraph(self, body: list[Line]) -> list[Node]:
        first = body[0]
        if label := _ADMONITION.match(first.text):
            return [Prose([first.cut(label.end()), *body[1:]])]
        if first.text.startswith("> "):
            quoted = [line.cut(1)._replace(indent=0) if line.text[0] == ">" else line for line in body]
            return [Group("quote", first.start, self.parse(quoted))]
        if len(body) > 1 and body[-1].text.startswith("-- "):
            parts: list[Node] = [Prose(body[:-1]), Prose(body[-1:])]
            return [Group("quote", first.start, parts)] if first.text[0] == '"' else parts
        return [Prose(body)]

    def _item(self, lines: list[Line], index: int, marker: re.Match[str], flow: _Flow) -> int:
        (line, *rest), end = self._text(lines, index, in_list=True)
        head = line.cut(marker.end())
        if marker.re is _TERM:
            text = [each for each in [head, *rest] if each.text]
            term: list[Node] = [Prose([line.cut(0, marker.start(1) + 1)])]
            flow.add_item(marker[1], Group("item", line.start, [*term, Prose(text)] if text else term))
        elif anchor := _BIBLIOGRAPHY_ANCHOR.match(head.text):
            self.entries.add(anchor[1])
            flow.add([Group("footnote", line.start, [Prose([head.cut(anchor.end()), *rest])], f"entry {anchor[1]}")])
        else:
            item = Group("item", line.start, [Prose([head, *rest])], marker[2] or "")
            flow.add_item("1." if marker[2] else "<1>" if marker[1][0] == "<" else marker[1], item)
        return end

    def _delimited(self, lines: list[Line], index: int, flow: _Flow) -> int:
        line = lines[index]
        closer = "```" if line.text[0] == "`" else line.text
        ends = (at for at in range(index + 1, len(lines)) if lines[at].text == closer and not lines[at].indent)
        end = next(ends, len(lines))
        body = lines[index + 1 : end]
        if closer[0] == "/":
            self.builder.comment(" ".join(each.text for each in body[:2]), line.start)
            return end + 1
        settings, style = flow.take_settings()
        if closer[0] in "|,:!":
            cells, has_header = read_table(body, closer[0], "".join(each.text for each in settings))
            rows: list[Node] = [
                Row(row[0].start, [self._cell(cell) for cell in row], has_header and row is cells[0]) for row in cells
            ]
            flow.add([Group("table", line.start, rows)])
        elif style in _UNREAD_STYLES or (closer[0] in "-.+`" and closer != "--"):
            flow.add([])
        elif closer[0] == "_" or style in ("quote", "verse"):
            flow.add(_credited(self.parse(body), settings, line))
        else:
            flow.add(self.parse(body))
        return end + 1

    def _cell(self, cell: TableCell) -> list[Node]:
        if cell.style == "a":
            return self.parse(cell.lines)
        lines = [line for line in cell.lines if line.text and not self._is_aside(line)]
        return [] if cell.style in ("l", "m") else [Prose(lines)]


def _credited(children: list[Node], settings: list[Line], first: Line) -> list[Node]:
    """A quotation's credit is written above it, and read below it."""
    for line in settings:
        if credit := _CREDIT.match(line.text):
            children.append(Prose([line.cut(*credit.span(1))], is_credit=True))
    return [Group("quote", first.start, children)]
