"""Colour, and how much room text takes in a terminal."""

import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

TAB = "    "
_STYLES = {"error": "1;31", "warning": "1;33", "good": "1;32", "frame": "1;34", "strong": "1", "faint": "2"}
_MIN_ROOM = 20
_JOINER, _AS_EMOJI = "\u200d", "\ufe0f"


class Screen(NamedTuple):
    colour: bool
    width: int

    def paint(self, style: str, text: str) -> str:
        return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if self.colour and text else text

    def room(self, margin: int) -> int:
        return max(self.width - margin, _MIN_ROOM)


def cells(text: str) -> list[int]:
    """The terminal cells that each code point takes. A tab is printed as `TAB`."""
    widths: list[int] = []
    for index, character in enumerate(text):
        if character.isascii():
            widths.append(len(TAB) if character == "\t" else 1)
            continue
        before = text[index - 1 : index]
        if character == _AS_EMOJI and widths and widths[-1] == 1:
            widths[-1] = 2
        if _joins(before, character):
            widths.append(0)
        else:
            widths.append(2 if unicodedata.east_asian_width(character) in ("W", "F") else 1)
    return widths


def _joins(before: str, character: str) -> bool:
    """Whether `character` is drawn in the cells of the one before it."""
    category = unicodedata.category(character)
    return (
        (category in ("Mn", "Me", "Cf") and character != "\N{SOFT HYPHEN}")
        or (before == _JOINER and category == "So")
        or "\U0001f3fb" <= character <= "\U0001f3ff"  # skin tones
        or "\u1160" <= character <= "\u11ff"  # the vowel and final of a decomposed Hangul syllable
    )


def rows(text: str, room: int, *, whole_links: bool = False) -> Iterator[slice]:
    """Cut text into rows of at most `room` cells, at a space where there is one."""
    widths = cells(text)
    start = 0
    while start < len(text):
        end, used = start, 0
        while end < len(text) and used + widths[end] <= room:
            used += widths[end]
            end += 1
        if end < len(text):
            space = text.rfind(" ", start, end + 1)
            is_link = whole_links and "://" in text[max(space, start) : end + len("https://")]
            # A row of Chinese with one early space should not end there.
            if space > start and (is_link or sum(widths[start:space]) >= room // 3):
                end = space
            elif is_link:
                space = text.find(" ", end)
                end = len(text) if space < 0 else space
        yield slice(start, end)
        start = end + text.startswith(" ", end)


def shorten(text: str, room: int) -> str:
    """At most `room` cells, with an ellipsis where text was cut."""
    # Bounds the work on a huge text, and leaves room for combining marks.
    head = text[: 4 * room]
    if head == text and sum(cells(head)) <= room:
        return text
    return head[next(rows(head, room - 1))] + "…"
