"""Collects a text line by line, within the limits that every kind shares."""

from citeguard_ci.patterns import lazy
from citeguard_ci.sources.text.body import require_at_most

MAX_CHARACTERS = 12_000_000
MAX_LINES = 500_000

# Soft hyphens, zero-width spaces, controls and invisible tag letters. Joiners stay: they spell words.
_INVISIBLE = lazy("[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u2060\ufeff\ud800-\udfff\U000e0000-\U000e007f]+")
_ODD_SPACE = lazy(r"\s{2,}|[^\S ]")


def printable(text: str) -> str:
    require_at_most(len(text), MAX_CHARACTERS, "characters of text")
    return _INVISIBLE.sub("", text)


def one_line(text: str) -> str:
    return _ODD_SPACE.sub(" ", printable(text)).strip()


def split_lines(text: str) -> list[str]:
    require_at_most(max(map(text.count, "\n\r\f\v\x85\u2028\u2029")), MAX_LINES, "lines")
    return printable(text).splitlines()


class Lines:
    def __init__(self) -> None:
        self.items: list[str] = []
        self.offset = 0  # Where the next line will start.

    def add(self, line: str) -> None:
        if line:
            self.items.append(line)
            self.offset += len(line) + 1
            require_at_most(self.offset, MAX_CHARACTERS, "characters of text")
            require_at_most(len(self.items), MAX_LINES, "lines")

    def text(self) -> str:
        return "\n".join(self.items)
