"""Walk Markdown's block structure, and place each block's content in the file."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from citeguard_ci.documents.builder import MAX_NESTING, DocumentBuilder
from citeguard_ci.documents.markdown.inlines import InlineReader
from citeguard_ci.documents.markdown.parser import make_parser, parse_inline
from citeguard_ci.patterns import lazy
from citeguard_ci.records.documents import ContainerKind, Span

Locate = Callable[[int], int]

# Room for some 60,000 ordinary links.
_MAX_BRACKET_COST = 8_000_000
_RAW_HTML = lazy(r"\s*<(?:script|style|pre|textarea)\b", re.IGNORECASE)
_FRONT_MATTER = lazy(
    r"(---|\+\+\+)[ \t]*\n(?=(?:#.*\n|\n)*[\w\"'\[-]+[^\n:=]{0,40}[:=\]]).*?\n(?:\1|\.\.\.)[ \t]*(?:\n|$)",
    re.S,
)
_MDX_SIGN = lazy(
    r"^(?:import .* from ['\"]@(?:theme|site|docusaurus|astrojs)/|<(?:Tabs|Steps|Accordion\w*|Card\w*)\b)",
    re.M,
)
_CONTAINERS: dict[str, ContainerKind] = {
    "bullet_list": "list",
    "ordered_list": "list",
    "list_item": "item",
    "blockquote": "quote",
    "table": "table",
    "footnote_reference": "footnote",
}


def read_markdown(builder: DocumentBuilder, parts: Sequence[tuple[str, Locate]]) -> None:
    """Read stretches of Markdown that share their definitions, each with its map to the document's offsets."""
    env: dict[str, Any] = {}
    is_mdx = builder.path.lower().endswith(".mdx") or any(_MDX_SIGN.search(text) for text, _ in parts)
    readers = [_BlockReader(builder, make_parser(mdx=is_mdx), env, text, locate) for text, locate in parts]
    for reader in readers:
        reader.read()


class _BlockReader:
    def __init__(
        self, builder: DocumentBuilder, parser: MarkdownIt, env: dict[str, Any], text: str, locate: Locate
    ) -> None:
        self.builder, self.parser, self.env, self.locate = builder, parser, env, locate
        self.lines = text.split("\n")
        self.starts = [0, *accumulate(len(line) + 1 for line in self.lines)]
        self.inlines = InlineReader(builder)
        self.cell_cursor = 0
        if front_matter := _FRONT_MATTER.match(text):
            text = "\n" * front_matter[0].count("\n") + text[front_matter.end() :]
        self.tokens = parser.parse(text, env)
        for token in self.tokens:
            if token.type == "html_block" and _RAW_HTML.match(token.content):
                token.type = "code_block"
            elif token.type in ("inline", "html_block"):
                env["bracket_cost"] = env.get("bracket_cost", 0) + _bracket_cost(token.content)
                if env["bracket_cost"] > _MAX_BRACKET_COST:
                    problem = "too many brackets, or too many left open. Put data in a code block, or split the file"
                    builder.refuse(self._line_start(token), problem)
            if token.level > MAX_NESTING and token.map:
                builder.refuse(self._line_start(token), f"blocks are nested more than {MAX_NESTING} deep")
            if token.type == "definition" and token.map:
                end = locate(self.starts[token.map[1]] - 1)
                builder.define(token.meta["label"], token.meta["url"], Span(self._line_start(token), end))

    def _line_start(self, token: Token) -> int:
        return self.locate(self.starts[token.map[0] if token.map else 0])

    def read(self) -> None:
        builder, previous, in_header = self.builder, "", False
        for token in self.tokens:
            name = token.type.rpartition("_")[0]
            if name in _CONTAINERS:
                if token.nesting > 0:
                    builder.enter(_CONTAINERS[name], self._line_start(token), token.meta.get("label", token.info))
                else:
                    builder.leave()
            elif name == "thead":
                in_header = token.nesting > 0
            elif token.type in ("fence", "code_block"):
                builder.unseen(self._line_start(token))
                builder.end_block()
            elif token.type == "tr_open":
                self.cell_cursor = 0
            elif token.type == "tr_close":
                builder.end_row(is_header=in_header)
            elif token.type in ("inline", "html_block") and token.map:
                self._read_content(token, token.map[0], previous)
            previous = token.type

    def _read_content(self, token: Token, line: int, previous: str) -> None:
        content = token.content
        in_cell = previous in ("th_open", "td_open") and token.type == "inline"
        anchors = self._place_cell(content, line) if in_cell else self._place_lines(content, line)
        indexes = [index for index, _ in anchors]

        def locate(index: int) -> int:
            anchor, offset = anchors[max(0, bisect_right(indexes, index) - 1)]
            return self.locate(offset + index - anchor)

        if in_cell:
            self.builder.open_cell(locate(0))
        self.inlines.read(parse_inline(self.parser, content, self.env), content, locate, in_cell=in_cell)
        if not in_cell:
            self.builder.end_block("heading" if previous == "heading_open" else "paragraph")

    def _place_lines(self, content: str, number: int) -> list[tuple[int, int]]:
        """markdown-it strips only the markers around a line, so its content is the last match in that line."""
        anchors, index = [], 0
        for line in content.split("\n"):
            if words := line.strip():
                while (column := self.lines[number].rfind(words)) < 0:
                    number += 1  # A first line of exotic white space was stripped whole.
                anchors.append((index + line.find(words), self.starts[number] + column))
            index += len(line) + 1
            number += 1
        return anchors or [(0, self.starts[number - 1])]

    def _place_cell(self, content: str, number: int) -> list[tuple[int, int]]:
        """Cells come left to right, and have lost the backslash of each escaped pipe."""
        written = content.replace("|", "\\|")
        column = max(self.lines[number].find(written, self.cell_cursor), self.cell_cursor)
        self.cell_cursor = column + len(written)
        start = self.starts[number] + column
        pipes = (found.end() for found in re.finditer(r"\|", content))
        return [(0, start), *((index, start + index + count) for count, index in enumerate(pipes, 1))]


def _bracket_cost(content: str) -> int:
    """markdown-it reads ahead from each "[" to its "]", or to the paragraph's end, which can be quadratic."""
    cost, opened = 0, []
    for bracket in re.finditer(r"[\[\]]", content):
        if bracket[0] == "[":
            opened.append(bracket.start())
            cost += 100
        elif opened:
            cost += bracket.start() - opened.pop()
    return cost + sum(len(content) - start for start in opened)
