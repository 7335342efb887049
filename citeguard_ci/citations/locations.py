"""From offsets to lines and columns."""

from bisect import bisect_right
from functools import cached_property
from itertools import accumulate

from citeguard_ci.records.citations import Location, Place
from citeguard_ci.records.documents import Document, Span

_MAX_SHOWN_LINES = 12


class Locator:
    def __init__(self, document: Document) -> None:
        self._document = document

    @cached_property
    def _lines(self) -> list[str]:
        return self._document.text.split("\n")

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self._lines)]

    def place(self, span: Span) -> Place:
        line, end_line = (
            bisect_right(self._starts, span.start),
            bisect_right(self._starts, max(span.start, span.end - 1)),
        )
        return Place(line, span.start - self._starts[line - 1] + 1, end_line, span.end - self._starts[end_line - 1] + 1)

    def location(self, mark: Span, claim: Span, definition: Span | None) -> Location:
        mark_place, claim_place = self.place(mark), self.place(claim)
        first = max(min(mark_place.line, claim_place.line), mark_place.line - _MAX_SHOWN_LINES)
        last = min(max(mark_place.end_line, claim_place.end_line), mark_place.line + _MAX_SHOWN_LINES)
        lines = tuple(self._lines[first - 1 : last])
        return Location(
            self._document.path, mark_place, claim_place, first, lines, definition and self.place(definition)
        )
