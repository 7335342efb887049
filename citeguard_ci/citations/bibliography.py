"""What a document's footnotes and numbered reference lists say."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from citeguard_ci.language.grammar import AUXILIARIES, words
from citeguard_ci.language.markers import cited_numbers
from citeguard_ci.patterns import lazy
from citeguard_ci.records.documents import Block, Container, Document, Mark, Span, fold_label

REFERENCES_TITLE = lazy(
    r"\W*(?:\d+\W+)?(?:\w+ (?:and |& )?){0,2}(?:references?|sources?|citations?|bibliography|(?:foot|end)notes"
    r"|works cited|literatur\w*|quellen\w*|références|referencias|fuentes|참고\s?(?:문헌|자료)|출처|각주"
    r"|参考(?:文献|资料|資料)|引用(?:文献)?|出典|来源|脚注)(?: (?:and |& )?\w+){0,2}\W*$",
    re.IGNORECASE,
)
_ENTRY_START = lazy(
    r"(?:^|(?<=[\n\u2028]))[ \t]*(?:[\[【［※](\d{1,3})(?:[\]】］][:.]?|(?<=※\d)|(?<=※\d\d))(?!\d)|(\d{1,3})\.(?=\s))"
)
_LEADS_TO_SOURCE = lazy(r"\b(?:see|per|sources?|according to|cf|from|available|retrieved|accessed)\b", re.I)
_NOTE_START = lazy(r"(?m)^[ \t]*\[\^([^\]\s]{1,100})\]:")
_MAX_ENTRY = 1000


class Source(NamedTuple):
    written: str
    defined_at: Span | None = None
    entry: str = ""
    is_chunk: bool = False


@dataclass(slots=True)
class _Entry:
    number: str
    start: int
    is_bracketed: bool
    is_titled: bool
    parts: list[tuple[Block, int, int]] = field(default_factory=list)

    def links(self) -> Iterator[tuple[Block, Mark]]:
        for block, start, end in self.parts:
            first = bisect_left(block.marks, start, key=lambda mark: mark.start)
            last = bisect_left(block.marks, end, key=lambda mark: mark.start)
            for mark in block.marks[first:last]:
                if mark.kind in ("link", "url") and not mark.target.startswith("#"):
                    yield block, mark

    def sources(self) -> tuple[Source, ...]:
        text = " ".join(" ".join(block.text[start:end] for block, start, end in self.parts).split())[:_MAX_ENTRY]
        found = {
            mark.target: Source(mark.target, mark.span, text)
            for block, mark in self.links()
            if not _is_part_of_remark(block, mark)
        }
        return tuple(found.values())


def _is_part_of_remark(block: Block, mark: Mark) -> bool:
    """In "This is slow on [Linux](…)" a note makes its own point, and the link backs nothing else."""
    before = re.split(r"[.!?\"”]\s", block.text[max(0, mark.start - 300) : mark.start])[-1]
    after = re.split(r"[.!?](?:\s|$)", block.text[mark.end : mark.end + 300])[0]
    if mark.kind == "url" or _LEADS_TO_SOURCE.search(before) or before.rstrip().endswith((":", ",", '"', "“", "(")):
        return False
    return any(word in AUXILIARIES for word in words(f"{before} {after}"))


class Bibliography:
    def __init__(self, document: Document) -> None:
        self._definitions = document.definitions
        notes: dict[str, _Entry] = {}
        for block in document.blocks:
            if note := block.container("footnote"):
                entry = notes.setdefault(note.label, _Entry(note.label, note.start, False, False))
                if entry.start == note.start:
                    entry.parts.append((block, 0, len(block.text)))
        self._notes = dict.fromkeys(document.footnote_labels, ()) | {
            label: entry.sources() for label, entry in notes.items()
        }
        used = {fold_label(mark.target) for block in document.blocks for mark in block.marks if mark.kind == "footnote"}
        self.written_notes = {fold_label(label) for label in _NOTE_START.findall(document.text)}
        """Labels that look defined, if only inside code or a comment."""
        self.cited_notes = used & notes.keys()
        self.listed = {source.defined_at for label in self.cited_notes for source in self._notes[label]}
        """The links that markers stand for, which are not references in their own right."""

        self._lists: list[dict[str, tuple[Source, ...]]] = []
        self._list_starts: list[int] = []
        self._entry_spans: dict[int, list[Span]] = defaultdict(list)
        for run in _reference_lists(document):
            self._lists.append({entry.number: entry.sources() for entry in run})
            self._list_starts.append(run[0].start)
            for block, start, end in (part for entry in run for part in entry.parts):
                self._entry_spans[id(block)].append(Span(start, end))
        self.has_numbers = bool(self._lists) or any(label.isdigit() for label in self._definitions)
        self.lacks_markers = bool(self._lists) and not any(
            mark.kind == "bracket" and cited_numbers(mark.target) and not self.is_entry(block, mark.start)
            for block in document.blocks
            for mark in block.marks
        )
        """Whether there is a numbered list that no "[1]" refers to."""
        self.labels = frozenset({*self._definitions, *(number for each in self._lists for number in each)})

    def footnote(self, label: str) -> tuple[Source, ...] | None:
        """None when nothing defines the label; empty when the note cites nothing."""
        return self._notes.get(fold_label(label))

    def numbered(self, number: str, offset: int) -> tuple[Source, ...] | None:
        """Each section may have its own list, so the next one after the marker is meant."""
        if definition := self._definitions.get(number):
            return (Source(definition.target, definition.span),)
        following = bisect_left(self._list_starts, offset)
        nearby = [
            *self._lists[following : following + 1],
            *self._lists[-1:],
            *self._lists[max(0, following - 1) : following],
        ]
        return next((each[number] for each in nearby if number in each), self._notes.get(number))

    def is_entry(self, block: Block, index: int) -> bool:
        """Whether that place in the block is inside an entry of a numbered reference list."""
        spans = self._entry_spans.get(id(block), [])
        after = bisect_left(spans, index + 1, key=lambda span: span.start)
        return after > 0 and index < spans[after - 1].end


def _reference_lists(document: Document) -> list[list[_Entry]]:
    """Runs of numbered entries that hold sources, rather than the steps of a procedure."""
    runs: list[list[_Entry]] = []
    for entry in _numbered_entries(document):
        last = runs[-1][-1] if runs else None
        if last and last.is_bracketed == entry.is_bracketed and int(entry.number) > int(last.number):
            runs[-1].append(entry)
        else:
            runs.append([entry])
    declared = [run for run in runs if run[0].is_titled or (run[0].is_bracketed and _share_linked(run) > 0)]
    if declared:
        return declared
    # With no telling title, only a list that an earlier marker could mean, and whose items end in their source.
    markers = (mark for block in document.blocks for mark in block.marks if mark.kind in ("bracket", "link"))
    first_marker = next(
        (
            mark.span.start
            for mark in markers
            if re.match(r"\W{1,4}\d{1,3}\W", document.text[mark.span.start : mark.span.end])
        ),
        len(document.text),
    )
    return [run for run in runs if run[0].start > first_marker and (run[0].is_bracketed or _share_linked(run) >= 0.5)]


def _share_linked(run: list[_Entry]) -> float:
    return sum(any(entry.links()) for entry in run) / len(run)


def _numbered_entries(document: Document) -> Iterator[_Entry]:
    numbers = _item_numbers(document)
    items: dict[Container, _Entry] = {}
    entries: list[_Entry] = []
    titled = False
    for block in document.blocks:
        item = next((each for each in block.within if each in numbers), None)
        first_line = block.text[:80].partition("\n")[0]
        if block.kind == "heading":
            titled = bool(REFERENCES_TITLE.match(block.text[:80]))
        elif not block.within and REFERENCES_TITLE.match(first_line) and len(words(first_line)) <= 2:
            titled = True
        if block.kind == "heading" or block.container("footnote"):
            continue
        if item:
            if item not in items:
                items[item] = _Entry(numbers[item], block.start, False, titled)
                entries.append(items[item])
            items[item].parts.append((block, 0, len(block.text)))
        elif written := list(_written_entries(block, titled)):
            entries += written
        elif entries and _continues(entries[-1], block):
            entries[-1].parts.append((block, 0, len(block.text)))
    return iter(entries)


def _continues(entry: _Entry, block: Block) -> bool:
    """An entry written as a bullet, "- [1] Title", may give its address in a bullet below."""
    return entry.parts[0][0].container("item") in block.within


def _written_entries(block: Block, titled: bool) -> Iterator[_Entry]:
    """Entries that the format does not see as a list: lines that begin with "[1]", or a table's rows."""
    if block.cells:
        number = block.text[block.cells[0].value : block.cells[0].end].strip("[] ")
        if titled and re.fullmatch(r"\d{1,3}", number):
            yield _Entry(number, block.start, False, True, [(block, 0, len(block.text))])
        return
    starts = [found for found in _ENTRY_START.finditer(block.text) if found[1] or titled]
    # A wrapped sentence can put a marker at the start of a line, so the run must open its paragraph.
    if not starts or (starts[0].start() and not REFERENCES_TITLE.match(block.text[: min(starts[0].start(), 80)])):
        return
    for found, end in zip(starts, [*(each.start() for each in starts[1:]), len(block.text)], strict=True):
        start = block.locate(found.start(), found.end()).start
        yield _Entry(str(int(found[1] or found[2])), start, bool(found[1]), titled, [(block, found.start(), end)])


def _item_numbers(document: Document) -> dict[Container, str]:
    """The numbers as written, or as rendered when the writer gave every item the same one."""
    lists: dict[Container, dict[Container, None]] = defaultdict(dict)
    for block in document.blocks:
        for parent, item in zip(block.within, block.within[1:], strict=False):
            if item.kind == "item" and item.label.isdigit():
                lists[parent][item] = None
    numbers: dict[Container, str] = {}
    for items in lists.values():
        first = int(next(iter(items)).label)
        repeats = Counter(item.label for item in items).most_common(1)[0][1] > 1
        numbers |= {item: str(first + index if repeats else int(item.label)) for index, item in enumerate(items)}
    return numbers
