"""Marks that look the same in every format: bare URLs, paper ids, brackets and chatbot left-overs."""

import re
from collections.abc import Iterator
from dataclasses import replace

from citeguard_ci.language.grammar import CJK
from citeguard_ci.language.markers import BRACKET, LEFTOVER
from citeguard_ci.patterns import lazy
from citeguard_ci.records.documents import Block, Mark, MarkKind

_ADDRESS = lazy(
    r"""
      (?P<url>(?<![A-Za-z0-9])https?://(?=[\w\[])|(?<![\w./@-])www\.(?=[a-z0-9-]+\.[a-z]))
    | (?P<doi>(?:\bdoi(?::\ ?|\ )|\b(?:dx\.)?doi\.org/|(?<![\w./=-]))(?=10\.\d{4,9}/[^\s]{0,20}[a-z0-9]))
    | \barxiv:\ ?(?P<arxiv>\d{4}\.\d{4,5}(?:v\d+)?|[a-z-]+(?:\.[a-z]{2})?/\d{7}(?:v\d+)?)
    """,
    re.IGNORECASE | re.VERBOSE,
)
_NOT_IN_URL = r"\s\0\"`“”‘«»…—\u200b\u3000-\u303f\uff00-\uffef\ue000-\uf8ff"
_URL_BODY = lazy(rf"(?:(?!\[\^|[,;]https?://)[^{_NOT_IN_URL}<>|]){{1,4000}}")
# Old DOIs hold a bracketed part, as in 10.1002/(SICI)1097-4571(199806)49:8<693::AID-ASI4>3.0.CO;2-0.
_DOI_BODY = lazy(rf"(?:(?!\[\^)[^{_NOT_IN_URL}<>|]|<\d[\w:.-]{{1,60}}>){{1,500}}")
_DOI_URL = lazy(r"https?://(?:dx\.)?doi\.org/", re.IGNORECASE)
# A particle glued to the end of an ASCII word. After "/", "=", "_" or "-" such letters are part of the path.
_GLUED = lazy(
    rf"(?<=[A-Za-z0-9)])[{CJK}][^/]*$|(?<=/)(?:에서|에서는|에|을|를|은|는|으로|로|입니다)\W*$|(?<=/)[をにではがの][^/]*$"
)
_TRAILING_MARKER = lazy(r"[.,;]?(?:\[\d{1,3}\])+\W*$")
_CLOSERS = {")": "(", "]": "[", "}": "{"}


def bare_url_end(text: str, start: int, body: re.Pattern[str] = _URL_BODY) -> int:
    """Where an address that is written without delimiters ends."""
    found = (_DOI_BODY if _DOI_URL.match(text, start) else body).match(text, start)
    address = found[0] if found else ""
    open_brackets: list[str] = []
    for bracket in re.finditer(r"[()\[\]{}]", address):
        if bracket[0] not in _CLOSERS:
            open_brackets.append(bracket[0])
        elif not open_brackets or open_brackets.pop() != _CLOSERS[bracket[0]]:
            address = address[: bracket.start()]
            break
    for tail in (_GLUED, _TRAILING_MARKER):
        if cut := tail.search(address, max(0, len(address) - 200)):
            address = address[: cut.start()]
    return start + len(address.rstrip(".,:;!?*_~'’\\([{"))


def scan(block: Block) -> Block:
    """The block with the marks in its plain text added to those that its reader found."""
    text = block.blanked()
    for finder in (_leftovers, _addresses, _brackets):
        if found := [
            Mark(kind, start, end, block.locate(start, end), target) for kind, start, end, target in finder(text)
        ]:
            block = replace(block, marks=tuple(sorted([*block.marks, *found], key=lambda mark: mark.start)))
            text = block.blanked()
    return block


def _leftovers(text: str) -> Iterator[tuple[MarkKind, int, int, str]]:
    if any(sign in text for sign in ("turn", "cite", "†", "[attached_file:", "[web:")):
        yield from (("leftover", *found.span(), found[0]) for found in LEFTOVER.finditer(text))


def _brackets(text: str) -> Iterator[tuple[MarkKind, int, int, str]]:
    return (("bracket", *found.span(), found[0][1:-1]) for found in BRACKET.finditer(text))


def _addresses(text: str) -> Iterator[tuple[MarkKind, int, int, str]]:
    # Most prose has none, and these tests are far quicker than the search.
    if not any(sign in text.lower() for sign in ("://", "www.", "10.", "arxiv:")):
        return
    position = 0
    while found := _ADDRESS.search(text, position):
        start = found.start()
        if found["arxiv"]:
            end, target = found.end(), f"https://arxiv.org/abs/{found['arxiv']}"
        elif found["url"]:
            end = bare_url_end(text, start)
            target = ("https://" if found["url"].lower() == "www." else "") + text[start:end]
        else:
            end = bare_url_end(text, found.end(), _DOI_BODY)
            target = f"https://doi.org/{text[found.end() : end]}"
        position = max(end, found.end(), start + 1)
        yield "url", start, end, target
