"""A source's bytes as the text a reader would see."""

from importlib import import_module

from citeguard_ci.records.sources import SourceText, Unreadable
from citeguard_ci.sources.text.body import Body, Redirect
from citeguard_ci.sources.text.kinds import kind_of

__all__ = ["TEXT_VERSION", "Redirect", "to_text"]

# Raise this whenever the same bytes would give another result: cached text is keyed on it.
TEXT_VERSION = 1


def to_text(body: bytes, content_type: str, name: str) -> SourceText:
    """Read a reply, or with no `content_type` a repository file. `name` is its URL or path, a hint only.

    Raises `Unreadable`, or `Redirect` for a page that only forwards its reader.
    """
    source = Body(body, content_type, name)
    text: SourceText = import_module(f"{__name__}.{kind_of(source)}").read(source)
    if not text.text:
        raise Unreadable("unreadable", "has no text")
    return text
