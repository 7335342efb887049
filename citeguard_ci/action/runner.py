"""What a step and GitHub's runner tell each other."""

import json
import os
import secrets
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from citeguard_ci.errors import CiteguardError
from citeguard_ci.reports.inert import one_line


def variable(name: str) -> str:
    if not os.environ.get(name):
        raise CiteguardError(f"{name} is not set. Outside GitHub Actions, run `citeguard-ci check`.")
    return os.environ[name]


def event(*keys: str) -> Any:
    """A value in the event's payload, or None."""
    value = json.loads(Path(variable("GITHUB_EVENT_PATH")).read_bytes())
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def own_folder() -> Path:
    return Path(variable("RUNNER_TEMP"), "citeguard-ci")


def annotate(level: str, message: str) -> None:
    print(f"::{level} title=citeguard-ci::{one_line(message).replace('%', '%25')}", flush=True)


def set_outputs(outputs: Mapping[str, object]) -> None:
    end = secrets.token_hex(16)
    _append("GITHUB_OUTPUT", "".join(f"{name}<<{end}\n{value}\n{end}\n" for name, value in outputs.items()))


def add_summary(markdown: str) -> None:
    _append("GITHUB_STEP_SUMMARY", markdown)


def _append(name: str, text: str) -> None:
    with Path(variable(name)).open("a", encoding="utf-8", errors="backslashreplace", newline="\n") as file:
        file.write(text)
