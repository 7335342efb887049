"""Links that only name their site and hang on the end of a statement, as chatbots export their sources."""

from citeguard_ci.citations.mentions import Mention
from citeguard_ci.patterns import lazy

_DEEP_ADDRESS = lazy(r"https?://([^/]+)/[^#?]")
_DECORATION = lazy(r"^oai_citation:\d+‡|\s?\+\d+$")
_AFTER_STATEMENT = lazy(r"(?:(?<=[.!?。])|(?<=[.!?。][\"”]))\s*$|\s[—–]\s$")
_BEFORE_NEXT = lazy(r"\.?\s*$|\.?\s+[A-Z가-힣\d]|\.\s|\s?[a-z-]+(?:\.[a-z]|\+\d)")


def site_tag_start(text: str, link: Mention, previous_end: int) -> int | None:
    """Where the tag begins, with any dash before it. `previous_end` is where the last tag or marker ended."""
    address = _DEEP_ADDRESS.match(link.sources[0].written) if link.style == "link" and link.sources else None
    if not address or not link.start:
        return None
    anchor, host = text[link.start : link.end], address[1].lower()
    name = _DECORATION.sub("", anchor).lower()
    if f".{name}." not in f".{host}." and not anchor.startswith("oai_citation:"):
        return None
    # A capitalised name may open the next sentence.
    if not _BEFORE_NEXT.match(text, link.end) or (anchor[:1].isupper() and text[link.end : link.end + 3].strip(". ")):
        return None
    if found := _AFTER_STATEMENT.search(text, max(0, link.start - 3), link.start):
        return found.start()
    is_glued = text[link.start - 1].isalnum() and text[link.start - 1].isascii()
    return link.start if is_glued or 0 <= link.start - previous_end <= 1 else None
