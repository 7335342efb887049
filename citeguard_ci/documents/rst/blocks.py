"""reStructuredText's block structure, which is drawn with indentation."""

import re

from citeguard_ci.documents.builder import MAX_NESTING, DocumentBuilder
from citeguard_ci.documents.rst.names import NOTE_LABEL, SIMPLE_NAME, Names, is_citation
from citeguard_ci.documents.rst.tables import GRID_TOP, SIMPLE_BORDER, grid_table, simple_table
from citeguard_ci.documents.tree import Group, Line, Node, Prose, Row
from citeguard_ci.records.documents import Definition, Span

_ADORNMENT = re.compile(r"([!-/:-@\[-`{-~])\1+$")
_ITEM = re.compile(r"(?:([-*+•‣⁃])|\(?(\d{1,9}|#|[a-z]|[ivx]{2,5})[.)])(?:\s+|$)")
_FIELD = re.compile(r":([^\s:`][^:`]{0,200}):(?:\s+|$)")
_EXPLICIT = re.compile(r"(?:\.\.|__)(?:\s+|$)")
_NOTE = re.compile(rf"\[({NOTE_LABEL})\](?:\s+|$)")
_TARGET = re.compile(r"_(?:`([^`]+)`|((?:\\.|[^\\:]|:(?=\S))++)):(?:\s+|$)")
_SUBSTITUTION = re.compile(r"\|([^|]+)\|\s+replace::\s+(.{1,1000})$")
_DIRECTIVE = re.compile(rf"({SIMPLE_NAME}) ?::(?:\s+|$)")
# An unknown directive is read, since skipping prose would be a silent pass. These hold something else.
_NOT_PROSE = re.compile(
    r"code|literal|highlight|math|test(?:setup|cleanup|output)|doctest|graph|mermaid|uml|plot|diag|tikz|ipython|jupyter"
    r"|console|prompt|shell|exec|snippet|^(?:raw|image|include|toctree|autosummary|index|meta|contents|role|program.*"
    r"|productionlist|grammar.*|bibliography|command-output|ditaa|sql|json|yaml|http:example)$"
)
_OPENS_WITH_PROSE = re.compile(
    r"note|warning|tip|hint|important|caution|attention|danger|error|seealso|todo|impl-detail|epigraph|highlights"
    r"|pull-quote|version\w+|deprecated.*"
)
_TITLED = {"admonition", "topic", "sidebar", "dropdown", "table", "list-table", "csv-table"}
_CSV_CELL = re.compile(r'\s*+(?:"((?:[^"]|"")*+)"|([^,]*+))[^,]*+,?')


def _indented_end(lines: list[Line], first: int, indent: int) -> int:
    while first < len(lines) and (not lines[first].text or lines[first].indent > indent):
        first += 1
    return first


def _text_end(lines: list[Line], first: int) -> int:
    while first < len(lines) and lines[first].text:
        first += 1
    return first


def _hang(head: Line, rest: list[Line]) -> list[Line]:
    """The text after a marker belongs with the lines below it, however far they are indented."""
    margin = min((line.indent for line in rest if line.text), default=head.indent)
    return [head._replace(indent=min(margin, head.indent)), *rest]


class BlockParser:
    def __init__(self, builder: DocumentBuilder, names: Names) -> None:
        self.builder, self.names = builder, names
        self.depth = 0

    def parse(self, lines: list[Line]) -> list[Node]:
        self.depth += 1
        if lines and self.depth > MAX_NESTING:
            self.builder.refuse(lines[0].start, f"blocks are nested more than {MAX_NESTING} deep")
        margin = min((line.indent for line in lines if line.text), default=0)
        nodes: list[Node] = []
        index = 0
        while index < len(lines):
            index = self._block(lines, index, margin, nodes) if lines[index].text else index + 1
        self.depth -= 1
        return nodes

    def _block(self, lines: list[Line], index: int, margin: int, nodes: list[Node]) -> int:
        """Add the block that begins at `index`, and return where the next one may begin."""
        line = lines[index]
        if line.indent > margin:
            end = _indented_end(lines, index, margin)
            children = self.parse(lines[index:end])
            # Neither a list that is indented for looks nor the definition under a term is a quotation.
            is_quote = any(isinstance(each, Prose) for each in children) and not (index and lines[index - 1].text)
            nodes += [Group("quote", line.start, children)] if is_quote else children
            return end
        if line.text.startswith(">>>"):
            return _text_end(lines, index)
        if GRID_TOP.match(line.text) or SIMPLE_BORDER.match(line.text):
            drawn, end = (grid_table if line.text[0] == "+" else simple_table)(lines, index)
            rows: list[Node] = [
                Row(row.cells[0][0].start, [self.parse(cell) for cell in row.cells], row.is_header) for row in drawn
            ]
            nodes.append(Group("table", line.start, rows))
            return end
        if marker := _EXPLICIT.match(line.text):
            if line.text == ".." and index + 1 < len(lines) and not lines[index + 1].text:
                return index + 1
            end = _indented_end(lines, index + 1, margin)
            nodes += self._explicit(line, line.cut(marker.end()), lines[index + 1 : end])
            return end
        below = lines[index + 1] if index + 1 < len(lines) else Line("", 0, 0)
        if _ADORNMENT.match(line.text) and line.text != "::":
            if below.text and [each.text for each in lines[index + 2 : index + 3]] == [line.text]:
                nodes.append(Prose([below], "heading"))
                return index + 3
            return index + 1
        if below.indent == margin and _ADORNMENT.match(below.text) and len(below.text) >= min(len(line.text), 3):
            nodes.append(Prose([line], "heading"))
            return index + 2
        end = _indented_end(lines, index + 1, margin)
        item = _ITEM.match(line.text)
        if item and (item[1] or end > index + 1 or not below.text or _ITEM.match(below.text)):
            self._item(line, item, self.parse(_hang(line.cut(item.end()), lines[index + 1 : end])), nodes)
        elif _FIELD.match(line.text):
            nodes += self.parse(_hang(line.cut(1), lines[index + 1 : end]))
        elif line.text[:2] in ("|", "| "):
            nodes.append(Prose([each for each in [line.cut(1), *lines[index + 1 : end]] if each.text]))
        else:
            return self._paragraph(lines, index, margin, nodes)
        return end

    def _item(self, line: Line, marker: re.Match[str], children: list[Node], nodes: list[Node]) -> None:
        last = nodes[-1] if nodes else None
        style = marker[1] or "numbered"
        if not (isinstance(last, Group) and last.kind == "list" and last.label == style):
            nodes.append(last := Group("list", line.start, label=style))
        number = marker[2] or ""
        if number == "#":
            before = last.children[-1] if last.children else None
            number = str(int(before.label) + 1) if isinstance(before, Group) and before.label.isdigit() else "1"
        last.children.append(Group("item", line.start, children, number))

    def _paragraph(self, lines: list[Line], index: int, margin: int, nodes: list[Node]) -> int:
        end = index + 1
        is_credit = lines[index].text.startswith(("-- ", "--- ", "—"))
        while end < len(lines) and lines[end].text and (lines[end].indent == margin or is_credit):
            if lines[end].text.startswith((".. _", ".. [", ".. citeguard-")):
                break  # The blank line before it was forgotten.
            end += 1
        *body, last = lines[index:end]
        if not last.text.endswith("::"):
            nodes.append(Prose([*body, last]))
            return end
        last = last.cut(0, -1 if last.text[-3:-2].strip() else -2)
        nodes.append(Prose([*body, last] if last.text else body))
        after = _indented_end(lines, end, margin)
        is_quoted_literal = after == end + 1 < len(lines) and lines[after].text[0] in ">$%#!"
        return _text_end(lines, after) if is_quoted_literal else after

    def _explicit(self, line: Line, head: Line, rest: list[Line]) -> list[Node]:
        if note := _NOTE.match(head.text):
            label = self.names.add_note(note[1])
            if is_citation(note[1]):
                self.builder.define(label, "", Span(line.start, line.end))
            return [Group("footnote", line.start, self.parse(_hang(head.cut(note.end()), rest)), label)]
        if (directive := _DIRECTIVE.match(head.text)) and not head.text.startswith("citeguard-"):
            return self._directive(directive[1].lower(), line, _hang(head.cut(directive.end()), rest))
        opening = [head, *rest[: _text_end(rest, 0)]]
        text, span = " ".join(each.text for each in opening).strip(), Span(line.start, opening[-1].end)
        if line.text.startswith("__") or text.startswith("__:"):
            self.names.anonymous.append(Definition(text.removeprefix("__:").strip(), span))
        elif target := _TARGET.match(text):
            self.names.add_target(target[1] or target[2], text[target.end() :], span)
        elif substitution := _SUBSTITUTION.match(text):
            self.names.substitutions[substitution[1]] = Definition(substitution[2], span)
        else:
            self.builder.comment(text, line.start)
        return []

    def _directive(self, name: str, line: Line, lines: list[Line]) -> list[Node]:
        self.names.has_includes |= name == "include"
        if _NOT_PROSE.search(name):
            return []
        end = _text_end(lines, 1)
        first_option = next((at for at in range(1, end) if _FIELD.match(lines[at].text)), end)
        argument, body = lines[:first_option], lines[end:]
        options = {
            found[1]: each.cut(found.end()) for each in lines[first_option:end] if (found := _FIELD.match(each.text))
        }
        if _OPENS_WITH_PROSE.fullmatch(name):
            if name.startswith(("version", "deprecated")):
                argument[0] = argument[0].cut(len(re.split(r"\s(?![\d.]+$)", argument[0].text, maxsplit=1)[0]))
            children = self.parse([*argument, *body])
            return [Group("quote", line.start, children)] if name in ("epigraph", "pull-quote") else children
        words = [each for each in argument if each.text]
        if name == "rubric":
            return [Prose(words, "heading")]
        title: list[Node] = [Prose(words)] if name in _TITLED else []
        has_header = "header-rows" in options and options["header-rows"].text != "0"
        if name == "list-table":
            rows = [
                Row(row.start, [cell.children for cell in _items(row.children)]) for row in _items(self.parse(body))
            ]
        elif name == "csv-table":
            has_header |= "header" in options
            rows = [_csv_row(each) for each in [options.get("header"), *body] if each and each.text]
        else:
            return [*title, *self.parse(body)]
        if rows:
            rows[0].is_header = has_header
        return [*title, Group("table", line.start, [*rows])]


def _items(nodes: list[Node]) -> list[Group]:
    lists = (node for node in nodes if isinstance(node, Group) and node.kind == "list")
    return [item for each in lists for item in each.children if isinstance(item, Group)]


def _csv_row(line: Line) -> Row:
    cells = (line.cut(*found.span(found.lastindex or 0)) for found in _CSV_CELL.finditer(line.text) if found[0])
    return Row(line.start, [[Prose([cell])] if cell.text else [] for cell in cells])
