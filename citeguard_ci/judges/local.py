"""The embedded judge: an entailment model over selected passages."""

import threading
from typing import TYPE_CHECKING

from citeguard_ci.judges.base import NotJudged
from citeguard_ci.judges.entailment.catalog import find_model
from citeguard_ci.judges.entailment.store import ensure, is_ready
from citeguard_ci.judges.passages import Passages
from citeguard_ci.judges.terms import terms
from citeguard_ci.records.citations import Claim
from citeguard_ci.records.verdicts import Judgement
from citeguard_ci.settings import Settings

if TYPE_CHECKING:
    from citeguard_ci.judges.entailment.runtime import EntailmentModel


class LocalJudge:
    workers = 2

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._spec = find_model("base")
        self._model: EntailmentModel | None = None
        self._lock = threading.Lock()
        self.identity = f"local:{self._spec.identity}:1"

    def notes(self) -> list[str]:
        return []

    def _load(self) -> "EntailmentModel":
        with self._lock:
            if not self._model:
                folder = self._settings.model_folder()
                if self._settings.offline and not is_ready(self._spec, folder):
                    raise NotJudged("Not judged: this run is offline and the model was never downloaded.")
                built = ensure(self._spec, folder)
                from citeguard_ci.judges.entailment.runtime import EntailmentModel

                self._model = EntailmentModel(built)
            return self._model

    def judge(self, claim: Claim, passages: Passages, fragment: str) -> Judgement:
        chosen = passages.select(claim.statement, 700, fragment)
        best = passages.sentence(chosen[0])
        wide, narrow = self._load().score([(passages.joined(chosen), claim.statement), (best, claim.statement)])
        wanted = set(terms(claim.statement))
        covered = sum(any(term in passages.terms[index] for index in chosen) for term in wanted) / max(1, len(wanted))
        support = max(wide.entailment, narrow.entailment)
        conflict = min(wide.contradiction, narrow.contradiction)
        if support > 0.7:
            return Judgement("supported", round(support, 3), "The source says this.", "local", best)
        if conflict > 0.9 and covered >= 0.5:
            return Judgement("contradicted", round(conflict, 3), "The source says otherwise.", "local", best)
        if covered < 0.25 or (support < 0.1 and covered < 0.5):
            reason = "Nothing in the source states this."
            return Judgement("unsupported", round(1 - support, 3), reason, "local", best if covered else "")
        if covered >= 0.7 and conflict < 0.5:
            return Judgement("partially_supported", round(covered, 3), "A detail is not in the source.", "local", best)
        return Judgement("uncertain", 0.5, "The source neither clearly says nor denies this.", "local", best)
