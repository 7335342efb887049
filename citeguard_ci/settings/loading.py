"""Gathers the settings from the repository's file, `CITEGUARD_*` variables and flags."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from citeguard_ci.errors import CiteguardError
from citeguard_ci.settings import FILE_NAME, JUDGES, PRESETS, SERVICES, Settings
from citeguard_ci.settings.values import address, api_base, count, headers, hosts, one_of, path, seconds, secret, switch

_VARIABLES: dict[str, tuple[str, Callable[[str], Any]]] = {
    "CITEGUARD_STRICT": ("strict", switch),
    "CITEGUARD_ALL_LINKS": ("all_links", switch),
    "CITEGUARD_CONTEXT": ("context", path),
    "CITEGUARD_OFFLINE": ("offline", switch),
    "CITEGUARD_ALLOW_HOSTS": ("allowed_hosts", hosts),
    "CITEGUARD_TIMEOUT": ("timeout", seconds),
    "CITEGUARD_TIME_BUDGET": ("time_budget", seconds),
    "CITEGUARD_ARCHIVE": ("archive", switch),
    "CITEGUARD_HEADERS": ("headers", headers),
    "CITEGUARD_CACHE_DIR": ("cache_dir", path),
    "CITEGUARD_MODEL": ("model", str),
    "CITEGUARD_MODEL_DIR": ("model_dir", path),
    "CITEGUARD_JUDGE": ("judge", one_of(JUDGES)),
    "CITEGUARD_JUDGE_PRESET": ("judge_preset", one_of(PRESETS)),
    "CITEGUARD_JUDGE_URL": ("judge_url", api_base),
    "CITEGUARD_JUDGE_MODEL": ("judge_model", str),
    "CITEGUARD_JUDGE_KEY": ("judge_key", secret),
    "CITEGUARD_JUDGE_TOKEN_CAP": ("judge_token_cap", count),
    "CITEGUARD_JUDGE_CONCURRENCY": ("judge_concurrency", count),
    "CITEGUARD_JUDGE_TIMEOUT": ("judge_timeout", seconds),
}


def load_settings(flags: Mapping[str, Any], root: Path | None = None) -> Settings:
    """`flags` are keyed by setting. An empty variable counts as unset, as CI systems pass absent inputs."""
    values = _read_file(root / FILE_NAME) if root else {}
    values |= _read_variables(_VARIABLES)
    values["services"] = _read_variables({f"CITEGUARD_{name.upper()}_URL": (name, address) for name in SERVICES})
    return Settings(**values | dict(flags))


def _read_variables(variables: Mapping[str, tuple[str, Callable[[str], Any]]]) -> dict[str, Any]:
    values = {}
    for variable, (name, parse) in variables.items():
        if text := os.environ.get(variable, "").strip():
            try:
                values[name] = parse(text)
            except ValueError as error:
                raise CiteguardError(f"{variable} is not valid: {error}.") from None
    return values


def _read_file(file: Path) -> dict[str, Any]:
    if not file.exists():
        if file.with_suffix(".yml").exists():
            raise CiteguardError(f"{file.with_suffix('.yml').name} would not be read. Rename it to {FILE_NAME}.")
        return {}
    if not file.resolve().is_relative_to(file.parent.resolve()):
        raise CiteguardError(f"{FILE_NAME} links to a file outside the repository. Make it an ordinary file.")
    from citeguard_ci.inputs import read_input
    from citeguard_ci.settings.file import parse_file

    return parse_file(read_input(str(file)))
