import pytest

from citeguard_ci.changes import Workspace


@pytest.fixture
def workspace(repo):
    with Workspace() as workspace:
        yield workspace


@pytest.fixture
def markdown():
    return lambda path: path.endswith(".md")
