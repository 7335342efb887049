"""The part of a source that a link's `#fragment` points at."""

import re
from urllib.parse import unquote

from citeguard_ci.records.documents import Span
from citeguard_ci.records.sources import SourceText

# Ids mark paragraphs as well as sections, so the next id is no sure end.
_SHORTEST_SECTION = 500
_LONGEST_SECTION = 4000


def focus(source: SourceText, fragment: str) -> Span:
    """Empty when the fragment names nothing."""
    name, _, directive = fragment.partition(":~:text=")
    if wanted := [unquote(part) for part in directive.partition("&")[0].split(",") if part.strip("-") == part != ""]:
        first, last = (re.compile(r"\s+".join(map(re.escape, each.split())), re.I) for each in (wanted[0], wanted[-1]))
        if opening := first.search(source.text):
            return Span(opening.start(), (last.search(source.text, opening.start()) or opening).end())
    if (page := re.search(r"(?:^|&)page=(\d{1,6})", name)) and 0 < int(page[1]) <= len(source.pages):
        edges = [*source.pages, len(source.text)]
        return Span(edges[int(page[1]) - 1], edges[int(page[1])])
    if (start := source.sections.get(unquote(name))) is None:
        return Span(0, 0)
    later = (offset for offset in source.sections.values() if offset >= start + _SHORTEST_SECTION)
    return Span(start, min([*later, start + _LONGEST_SECTION]))
