"""The real pre-commit framework installs this project from a git URL and guards real commits."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from repos import Repo

PROJECT = Path(__file__).parents[2]


@pytest.fixture
def published(tmp_path):
    """The working tree as a repository, so that uncommitted work is what gets tested."""
    repository = Repo(tmp_path / "published")
    shutil.copytree(PROJECT / "citeguard_ci", repository.path / "citeguard_ci", ignore=shutil.ignore_patterns("*.pyc"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".pre-commit-hooks.yaml"):
        shutil.copy(PROJECT / name, repository.path)
    return repository.path.as_uri(), repository.commit()


def run(*command):
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8")


def test_a_contradicted_claim_is_rejected_and_its_mend_accepted(published, repo, monkeypatch, tmp_path):
    url, revision = published
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "pre-commit"))
    repo.write(
        ".pre-commit-config.yaml",
        f"repos:\n- repo: {url}\n  rev: '{revision}'\n  hooks:\n  - id: citeguard-ci\n",
    )
    repo.write("order.md", "Cars may cross at any hour. The bridge is closed to lorries.\n")
    repo.write("old.md", "The ferry carries 80 cars, per [the timetable](missing.md).\n")
    repo.commit()
    assert run(sys.executable, "-m", "pre_commit", "install").returncode == 0

    repo.stage("notes.md", "The bridge is open to lorries, per [the order](order.md).\n")
    rejected = run("git", "commit", "-m", "Add a claim")
    assert rejected.returncode == 1, rejected.stdout
    assert "error[contradicted]" in rejected.stdout
    assert "The bridge is closed to lorries." in rejected.stdout
    assert "old.md" not in rejected.stdout

    repo.write("notes.md", "Lorries may not use the bridge, per [the order](order.md).\n")
    accepted = run("git", "commit", "-am", "Add a claim")
    assert accepted.returncode == 0, accepted.stdout
    assert "1 supported" in accepted.stdout

    audit = run(sys.executable, "-m", "pre_commit", "run", "--all-files")
    assert audit.returncode == 1
    assert "error[dead-source]" in audit.stdout
