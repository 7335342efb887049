"""A web page: all its visible text, and where the article lies in it."""

import re
import warnings

from lxml.html import HtmlElement

from citeguard_ci.patterns import lazy
from citeguard_ci.records.sources import SourceText
from citeguard_ci.sources.text.body import Body, Redirect
from citeguard_ci.sources.text.lines import one_line
from citeguard_ci.sources.text.trees import parse_html
from citeguard_ci.sources.text.walk import Block, Page, walk
from citeguard_ci.sources.text.walls import content_of, is_shell, refuse_walls, size

_REFRESH = lazy(r"\s*(\d{1,6})[\d.]*\s*[;, ]\s*(?:url\s*=\s*)?['\"]?([^'\"]+)", re.I)
_MAX_REFRESH_SECONDS = 10
_MAX_FORWARDING_PAGE = 400
# Outside these sizes, telling the article from the furniture gains nothing or costs too much.
_EXTRACTED_LENGTHS = range(1_000, 300_000)
_MAX_EXTRACTED_ELEMENTS = 6_000
_MAX_EXTRACTED_BYTES = 2_000_000
_MATCHED_LENGTH = 40

# Importing trafilatura probes for a proxy library that only its own downloader would use.
warnings.filterwarnings("ignore", message="SOCKS support in urllib3")


def read(body: Body) -> SourceText:
    root = parse_html(body.decoded().encode(errors="replace"))
    page = walk(root)
    title = one_line(root.findtext("head/title") or "")[:500]
    partial = ""
    if body.from_web:
        _follow_refresh(root, page, body.name)
        if is_shell(root, page):
            page = walk(root, noscript=True)  # Some applications put their whole text there.
        partial = refuse_walls(root, page, title)
    main = _span([block for block in page.blocks if block.in_main])
    if (
        len(page.text) in _EXTRACTED_LENGTHS
        and len(body.data) <= _MAX_EXTRACTED_BYTES
        and sum(1 for _ in root.iter()) <= _MAX_EXTRACTED_ELEMENTS
    ):
        headline, article = _article(root, page)
        title, main = headline or title, article or main
    return SourceText(page.text, title, main, sections=page.sections, partial=partial)


def _follow_refresh(root: HtmlElement, page: Page, url: str) -> None:
    for meta in root.iter("meta"):
        if meta.get("http-equiv", "").lower() != "refresh":
            continue
        refresh = _REFRESH.match(meta.get("content", "")[:4000])
        if not refresh or next(meta.iterancestors("noscript"), None) is not None:
            continue
        location = refresh[2].strip()
        leads_elsewhere = location.partition("#")[0] not in ("", url.partition("#")[0])
        is_prompt = int(refresh[1]) <= _MAX_REFRESH_SECONDS
        if leads_elsewhere and is_prompt and size(content_of(page)) < _MAX_FORWARDING_PAGE:
            raise Redirect(location)
        return


def _article(root: HtmlElement, page: Page) -> tuple[str, tuple[int, int] | None]:
    """The headline, and the span of our own lines that the extractor counts as the article."""
    from trafilatura import extract
    from trafilatura.metadata import extract_title

    try:
        stated = root.find("head/meta[@property='og:title']")
        headline = one_line((extract_title(root) if stated is None else stated.get("content")) or "")[:500]
        extracted = extract(root, fast=True, include_comments=False) or ""
    except RecursionError:
        return "", None
    openings = {_opening(line) for line in extracted.splitlines() if len(line) >= _MATCHED_LENGTH}
    # The extractor does not know what is hidden.
    shown = headline if headline in page.text or stated is not None else ""
    return shown, _span([block for block in page.blocks if _opening(block.text) in openings])


def _opening(line: str) -> str:
    return "".join(filter(str.isalpha, line[:200]))[:_MATCHED_LENGTH] or line


def _span(blocks: list[Block]) -> tuple[int, int] | None:
    return (blocks[0].start, blocks[-1].start + len(blocks[-1].text)) if blocks else None
