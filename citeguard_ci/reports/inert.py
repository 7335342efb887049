"""Make strangers' text harmless in a terminal and in a CI log, where some text is a command."""

import re

from citeguard_ci.patterns import lazy

# Terminal controls, direction controls, and the lone surrogates that UTF-8 cannot encode.
_UNSAFE = lazy(r"[\x00-\x08\x0a-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_UNSAFE_IN_JSON = lazy(rf"(?!\n){_UNSAFE.pattern}")
# A runner that compares text by locale overlooks invisible characters, so they do not break a command.
_GAP = r"[^\w\x00-\x7f]*+"
_COMMAND_ANYWHERE = lazy(rf"(#{_GAP}#{_GAP}(?:vso)?)\[")
_COMMAND_AT_START = lazy(rf"^([^\w!-~\n]*+:{_GAP}):", re.MULTILINE)


def inert(text: str) -> str:
    """Replaces one code point with one, so columns stay true. Line breaks become spaces."""
    text = _UNSAFE.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)
    return _COMMAND_ANYWHERE.sub(r"\1⟦", text)


def one_line(text: str) -> str:
    return inert(" ".join(text.split()))


def log_text(lines: list[str]) -> str:
    """Join lines of inert text. Wrapping can bring `::` to the start of one, where it is a command."""
    return _COMMAND_AT_START.sub(r"\1 :", "".join(f"{line.rstrip()}\n" for line in lines))


def log_block(text: str) -> str:
    """A stranger's text with its line breaks kept."""
    return log_text([inert(line) for line in text.split("\n")])


def log_json(value: object) -> str:
    """JSON that is safe to print and parses to the same value."""
    import json

    text = json.dumps(value, ensure_ascii=False, indent=2)
    text = _UNSAFE_IN_JSON.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
    return _COMMAND_ANYWHERE.sub(r"\1\\u005b", text) + "\n"
