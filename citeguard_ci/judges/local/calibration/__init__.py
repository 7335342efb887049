"""Turns features into probabilities, with one set of fitted weights for each model. `fit.py` makes them."""

import json
import math
import zlib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parent
Weights = Mapping[str, Sequence[float]]
"""For each term, its weight in each class's score against the first class. A term `a*b` is a product."""


class Odds(NamedTuple):
    """`conflict` and `absence` are the chances that the source denies the claim, or does not state it.

    `complete` is the chance that no detail is missing. `labels` are the calibrated chances of supported,
    partially supported, contradicted and unsupported.
    """

    conflict: float
    absence: float
    complete: float
    labels: Sequence[float]
    is_doubtful: bool
    is_safe_to_block: bool


class Calibration(NamedTuple):
    """`ranges` holds each feature within what the fit saw, so that an odd input cannot swing the result."""

    ranges: Mapping[str, Sequence[float]]
    fault: Weights
    completeness: Weights
    labels: Weights
    doubt_above: float
    block_above: float

    def weigh(self, features: Mapping[str, float]) -> Odds:
        held = {name: min(max(features[name], low), high) for name, (low, high) in self.ranges.items()}
        sound, conflict, absence = probabilities(self.fault, held)
        _, complete = probabilities(self.completeness, held)
        labels = probabilities(self.labels, summary(sound, conflict, absence, complete))
        return Odds(conflict, absence, complete, labels, 1 - sound > self.doubt_above, 1 - sound > self.block_above)


def summary(sound: float, conflict: float, absence: float, complete: float) -> dict[str, float]:
    ratios = {"conflict": (conflict, sound), "absence": (absence, sound), "complete": (complete, 1 - complete)}
    return {name: math.log((part + 1e-4) / (rest + 1e-4)) for name, (part, rest) in ratios.items()}


def value_of(term: str, features: Mapping[str, float]) -> float:
    return 1 if term == "bias" else math.prod(features[name] for name in term.split("*"))


def probabilities(weights: Weights, features: Mapping[str, float]) -> list[float]:
    values = {term: value_of(term, features) for term in weights}
    scores = [0, *(sum(values[term] * row[at] for term, row in weights.items()) for at in range(len(weights["bias"])))]
    powers = [math.exp(score - max(scores)) for score in scores]
    return [power / sum(powers) for power in powers]


@cache
def shipped_calibration(model: str) -> Calibration:
    """A model with no calibration of its own, such as a local folder, borrows the base model's."""
    file = FOLDER / f"{model}.json"
    return Calibration(**json.loads((file if file.exists() else FOLDER / "base.json").read_bytes()))


@cache
def shipped_digest() -> str:
    return f"{zlib.crc32(b''.join(file.read_bytes() for file in sorted(FOLDER.glob('*.json')))):08x}"
