"""Cut an AsciiDoc table into rows of cells."""

import re
from dataclasses import dataclass

from citeguard_ci.documents.tree import Line

_SPECIFIER = re.compile(r"(?:^|(?<=\s))(?:(\d{1,2})?(?:\.(\d{1,3}))?([+*]))?[<^>]?(?:\.[<^>])?([adehlms])?$")
_COLUMNS = re.compile(r"""cols\s*=\s*(?:"([^"]*)"|'([^']*)'|([^,\]]*))""")
_MAX_COLUMNS = 100


@dataclass(slots=True)
class TableCell:
    start: int
    lines: list[Line]
    columns: int = 1
    rows: int = 1
    style: str = ""


def read_table(lines: list[Line], separator: str, settings: str) -> tuple[list[list[TableCell]], bool]:
    """The rows, and whether the first is a header. `settings` is the block's attribute list."""
    lines = lines[1:] if lines and not lines[0].text else lines
    is_implied = len(lines) > 2 and not lines[1].text and "noheader" not in settings
    has_header = is_implied or bool(re.search(r"(?<![a-z])header", settings))
    if "format=csv" in settings.replace('"', ""):
        separator = ","
    if separator in ",:":
        return [_separated(line, separator) for line in lines if line.text], has_header
    cells = _cells(lines, separator)
    styles = _column_styles(settings)
    on_first_line = sum(cell.columns for cell in cells if cell.start <= lines[0].end)
    width = len(styles) or on_first_line or 1
    rows: list[list[TableCell]] = []
    taken_until: dict[int, int] = {}
    column = width
    for cell in cells:
        while column >= width or taken_until.get(column, 0) >= len(rows):
            if column >= width:
                rows.append([])
                column = 0
            else:
                rows[-1].append(TableCell(cell.start, []))
                column += 1
                if column >= width and not any(each.lines for each in rows[-1]):
                    taken_until.clear()
        cell.style = cell.style or (styles[column] if styles else "")
        rows[-1] += [cell, *(TableCell(cell.start, []) for _ in range(min(cell.columns, width - column) - 1))]
        taken_until[column] = len(rows) + cell.rows - 1
        column += cell.columns
    return rows, has_header and (width > 1 or not is_implied)


def _column_styles(settings: str) -> list[str]:
    found = _COLUMNS.search(settings)
    written = (found[1] or found[2] or found[3] or "").strip() if found else ""
    styles: list[str] = []
    for column in re.split("[,;]", f"{written}*" if written.isdigit() else written)[:_MAX_COLUMNS] if written else ():
        repeat = re.match(r"\s*(\d{1,2})\*", column)
        styles += [column.strip()[-1:]] * (int(repeat[1]) if repeat else 1)
    return styles[:_MAX_COLUMNS]


def _separated(line: Line, separator: str) -> list[TableCell]:
    values = re.finditer(
        rf'\s*+(?:"((?:[^"]|"")*+)"|((?:://|[^{separator}])*+))[^{separator}]*+{separator}?', line.text
    )
    return [TableCell(line.start, [line.cut(*each.span(each.lastindex or 0))]) for each in values if each[0]]


def _cells(lines: list[Line], separator: str) -> list[TableCell]:
    cells: list[TableCell] = []
    for line in lines:
        position = 0
        for bar in re.finditer(rf"(?<!\\){re.escape(separator)}", line.text):
            specifier = _SPECIFIER.search(line.text, max(position, bar.start() - 12), bar.start())
            before = line.cut(position, specifier.start() if specifier else bar.start())
            if cells and before.text:
                cells[-1].lines.append(before._replace(indent=0))
            columns, rows, _, style = specifier.groups("") if specifier else ("", "", "", "")
            cells.append(TableCell(line.start + bar.start(), [], int(columns or 1) or 1, int(rows or 1), style))
            position = bar.end()
        if cells:
            cells[-1].lines.append(line.cut(position)._replace(indent=0) if position else line)
    return cells
