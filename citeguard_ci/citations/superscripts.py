"""Markers without brackets: superscripts, and the bare digits that exports leave of them."""

import re
import unicodedata
from collections.abc import Iterator

from citeguard_ci.citations.bibliography import Bibliography, Source
from citeguard_ci.language.markers import cited_numbers
from citeguard_ci.patterns import lazy
from citeguard_ci.records.documents import Block, Span

_DIGITS = r"\d{1,3}(?:[,–]\d{1,2}){0,9}"
_RAISED = "[⁰¹²³⁴-⁹]{1,3}"
# "Fig.1", "v2.1", "PyCharm 2023.1" and "km²" are no markers, so what comes before must end a statement.
_MARKER = lazy(
    rf"""
      (?: (?<=[a-z]{{4}}\.) | (?<=\ [a-z]{{3}}\.)(?<!fig\.|vol\.|sec\.|ver\.|rev\.|art\.) | (?<=[%)”"다]\.)
        | (?<=[a-z]\.[”"]) | (?<=。) | (?<=(?:\ in|\ by|nce|til)\ [12]\d{{3}}\.)
      ) {_DIGITS} (?=\s*$|\s+["“]?[A-Z가-힣])
    | (?: (?<=[.,%。”"]) | (?<=[a-z]{{5}})(?<!meter|metre|eters|etres|miles) )
      {_RAISED}(?:[,˒]{_RAISED}){{0,9}} (?=[\s.,;]|$)
    | (?<=\S)※\d{{1,3}}
    | \((?:[Ss]ources?|[Rr]efs?\.?)\ {_DIGITS}\)
    """,
    re.VERBOSE,
)


def unbracketed_markers(block: Block, bibliography: Bibliography) -> Iterator[tuple[Span, tuple[Source, ...]]]:
    """Such digits may be something else, so they count only where a list that no bracket cites has them all."""
    if not bibliography.lacks_markers or block.kind == "heading" or block.container("footnote"):
        return
    for found in _MARKER.finditer(block.blanked()):
        numbers = cited_numbers(re.sub(r"^\D+|\)", "", unicodedata.normalize("NFKC", found[0].replace("˒", ","))))
        entries = [bibliography.numbered(number, block.start) for number in numbers]
        if entries and all(entries) and not bibliography.is_entry(block, found.start()):
            yield Span(*found.span()), tuple(dict.fromkeys(source for each in entries for source in each or ()))
