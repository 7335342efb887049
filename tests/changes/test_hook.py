"""The shipped hook settings under the real pre-commit framework, with an entry that records the change."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from repos import not_on_windows

RECORDER = """
import json, sys
from citeguard_ci.changes import Workspace

with Workspace() as workspace, open(sys.argv[1], "a") as log:
    change = workspace.for_hook(sys.argv[2:], lambda path: path.lower().endswith(".md"))
    print(json.dumps([len(change.earlier), *change.current.paths]), file=log)
"""
MANIFEST = Path(__file__).parents[2] / ".pre-commit-hooks.yaml"
WHOLE, ONE_PARENT, TWO_PARENTS = 0, 1, 2


def pre_commit(*args):
    subprocess.run([sys.executable, "-m", "pre_commit", *args], check=True)


@pytest.fixture
def calls(repo, tmp_path, monkeypatch):
    """Returns the hook's calls since it was last asked."""
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "home"))
    script, log = tmp_path / "recorder.py", tmp_path / "log"
    script.write_text(RECORDER)
    entry = shlex.join([sys.executable, str(script), str(log)])
    hook = yaml.safe_load(MANIFEST.read_text())[0] | {"language": "system", "entry": entry, "exclude": "skip"}
    repo.write(".pre-commit-config.yaml", json.dumps({"repos": [{"repo": "local", "hooks": [hook]}]}))
    for name in ("a.md", "B.MD", "skip.md"):
        repo.write(name, "old")
    repo.commit()

    def take():
        lines = log.read_text().splitlines()
        log.unlink()
        return [json.loads(line) for line in lines]

    return take


@not_on_windows("pre-commit's command line cannot be read")
def test_manual_runs_when_every_document_is_staged(repo, calls):
    for name in ("a.md", "B.MD", "skip.md"):
        repo.stage(name, "new")
    pre_commit("run")
    assert calls() == [[ONE_PARENT, "B.MD", "a.md"]]
    pre_commit("run", "--all-files")
    assert calls() == [[WHOLE, "B.MD", "a.md"]]
    pre_commit("run", "--files", "a.md")
    assert calls() == [[WHOLE, "a.md"]]


def test_commits_with_a_temporary_index(repo, calls):
    pre_commit("install")
    repo.write("a.md", "new")
    repo.write("B.MD", "new")
    repo.git("commit", "-m", "one path", "a.md")
    assert calls() == [[ONE_PARENT, "a.md"]]
    repo.git("commit", "-am", "the rest")
    assert calls() == [[ONE_PARENT, "B.MD"]]


def test_merge_commit_covers_edits_outside_the_conflict(repo, calls):
    for branch in ("one", "two"):
        repo.git("switch", "-qc", branch, "main")
        repo.write("a.md", branch)
        repo.write(f"{branch}.md", branch)
        repo.commit()
    pre_commit("install")
    with pytest.raises(subprocess.CalledProcessError):
        repo.git("merge", "one")
    repo.write("a.md", "one")
    repo.write("B.MD", "in neither parent")
    repo.commit()
    assert calls() == [[TWO_PARENTS, "B.MD"]]


def test_pushes(repo, calls, tmp_path):
    repo.git("init", "-q", "--bare", tmp_path / "remote")
    repo.git("remote", "add", "origin", tmp_path / "remote")
    pre_commit("install", "--hook-type", "pre-push")
    repo.git("push", "origin", "main")
    assert calls() == [[WHOLE, "B.MD", "a.md"]]
    repo.git("switch", "-qc", "topic")
    repo.write("a.md", "new")
    repo.write("added.md", "new")
    repo.commit()
    repo.git("switch", "-q", "main")
    repo.git("push", "origin", "topic")
    assert calls() == [[ONE_PARENT, "a.md", "added.md"]]


def test_unknown_caller_gets_whole_files_unless_git_is_committing(repo, workspace, markdown, monkeypatch):
    monkeypatch.setattr("citeguard_ci.changes.hook._parent_command", lambda: "")
    repo.write("old.md", "old")
    repo.commit()
    repo.stage("a.md", "new")
    assert workspace.for_hook(["a.md"], markdown).earlier == ()
    monkeypatch.setenv("GIT_INDEX_FILE", ".git/index")
    assert len(workspace.for_hook(["a.md"], markdown).earlier) == 1
    assert workspace.for_hook(["a.md", "old.md"], markdown).current.paths == ("a.md", "old.md")
