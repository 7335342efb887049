"""Scores (premise, hypothesis) pairs with a built model."""

import math
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from citeguard_ci.errors import CiteguardError
from citeguard_ci.judges.entailment.architecture import MAX_TOKENS
from citeguard_ci.judges.entailment.layout import GRAPH, TOKENIZER, WEIGHTS, verified

# Far more than MAX_TOKENS can hold; it bounds the tokenizer's work on huge input.
_MAX_CHARACTERS = 32 * MAX_TOKENS
# One pair's matrices are too small to share out further.
_MAX_THREADS = 8


class Scores(NamedTuple):
    entailment: float
    neutral: float
    contradiction: float


class EntailmentModel:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._threads = min(_available_cores(), _MAX_THREADS)
        with self._reporting_damage(), ThreadPoolExecutor(1) as pool:
            session = pool.submit(_open_session, folder, self._threads)
            tokenizer = Tokenizer.from_file(verified(folder, TOKENIZER))
            tokenizer.padding = None
            tokenizer.truncation = None
            self._tokenizer = tokenizer.compile()
            self._start, self._separator, _ = self._tokenizer.encode(("", "")).ids
            self._session = session.result()

    def score(self, pairs: Sequence[tuple[str, str]]) -> list[Scores]:
        """Probabilities for each pair, on its own. Past 512 tokens, the longer side loses its end."""
        # Pairs run side by side, which fills the cores during each one's single-threaded steps.
        with ThreadPoolExecutor(self._threads) as pool:
            return list(pool.map(self._score_pair, pairs))

    def _score_pair(self, pair: tuple[str, str]) -> Scores:
        premise, hypothesis = map(self._token_ids, pair)
        room = MAX_TOKENS - 3
        premise = premise[: max(room - len(hypothesis), room // 2)]
        hypothesis = hypothesis[: room - len(premise)]
        ids = [self._start, *premise, self._separator, *hypothesis, self._separator]
        with self._reporting_damage():
            (probabilities,) = self._session.run(None, {"ids": np.asarray(ids, np.int64)})
            if not np.isfinite(probabilities).all():
                raise ValueError("its scores are not numbers")
        return Scores(*probabilities[0].tolist())

    def _token_ids(self, text: str) -> list[int]:
        # Lone surrogates, which JSON input can hold, have no UTF-8 form.
        text = text[:_MAX_CHARACTERS].encode(errors="replace").decode()
        ids = self._tokenizer.encode(text, add_special_tokens=False).ids
        # A "[SEP]" written in a source must not start a hypothesis of its own.
        return [token for token in ids if token not in (self._start, self._separator)]

    @contextmanager
    def _reporting_damage(self) -> Iterator[None]:
        try:
            yield
        # ONNX Runtime's errors have no narrower common base.
        except Exception as error:
            raise CiteguardError(
                f"The model in {self._folder} is damaged: {error}. "
                "Delete that folder, and the next run will build it again."
            ) from error


def _open_session(folder: Path, threads: int) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # Memory plans are kept per input length, and lengths seldom repeat.
    options.enable_mem_pattern = False
    options.log_severity_level = 4
    verified(folder, WEIGHTS)
    return onnxruntime.InferenceSession(verified(folder, GRAPH), options, providers=["CPUExecutionProvider"])


def _available_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    # A container sees all of its host's cores, whatever its quota.
    try:
        quota, period = Path("/sys/fs/cgroup/cpu.max").read_text(encoding="ascii").split()
        return min(cores, math.ceil(int(quota) / int(period)))
    except (OSError, ValueError):
        return cores
