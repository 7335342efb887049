"""Which folders go into GitHub's cache, and under which keys. An empty key means "do not cache"."""

import hashlib
import os
import secrets
from pathlib import Path

from citeguard_ci.action import runner
from citeguard_ci.action.inputs import Inputs
from citeguard_ci.judges.entailment.layout import CHECKSUMS
from citeguard_ci.version import __version__


def prepare(inputs: Inputs) -> int:
    if inputs.merge:
        return 0
    if not os.environ.get("CITEGUARD_MODEL_DIR"):
        runner.set_outputs({"models-path": _models(), "models-prefix": _models_prefix()})
    if not os.environ.get("CITEGUARD_CACHE_DIR") and not _reads_private_sources(inputs):
        prefix = f"citeguard-ci-sources-{inputs.scope}-"
        _sources(inputs).mkdir(parents=True, exist_ok=True)
        # An entry cannot be replaced, so each run saves under a new key and restores the newest.
        key = prefix + secrets.token_hex(8)
        runner.set_outputs({"sources-path": _sources(inputs), "sources-prefix": prefix, "sources-key": key})
    return 0


def folder_variables(inputs: Inputs) -> dict[str, str]:
    folders = {"CITEGUARD_MODEL_DIR": _models(), "CITEGUARD_CACHE_DIR": _sources(inputs)}
    return {name: os.environ.get(name) or str(folder) for name, folder in folders.items()}


def models_key() -> str:
    """Models are fetched on first need, so the key names those that are now there."""
    names = sorted(file.parent.name for file in _models().glob(f"*/{CHECKSUMS}"))
    return _models_prefix() + _digest(" ".join(names)) if names else ""


def _reads_private_sources(inputs: Inputs) -> bool:
    """A fork's pull request can read the base branch's caches, so such text must stay out of them."""
    variables = {**os.environ, **inputs.variables}
    return any(variables.get(name, "").strip() for name in ("CITEGUARD_ALLOW_HOSTS", "CITEGUARD_HEADERS"))


def _sources(inputs: Inputs) -> Path:
    # Apart, because a later use of the Action in the same job may save the public folder.
    return runner.own_folder() / ("private-sources" if _reads_private_sources(inputs) else "sources")


def _models() -> Path:
    return runner.own_folder() / "models"


def _models_prefix() -> str:
    return f"citeguard-ci-models-{__version__}-{_digest(os.environ.get('CITEGUARD_MODEL', ''))}-"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]
