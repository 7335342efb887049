"""Fits a calibration to labelled examples. `benchmarks/accuracy.py --fit` runs it."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from citeguard_ci.judges.local.calibration import FOLDER, Calibration, Weights, probabilities, summary, value_of

LABELS = ("supported", "partially_supported", "contradicted", "unsupported")
# The chance of a fault above which a claim is in doubt, and above which it is blocked. They are read off the
# cross-validated curves, to hold false passes under 10% and false blocks under 3%.
_THRESHOLDS = {"base": (0.33, 0.868), "large": (0.36, 0.9), "multilingual": (0.5, 0.95)}
# A match means less in a long source, and a miss means more in a claim full of names and figures.
_MODIFIERS = ("source_size", "specifics")
_MODIFIED = (
    *("wide_support", "wide_conflict", "focused_support", "narrow_conflict", "weakest_clause", "mean_clause"),
    *("words_in_source", "words_in_evidence", "words_in_5_sentences", "word_pairs_found", "topic_in_source"),
    "count_missing",
)
# A wholly wrong source is common in life, and rare in the labelled sets.
_SYNTHETIC_WEIGHT = 4.0
_FAULT_PENALTY, _COMPLETENESS_PENALTY, _LABEL_PENALTY = 8.0, 300.0, 1.0


class Example(NamedTuple):
    """`group` is the example's data set. It only evens out the sets' weights, and is never a feature."""

    features: Mapping[str, float]
    label: str
    group: str
    is_synthetic: bool = False


def fit(examples: Sequence[Example], model: str) -> Calibration:
    names = list(examples[0].features)
    table = np.array([[each.features[name] for name in names] for each in examples])
    low, high = np.quantile(table, [0.002, 0.998], axis=0).round(3)
    rows = [dict(zip(names, row, strict=True)) for row in table.clip(low, high).tolist()]
    labels = np.array([LABELS.index(each.label) for each in examples])
    is_real = np.array([not each.is_synthetic for each in examples])

    # "Partly supported" is neither a fault nor sound, so it has no say in what blocks.
    products = [f"{name}*{modifier}" for name in _MODIFIED for modifier in _MODIFIERS]
    importance = np.where(is_real, 1.0, _SYNTHETIC_WEIGHT) * (labels != 1)
    fault = _regress([*names, *products], rows, np.maximum(labels - 1, 0), importance, _FAULT_PENALTY)
    completeness = _regress(names, rows, (labels == 0).astype(int), _evened(examples), _COMPLETENESS_PENALTY)

    faults = [probabilities(fault, row) for row in rows]
    summaries = [
        summary(sound, conflict, absence, probabilities(completeness, row)[1])
        for (sound, conflict, absence), row in zip(faults, rows, strict=True)
    ]
    label_weights = _regress(list(summaries[0]), summaries, labels, is_real.astype(float), _LABEL_PENALTY)
    ranges = {name: [float(low[at]), float(high[at])] for at, name in enumerate(names)}
    return Calibration(ranges, fault, completeness, label_weights, *_THRESHOLDS[model])


def _evened(examples: Sequence[Example]) -> NDArray[np.float64]:
    """Equal weight for supported and partly supported within each set, so that no set's habits are learnt."""
    counts = Counter((each.group, each.label) for each in examples)

    def weight(example: Example) -> float:
        rarer = min(counts[example.group, label] for label in LABELS[:2])
        return 2 * rarer / counts[example.group, example.label] if example.label in LABELS[:2] else 0

    return np.array([weight(each) for each in examples])


def _regress(
    terms: Sequence[str],
    rows: Sequence[Mapping[str, float]],
    classes: NDArray[np.int_],
    importance: NDArray[np.float64],
    penalty: float,
) -> Weights:
    """Multinomial logistic regression by Newton's method, with a ridge on the standardised terms."""
    raw = np.array([[value_of(term, row) for term in terms] for row in rows])
    mean, scale = raw.mean(axis=0), raw.std(axis=0) + 1e-6
    design = np.column_stack([np.ones(len(raw)), (raw - mean) / scale])
    count, width = int(classes.max()) + 1, design.shape[1]
    wanted = np.eye(count)[classes]
    ridge = np.tile([1e-3, *[penalty] * len(terms)], count)
    weights = np.zeros((count, width))
    for _ in range(50):
        scores = design @ weights.T
        chances = np.exp(scores - scores.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        gradient = (((chances - wanted) * importance[:, None]).T @ design).ravel() + ridge * weights.ravel()
        hessian = np.block(
            [
                [design.T * (importance * chances[:, a] * ((a == b) - chances[:, b])) @ design for b in range(count)]
                for a in range(count)
            ]
        )
        step = np.linalg.solve(hessian + np.diag(ridge), gradient).reshape(count, width)
        weights -= step / max(1, np.abs(step).max())
        if np.abs(step).max() < 1e-6:
            break
    against_first = weights[1:] - weights[0]
    slopes = against_first[:, 1:] / scale
    bias = against_first[:, 0] - slopes @ mean
    return dict(zip(["bias", *terms], np.vstack([bias, slopes.T]).round(5).tolist(), strict=True))


def save(calibration: Calibration, model: str) -> None:
    """One term a line, so that a change can be read."""
    sections = []
    for name, value in calibration._asdict().items():
        if isinstance(value, Mapping):
            lines = ",\n".join(f"    {json.dumps(term)}: {json.dumps(row)}" for term, row in value.items())
            sections.append(f'  "{name}": {{\n{lines}\n  }}')
        else:
            sections.append(f'  "{name}": {value}')
    (FOLDER / f"{model}.json").write_text("{\n" + ",\n".join(sections) + "\n}\n", encoding="utf-8")
