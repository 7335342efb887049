import os
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def isolated_environment(monkeypatch, tmp_path_factory):
    """Keep the developer's git, proxy, CI and citeguard settings out of every test."""
    kept = {"GIT_SSL_CAINFO", "CITEGUARD_MODEL_DIR", "CITEGUARD_TEST_DATA"}
    for name in list(os.environ):
        if name.startswith(("GIT_", "GITHUB_", "PRE_COMMIT", "CITEGUARD_")) and name not in kept:
            monkeypatch.delenv(name)
    for name in ("NO_COLOR", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1,localhost")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.org")
    monkeypatch.setenv("CITEGUARD_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture(scope="session")
def data():
    """Third-party pages, replies and schemas, which cannot be shipped with the project."""
    folder = os.environ.get("CITEGUARD_TEST_DATA")
    if not folder:
        pytest.skip("CITEGUARD_TEST_DATA does not name the third-party data folder")
    return Path(folder)
