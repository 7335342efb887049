"""Reading what users give us, with errors that name the file."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import webencodings

from citeguard_ci.errors import CiteguardError

MAX_INPUT_BYTES = 500_000_000


def decode(content: bytes, name: str) -> str:
    """UTF-8, or UTF-16 with a byte-order mark, with LF line ends. Guessing at others misreads short files."""
    try:
        text: str = webencodings.decode(content, "utf-8", errors="strict")[0]
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise CiteguardError(f"{name}:{line}: the file's encoding is not UTF-8. Save it as UTF-8.") from None
    if "\0" in text:
        raise CiteguardError(
            f"{name}: the file is binary, or its encoding is UTF-16 with no byte-order mark. Save it as UTF-8."
        )
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_input(name: str) -> str:
    """The text of a file, or of standard input for "-"."""
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as stream:
            content = stream.read(MAX_INPUT_BYTES + 1)
    except OSError as error:
        raise CiteguardError(f"{name}: cannot be read: {error.strerror}.") from None
    if len(content) > MAX_INPUT_BYTES:
        raise CiteguardError(f"{name}: over the limit of {MAX_INPUT_BYTES // 10**6} MB. Split it.")
    return decode(content, name)


def parse_json(text: str, name: str, first_line: int = 1) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise CiteguardError(f"{name}:{first_line + error.lineno - 1}: not valid JSON: {error.msg}.") from None
    except (RecursionError, ValueError):
        raise CiteguardError(
            f"{name}:{first_line}: the JSON is nested too deeply, or holds an endless number."
        ) from None


def json_lines(text: str, name: str) -> Iterator[tuple[str, Any]]:
    """Each value with its "file:line"."""
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            yield f"{name}:{number}", parse_json(line, name, number)
