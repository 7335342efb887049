"""Loads each entailment model once, when a claim first needs it."""

import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING

from citeguard_ci.judges.base import NotJudged
from citeguard_ci.judges.entailment.catalog import ModelSpec
from citeguard_ci.judges.entailment.store import ensure, is_ready
from citeguard_ci.settings import Settings

if TYPE_CHECKING:
    from citeguard_ci.judges.entailment.runtime import EntailmentModel, Scores


class Models:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._loaded: dict[ModelSpec, EntailmentModel] = {}
        self._lock = threading.Lock()

    def score(self, spec: ModelSpec, pairs: Sequence[tuple[str, str]]) -> "list[Scores]":
        with self._lock:
            if spec not in self._loaded:
                self._loaded[spec] = self._load(spec)
        return self._loaded[spec].score(pairs)

    def _load(self, spec: ModelSpec) -> "EntailmentModel":
        folder = self._settings.model_folder()
        if self._settings.offline and isinstance(spec.source, str) and not is_ready(spec, folder):
            raise NotJudged(f"Not judged: this run is offline, and the {spec.name} model was never downloaded.")
        built = ensure(spec, folder)
        from citeguard_ci.judges.entailment.runtime import EntailmentModel

        return EntailmentModel(built)
