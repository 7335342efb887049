"""Addresses that open a source at a quote."""

from bisect import bisect_right
from urllib.parse import quote as percent_encode

from citeguard_ci.records.sources import Reading

_EDGE_WORDS = 5


def link_to_quote(reading: Reading, quote: str) -> str:
    page = reading.url.partition("#")[0]
    if not page or not quote.strip() or not reading.text:
        return page
    if reading.text.pages:
        return f"{page}#page={max(1, bisect_right(reading.text.pages, reading.text.text.find(quote)))}"
    # A text fragment cannot cross blocks, and a long one is given by its two ends.
    words = max(quote.splitlines(), key=len).split()
    parts = [words] if len(words) <= 2 * _EDGE_WORDS else [words[:_EDGE_WORDS], words[-_EDGE_WORDS:]]
    encoded = (percent_encode(" ".join(part), safe="", errors="replace").replace("-", "%2D") for part in parts)
    return f"{page}#:~:text={','.join(encoded)}"
