"""Counts tokens, and holds a run to its cap."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from citeguard_ci.llm import Unanswered


def estimate_tokens(text: str) -> int:
    """On the high side for common tokenizers, which spend a token on each digit or non-Latin character."""
    dense = sum(not character.isascii() or character.isdigit() for character in text)
    return 1 + dense + (len(text) - dense) * 2 // 7


class Meter:
    def __init__(self, cap: int | None) -> None:
        self._cap = cap
        self._reserved = 0
        self._lock = threading.Lock()
        self.requests = self.sent = self.received = 0
        self.estimated = False

    @contextmanager
    def reserve(self, tokens: int) -> Iterator[None]:
        """Requests in flight count too, or each thread would spend the same last tokens."""
        with self._lock:
            if self._cap and self.sent + self.received + self._reserved + tokens > self._cap:
                raise Unanswered(f"the cap of {self._cap:,} tokens was reached (--judge-token-cap raises it)")
            self._reserved += tokens
        try:
            yield
        finally:
            with self._lock:
                self._reserved -= tokens

    def record(self, sent: int, received: int, *, estimated: bool) -> None:
        with self._lock:
            self.requests += 1
            self.sent += sent
            self.received += received
            self.estimated |= estimated

    def summary(self) -> str:
        return (
            f"{'about ' * self.estimated}{self.sent + self.received:,} tokens ({self.sent:,} in, {self.received:,} out)"
            f" in {self.requests:,} request{'s' * (self.requests != 1)}"
        )
