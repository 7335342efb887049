import json
import os
import socket
from pathlib import Path
from typing import NamedTuple

import pytest
from repos import Repo
from sites import Site

from citeguard_ci.cli import main
from citeguard_ci.settings import SERVICES


@pytest.fixture(scope="session")
def idle_services():
    """Stands in for every outside service, and knows nothing."""
    server = Site()
    server.serve("/wayback/cdx/search/cdx", "[]")
    server.fallback = lambda request: request.reply("No such service here", 400)
    yield server
    server.close()


@pytest.fixture(autouse=True)
def isolated_environment(monkeypatch, tmp_path_factory, idle_services):
    """Keep the developer's git, proxy, CI and citeguard settings out of every test."""
    kept = {"GIT_SSL_CAINFO", "CITEGUARD_MODEL_DIR", "CITEGUARD_TEST_DATA"}
    for name in list(os.environ):
        if name.startswith(("GIT_", "GITHUB_", "PRE_COMMIT", "CITEGUARD_")) and name not in kept:
            monkeypatch.delenv(name)
    for name in ("NO_COLOR", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1,localhost")
    monkeypatch.delenv("CI", raising=False)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.org")
    for name in SERVICES:
        monkeypatch.setenv(f"CITEGUARD_{name.upper()}_URL", f"{idle_services.url}/{name}")
    monkeypatch.setenv("CITEGUARD_DEBUG", "1")
    monkeypatch.setenv("CITEGUARD_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture(scope="session")
def data():
    """Third-party pages, replies and schemas, which cannot be shipped with the project."""
    folder = os.environ.get("CITEGUARD_TEST_DATA")
    if not folder:
        pytest.skip("CITEGUARD_TEST_DATA does not name the third-party data folder")
    return Path(folder)


@pytest.fixture
def site(monkeypatch):
    """A loopback web server that the product is allowed to read."""
    monkeypatch.setenv("CITEGUARD_ALLOW_HOSTS", "127.0.0.1")
    server = Site()
    yield server
    server.close()


@pytest.fixture
def resolver(monkeypatch):
    """A fake DNS: a dictionary of name to address, or to the error to raise. No other name exists."""
    names = {"127.0.0.1": "127.0.0.1"}

    def look_up(host):
        answer = names.get(host, socket.gaierror(socket.EAI_NONAME, "unknown name"))
        if isinstance(answer, Exception):
            raise answer
        return [answer() if callable(answer) else answer]

    monkeypatch.setattr("citeguard_ci.sources.web.guard.look_up", look_up)
    return names


@pytest.fixture
def repo(tmp_path, monkeypatch):
    """An empty git repository that is the current folder."""
    repository = Repo(tmp_path / "repo")
    monkeypatch.chdir(repository.path)
    return repository


@pytest.fixture
def cli(capsys):
    """Runs the command line in this process."""

    def run(*arguments):
        capsys.readouterr()
        try:
            code = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            code = stop.code
        return Result(code, *capsys.readouterr())

    return run


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def rules(self):
        return [finding["rule"] for finding in self.json["findings"]]

    @property
    def verdicts(self):
        return [citation["verdict"] for citation in self.json["citations"]]
