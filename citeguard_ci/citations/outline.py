"""How a document's blocks stand to one another: headings, lead-ins, what precedes and what follows."""

from bisect import bisect_right
from collections.abc import Iterator

from citeguard_ci.citations.mentions import Mention
from citeguard_ci.citations.sentences import Sentence, read_sentences
from citeguard_ci.citations.vocabulary import CHANGE_LOG, RELEASE_TITLE
from citeguard_ci.records.documents import Container, Document, Span

_MAX_CONTEXT = 400


class Outline:
    """Blocks are named by their index. Sentences are split only for the blocks that need them."""

    def __init__(self, document: Document, mentions: list[list[Mention]]) -> None:
        self.blocks = blocks = document.blocks
        self._is_change_log = bool(CHANGE_LOG.search(document.path))
        self.mentions = mentions
        self._sentences: dict[int, list[Sentence]] = {}
        self._headings = [index for index, block in enumerate(blocks) if block.kind == "heading"]
        self._extent: dict[Container, Span] = {}
        for index, block in enumerate(blocks):
            for container in block.within:
                self._extent[container] = Span(self._extent.get(container, (index,))[0], index + 1)

    def sentences(self, index: int) -> list[Sentence]:
        if index not in self._sentences:
            self._sentences[index] = read_sentences(self.blocks[index], self.mentions[index])
        return self._sentences[index]

    def heading(self, index: int) -> str:
        count = bisect_right(self._headings, index)
        return self._heading_text(count - 1) if count else ""

    def is_change_log(self, index: int) -> bool:
        return self._is_change_log or bool(RELEASE_TITLE.match(self.heading(index)))

    def _heading_text(self, position: int) -> str:
        return " ".join(each.prose for each in self.sentences(self._headings[position]))[:200]

    def context(self, index: int, position: int) -> str:
        """The document's title, the section's, and the sentences just before, for "it" to refer to."""
        earlier = self.sentences(index)[max(0, position - 2) : position]
        if not earlier and (lead_in := self.lead_in(index)):
            earlier = [lead_in]
        elif not earlier and index and self.blocks[index - 1].kind == "paragraph":
            earlier = self.sentences(index - 1)[-1:]
        title = self._heading_text(0) if self._headings and self._headings[0] <= index else ""
        headings = [f"{each.rstrip('.:')}." for each in dict.fromkeys([title, self.heading(index)]) if each]
        return " ".join([*headings, " ".join(each.prose[-_MAX_CONTEXT:] for each in earlier)[-_MAX_CONTEXT:]]).strip()

    def lead_in(self, index: int) -> Sentence | None:
        """For the first block of a list item, the sentence that introduces the list."""
        block = self.blocks[index]
        item, parent = block.container("item"), block.container("list")
        if not item or not parent or self._extent[item].start != index or not self._extent[parent].start:
            return None
        before = self._extent[parent].start - 1
        if self.blocks[before].kind != "paragraph":
            return None
        sentence = self.sentences(before)[-1]
        outer_item = self.blocks[before].container("item")
        is_parent = outer_item is not None and outer_item in block.within
        is_open = sentence.prose.endswith((":", "：")) or (is_parent and not sentence.prose.endswith((".", "。")))
        return sentence if is_open else None

    def introduced_by(self, index: int, position: int) -> tuple[str, range]:
        """The kind and blocks of the list, table or quote that a sentence ending in a colon leads to."""
        sentences = self.sentences(index)
        if (
            position == len(sentences) - 1
            and sentences[-1].prose.endswith((":", "："))
            and index + 1 < len(self.blocks)
        ):
            outside = self.blocks[index].within
            if opened := next((each for each in self.blocks[index + 1].within if each not in outside), None):
                return opened.kind, self.extent(opened)
        return "", range(0)

    def structure_at(self, index: int, neighbour: int) -> range:
        """The block at `index` or, if `neighbour` stands outside it, the whole list, table or quote."""
        if not 0 <= index < len(self.blocks):
            return range(0)
        outside = self.blocks[neighbour].within
        whole = next((each for each in self.blocks[index].within if each not in outside), None)
        return range(*self._extent[whole]) if whole else range(index, index + 1)

    def extent(self, container: Container) -> range:
        return range(*self._extent[container])

    def all_sentences(self, indexes: range) -> Iterator[Sentence]:
        for index in indexes:
            block = self.blocks[index]
            is_header = block.kind == "row" and self._extent[block.within[-1]].start == index
            if block.kind != "heading" and not (is_header and all(cell.start == cell.value for cell in block.cells)):
                yield from self.sentences(index)
