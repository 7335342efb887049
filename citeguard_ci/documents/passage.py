"""A paragraph's lines joined into one string that remembers where each character was written."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from citeguard_ci.documents.builder import DocumentBuilder
from citeguard_ci.documents.tree import Line
from citeguard_ci.records.documents import Span


class Fragment(NamedTuple):
    """Text with a `defined_at` was substituted for the reference that stands at `start`..`end`."""

    text: str
    start: int
    end: int
    defined_at: Span | None = None


def fragments_of(lines: Sequence[Line]) -> Iterator[Fragment]:
    for line in lines:
        yield Fragment(line.text, line.start, line.end)
        if line is not lines[-1]:
            yield Fragment("\n", line.end, line.end)


class Passage:
    """Methods take indexes into `text`."""

    def __init__(self, builder: DocumentBuilder, fragments: Iterable[Fragment]) -> None:
        self._builder = builder
        self._fragments = [each for each in fragments if each.text]
        self._indexes = [0, *accumulate(len(each.text) for each in self._fragments)]
        self.text = "".join(each.text for each in self._fragments)

    def _clip(self, first: int, last: int) -> Iterator[Fragment]:
        while first < last:
            number = bisect_right(self._indexes, first) - 1
            fragment, skipped = self._fragments[number], first - self._indexes[number]
            text = fragment.text[skipped : skipped + last - first]
            if fragment.defined_at:
                yield fragment._replace(text=text)
            else:
                yield Fragment(text, fragment.start + skipped, min(fragment.start + skipped + len(text), fragment.end))
            first += len(text)

    def character(self, index: int) -> Fragment:
        return next(self._clip(index, index + 1))

    def span(self, first: int, last: int) -> Span:
        return Span(self.character(first).start, self.character(last - 1).end)

    def prose(self, first: int, last: int) -> None:
        for fragment in self._clip(first, last):
            self._builder.text(fragment.text, fragment.start, fragment.end)

    def code(self, first: int, last: int) -> None:
        if first < last:
            self._builder.code(self.text[first:last].replace("\n", " "), *self.span(first, last))
