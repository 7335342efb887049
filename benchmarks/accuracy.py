"""Every accuracy figure of the local judge, cross-validated by source, beside two baselines.

Usage: python benchmarks/accuracy.py FOLDER [--model base|large|multilingual] [--fit] [--dump FILE]
FOLDER holds the sets as JSON Lines. Each fold goes through the pipeline that `verify` uses, with a calibration
fitted on the other folds. `--fit` then fits the shipped calibration on all of them.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from math import sqrt
from pathlib import Path

import datasets
from intervals import Z, share, wilson
from remembered import RememberingModels

from citeguard_ci.judges.entailment.catalog import MODELS
from citeguard_ci.judges.local import LocalJudge
from citeguard_ci.judges.local.calibration import shipped_calibration
from citeguard_ci.judges.local.calibration.fit import Example, fit, save
from citeguard_ci.judges.local.features import features
from citeguard_ci.judges.local.study import study
from citeguard_ci.judges.passages import Passages
from citeguard_ci.pipeline.examination import Examiner
from citeguard_ci.pipeline.verifying import parse_row, verify_rows
from citeguard_ci.records.sources import SourceText
from citeguard_ci.settings import Settings

BAD = ("contradicted", "unsupported")


def gather(folder, model, every):
    """The rows to fit on, and those that are only scored."""
    english = {name: datasets.load(folder, name, every) for name in datasets.POOLED}
    real = [row for rows in english.values() for row in rows]
    fitted = real + datasets.wrong_source(english["wice"]) + datasets.wrong_source(english["expertqa"], 100)
    scored = datasets.wrong_figure(real)
    if model == "multilingual":
        korean = datasets.load(folder, datasets.KOREAN)
        return fitted + korean + datasets.buried(korean[::3]), scored
    return fitted, scored + datasets.load(folder, datasets.HELD_OUT, every)


def measure(row, score):
    """Adds the features, and the model's own opinion for the baseline."""
    passages = Passages(SourceText(row["text"], row["title"]))
    claim = " ".join(row["claim"].split())
    found = study(claim, row["context"], passages, "", score)
    row["features"], row["top_label"] = features(found), max(range(3), key=found.wide.__getitem__)
    row["is_foreign"] = passages.is_foreign(claim)


def examples(rows):
    return [
        Example(row["features"], row["label"], row["set"], row.get("is_synthetic", False))
        for row in rows
        if not row["is_foreign"]
    ]


def cross_validate(fitted, scored, model, models):
    for fold in range(datasets.FOLDS):
        training = [row for row in fitted if row["fold"] != fold]
        calibration = fit(examples(training), model)
        overlaps = sorted(row["features"]["words_in_evidence"] for row in training if row["label"] == "supported")
        testing = [row for row in fitted + scored if row["fold"] == fold]
        with tempfile.TemporaryDirectory() as scratch:
            settings = Settings(model=model, cache_dir=Path(scratch))
            judge = LocalJudge(
                settings, models, lambda name, own=calibration: own if name == model else shipped_calibration(name)
            )
            with closing(Examiner(settings, judge)) as examiner:
                answers = verify_rows([parse_row(row, row["id"]) for row in testing], None, examiner)
        for row, answer in zip(testing, answers, strict=True):
            overlap = row["features"]["words_in_evidence"]
            row["answer"] = answer
            # Each is (blocks, says supported). Overlap blocks the lowest 3% of supported rows, and passes 70%.
            row["outcomes"] = {
                "citeguard-ci": (answer["blocks"], answer["verdict"] == "supported"),
                "top label": (row["top_label"] != 0, row["top_label"] == 0),
                "word overlap": (
                    overlap < overlaps[len(overlaps) * 3 // 100],
                    overlap >= overlaps[len(overlaps) * 3 // 10],
                ),
            }


def rate(flags):
    return share(sum(flags), len(flags))


def balanced(first, second):
    if not first or not second:
        return "-"
    margins = [(high - low) / (2 * Z) for low, high in (wilson(sum(each), len(each)) for each in (first, second))]
    mean, margin = (sum(first) / len(first) + sum(second) / len(second)) / 2, Z * sqrt(sum(m * m for m in margins)) / 2
    return f"{100 * mean:.1f} ({100 * (mean - margin):.1f}-{100 * (mean + margin):.1f})"


def report(rows):
    groups = {name: [row for row in rows if row["set"] == name] for name in dict.fromkeys(row["set"] for row in rows)}
    groups["pooled"] = [row for row in rows if row["set"] in datasets.POOLED]
    for judge in rows[0]["outcomes"]:
        print(f"\n{judge:24}{'false blocks':>28}{'caught':>28}{'false passes':>28}{'balanced accuracy':>20}")
        for name, group in groups.items():
            good = [row["outcomes"][judge] for row in group if row["label"] == "supported"]
            bad = [row["outcomes"][judge] for row in group if row["label"] in BAD]
            refused = [not row["outcomes"][judge][1] for row in group if row["label"] != "supported"]
            cells = [rate([each[0] for each in good]), rate([each[0] for each in bad]), rate([each[1] for each in bad])]
            accuracy = balanced([each[1] for each in good], refused)
            print(f"{name:24}{''.join(f'{cell:>28}' for cell in cells)}{accuracy:>20}")
    golden = [row for row in groups["wice"] if row["label"] == "supported"]
    print("\nquote hit, wice:", rate([hits_gold(row["answer"]["quote"], row["evidence"]) for row in golden]))
    print("verbatim quotes:", rate([row["answer"]["quote"] in row["text"] for row in rows]))
    for name, wanted in (("supported", ("supported",)), ("contradicted or unsupported", BAD)):
        given = [row for row in groups["pooled"] if row["answer"]["verdict"] in wanted]
        confidence = 100 * sum(row["answer"]["confidence"] for row in given) / len(given)
        print(f"{name}: mean confidence {confidence:.1f}, right {rate([row['label'] in wanted for row in given])}")


def cost(folder, model):
    """One whole `verify` process over WiCE, with nothing cached."""
    with tempfile.TemporaryDirectory() as scratch:
        flags = ["--model", model, "--judge", "local", "--cache-dir", scratch]
        began = time.monotonic()
        command = [sys.executable, "-m", "citeguard_ci", "verify", folder / "wice.jsonl", *flags]
        run = subprocess.Popen(command, stdout=subprocess.PIPE)
        claims = len(run.stdout.readlines())
        peak = os.wait4(run.pid, 0)[2].ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    print(f"cost on wice: {(time.monotonic() - began) / claims:.2f} s a claim, {peak:.0f} MB")


def hits_gold(quote, evidence):
    return bool(quote) and any(quote in gold or gold.strip() in quote for gold in evidence if gold.strip())


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", choices=MODELS, default="base")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="use every Nth English row")
    parser.add_argument("--fit", action="store_true", help="write the shipped calibration")
    parser.add_argument("--cost", action="store_true", help="only measure time and memory (not on Windows)")
    parser.add_argument("--dump", type=Path, metavar="FILE", help="write each row with its answer, to read the errors")
    parser.add_argument("--scores", type=Path, default=Settings().cache_folder() / "benchmark", metavar="DIR")
    arguments = parser.parse_args()
    if arguments.cost:
        cost(arguments.folder, arguments.model)
        return
    models = RememberingModels(Settings(), arguments.scores)
    fitted, scored = gather(arguments.folder, arguments.model, arguments.every)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(partial(measure, score=partial(models.score, MODELS[arguments.model])), fitted + scored))
    if arguments.fit:
        save(fit(examples(fitted), arguments.model), arguments.model)
    cross_validate(fitted, scored, arguments.model, models)
    report(fitted + scored)
    if arguments.dump:
        arguments.dump.write_text("".join(json.dumps(row) + "\n" for row in fitted + scored), encoding="utf-8")


if __name__ == "__main__":
    main()
