import json
import signal
import subprocess
import sys
import threading

import pytest
from sites import page


@pytest.fixture
def documents(repo, site):
    site.fallback = lambda request: request.reply(page(f"Weir {request.path[1:]} is made of stone."))
    site.serve("/7", "", 404)
    for name in "abc":
        claims = [f"Weir {number} is made of stone ([source]({site.url}/{number}))." for number in range(9)]
        notes = f"[^a]: {site.url}/1\n[^b]: {site.url}/2"
        extras = f"Weir 1 is made of stone.[^a][^b] See [the map]({site.url}/map).[^gone] <!-- citeguard-ignore -->"
        repo.write(f"{name}.md", "\n\n".join([*claims, extras, "Otters returned.[^lost]", notes]))
    repo.commit()


def test_three_shards_merged_equal_the_whole_run(documents, site, cli, tmp_path):
    parts = [tmp_path / f"{number}.json" for number in (1, 2, 3)]
    for number, part in enumerate(parts, 1):
        cli("check", "--shard", f"{number}/3", "--report", f"json={part}", "--cache-dir", tmp_path / str(number))
    assert set(site.hits.values()) == {1}
    assert all(len(json.loads(part.read_text(encoding="utf-8"))["citations"]) < 33 for part in parts)
    for name in ("json", "text", "sarif"):
        assert cli("merge", *reversed(parts), "--format", name) == cli("check", "--format", name)
    assert cli("merge", *parts).code == 1
    for wrong in (parts[:2], [*parts, parts[0]]):
        result = cli("merge", *wrong)
        assert (result.code, "exactly once" in result.err) == (2, True)


def test_a_time_budget_reports_the_rest_as_not_checked(documents, site, cli):
    never = threading.Event()
    site.routes["/8"] = lambda request: never.wait(30)
    result = cli("check", "a.md", "--time-budget", "6", "--format", "json")
    never.set()
    late = [each for each in result.json["citations"] if "time budget" in each["reason"]]
    assert (f"{site.url}/8", "could_not_fetch") in [(each["source"], each["verdict"]) for each in late]
    assert len(result.verdicts) == 11


@pytest.mark.skipif(sys.platform == "win32", reason="SIGINT cannot be sent to one process")
def test_after_an_interrupt_the_next_run_resumes(documents, site, cli):
    reached, never = threading.Event(), threading.Event()
    site.routes["/8"] = lambda request: reached.set() or never.wait(30)
    run = subprocess.Popen([sys.executable, "-m", "citeguard_ci", "check"], stderr=subprocess.PIPE, text=True)
    assert reached.wait(30)
    run.send_signal(signal.SIGINT)
    assert ("interrupted" in run.communicate()[1], run.returncode) == (True, 130)
    never.set()
    del site.routes["/8"]
    site.requests.clear()
    assert len(cli("check", "--format", "json").verdicts) == 33
    assert "/8" in site.hits
    assert len(site.hits) <= 5


def test_the_report_says_when_a_change_adds_ignores_or_edits_the_settings(repo, cli):
    claim = "Otters returned in 2019 ([source](https://docs.example.org/otters))."
    repo.write("a.md", claim)
    repo.commit()
    repo.stage("a.md", f"{claim} <!-- citeguard-ignore: trust me -->")
    repo.stage(".citeguard.yaml", "rules: {unsupported: off}\n")
    settings, ignores = cli("check", "--staged", "--format", "json").json["notes"]
    assert ("edits .citeguard.yaml" in settings, "adds ignores: 1 " in ignores) == (True, True)
