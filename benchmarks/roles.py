"""Precision and recall of "citation" against labelled links.

Usage: python benchmarks/roles.py FOLDER [--errors]
FOLDER holds `labels.jsonl` (file, line, url, role) and the documents that it names.
"""

import argparse
import json
from collections import Counter, defaultdict
from pathlib import Path

from intervals import share

from citeguard_ci.citations.novelty import definite
from citeguard_ci.citations.references import extract
from citeguard_ci.documents import read_document
from citeguard_ci.settings import Settings


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--errors", action="store_true", help="list the links that were got wrong")
    arguments = parser.parse_args()
    rows = [json.loads(line) for line in (arguments.folder / "labels.jsonl").read_text("utf-8").splitlines()]
    found = defaultdict(list)
    faults = 0
    for file in sorted({row["file"] for row in rows}):
        extraction = definite(extract(read_document(file, (arguments.folder / file).read_bytes()), Settings()))
        faults += len(extraction.faults)
        for fault in extraction.faults:
            print(f"fault {file}:{fault.location.mark.line} {fault.marker}: {fault.message}")
        for reference in extraction.references:
            found[file, reference.location.mark.line, reference.source].append(reference)

    counts = defaultdict(Counter)
    for row in rows:
        candidates = found[row["file"], row["line"], row["url"]]
        reference = candidates.pop(0) if candidates else None
        if row["role"] == "ambiguous":
            continue
        given = reference.role if reference else "pointer"
        for group in (row["file"].split("/")[1], "all"):
            counts[group][row["role"], given] += 1
        if arguments.errors and (given != row["role"] or not reference):
            why = reference.why if reference else "NOT FOUND"
            print(f"{row['role']} {row['file']}:{row['line']} ({why}) [{row['anchor'][:60]}] {row['sentence'][:200]}")
    print(f"\n{'repository':28}{'precision':>32}{'recall':>32}")
    for group, count in sorted(counts.items(), key=lambda item: item[0] == "all"):
        right = count["citation", "citation"]
        precision = share(right, right + count["pointer", "citation"])
        print(f"{group:28}{precision:>32}{share(right, right + count['citation', 'pointer']):>32}")
    print(f"ghost or malformed findings: {faults}")


if __name__ == "__main__":
    main()
