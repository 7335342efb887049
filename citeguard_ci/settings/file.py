"""`.citeguard.yaml`. It is checked on YAML's node tree, which knows each value's line and loads fast."""

import re
from collections.abc import Callable, Collection, Iterator
from difflib import get_close_matches
from typing import Any, NoReturn, get_args

import yaml

from citeguard_ci.errors import CiteguardError
from citeguard_ci.records.rules import RULES
from citeguard_ci.settings import FILE_NAME, RuleLevel
from citeguard_ci.settings.values import switch

FORMAT_VERSION = 1
_MAX_CHARACTERS = 200_000
_TRUSTED_ONLY = re.compile(r"judge|key|token|model|proxy|header|allow.?host|cache|endpoint|service|offline|timeout")


def parse_file(text: str) -> dict[str, Any]:
    """The file's settings, keyed as `Settings` names them."""
    if len(text) > _MAX_CHARACTERS:
        raise CiteguardError(f"{FILE_NAME}: over the limit of {_MAX_CHARACTERS:,} characters.")
    try:
        root = yaml.compose(text, yaml.SafeLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        hint = " Put a pattern that starts with * in quotes." if "alias" in f"{error.context}{error.problem}" else ""
        raise CiteguardError(f"{FILE_NAME}:{line}: not valid YAML: {error.problem}.{hint}") from None
    except (yaml.YAMLError, RecursionError):
        raise CiteguardError(f"{FILE_NAME}: not valid YAML: control characters, or nested too deeply.") from None
    settings = {}
    for key, node in _entries(root, _KEYS, "key"):
        name, read = _KEYS[key]
        try:
            settings[name] = read(node)
        except (ValueError, re.error) as error:
            _refuse(node, f"{key} is not valid: {error}.")
    settings.pop("version", None)
    return settings


def _refuse(node: yaml.Node, problem: str) -> NoReturn:
    raise CiteguardError(f"{FILE_NAME}:{node.start_mark.line + 1}: {problem}")


def _is_empty(node: yaml.Node) -> bool:
    return node.tag.endswith(":null")


def _entries(node: yaml.Node | None, names: Collection[str], kind: str) -> Iterator[tuple[str, yaml.Node]]:
    if node is None or _is_empty(node):
        return
    if not isinstance(node, yaml.MappingNode):
        _refuse(node, f"expected lines of the form `{kind}: value`.")
    seen = set()
    for key, value in node.value:
        name = _choice(key, names, kind)
        if name in seen:
            _refuse(key, f"the {kind} {name} is given twice.")
        seen.add(name)
        yield name, value


def _choice(node: yaml.Node, names: Collection[str], kind: str) -> str:
    name = _word(node)
    if name in names:
        return name
    if kind == "key" and _TRUSTED_ONLY.search(name):
        _refuse(node, f"{name} cannot be set here, as a pull request can edit this file. Use a flag or a variable.")
    nearest = get_close_matches(name.lower(), list(names), 1, 0.5)
    advice = f"Did you mean {nearest[0]}?" if nearest else f"Use one of: {', '.join(names)}."
    _refuse(node, f"unknown {kind} {name}. {advice}")


def _word(node: yaml.Node) -> str:
    """The value as written, so that `off` stays a word."""
    if not isinstance(node, yaml.ScalarNode):
        _refuse(node, "expected a single value.")
    return str(node.value)


def _words(node: yaml.Node) -> tuple[str, ...]:
    items = node.value if isinstance(node, yaml.SequenceNode) else [node]
    return tuple(_word(item) for item in items if not _is_empty(item) and item.value)


def _version(node: yaml.Node) -> int:
    if _word(node) != str(FORMAT_VERSION):
        raise ValueError(f"this citeguard-ci reads version {FORMAT_VERSION}; upgrade it to read a later one")
    return FORMAT_VERSION


def _levels(node: yaml.Node) -> dict[str, str]:
    return {rule: _choice(level, get_args(RuleLevel), "level") for rule, level in _entries(node, RULES, "rule")}


def _pattern(node: yaml.Node) -> str:
    """Grouped with its flags, so that it can join other patterns."""
    grouped = re.sub(r"^(?:\(\?([a-z]+)\))?", r"(?\1:", re.compile(_word(node)).pattern, count=1) + ")"
    return re.compile(grouped).pattern


_KEYS: dict[str, tuple[str, Callable[[yaml.Node], Any]]] = {
    "version": ("version", _version),
    "include": ("include", _words),
    "exclude": ("exclude", _words),
    "ignore_urls": ("ignored_urls", _words),
    "rules": ("levels", _levels),
    "strict": ("strict", lambda node: switch(_word(node))),
    "all_links": ("all_links", lambda node: switch(_word(node))),
    "id_pattern": ("id_pattern", _pattern),
}
