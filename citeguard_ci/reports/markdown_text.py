"""Strangers' text as inline Markdown that GitHub shows and does not act on."""

import re

from citeguard_ci.reports.inert import one_line
from citeguard_ci.reports.screen import shorten

_MAX_CELLS = 1000
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~$#]")
# GitHub finds mentions, issue numbers, addresses and emoji after escapes are undone. Only code is exempt.
_ACTIVE = re.compile(r"@|#\d|gh-\d|://|www\.|:[\w+-]+:", re.IGNORECASE)
_IN_DESTINATION = str.maketrans({"(": "\\(", ")": "\\)", "&": "&amp;"})


def prose(text: str) -> str:
    """For use after other text on a line: at its start, `-` or `1.` would open a list."""
    words = shorten(one_line(text), _MAX_CELLS).split(" ")
    return " ".join(code(word) if _ACTIVE.search(word) else _MARKUP.sub(r"\\\g<0>", word) for word in words)


def code(text: str) -> str:
    text = shorten(one_line(text), _MAX_CELLS)
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{fence} {text} {fence}" if "`" in text else f"{fence}{text}{fence}"


def link(label: str, address: str) -> str:
    """`label` is Markdown already, and `address` is empty or comes from `web_address`."""
    return f"[{label}]({address.translate(_IN_DESTINATION)})" if address else label
