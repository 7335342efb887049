"""The Action's inputs, which arrive as `INPUT_*` variables."""

import hashlib
import os
from dataclasses import dataclass, field

from citeguard_ci.errors import CiteguardError
from citeguard_ci.settings.values import switch

# An empty one must not hide what the workflow's own `env` or the repository's file says.
_SETTINGS = ("strict", "allow-hosts", "judge-preset", "judge-url", "judge-model", "judge-key")


@dataclass(frozen=True, slots=True)
class Inputs:
    paths: tuple[str, ...]
    report_only: bool
    upload_sarif: bool
    comment: bool
    shard: str
    merge: str
    time_budget: str
    token: str = field(repr=False)
    variables: dict[str, str] = field(repr=False)

    @property
    def scope(self) -> str:
        """Tells apart uses that cover different citations, so that one never replaces another's results."""
        if not self.paths and not self.shard:
            return "all"
        return hashlib.sha256(repr((sorted(self.paths), self.shard)).encode()).hexdigest()[:12]


def read_inputs() -> Inputs:
    _switch("strict")
    inputs = Inputs(
        paths=tuple(filter(None, map(str.strip, _text("paths").splitlines()))),
        report_only=_switch("report-only"),
        upload_sarif=_switch("upload-sarif"),
        comment=_switch("comment"),
        shard=_text("shard"),
        merge=_text("merge"),
        time_budget=_text("time-budget"),
        token=_text("token"),
        variables={f"CITEGUARD_{_upper(name)}": _text(name) for name in _SETTINGS if _text(name)},
    )
    if inputs.merge and (inputs.shard or inputs.time_budget or _text("strict")):
        raise CiteguardError("`merge` checks nothing itself. Give `shard`, `time-budget` and `strict` to the shards.")
    return inputs


def _upper(name: str) -> str:
    return name.upper().replace("-", "_")


def _text(name: str) -> str:
    return os.environ.get(f"INPUT_{_upper(name)}", "").strip()


def _switch(name: str) -> bool:
    try:
        return switch(_text(name) or "false")
    except ValueError as error:
        raise CiteguardError(f"The input `{name}` is not valid: {error}.") from None
