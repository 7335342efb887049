"""JSON as "key: value" lines, and notebooks as the text of their cells."""

import json
from collections.abc import Iterator
from typing import Any

from citeguard_ci.records.sources import SourceText, Unreadable
from citeguard_ci.sources.text import plain
from citeguard_ci.sources.text.body import Body, require_at_most
from citeguard_ci.sources.text.lines import Lines, one_line, split_lines

MAX_VALUES = 1_000_000
_RECORD_LENGTH = 600


def read(body: Body) -> SourceText:
    require_at_most(sum(body.data.count(mark) for mark in b",[{"), MAX_VALUES, "JSON values")
    lines = Lines()
    try:
        # Numbers stay as written: 1.10 is not 1.1 in a version.
        value = json.loads(body.decoded(), parse_float=str, parse_int=str, parse_constant=str, strict=False)
        is_notebook = isinstance(value, dict) and "nbformat" in value and isinstance(value.get("cells"), list)
        for line in _notebook(value["cells"]) if is_notebook else _flattened(value, ""):
            lines.add(line)
    except json.JSONDecodeError:
        # JSON with comments and JSON Lines go by the same names, and are legible as they stand.
        return plain.read(body)
    except RecursionError:
        raise Unreadable("too-large", "is nested too deeply") from None
    return SourceText(lines.text())


def _flattened(value: Any, path: str) -> Iterator[str]:
    label = f"{path}: " if path else ""
    if isinstance(value, dict):
        for key, member in value.items():
            yield from _flattened(member, one_line(f"{path}.{key}" if path else key)[-200:])
    elif isinstance(value, list):
        if value and all(_is_short(item) for item in value):
            yield label + ", ".join(map(_scalar, value))
            return
        for item in value:
            if not isinstance(item, dict):
                yield from _flattened(item, path)
                continue
            # A record's short fields share a line, so that a figure stays beside the name it belongs to.
            fields = [f"{one_line(key)}: {_scalar(field)}" for key, field in item.items() if _is_short(field)]
            if fields:
                yield label + "; ".join(fields)
            yield from _flattened({key: field for key, field in item.items() if not _is_short(field)}, path)
    else:
        first, *rest = (split_lines(value) or [""]) if isinstance(value, str) else [_scalar(value)]
        yield (label + one_line(first)).rstrip()
        yield from map(one_line, rest)


def _is_short(value: Any) -> bool:
    return len(value) < _RECORD_LENGTH if isinstance(value, str) else not isinstance(value, dict | list)


def _scalar(value: Any) -> str:
    return one_line(value) if isinstance(value, str) else json.dumps(value)


def _notebook(cells: list[Any]) -> Iterator[str]:
    from citeguard_ci.sources.text.markdown import MAX_CHARACTERS, from_markdown

    prose_length = 0
    for cell in _objects(cells):
        source = _joined(cell.get("source"))
        if cell.get("cell_type") == "markdown":
            prose_length += len(source) + 100  # Even an empty cell costs a parse.
            require_at_most(prose_length, MAX_CHARACTERS, "characters of Markdown")
            source = from_markdown(source, mdx=False).text
        yield from map(str.rstrip, split_lines(source))
        for output in _objects(cell.get("outputs")):
            data = output.get("data")
            shown = data.get("text/plain") if isinstance(data, dict) else output.get("text")
            yield from map(str.rstrip, split_lines(_joined(shown)))


def _objects(value: Any) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _joined(value: Any) -> str:
    return "".join(part for part in (value if isinstance(value, list) else [value]) if isinstance(part, str))
