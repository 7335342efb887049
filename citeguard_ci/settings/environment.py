"""Settings from `CITEGUARD_*` variables and flags."""

import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from citeguard_ci.errors import CiteguardError
from citeguard_ci.settings import Settings


def switch(text: str) -> bool:
    if text.lower() not in ("1", "true", "yes", "on", "0", "false", "no", "off"):
        raise ValueError("use true or false")
    return text.lower() in ("1", "true", "yes", "on")


def seconds(text: str) -> float:
    if not re.fullmatch(r"\d+(?:\.\d+)?", text) or not float(text):
        raise ValueError("use a number of seconds above zero")
    return float(text)


def hosts(text: str) -> frozenset[str]:
    names = text.replace(",", " ").lower().split()
    if any("/" in name or "*" in name for name in names):
        raise ValueError("give host names, such as wiki.internal or 127.0.0.1:8000")
    return frozenset(names)


def folder(text: str) -> Path:
    return Path(text).expanduser()


_VARIABLES: dict[str, tuple[str, Callable[[str], Any]]] = {
    "CITEGUARD_STRICT": ("strict", switch),
    "CITEGUARD_ALL_LINKS": ("all_links", switch),
    "CITEGUARD_OFFLINE": ("offline", switch),
    "CITEGUARD_ALLOW_HOSTS": ("allowed_hosts", hosts),
    "CITEGUARD_TIMEOUT": ("timeout", seconds),
    "CITEGUARD_CACHE_DIR": ("cache_dir", folder),
    "CITEGUARD_MODEL_DIR": ("model_dir", folder),
}


def load_settings(flags: Mapping[str, Any]) -> Settings:
    """`flags` are keyed by setting. An empty variable counts as unset, as CI systems pass absent inputs."""
    values: dict[str, Any] = {}
    for variable, (name, parse) in _VARIABLES.items():
        if text := os.environ.get(variable, "").strip():
            try:
                values[name] = parse(text)
            except ValueError as error:
                raise CiteguardError(f"{variable} is not valid: {error}.") from None
    return Settings(**values | dict(flags))
