"""The real models against probabilities recorded from `transformers` in float32."""

import os
from pathlib import Path

import pytest
from platformdirs import user_cache_path

from citeguard_ci.judges.entailment.catalog import MODELS
from citeguard_ci.judges.entailment.runtime import EntailmentModel
from citeguard_ci.judges.entailment.store import ensure, is_ready

MODEL_DIR = Path(os.environ.get("CITEGUARD_MODEL_DIR") or user_cache_path("citeguard-ci") / "models")
# Long enough to reach the logarithmic position buckets.
LOG = " ".join(f"On day {day} the crew measured the river and wrote down its depth." for day in range(1, 25))
PAIRS = [
    ("The ferry began running in 1932 and carried cars from 1950.", "The ferry started in the 1930s."),
    ("The library closes at six on weekdays.", "The library stays open all night."),
    ("The orchard grows pears and plums.", "The orchard's owner was born in Lyon."),
    ("Most of the samples were clean, though a few held traces of lead.", "The water is safe."),
    (f"The dam was finished in May. {LOG}", "The dam was completed in spring."),
    ("Die Brücke wurde 1932 eröffnet.", "다리는 1932년에 개통되었다."),
]
RECORDED = {
    "base": [
        (0.996, 0.003, 0.0),
        (0.0, 0.001, 0.999),
        (0.0, 0.999, 0.0),
        (0.003, 0.38, 0.617),
        (0.996, 0.003, 0.001),
        (0.974, 0.023, 0.003),
    ],
    "multilingual": [
        (0.999, 0.0, 0.0),
        (0.001, 0.237, 0.762),
        (0.0, 1.0, 0.0),
        (0.003, 0.992, 0.005),
        (0.999, 0.0, 0.0),
        (0.98, 0.018, 0.001),
    ],
    "large": [
        (0.998, 0.001, 0.0),
        (0.0, 0.001, 0.999),
        (0.0, 1.0, 0.0),
        (0.004, 0.994, 0.002),
        (0.994, 0.005, 0.001),
        (0.968, 0.027, 0.005),
    ],
}


@pytest.mark.parametrize("name", RECORDED)
def test_probabilities_match_transformers(name):
    spec = MODELS[name]
    if name != "base" and not is_ready(spec, MODEL_DIR):
        pytest.skip(f"the optional {name} model has not been downloaded")
    model = EntailmentModel(ensure(spec, MODEL_DIR))
    scores = model.score(PAIRS)
    assert scores == [pytest.approx(recorded, abs=0.05) for recorded in RECORDED[name]]
    assert model.score(PAIRS[3:4]) == scores[3:4]
