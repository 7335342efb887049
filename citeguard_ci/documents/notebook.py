"""A Jupyter notebook's Markdown cells, placed in the JSON as it was saved."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator

from citeguard_ci.documents import MAX_DOCUMENT_BYTES
from citeguard_ci.documents.builder import DocumentBuilder
from citeguard_ci.documents.markdown.blocks import Locate, read_markdown
from citeguard_ci.inputs import parse_json

_BETWEEN_VALUES = re.compile(r"[\s,:]*")
_STRING_PART = re.compile(r'[^"\\]+|\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u....|(?:\\r)?\\n|\\.')
_UNUSABLE = re.compile("[\0\ud800-\udfff]")
_DECODER = json.JSONDecoder()


def read(builder: DocumentBuilder) -> None:
    source = builder.source
    if not source.strip():  # Editors create a notebook as an empty file.
        return
    notebook = parse_json(source, builder.path)
    if not isinstance(notebook, dict) or not isinstance(notebook.get("cells"), list):
        if isinstance(notebook, dict) and "worksheets" in notebook:
            builder.refuse(0, "the notebook is in format 3. Upgrade it with `jupyter nbconvert --to notebook`.")
        builder.refuse(0, 'not a Jupyter notebook: it has no list of "cells".')
    parts, size = [], 0
    cells = _members(source, source.index("{"))["cells"]
    for cell, start in zip(notebook["cells"], _values(source, cells), strict=True):
        if not isinstance(cell, dict):
            builder.refuse(start, "not a Jupyter notebook: a cell is not an object.")
        if cell.get("cell_type") != "markdown" or not (written := cell.get("source")):
            continue
        lines = written if isinstance(written, list) else [written]
        if not all(isinstance(line, str) for line in lines):
            builder.refuse(start, 'a cell\'s "source" is neither a string nor a list of strings.')
        size += sum(len(line.encode(errors="replace")) for line in lines)
        if size > MAX_DOCUMENT_BYTES:
            limit = MAX_DOCUMENT_BYTES // 10**6
            builder.refuse(start, f"over the limit of {limit} MB of Markdown for a notebook. Split or exclude it.")
        at = _members(source, start)["source"]
        parts.append(_unescape(source, list(_values(source, at)) if isinstance(written, list) else [at]))
    read_markdown(builder, parts)


def _values(source: str, opening: int) -> Iterator[int]:
    """Where each value of a valid array, or each key and value of a valid object, starts."""
    position = opening + 1
    while (gap := _BETWEEN_VALUES.match(source, position)) and source[gap.end()] not in "]}":
        yield gap.end()
        position = _DECODER.raw_decode(source, gap.end())[1]


def _members(source: str, opening: int) -> dict[str, int]:
    starts = _values(source, opening)
    return {_DECODER.raw_decode(source, key)[0]: value for key, value in zip(starts, starts, strict=True)}


def _unescape(source: str, quotes: list[int]) -> tuple[str, Locate]:
    """The text of the strings that open at `quotes`, and a map from its indexes to the file's."""
    parts, indexes, offsets, length, position = [], [], [], 0, 0
    for quote in quotes:
        position = quote + 1
        while found := _STRING_PART.match(source, position):
            text = found[0]
            if text[0] == "\\":
                text = _UNUSABLE.sub("\ufffd", json.loads(f'"{text}"'))[-1].replace("\r", "\n")
            parts.append(text)
            indexes.append(length)
            offsets.append(position)
            length, position = length + len(text), found.end()
    indexes.append(length)
    offsets.append(position)

    def locate(index: int) -> int:
        part = max(0, bisect_right(indexes, index) - 1)
        return offsets[part] + index - indexes[part]

    return "".join(parts), locate
