"""Reads a table's rows so that each makes sense alone."""

from collections.abc import Sequence
from dataclasses import dataclass

_MAX_SPAN = 64
_MAX_HEADER = 200


@dataclass(frozen=True, slots=True)
class Cell:
    text: str
    is_header: bool
    columns: int
    rows: int


def span(attribute: str | None) -> int:
    digits = (attribute or "").strip()[:5]
    return max(1, int(digits)) if digits.isdecimal() else 1


class Table:
    def __init__(self) -> None:
        self.headers: dict[int, str] = {}
        self.rows_read = 0
        self._in_headers = False
        self._hanging: dict[int, tuple[Cell, int]] = {}  # By column: a cell from above, and its last row.

    def line(self, cells: Sequence[Cell]) -> str:
        placed = self._place(cells)
        filled = [cell for cell in cells if cell.text]
        if len(cells) == 1 and (cells[0].columns > 1 or not self.headers) and placed.get(0) is cells[0]:
            return cells[0].text  # A heading or note across the table.
        if len(placed) > 1 and filled and all(cell.is_header for cell in filled) and self._can_head(cells):
            self._set_headers(placed)
            return " | ".join(cell.text for cell in filled)
        self._in_headers = False
        starts = [(at, cell) for at, cell in sorted(placed.items()) if cell.text and placed.get(at - 1) is not cell]
        if self.headers:
            return "; ".join(self._labelled(column, cell) for column, cell in starts)
        texts = [cell.text for _, cell in starts]
        if len(texts) > 1 and starts[0][1].is_header:
            return f"{texts[0].rstrip(':')}: {' | '.join(texts[1:])}"
        return " | ".join(texts)

    def _can_head(self, cells: Sequence[Cell]) -> bool:
        # Further down, a label beside empty cells is a row without values.
        return self.rows_read == 1 or all(cell.is_header for cell in cells[1:])

    def _place(self, cells: Sequence[Cell]) -> dict[int, Cell]:
        self.rows_read += 1
        self._hanging = {at: held for at, held in self._hanging.items() if held[1] >= self.rows_read}
        placed = {column: cell for column, (cell, _) in self._hanging.items()}
        column = 0
        for cell in cells:
            while column in placed:
                column += 1
            for _ in range(min(cell.columns, max(1, _MAX_SPAN - column))):
                placed[column] = cell
                if cell.rows > 1 and column < _MAX_SPAN:
                    self._hanging[column] = (cell, self.rows_read + cell.rows - 1)
                column += 1
        return placed

    def _set_headers(self, placed: dict[int, Cell]) -> None:
        if not self._in_headers:
            self.headers = {}
        self._in_headers = True
        for column, cell in placed.items():
            above = self.headers.get(column, "")
            if not above.endswith(cell.text):
                self.headers[column] = f"{above} {cell.text}".strip()[:_MAX_HEADER]

    def _labelled(self, column: int, cell: Cell) -> str:
        header = self.headers.get(column, "").rstrip(":")
        return f"{header}: {cell.text}" if header else cell.text
