"""What a reStructuredText document defines: link targets, footnotes, citations and substitutions."""

import re
from collections import Counter
from functools import cached_property
from itertools import count

from citeguard_ci.records.documents import Definition, Span, fold_label

SIMPLE_NAME = r"[^\W_]++(?:[-._+:][^\W_]++)*+"
NOTE_LABEL = rf"\*|\#?{SIMPLE_NAME}|\#"
_INDIRECT = re.compile(rf"(?:`([^`]+)`|({SIMPLE_NAME}))_")
_LONGEST_CHAIN = 20


def is_citation(label: str) -> bool:
    return label[0] not in "#*" and not label.isdigit()


class Names:
    def __init__(self) -> None:
        self.anonymous: list[Definition] = []
        self.substitutions: dict[str, Definition] = {}
        self.has_includes = False
        self._targets: dict[str, Definition] = {}
        self._notes: dict[str, None] = {}
        self._defined: Counter[str] = Counter()
        self._cited: Counter[str] = Counter()

    def add_target(self, name: str, written: str, span: Span) -> None:
        self._targets.setdefault(fold_label(name.replace("\\", "")), Definition(written, span))

    def target(self, name: str) -> Definition | None:
        return self._targets.get(fold_label(name.replace("\\", "")))

    def follow(self, definition: Definition | None) -> Definition | None:
        """The address at the end of a chain of indirect targets; None for a place in a document."""
        for _ in range(_LONGEST_CHAIN):
            if not definition or not definition.target:
                return None
            if not (indirect := _INDIRECT.fullmatch(definition.target)):
                address = "".join(definition.target.split())
                return definition._replace(target=re.sub(r"\\(.)", r"\1", address))
            definition = self.target(indirect[1] or indirect[2])
        return None

    def add_note(self, written: str) -> str:
        label = _label(written, self._defined)
        self._notes[label] = None
        return label

    def cite_note(self, written: str) -> tuple[str, bool]:
        """The label that the next marker so written means, and whether this document defines it."""
        label = _label(written, self._cited)
        label = self._automatic_numbers.get(label, label)
        return label, label in self._notes

    @cached_property
    def _automatic_numbers(self) -> dict[str, str]:
        """`[2]_` may mean a `[#]` note: those take the numbers that no other note has."""
        free = (str(number) for number in count(1) if str(number) not in self._notes)
        return dict(zip(free, (label for label in self._notes if label[0] == "#"), strict=False))


def _label(written: str, seen: Counter[str]) -> str:
    """The n-th `[#]_` or `[*]_` means the n-th note so written."""
    if written not in ("#", "*"):
        return fold_label(written)
    seen[written] += 1
    return f"{written} {seen[written]}"
