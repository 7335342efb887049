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
        for directive, offset, in_block in document.directives:
            index = bisect_right(starts, offset) - 1
            line_start = document.text.rfind("\n", max(0, offset - 10_000), offset) + 1
            block = document.blocks[index] if index >= 0 else None
            count = bisect_left(block.pieces, offset, key=lambda piece: piece.start) if block else 0
            if block and in_block and count and block.pieces[count - 1].end > line_start:
                sentences = outline.sentences(index)
                before = bisect_left(sentences, offset, key=_start_in_document)
                self._by_sentence.setdefault((id(block), sentences[max(before - 1, 0)].start), set()).add(directive)
            elif block and count < len(block.pieces):
                self._by_block.setdefault(id(block), set()).add(directive)
            elif index + 1 < len(starts):
                whole = next((each for each in document.blocks[index + 1].within if each.start > offset), None)
                for covered in outline.extent(whole) if whole else [index + 1]:
                    self._by_block.setdefault(id(document.blocks[covered]), set()).add(directive)

    def on(self, sentence: Sentence) -> set[str]:
        block = id(sentence.block)
        return self._by_block.get(block, set()) | self._by_sentence.get((block, sentence.start), set())


def _start_in_document(sentence: Sentence) -> int:
    return sentence.block.locate(sentence.start, sentence.end).start
