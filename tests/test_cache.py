import os
import random
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest
from sites import page

from citeguard_ci.cache import Cache

FACT = "The Orla bridge is 412 metres long."


@pytest.fixture
def file():
    return Path(os.environ["CITEGUARD_CACHE_DIR"]) / "cache.sqlite3"


def age(file, days):
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("UPDATE entries SET stored_at = stored_at - ?", (days * 86400,))


def test_an_old_reply_is_revalidated_then_replaced(site, cli, file):
    url = site.serve("/orla", page(FACT), headers={"ETag": '"one"'})
    assert cli("source", url).out == cli("source", url).out
    assert len(site.requests) == 1
    age(file, 8)
    site.serve("/orla", "", 304)
    assert FACT in cli("source", url).out
    assert site.requests[1][1]["If-None-Match"] == '"one"'
    assert FACT in cli("source", url).out
    assert len(site.requests) == 2
    age(file, 8)
    assert FACT in cli("source", url, "--offline").out
    site.serve("/orla", page("The bridge fell."))
    assert "The bridge fell." in cli("source", url).out


def test_an_old_reply_does_not_hide_a_death(site, cli, file):
    url = site.serve("/orla", page(FACT))
    cli("source", url)
    age(file, 8)
    site.serve("/orla", "", 410)
    assert "dead" in cli("source", url).err


def test_a_corrupt_cache_warns_and_is_replaced(site, cli, file):
    file.write_bytes(b"not a database" * 100)
    url = site.serve("/orla", page(FACT))
    first = cli("source", url)
    assert (first.code, FACT in first.out, "cannot be used" in first.err) == (0, True, True)
    assert cli("source", url).err == ""


def test_a_cache_that_cannot_be_written_warns(site, cli, tmp_path):
    (tmp_path / "file").write_text("")
    result = cli("source", site.serve("/orla", page(FACT)), "--cache-dir", tmp_path / "file" / "cache")
    assert (result.code, FACT in result.out, "cannot be used" in result.err) == (0, True, True)


def test_a_newer_format_is_left_alone(cli, file):
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA user_version = 99")
    before = file.read_bytes()
    assert "newer" in cli("cache").err
    assert file.read_bytes() == before


def test_past_its_bound_the_oldest_entries_go(tmp_path):
    noise = random.Random(1)
    with closing(Cache(tmp_path, max_bytes=500_000)) as cache:
        for number in range(100):
            cache.put("texts", str(number), noise.randbytes(10_000).hex())
    with closing(Cache(tmp_path)) as cache:
        assert (cache.get("texts", "0"), bool(cache.get("texts", "99"))) == (None, True)
    assert cache.path.stat().st_size < 500_000


def test_the_cache_command(site, cli):
    cli("source", site.serve("/orla", page(FACT)))
    assert "replies:  1" in cli("cache").out
    assert cli("cache", "clear").code == 0
    assert "replies:  0" in cli("cache", "info").out


def test_killed_and_concurrent_runs_leave_a_sound_cache(site, repo, cli, file):
    site.fallback = lambda request: request.reply(f"This is {request.path}.", headers={"Content-Type": "text/plain"})
    writer = (
        "import sys; from citeguard_ci.cli import main\n"
        "for number in range(150): main(['source', f'{sys.argv[1]}/{sys.argv[2]}-{number}'])"
    )
    moments = random.Random(4)
    for batch in range(2):
        runs = [
            subprocess.Popen([sys.executable, "-u", "-c", writer, site.url, f"{batch}{run}"], stdout=subprocess.PIPE)
            for run in range(4)
        ]
        for run in runs:
            run.stdout.readline()
        for run in runs:
            time.sleep(moments.random() / 5)
            run.kill()
            run.communicate()
    kept = [cli("source", site.url + path, "--offline") for path in site.hits]
    assert sum(result.code == 0 for result in kept) >= len(kept) - 8
    for path, result in zip(site.hits, kept, strict=True):
        assert result.out == f"This is {path}.\n" or "not in the cache" in result.err
    with closing(sqlite3.connect(file)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
