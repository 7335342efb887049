"""Context files: the chunks that a document was written from."""

import json
from collections.abc import Iterable
from pathlib import Path

from citeguard_ci.errors import CiteguardError
from citeguard_ci.inputs import json_lines, parse_json, read_input
from citeguard_ci.records.citations import Chunks

_SHAPES = 'Give an object of id to text (or to true), or a list or JSON Lines of {"id", "text"}.'


def read_context(file: Path | None) -> Chunks | None:
    return parse_context(read_input(str(file)), str(file)) if file else None


def parse_context(text: str, name: str) -> Chunks:
    if _is_json_lines(text):
        return _from_rows(json_lines(text, name))
    value = parse_json(text, name)
    if isinstance(value, list):
        return _from_rows((f"{name}: item {number}", row) for number, row in enumerate(value, 1))
    if not isinstance(value, dict):
        raise CiteguardError(f"{name}: not a context. {_SHAPES}")
    return _from_rows((f'{name}: "{key}"', {"id": key, "text": chunk}) for key, chunk in value.items())


def _is_json_lines(text: str) -> bool:
    try:
        first = json.loads(text.lstrip().partition("\n")[0])
    except (ValueError, RecursionError):
        return False
    return isinstance(first, dict) and "id" in first


def _from_rows(rows: Iterable[tuple[str, object]]) -> Chunks:
    chunks: dict[str, str] = {}
    for where, row in rows:
        identifier, text = (row.get("id"), row.get("text", True)) if isinstance(row, dict) else (row, True)
        if type(identifier) not in (str, int) or not (text is True or isinstance(text, str)):
            raise CiteguardError(f"{where}: not a chunk. {_SHAPES}")
        text = "" if text is True else text
        if chunks.setdefault(str(identifier), text) != text:
            raise CiteguardError(f"{where}: the id {identifier} is given twice, with different text.")
    return chunks
