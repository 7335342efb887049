"""Which words set a claim apart from its evidence. A reading aid: no verdict depends on it."""

import re
from difflib import SequenceMatcher
from html import escape

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"(\d+(?:[.,]\d+)*|[{_UNSPACED}]|[^\W\d{_UNSPACED}]+(?:['\u2019][a-z]+)?)")
# Aligning is worse than linear, so it stops here.
_MAX_ALIGNED = 150
# A longer run is the source going on about something else.
_MAX_COUNTERPART = 6


def marked(claim: str, quote: str) -> tuple[str, str]:
    """Both as HTML. Marks the claim's words that the quote lacks, and the quote's words that stand in their place."""
    claim_pieces, quote_pieces = _WORD.split(claim), _WORD.split(quote)
    ours, theirs = ([word.casefold() for word in pieces[1::2]] for pieces in (claim_pieces, quote_pieces))
    only_ours, only_theirs = set(ours) - set(theirs), set(theirs) - set(ours)
    counterparts: set[int] = set()
    matcher = SequenceMatcher(None, ours[:_MAX_ALIGNED], theirs[:_MAX_ALIGNED], autojunk=False)
    for change, our_start, _, start, end in matcher.get_opcodes():
        inside = 0 < our_start < len(ours)
        if (change == "replace" or (change == "insert" and inside)) and end - start <= _MAX_COUNTERPART:
            counterparts.update(index for index in range(start, end) if theirs[index] in only_theirs)
    lacking = {index for index, word in enumerate(ours) if word in only_ours}
    return _joined(claim_pieces, lacking), _joined(quote_pieces, counterparts)


def _joined(pieces: list[str], chosen: set[int]) -> str:
    """`pieces` are gaps and words by turns. Neighbouring words share one mark."""
    parts = [escape(piece) for piece in pieces]
    for word in chosen:
        opening, closing = "" if word - 1 in chosen else "<mark>", "" if word + 1 in chosen else "</mark>"
        parts[2 * word + 1] = opening + parts[2 * word + 1] + closing
    return "".join(parts)
