"""Finds the source's exact text for a quote whose spacing or typography a model has tidied."""

import unicodedata
from collections.abc import Sequence

_PLAIN = str.maketrans(dict.fromkeys('‘’‚‛′`“”„‟«»「」"', "'") | dict.fromkeys("‐‑‒–—―−", "-"))


def find_quote(quote: str, pieces: Sequence[str]) -> str | None:
    if not any(character.isalnum() for character in quote):
        return None
    if any(quote in piece for piece in pieces):
        return quote
    wanted = "".join(map(_fold, quote))
    # Models wrap a quote in quotation marks or ellipses, and end half a sentence with a full stop.
    for form in (wanted, wanted.strip("'.")):
        for piece in pieces:
            folded = [_fold(character) for character in piece]
            start = "".join(folded).find(form)
            if start >= 0:
                origins = [index for index, each in enumerate(folded) for _ in each]
                return piece[origins[start] : origins[start + len(form) - 1] + 1]
    return None


def _fold(character: str) -> str:
    if character.isspace() or unicodedata.category(character) == "Cf":
        return ""
    if unicodedata.category(character) == "No":
        # 10² is not 102.
        return character
    return unicodedata.normalize("NFKD", character).translate(_PLAIN).casefold()
