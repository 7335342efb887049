"""Reads each source once, and judges each claim as soon as all of its sources have arrived."""

import time
from collections import defaultdict
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

from citeguard_ci.cache import Cache
from citeguard_ci.judges import Judges
from citeguard_ci.judges.base import Judge
from citeguard_ci.judges.choice import choose_judge
from citeguard_ci.records.changes import Snapshot
from citeguard_ci.records.citations import Claim, Target
from citeguard_ci.records.sources import OUT_OF_TIME, Reading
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
OnProgress = Callable[[int, int], None]
"""Given how many questions are answered, and how many there are."""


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

    def answer(
        self, questions: Iterable[Question], snapshot: Snapshot | None, progress: OnProgress | None = None
    ) -> Answers:
        unanswered = dict.fromkeys(questions)
        deadline = self.settings.deadline()
        answers: Answers = {}
        running: dict[Future[dict[Target, Answer]], Question] = {}

        def collect_until(most_running: int) -> None:
            while len(running) > most_running:
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    answers[running.pop(future)] = future.result()
                    if progress:
                        progress(len(answers), len(unanswered))

        pool = ThreadPoolExecutor(self._judges.workers)
        try:
            with closing(self._ready(unanswered, snapshot, deadline)) as ready:
                for question, readings in ready:
                    running[pool.submit(self._judge, question, readings)] = question
                    # Keeps unjudged texts from piling up.
                    collect_until(2 * self._judges.workers)
            collect_until(0)
        finally:
            pool.shutdown(cancel_futures=True)
        for question in unanswered.keys() - answers.keys():
            answers[question] = self._judge(question, {target.whole: OUT_OF_TIME for target in question.targets})
        return answers

    def _ready(
        self, questions: Iterable[Question], snapshot: Snapshot | None, deadline: float
    ) -> Generator[tuple[Question, dict[Target, Reading]], None, None]:
        """Each question when its last source arrives, until the deadline."""
        gathered: dict[Question, dict[Target, Reading]] = {question: {} for question in questions}
        asked: dict[Target, list[Question]] = defaultdict(list)
        for question in gathered:
            for whole in dict.fromkeys(target.whole for target in question.targets):
                asked[whole].append(question)
        with closing(read_sources(asked, snapshot, self.settings, self._cache, deadline=deadline)) as readings:
            for whole, reading in readings:
                for question in asked[whole]:
                    if time.monotonic() > deadline:
                        return
                    gathered[question][whole] = reading
                    if all(target.whole in gathered[question] for target in question.targets):
                        yield question, gathered.pop(question)

    def _judge(self, question: Question, readings: dict[Target, Reading]) -> dict[Target, Answer]:
        sources = [(readings[target.whole], target.fragment) for target in question.targets]
        judgements = self._judges.judge_together(question.claim, sources)
        return {
            target: Answer(replace(reading, text=None), judgement, link_to_quote(reading, judgement.quote))
            for target, (reading, _), judgement in zip(question.targets, sources, judgements, strict=True)
        }
