"""The labelled claim/source sets, and the harder rows made from them."""

import json
import random
import zlib

from wrong_figures import wrong_figure_rows

POOLED = ("wice", "wikicite", "scifact", "vitaminc", "expertqa")
KOREAN = "klue_nli"
HELD_OUT = "citation_integrity"
FOLDS = 5


def load(folder, name, every=1):
    """Rows that share a source share a fold."""
    lines = (folder / f"{name}.jsonl").read_text(encoding="utf-8").split("\n")
    rows = [json.loads(line) for line in lines if line][::every]
    return [
        row | {"set": name, "fold": zlib.crc32((row["title"] or row["text"][:200]).encode()) % FOLDS} for row in rows
    ]


def _made(row, kind, **changes):
    return row | {"id": f"{row['id']}-{kind}", "set": f"{row['set']}, {kind}", "is_synthetic": True, **changes}


def wrong_source(rows, most=None):
    """Supported claims, each paired with another row's source."""
    chance = random.Random(0)
    made = []
    for row in [row for row in rows if row["label"] == "supported"][:most]:
        other = chance.choice([each for each in rows if each["text"] != row["text"]])
        made.append(
            _made(row, "wrong source", text=other["text"], title=other["title"], label="unsupported", evidence=[])
        )
    return made


def wrong_figure(rows):
    return [_made(row, "wrong figure", set="wrong figure") for row in wrong_figure_rows(rows)]


def buried(rows, others=30):
    """One-sentence sources hidden among unrelated sentences, as on a real page."""
    chance = random.Random(0)
    made = []
    for row in rows:
        lines = chance.sample(sorted({each["text"] for each in rows} - {row["text"]}), others)
        lines.insert(chance.randrange(others), row["text"])
        made.append(_made(row, "buried", text="\n".join(lines), is_synthetic=False))
    return made
