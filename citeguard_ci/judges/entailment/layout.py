"""The files of a built model, and the checksums that show they are whole."""

import json
import zlib
from pathlib import Path

GRAPH = "model.onnx"
WEIGHTS = "weights.bin"
TOKENIZER = "tokenizer.json"
CHECKSUMS = "checksums.json"


def write_checksums(folder: Path) -> None:
    checksums = {name: _checksum(folder / name) for name in (GRAPH, WEIGHTS, TOKENIZER)}
    (folder / CHECKSUMS).write_text(json.dumps(checksums), encoding="utf-8")


def verified(folder: Path, name: str) -> str:
    """The path of an intact file. Corrupt weights would load, and give wrong verdicts in silence."""
    if json.loads((folder / CHECKSUMS).read_bytes())[name] != _checksum(folder / name):
        raise ValueError(f"{name} has changed since it was built")
    return str(folder / name)


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while piece := file.read(1 << 22):
            checksum = zlib.crc32(piece, checksum)
    return checksum
