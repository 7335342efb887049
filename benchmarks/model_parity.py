"""Compare the ONNX build of a model with `transformers` on the same pairs.

    python benchmarks/model_parity.py --torch-python OTHER_VENV/bin/python PAIRS.jsonl...

Rows need `claim` and `text`. `transformers` runs in its own environment, because it is no
dependency of this project and pins other versions of some that are.
"""

import argparse
import json
import re
import subprocess
import sys
import time
from pathlib import Path

LABELS = ("entailment", "neutral", "contradiction")
PREMISE_CHARACTERS = (250, 600, 1000, 1400)


def read_pairs(path: Path, count: int) -> list[tuple[str, str]]:
    with path.open(encoding="utf-8") as file:
        rows = [json.loads(line) for line in file]
    pairs = []
    for number, row in enumerate(rows[:: max(1, len(rows) // count)][:count]):
        size = PREMISE_CHARACTERS[number % len(PREMISE_CHARACTERS)]
        pairs.append((closest_window(row["text"], row["claim"], size), row["claim"]))
    return pairs


def closest_window(text: str, claim: str, size: int) -> str:
    """Unrelated text is always neutral, and agreeing on that would prove little."""
    words = set(re.findall(r"\w+", claim.lower()))
    windows = (text[start : start + size] for start in range(0, len(text) + 1, size // 2))
    return max(windows, key=lambda window: len(words.intersection(re.findall(r"\w+", window.lower()))))


def answer_with_transformers() -> None:
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    job = json.load(sys.stdin)
    origin = {"pretrained_model_name_or_path": job["source"], "revision": job["revision"]}
    tokenizer = AutoTokenizer.from_pretrained(**origin)
    model = AutoModelForSequenceClassification.from_pretrained(**origin, dtype=torch.float32).eval()
    rows = {label.lower(): row for row, label in model.config.id2label.items()}
    scores, lengths = [], []
    started = time.perf_counter()
    with torch.inference_mode():
        for pair in job["pairs"]:
            inputs = tokenizer(*pair, truncation=True, max_length=512, return_tensors="pt")
            probabilities = model(**inputs).logits[0].softmax(-1).tolist()
            scores.append([probabilities[rows[label]] for label in LABELS])
            lengths.append(inputs["input_ids"].shape[1])
    json.dump({"scores": scores, "lengths": lengths, "seconds": time.perf_counter() - started}, sys.stdout)


def main() -> None:
    import numpy as np
    from platformdirs import user_cache_path

    from citeguard_ci.judges.entailment.catalog import find_model
    from citeguard_ci.judges.entailment.runtime import EntailmentModel
    from citeguard_ci.judges.entailment.store import ensure

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--torch-python", required=True, help="a Python with torch and transformers")
    parser.add_argument("--model", default="base")
    parser.add_argument("--model-dir", type=Path, default=user_cache_path("citeguard-ci") / "models")
    parser.add_argument("--pairs-per-file", type=int, default=20)
    arguments = parser.parse_args()

    pairs = [pair for path in arguments.files for pair in read_pairs(path, arguments.pairs_per_file)]
    spec = find_model(arguments.model)
    model = EntailmentModel(ensure(spec, arguments.model_dir))
    started = time.perf_counter()
    ours = np.array(model.score(pairs))
    seconds = time.perf_counter() - started

    job = json.dumps({"source": str(spec.source), "revision": spec.revision, "pairs": pairs})
    command = [arguments.torch_python, __file__, "--reference"]
    reference = json.loads(subprocess.check_output(command, input=job, text=True))
    theirs, lengths = np.array(reference["scores"]), reference["lengths"]
    gaps = np.abs(ours - theirs).max(axis=1)
    print(f"{spec.name}: {len(pairs)} pairs, {min(lengths)}-{max(lengths)} tokens, mean {np.mean(lengths):.0f}")
    print(f"same label: {(ours.argmax(axis=1) == theirs.argmax(axis=1)).sum()} of {len(pairs)}")
    print(f"probability gap: largest {gaps.max():.3f}, mean {gaps.mean():.4f}")
    for name, total in (("ONNX Runtime", seconds), ("transformers", reference["seconds"])):
        print(f"{name}: {1000 * total / len(pairs):.0f} ms per pair")


if __name__ == "__main__":
    if sys.argv[1:] == ["--reference"]:
        answer_with_transformers()
    else:
        main()
