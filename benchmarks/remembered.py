"""Keeps the models' scores on disk, so that only the first run of an experiment is slow."""

import hashlib
import json
import sqlite3
import threading

from citeguard_ci.judges.entailment.runtime import Scores
from citeguard_ci.judges.local.models import Models


class RememberingModels(Models):
    def __init__(self, settings, folder):
        super().__init__(settings)
        folder.mkdir(parents=True, exist_ok=True)
        self._folder = folder
        self._local = threading.local()

    def _table(self, spec):
        if spec.identity not in vars(self._local):
            table = sqlite3.connect(self._folder / f"{spec.identity}.sqlite3", timeout=60, isolation_level=None)
            table.executescript("PRAGMA synchronous = OFF; CREATE TABLE IF NOT EXISTS s (k TEXT PRIMARY KEY, e, n, c)")
            vars(self._local)[spec.identity] = table
        return vars(self._local)[spec.identity]

    def score(self, spec, pairs):
        table = self._table(spec)
        keys = [hashlib.sha256(json.dumps(pair).encode()).hexdigest() for pair in pairs]
        known = {key: table.execute("SELECT e, n, c FROM s WHERE k = ?", (key,)).fetchone() for key in keys}
        if missing := {key: pair for key, pair in zip(keys, pairs, strict=True) if not known[key]}:
            known |= zip(missing, super().score(spec, list(missing.values())), strict=True)
            table.executemany("REPLACE INTO s VALUES (?, ?, ?, ?)", [(key, *known[key]) for key in missing])
        return [Scores(*known[key]) for key in keys]
