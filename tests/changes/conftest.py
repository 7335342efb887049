import pytest
from repos import Repo

from citeguard_ci.changes import Workspace


@pytest.fixture
def repo(tmp_path, monkeypatch):
    repo = Repo(tmp_path / "repo")
    monkeypatch.chdir(repo.path)
    return repo


@pytest.fixture
def workspace(repo):
    with Workspace() as workspace:
        yield workspace


@pytest.fixture
def markdown():
    return lambda path: path.endswith(".md")
