"""What an inline comment covers: the sentence before it on its line or, alone on a line, the next block."""

from bisect import bisect_left, bisect_right

from citeguard_ci.citations.outline import Outline
from citeguard_ci.citations.sentences import Sentence
from citeguard_ci.records.documents import Document


class Comments:
    def __init__(self, document: Document, outline: Outline) -> None:
        self._by_block: dict[int, set[str]] = {}
        self._by_sentence: dict[tuple[int, int], set[str]] = {}
        starts = [block.start for block in document.blocks]
        for offset, directive in document.directives:
            index = bisect_right(starts, offset) - 1
            line_start = document.text.rfind("\n", max(0, offset - 10_000), offset) + 1
            block = document.blocks[index] if index >= 0 else None
            pieces = block.pieces[: bisect_left(block.pieces, offset, key=lambda piece: piece.start)] if block else ()
            if block and pieces and pieces[-1].end > line_start:
                before = [
                    each for each in outline.sentences(index) if block.locate(each.start, each.end).start < offset
                ]
                self._by_sentence.setdefault((id(block), before[-1].start if before else 0), set()).add(directive)
            elif block and len(pieces) < len(block.pieces):
                self._by_block.setdefault(id(block), set()).add(directive)
            elif index + 1 < len(starts):
                whole = next((each for each in document.blocks[index + 1].within if each.start > offset), None)
                for covered in outline.extent(whole) if whole else [index + 1]:
                    self._by_block.setdefault(id(document.blocks[covered]), set()).add(directive)

    def on(self, sentence: Sentence) -> set[str]:
        block = id(sentence.block)
        return self._by_block.get(block, set()) | self._by_sentence.get((block, sentence.start), set())
