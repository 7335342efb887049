"""The LLM judge: a chat model reads selected passages, and code checks what it says about them."""

import threading
from collections import Counter
from typing import TYPE_CHECKING

from citeguard_ci.cache import digest
from citeguard_ci.judges.base import NotJudged
from citeguard_ci.judges.llm.excerpt import Excerpt, choose_excerpt
from citeguard_ci.judges.llm.prompt import INSTRUCTIONS, write_messages
from citeguard_ci.judges.llm.quotes import find_quote
from citeguard_ci.judges.passages import Passages
from citeguard_ci.llm import Unanswered
from citeguard_ci.llm.endpoint import Endpoint
from citeguard_ci.records.citations import Claim
from citeguard_ci.records.verdicts import Judgement
from citeguard_ci.settings import Settings

if TYPE_CHECKING:
    from citeguard_ci.judges.llm.answers import Answer
    from citeguard_ci.llm.client import ChatClient

# Raise it when the choice of passages or the reading of answers changes.
_VERSION = 1
_LONGEST_REASON = 500


class LlmJudge:
    def __init__(self, endpoint: Endpoint, settings: Settings) -> None:
        self.workers = settings.judge_concurrency
        self._name = f"llm:{endpoint.model}"
        self.identity = f"{self._name}:{digest(endpoint.url, INSTRUCTIONS, _VERSION)}"
        self._endpoint = endpoint
        self._settings = settings
        self._client: ChatClient | None = None
        self._unjudged: Counter[str] = Counter()
        self._lock = threading.Lock()

    def notes(self) -> list[str]:
        with self._lock:
            notes = [
                f"{count:,} {'claim was' if count == 1 else 'claims were'} not judged: {why}."
                for why, count in self._unjudged.most_common(3)
            ]
        if self._client and self._client.meter.requests:
            notes.append(f"The LLM judge ({self._endpoint.model}) used {self._client.meter.summary()}.")
        return notes

    def judge(self, claim: Claim, passages: Passages, fragment: str) -> Judgement:
        from citeguard_ci.judges.llm.answers import ask

        excerpt = choose_excerpt(claim, passages, fragment)
        try:
            answer = ask(self._connect(), write_messages(claim, passages.source.title, excerpt.pieces))
        except Unanswered as why:
            with self._lock:
                self._unjudged[str(why)] += 1
            raise NotJudged(f"Not judged: {why}.") from None
        return self._vet(answer, claim, passages, excerpt)

    def _connect(self) -> "ChatClient":
        from citeguard_ci.llm.client import ChatClient

        with self._lock:
            self._client = self._client or ChatClient(self._endpoint, self._settings)
            return self._client

    def _vet(self, answer: "Answer", claim: Claim, passages: Passages, excerpt: Excerpt) -> Judgement:
        quote = find_quote(answer.quote, excerpt.pieces) if answer.quote else ""
        if quote is None:
            return Judgement("uncertain", 0.0, "The judge quoted words that are not in the source.", self._name)
        # Passages are chosen by shared words, which says little across languages.
        if answer.verdict == "unsupported" and not excerpt.is_whole and passages.is_foreign(claim.statement):
            reason = "This was not found, but the source is in another language and only part of it was read."
            return Judgement("uncertain", 0.0, reason, self._name, quote)
        reason = " ".join(self._endpoint.redact(answer.reason).split())[:_LONGEST_REASON]
        return Judgement(answer.verdict, round(answer.confidence, 3), reason, self._name, quote)
