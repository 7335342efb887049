"""Which judge a run uses."""

from citeguard_ci.errors import CiteguardError
from citeguard_ci.judges.base import Judge
from citeguard_ci.judges.llm import LlmJudge
from citeguard_ci.judges.local import LocalJudge
from citeguard_ci.llm.endpoint import find_endpoint
from citeguard_ci.settings import Settings


class _StandIn(LocalJudge):
    """The local judge, where the configuration asked for an LLM."""

    def notes(self) -> list[str]:
        note = "CITEGUARD_JUDGE_KEY is empty, as on a fork's pull request, so the local judge stood in for the LLM."
        return [note, *super().notes()]


def choose_judge(settings: Settings) -> Judge:
    endpoint = None if settings.judge == "local" else find_endpoint(settings)
    if endpoint and (endpoint.key or not endpoint.needs_key):
        return LlmJudge(endpoint, settings)
    if settings.judge != "llm":
        return _StandIn(settings) if endpoint else LocalJudge(settings)
    if endpoint:
        raise CiteguardError(
            f"The LLM judge needs a key for {endpoint.host}, and CITEGUARD_JUDGE_KEY is empty."
            " Set it, or use --judge auto to fall back to the local judge."
        )
    raise CiteguardError(
        "The LLM judge needs an endpoint. Set CITEGUARD_JUDGE_PRESET, or CITEGUARD_JUDGE_URL and CITEGUARD_JUDGE_MODEL."
    )
