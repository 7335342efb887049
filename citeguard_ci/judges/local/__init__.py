"""The embedded judge: an entailment model over selected passages, weighed with the words that match."""

from collections.abc import Callable
from functools import partial

from citeguard_ci.judges.entailment.catalog import MODELS, ModelSpec, find_model
from citeguard_ci.judges.local.calibration import Calibration, shipped_calibration, shipped_digest
from citeguard_ci.judges.local.features import features
from citeguard_ci.judges.local.hypotheses import plain, split_passage
from citeguard_ci.judges.local.models import Models
from citeguard_ci.judges.local.study import Scorer, study
from citeguard_ci.judges.local.translated import judge_translated
from citeguard_ci.judges.local.verdicts import NAME, combine, decide
from citeguard_ci.judges.passages import Passages
from citeguard_ci.judges.quotations import is_quoted_verbatim
from citeguard_ci.language.detection import ENGLISH
from citeguard_ci.records.citations import Claim
from citeguard_ci.records.verdicts import Judgement
from citeguard_ci.settings import Settings

# Raise this when verdicts could change for any reason other than the models or their calibration.
_VERSION = 1


class LocalJudge:
    workers = 2

    def __init__(
        self,
        settings: Settings,
        models: Models | None = None,
        calibration_for: Callable[[str], Calibration] = shipped_calibration,
    ) -> None:
        self._chosen = find_model(settings.model)
        # A folder is the user's own choice for every language, as on a machine that can download nothing.
        self._multilingual = self._chosen if self._chosen.name == "local" else MODELS["multilingual"]
        self._models = models or Models(settings)
        self._calibration_for = calibration_for
        self.identity = f"{NAME}:{_VERSION}:{self._chosen.identity}:{self._multilingual.identity}:{shipped_digest()}"

    def notes(self) -> list[str]:
        return []

    def model_for(self, statement: str, passages: Passages) -> ModelSpec:
        is_english = passages.language == ENGLISH and not passages.is_foreign(statement)
        return self._chosen if is_english else self._multilingual

    def judge(self, claim: Claim, passages: Passages, fragment: str) -> Judgement:
        if verbatim := is_quoted_verbatim(claim, passages):
            return Judgement("supported", 0.99, "The source has these words.", NAME, verbatim)
        spec = self.model_for(claim.statement, passages)
        score = partial(self._models.score, spec)
        if passages.is_foreign(claim.statement):
            return judge_translated(claim.statement, passages, score)
        judged: list[tuple[str, Judgement]] = []
        context = claim.context
        for sentence in split_passage(claim.statement):
            judged.append((sentence, self._judge_sentence(sentence, context, passages, fragment, spec, score)))
            context = f"{context} {sentence}".strip()
        return combine(judged)

    def _judge_sentence(
        self, sentence: str, context: str, passages: Passages, fragment: str, spec: ModelSpec, score: Scorer
    ) -> Judgement:
        if same := passages.same_sentence(plain(sentence)):
            return Judgement("supported", 0.99, "The source says this in the same words.", NAME, same)
        findings = study(sentence, context, passages, fragment, score)
        return decide(findings, self._calibration_for(spec.name).weigh(features(findings)), score)
