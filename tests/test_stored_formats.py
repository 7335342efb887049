"""What users stored with format version 1 must open, whole, in every later release. Never regenerate the samples."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from citeguard_ci.settings.file import parse_file

SAMPLES = Path(__file__).parent / "formats_v1"


def test_settings():
    assert parse_file((SAMPLES / "settings.yaml").read_text(encoding="utf-8")) == {
        "include": ("docs/",),
        "exclude": ("docs/old/",),
        "ignored_urls": ("example.com",),
        "levels": {"unsupported": "warning", "uncertain": "off"},
        "strict": True,
        "all_links": True,
        "id_pattern": r"(?:KB-\d+)",
    }


def test_report(cli):
    result = cli("merge", SAMPLES / "report.json", "--format", "json")
    assert (result.code, result.json) == (1, json.loads((SAMPLES / "report.json").read_text(encoding="utf-8")))


def test_cache(cli, tmp_path):
    with closing(sqlite3.connect(tmp_path / "cache.sqlite3")) as database:
        database.executescript((SAMPLES / "cache.sql").read_text(encoding="utf-8"))
    result = cli("source", "https://docs.example.org/orla", "--offline", "--cache-dir", tmp_path)
    assert (result.out, "retracted" in result.err) == ("The Orla bridge is 412 metres long.\n", True)
