"""The Action's own steps. The findings here need no model: they are markers that name nothing."""

import json
import shutil
from pathlib import Path

import pytest
from sites import Site

from citeguard_ci.action.caches import _models_prefix
from citeguard_ci.judges.entailment.layout import CHECKSUMS

BAD = "The bridge opened in 1932.[^missing]\n"
ZEROS = "0" * 40


def add(origin, name, text=BAD):
    origin.write(name, text.replace("bridge", f"{Path(name).stem} bridge"))
    return origin.commit()


@pytest.fixture
def origin(github):
    """`main` has an old finding, and gained another after `topic`, the current branch, left it."""
    origin = github.origin
    add(origin, "old.md")
    origin.git("branch", "topic")
    add(origin, "theirs.md")
    origin.git("checkout", "--quiet", "topic")
    add(origin, "new.md")
    origin.commit()
    origin.commit()
    return origin


def pull_request(origin):
    """Leaves the test merge checked out. The payload's base is stale, as GitHub's can be."""
    base, head = origin.git("rev-parse", "main~", "topic").split()
    origin.git("checkout", "--quiet", "--detach", "main")
    origin.git("merge", "--quiet", "--no-ff", "--no-edit", "topic")
    return {"pull_request": {"number": 7, "base": {"sha": base}, "head": {"sha": head}}}


def test_pull_request_with_no_inputs(github, origin):
    origin.write("citeguard_ci/__init__.py", "raise SystemExit('imported from the checkout')")
    origin.commit()
    run = github.run("pull_request", pull_request(origin))
    assert (run.code, run.annotated) == (1, ["new.md"]), run.log
    assert "new bridge" in run.summary and "old bridge" not in run.summary
    assert "/maker/citeguard-ci/blob/v1/docs/" in run.summary
    assert [run.outputs[name] for name in ("errors", "warnings", "ignored", "integrity-score")] == ["1", "0", "0", ""]
    assert all(Path(run.outputs[f"{name}-report"]).stat().st_size for name in ("json", "sarif", "markdown", "html"))
    assert not github.comments and not github.uploads
    assert "extraheader" not in run.clone.git("config", "--list") and not run.clone.git("status", "--short")
    assert [key.rpartition("-")[0] for key in github.caches] == ["citeguard-ci-sources-all"]


def test_pull_request_head_checked_out_with_persisted_credentials(github, origin):
    event = pull_request(origin)
    run = github.run("pull_request", event, checkout=origin.git("rev-parse", "topic"), persist=True)
    assert (run.code, run.annotated) == (1, ["new.md"]), run.log


def test_pull_request_head_that_merged_the_base_branch(github, origin):
    origin.git("merge", "--quiet", "--no-edit", "main")
    event = pull_request(origin)
    event["pull_request"]["base"]["sha"] = origin.git("rev-parse", "main")
    run = github.run("pull_request", event, checkout=origin.git("rev-parse", "topic"))
    assert (run.code, run.annotated) == (1, ["new.md"]), run.log


@pytest.mark.parametrize("name", ["pull_request", "pull_request_target"])
def test_checkout_without_the_pull_request_is_an_error(github, origin, name):
    event, main = pull_request(origin), origin.git("rev-parse", "main")
    run = github.run(name, event, checkout=main, sha=main if name.endswith("target") else None)
    assert run.code == 2 and "does not hold" in run.log


def test_unfetchable_base_fails_even_in_report_only(github, origin):
    github.git_is_down = True
    run = github.run("pull_request", pull_request(origin), {"report-only": "true", "upload-sarif": "true"})
    assert run.code == 2 and "Cannot fetch the base" in run.log
    assert not github.uploads


@pytest.mark.parametrize(
    ("ref", "before", "forced", "annotated"),
    [
        ("heads/topic", "topic~3", False, ["new.md"]),
        ("heads/topic", "topic~2", False, []),
        ("heads/topic", ZEROS, False, ["new.md"]),
        ("heads/topic", "1" * 40, True, ["new.md"]),
        ("tags/v1", ZEROS, False, ["new.md"]),
        ("heads/main", "1" * 40, True, ["new.md", "old.md"]),
        ("heads/main", ZEROS, False, ["new.md", "old.md"]),
    ],
)
def test_push(github, origin, ref, before, forced, annotated):
    run = github.run("push", {"ref": f"refs/{ref}", "before": origin.git("rev-parse", before), "forced": forced})
    assert (run.code, run.annotated) == (int(bool(annotated)), annotated), run.log
    assert ("Every citation is checked instead" in run.log) == ("old.md" in annotated)


def test_deleted_branch(github, origin):
    run = github.run("push", {"deleted": True})
    assert run.code == 0 and "nothing to check" in run.log


def test_merge_group_and_audits_upload_to_different_categories(github, origin):
    pull_request(origin)
    inputs = {"upload-sarif": "true"}
    queued = github.run("merge_group", {"merge_group": {"base_sha": origin.git("rev-parse", "main")}}, inputs)
    assert (queued.code, queued.annotated) == (1, ["new.md"]), queued.log
    assert github.run("schedule", {}, inputs).annotated == ["new.md", "old.md", "theirs.md"]
    assert github.run("workflow_dispatch", {}, inputs | {"paths": "old.md\n"}).annotated == ["old.md"]
    assert [len(log["runs"][0]["results"]) for _, log in github.uploads] == [1, 3, 1]
    assert len({category for category, _ in github.uploads}) == 3


def test_comment_is_single_and_updated_in_place(github, origin):
    for _ in range(100):
        github.add_comment("someone", "<!-- citeguard-ci: all --> pasted")
    github.run("pull_request", pull_request(origin), {"comment": "true"})
    assert "new bridge" in github.comments[100]["body"]
    origin.git("checkout", "--quiet", "topic")
    add(origin, "new.md", "Nothing is cited.\n")
    event = pull_request(origin)
    assert github.run("pull_request", event, {"comment": "true"}).code == 0
    assert len(github.comments) == 101 and "new bridge" not in github.comments[100]["body"]
    assert github.comments[0]["body"].endswith("pasted")
    github.comments.clear()
    github.run("pull_request", event, {"comment": "true"})
    assert not github.comments


def test_refused_comment_and_upload_only_warn(github, origin):
    github.read_only = True
    inputs = {"comment": "true", "upload-sarif": "true", "report-only": "true"}
    run = github.run("pull_request", pull_request(origin), inputs)
    assert (run.code, run.outputs["errors"]) == (0, "1"), run.log
    assert "::warning title=citeguard-ci::The comment was not written: GitHub answered 403" in run.log
    assert "::warning title=citeguard-ci::SARIF was not uploaded" in run.log


def test_llm_judge_on_a_private_host_is_never_cached(github):
    quote = "The harbour bridge opened to traffic in 1932."
    site = Site()
    answer = json.dumps({"verdict": "supported", "confidence": 0.9, "quote": quote, "reason": "Stated."})
    completion = {"choices": [{"message": {"role": "assistant", "content": answer}, "finish_reason": "stop"}]}
    site.serve("/v1/chat/completions", json.dumps(completion), headers={"Content-Type": "application/json"})
    url = site.serve("/a.txt", quote, headers={"Content-Type": "text/plain"})
    add(github.origin, "harbour.md", f"The bridge opened in 1932.[^1]\n\n[^1]: {url}\n")
    judge = {"judge-url": f"{site.url}/v1", "judge-model": "any", "judge-key": "judge-secret"}
    run = github.run("schedule", {}, judge | {"allow-hosts": "127.0.0.1", "time-budget": "600"})
    site.close()
    assert (run.code, run.outputs["citations"], run.outputs["integrity-score"]) == (0, "1", "100"), run.log
    assert site.requests[-1][1]["Authorization"] == "Bearer judge-secret"
    assert not github.caches


def test_shards_merge(github, origin, tmp_path):
    (tmp_path / "parts").mkdir()
    for index in (1, 2):
        run = github.run("schedule", {}, {"shard": f"{index}/2", "report-only": "true"})
        assert run.code == 0, run.log
        shutil.copy(run.outputs["json-report"], tmp_path / "parts" / f"{index}.json")
    run = github.run("schedule", {}, {"merge": tmp_path / "parts"})
    assert (run.code, run.annotated) == (1, ["new.md", "old.md"]), run.log


@pytest.mark.parametrize(
    ("inputs", "message"),
    [({"comment": "maybe"}, "`comment` is not valid"), ({"paths": "--help"}, "--help"), ({"merge": "x"}, "no JSON")],
)
def test_bad_input(github, origin, inputs, message):
    run = github.run("schedule", {}, inputs | {"report-only": "true"})
    assert run.code == 2 and message in run.log


def test_a_restored_model_is_saved_again_only_when_the_set_of_models_changed(github, origin, tmp_path):
    (tmp_path / "entry" / "base-1").mkdir(parents=True)
    (tmp_path / "entry" / "base-1" / CHECKSUMS).touch()
    github.caches[_models_prefix() + "another-set"] = tmp_path / "entry"
    for _ in range(2):
        assert github.run("schedule", {}).code == 1
    assert [key.split("-")[2] for key in github.caches] == ["models", "models", "sources", "sources"]
