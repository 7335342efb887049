"""AsciiDoc's `:name: value` entries, and the `{name}` references that they fill."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator

from citeguard_ci.documents.builder import DocumentBuilder
from citeguard_ci.documents.passage import Fragment
from citeguard_ci.records.documents import Definition, Span

_REFERENCE = re.compile(r"(?<!\\)\{(\w[\w-]*)\}")
_BUILT_IN = {"nbsp": " ", "sp": " ", "empty": "", "zwsp": "", "plus": "+", "amp": "&", "vbar": "|", "deg": "°"}
_MAX_SUBSTITUTED = 2_000_000


class Attributes:
    def __init__(self, builder: DocumentBuilder) -> None:
        self._builder = builder
        self._entries = {name: [Definition(value, Span(-1, -1))] for name, value in _BUILT_IN.items()}
        self._substituted = 0

    def define(self, name: str, value: str, span: Span) -> None:
        value = "".join(each.text for each in self.expand([Fragment(value, span.start, span.end)], span.start))
        self._entries.setdefault(name.lower(), []).append(Definition(value, span))

    def expand(self, fragments: Iterable[Fragment], offset: int) -> Iterator[Fragment]:
        """Fill references with the values that they have at `offset`. Unknown ones stay as written."""
        for text, start, end, _ in fragments:
            position = 0
            for found in _REFERENCE.finditer(text):
                entries = self._entries.get(found[1].lower(), [])
                if count := bisect_left(entries, offset, key=lambda entry: entry.span.start):
                    value, defined_at = entries[count - 1]
                    self._substituted += len(value)
                    if self._substituted > _MAX_SUBSTITUTED:
                        self._builder.refuse(offset, "attributes add over 2 MB of text. Split or exclude the document.")
                    yield Fragment(text[position : found.start()], start + position, start + found.start())
                    yield Fragment(value, start + found.start(), start + found.end(), defined_at)
                    position = found.end()
            yield Fragment(text[position:], start + position, end)
