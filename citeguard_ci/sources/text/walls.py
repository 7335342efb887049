"""Pages that answer 200 and are not the source.

Only a page with little content of its own can be one, however large its navigation and footer.
"""

import re

from citeguard_ci.patterns import lazy
from citeguard_ci.records.sources import Unreadable
from citeguard_ci.sources.text import notices
from citeguard_ci.sources.text.notices import is_not_found
from citeguard_ci.sources.text.trees import Element
from citeguard_ci.sources.text.walk import Block, Page
from citeguard_ci.sources.text.wrapping import ends_sentence, width

# Sizes are in columns of text.
_LABEL = 30
_TEASER = 120
_NOTICE = 400
_WALL = 900
_SHORT_ARTICLE = 2_500
_LONG_TEASER = 6_000

_TITLE_PARTS = lazy(r"\s[-–—·•:»/]+\s|[|｜_]")
_SENTENCES = lazy(r"(?<=[.!?])\s|[。！]")
_MOUNT_POINTS = frozenset({"root", "app", "__next", "__nuxt", "___gatsby", "react-root", "swagger-ui"})
_NOT_FREE = lazy(r'"isAccessibleForFree"\s*:\s*"?false', re.I)


def content_of(page: Page) -> list[Block]:
    """The page's own words: neither furniture nor lists of links."""
    own = [block for block in page.blocks if block.heading == 1 or not (block.is_furniture or block.is_link)]
    return [block for block in own if block.in_main] or own


def size(blocks: list[Block]) -> int:
    return sum(width(block.text[:_LONG_TEASER]) for block in blocks)


def is_shell(root: Element, page: Page) -> bool:
    """Whether scripts have yet to put the content in."""
    content = content_of(page)
    if size(content) > _WALL or root.find(".//script") is None:
        return False
    waiting = [b for b in content if notices.LOADING.fullmatch(b.text) or notices.JAVASCRIPT.search(b.text)]
    rest = [block for block in content if block not in waiting]
    if _prose(rest) or size(rest) > _TEASER:
        return False
    if any(block.heading for block in content) and size(waiting) > _TEASER * 2:
        return False
    return not page.text or bool(waiting) or any(map(_is_empty_mount, root.iter("div", "main", "app-root")))


def refuse_walls(root: Element, page: Page, title: str) -> str:
    """Raise `Unreadable` for a wall. For a teaser, say why it is not the whole source."""
    content = content_of(page)
    if size(content) > _LONG_TEASER:
        return ""
    if _is_missing(content, title):
        raise Unreadable("dead", 'answered with a "not found" page')
    if _is_challenge(content, title):
        raise Unreadable("blocked", "answered with a page that turns away automated readers")
    partial = _refuse_gate(root, page, content, title)
    if is_shell(root, page):
        raise Unreadable("needs-javascript", "shows its text only with JavaScript")
    if _is_consent_wall(page, content):
        raise Unreadable("blocked", "answered with a cookie consent page")
    return partial


def _prose(blocks: list[Block]) -> list[Block]:
    return [
        block
        for block in blocks
        if not block.heading and (width(block.text) > _LABEL * 2 or (ends_sentence(block.text) and len(block.text) > 8))
    ]


def _is_empty_mount(element: Element) -> bool:
    is_mount = element.get("id") in _MOUNT_POINTS or element.tag != "div"
    return is_mount and not any(text.strip() for text in element.itertext())


def _is_missing(content: list[Block], title: str) -> bool:
    length = size(content)
    if length > _SHORT_ARTICLE or any(notices.EXPLANATION.search(block.text) for block in content):
        return False
    headings = [block.text for block in content if block.heading]
    in_title = any(map(is_not_found, _TITLE_PARTS.split(title)))
    # The first heading may be the site's name, but then no prose lies between the two.
    prose = _prose(content)
    opening = [block for block in content[:4] if not prose or block.start <= prose[0].start]
    in_heading = any(is_not_found(b.text) for b in opening if b.heading == 1 or headings[:1] == [b.text])
    if in_heading:
        return size(prose) < _WALL * 2 // 3 and (in_title or length < _WALL)
    in_sentence = any(
        is_not_found(sentence) and not sentence.isdigit()
        for block in opening
        for sentence in _SENTENCES.split(block.text)[:2]
    )
    if in_title:
        return length < _WALL if in_sentence else not prose or (not headings and length < _TEASER)
    return in_sentence and length < _NOTICE and len(prose) <= 2


def _is_challenge(content: list[Block], title: str) -> bool:
    if size(content) > _WALL:
        return False
    prose = _prose(content)
    if any(map(notices.CHALLENGE.search, [title, *(block.text for block in content if block.heading)])):
        return True
    # A form's captcha under a short article is no wall, and neither is a notice that the article quotes.
    others = [block for block in prose if not _says(notices.CHALLENGE, block)]
    first = next((block for block in content if _says(notices.CHALLENGE, block)), None)
    return first is not None and not any(block.start < first.start for block in others)


def _says(notice: re.Pattern[str], block: Block) -> bool:
    found = notice.search(block.text) if len(block.text) < _NOTICE else None
    return found is not None and not any(mark in block.text[: found.start()] for mark in '"“«「')


def _refuse_gate(root: Element, page: Page, content: list[Block], title: str) -> str:
    """Tell a paywall or login page from a teaser before one."""
    candidates = [block for block in page.blocks[:2_000] if block.in_main or not block.is_furniture]
    paywall = [block for block in candidates if _says(notices.PAYWALL, block)]
    login = [block for block in candidates if _says(notices.LOGIN, block)]
    prose = _prose(content)
    gate = paywall or login
    teaser = size([block for block in prose if gate and block.start < gate[0].start])
    is_bare = teaser < _TEASER // 2 and size(content) < _WALL
    is_short = size(content) < _SHORT_ARTICLE
    if paywall and is_bare:
        raise Unreadable("paywalled", "is behind a paywall")
    if (login and is_bare and not teaser) or _is_login_form(root, content, title):
        raise Unreadable("login", "asks its reader to log in")
    scripts = root.iterfind(".//script[@type='application/ld+json']")
    if paywall or (is_short and any(_NOT_FREE.search(script.text or "") for script in scripts)):
        if not prose:
            raise Unreadable("paywalled", "is behind a paywall")
        return "only the part before the paywall could be read"
    return "only the part before the login could be read" if login and is_short else ""


def _is_login_form(root: Element, content: list[Block], title: str) -> bool:
    if size(content) > _WALL or root.find(".//input[@type='password']") is None:
        return False
    headings = [block.text for block in content if block.heading]
    if any(map(notices.LOGIN_HEADING.search, [title, *headings[:1]])):
        return True
    return not _prose(content) and any(notices.LOGIN_HEADING.search(block.text) for block in content)


def _is_consent_wall(page: Page, content: list[Block]) -> bool:
    """Whether the page asks for consent and says nothing else."""
    if size(content) > _SHORT_ARTICLE:
        return False
    if not any(notices.CONSENT.search(block.text[:_WALL]) for block in content or page.blocks[:20]):
        return False
    prose = _prose(content)
    others = [block for block in prose if not notices.CONSENT_TOPIC.search(block.text)]
    if any(block.heading and notices.CONSENT.search(block.text) for block in content[:2]):
        return size(others) * 2 <= size(prose)
    has_button = any(len(b.text) < _LABEL * 2 and notices.CONSENT_TOPIC.search(b.text) for b in page.blocks[:200])
    return has_button and not others and size(content) - size(prose) < _TEASER
