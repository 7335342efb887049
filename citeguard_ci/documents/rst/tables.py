"""Cut reStructuredText's drawn tables into the lines of each cell."""

import re
from bisect import bisect_left
from itertools import accumulate, pairwise
from typing import NamedTuple
from unicodedata import combining, east_asian_width

from citeguard_ci.documents.tree import Line

GRID_TOP = re.compile(r"\+-[-+]+\+$")
SIMPLE_BORDER = re.compile(r"=+(?: +=+)+$")


class DrawnRow(NamedTuple):
    cells: list[list[Line]]
    is_header: bool = False


def _columns(line: Line) -> list[int]:
    """The column in which each character is drawn, and then the line's width."""

    def advance(column: int, character: str) -> int:
        if character == "\t":
            return column + 8 - column % 8
        return column + (0 if combining(character) else 2 if east_asian_width(character) in "WF" else 1)

    return list(accumulate(line.text, advance, initial=line.indent))


def grid_table(lines: list[Line], first: int) -> tuple[list[DrawnRow], int]:
    """The rows, and the index of the line after the table."""
    rows: list[DrawnRow] = []
    cells: dict[int, list[Line]] = {}
    edges: set[int] = set()
    end, width = first, 0
    while end < len(lines) and lines[end].text.startswith(("+", "|")):
        line, columns = lines[end], _columns(lines[end])
        edges.update(columns[found.start()] for found in re.finditer(r"\+(?=[-=]{2})|(?<=[-=]{2})\+", line.text))
        bars = [found.start() for found in re.finditer(r"[|+]", line.text)]
        cuts = [index for index in bars if columns[index] in edges]
        if line.text[0] == "|" and (len(bars) == width > len(cuts) or cuts[-1:] != bars[-1:]):
            # Editors disagree on the width of emoji and CJK, and a ragged row must not lose its text.
            cuts = [index for index in bars if line.text[index] == "|"]
            keys = sorted(edges)[: len(cuts)] if len(cuts) == width == len(edges) else [columns[at] for at in cuts]
        else:
            keys = [columns[index] for index in cuts]
        is_border = False
        for key, (left, right) in zip(keys, pairwise(cuts), strict=False):
            if line.text[left] == "+" and not line.text[left + 1 : right].strip("-="):
                is_border = True
            else:
                cells.setdefault(key, []).append(line.cut(left + 1, right))
        if line.text[0] == "+":
            width = len(bars)
        if is_border and cells:
            rows.append(DrawnRow([cells[key] for key in sorted(cells)], line.text.startswith("+=") and not rows))
            cells = {}
        end += 1
    return [*rows, DrawnRow(list(cells.values()))] if cells else rows, end


def simple_table(lines: list[Line], first: int) -> tuple[list[DrawnRow], int]:
    """The rows, and the index of the line after the table."""
    edges = [lines[first].indent + found.start() for found in re.finditer("=+", lines[first].text)]
    rows: list[DrawnRow] = []
    for index in range(first + 1, len(lines)):
        line = lines[index]
        if line.text and not line.text.strip("= "):
            if index + 1 == len(lines) or not lines[index + 1].text:
                return rows, index + 1
            rows = [row._replace(is_header=True) for row in rows] if rows and not rows[0].is_header else rows
        elif line.text.strip("- "):
            columns = _columns(line)
            cuts = [bisect_left(columns, edge) for edge in edges[1 : bisect_left(edges, columns[-1])]]
            # Text that runs across the gap between two columns spans both.
            cuts = [cut for cut in cuts if not cut or line.text[cut - 1].isspace()]
            parts = [line.cut(left, right) for left, right in pairwise([0, *cuts, len(line.text)])]
            if parts[0].text or not rows:
                rows.append(DrawnRow([]))
            cells = rows[-1].cells
            cells += [[] for _ in parts[len(cells) :]]
            for cell, part in zip(cells, parts, strict=False):
                cell.append(part)
    return rows, len(lines)
