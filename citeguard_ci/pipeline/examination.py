"""Reads each source once, and judges each claim as soon as all of its sources have arrived."""

import threading
from collections import defaultdict
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

from citeguard_ci.cache import Cache
from citeguard_ci.judges import Judges
from citeguard_ci.judges.base import Judge
from citeguard_ci.judges.choice import choose_judge
from citeguard_ci.records.changes import Snapshot
from citeguard_ci.records.citations import Claim, Target
from citeguard_ci.records.sources import Reading
from citeguard_ci.records.verdicts import Judgement
from citeguard_ci.settings import Settings
from citeguard_ci.sources import read_sources
from citeguard_ci.sources.deep_links import link_to_quote


class Question(NamedTuple):
    """Do these sources, taken together, say this?"""

    claim: Claim
    targets: tuple[Target, ...]


class Answer(NamedTuple):
    """One source's part in a question. The reading no longer holds its text."""

    reading: Reading
    judgement: Judgement
    evidence_url: str


Answers = dict[Question, dict[Target, Answer]]


class Examiner:
    """Holds the cache and the judges, so that a model loads at most once however many runs there are."""

    def __init__(self, settings: Settings, judge: Judge | None = None) -> None:
        self.settings = settings
        self._cache = Cache(settings.cache_folder())
        self._judges = Judges(judge or choose_judge(settings), self._cache)

    def close(self) -> None:
        self._cache.close()

    def notes(self) -> tuple[str, ...]:
        return tuple(note for note in (self._cache.problem, *self._judges.notes()) if note)

    def answer(self, questions: Iterable[Question], snapshot: Snapshot | None) -> Answers:
        gathered: dict[Question, dict[Target, Reading]] = {question: {} for question in questions}
        asked: dict[Target, list[Question]] = defaultdict(list)
        for question in gathered:
            for whole in dict.fromkeys(target.whole for target in question.targets):
                asked[whole].append(question)
        futures: dict[Question, Future[dict[Target, Answer]]] = {}
        # Keeps unjudged texts from piling up, and lets a judge's failure end the run early.
        room = threading.Semaphore(2 * self._judges.workers)
        failures: list[BaseException] = []

        def finished(future: Future[dict[Target, Answer]]) -> None:
            if not future.cancelled() and (error := future.exception()):
                failures.append(error)
            room.release()

        pool = ThreadPoolExecutor(self._judges.workers)
        try:
            with closing(read_sources(asked, snapshot, self.settings, self._cache)) as readings:
                for whole, reading in readings:
                    for question in asked[whole]:
                        gathered[question][whole] = reading
                        if all(target.whole in gathered[question] for target in question.targets):
                            room.acquire()
                            if failures:
                                raise failures[0]
                            futures[question] = pool.submit(self._judge, question, gathered.pop(question))
                            futures[question].add_done_callback(finished)
            return {question: future.result() for question, future in futures.items()}
        finally:
            pool.shutdown(cancel_futures=True)

    def _judge(self, question: Question, readings: dict[Target, Reading]) -> dict[Target, Answer]:
        sources = [(readings[target.whole], target.fragment) for target in question.targets]
        judgements = self._judges.judge_together(question.claim, sources)
        return {
            target: Answer(replace(reading, text=None), judgement, link_to_quote(reading, judgement.quote))
            for target, (reading, _), judgement in zip(question.targets, sources, judgements, strict=True)
        }
