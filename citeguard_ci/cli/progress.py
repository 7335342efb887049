"""Shows that a long run is moving. A short one prints nothing."""

import sys
import time

_QUIET_SECONDS = 3
_SECONDS_BETWEEN_LOG_LINES = 20


class Progress:
    def __init__(self) -> None:
        self._is_terminal = sys.stderr.isatty()
        self._next_at = time.monotonic() + (_QUIET_SECONDS if self._is_terminal else _SECONDS_BETWEEN_LOG_LINES)
        self._shown = ""

    def __call__(self, done: int, total: int) -> None:
        if time.monotonic() < self._next_at:
            return
        line = f"citeguard-ci: {done} of {total} claims checked"
        if self._is_terminal:
            self._shown = line
        self._next_at = time.monotonic() + (0.1 if self._is_terminal else _SECONDS_BETWEEN_LOG_LINES)
        print(line, end="\r" if self._is_terminal else "\n", file=sys.stderr, flush=True)

    def close(self) -> None:
        if self._shown:
            print(" " * len(self._shown), end="\r", file=sys.stderr, flush=True)
