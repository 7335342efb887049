"""The modules that a commit with no citation may import. Each one added here slows every user's every commit."""

import subprocess
import sys

import pytest

SCRIPT = (
    "import sys; before = set(sys.modules); from citeguard_ci.cli import main;"
    "assert main(['check', '--staged']) == 0; print(*set(sys.modules) - before, file=sys.stderr)"
)
OWN = "citeguard_ci."
ALWAYS = {OWN + name for name in ("changes", "cli", "documents", "errors", "patterns", "pipeline", "records")} | {
    OWN + name for name in ("reports", "settings", "version")
}
TO_READ_PROSE = {OWN + name for name in ("citations", "inputs", "language", "policy")} | {
    *("markdown_it", "mdit_py_plugins", "mdurl", "sentencex", "webencodings")
}
COSTLY_STANDARD = {"asyncio", "concurrent", "sqlite3", "ssl", "email"}


@pytest.mark.parametrize(("file", "allowed"), [("main.py", ALWAYS), ("notes.md", ALWAYS | TO_READ_PROSE)])
def test_a_commit_with_no_citation_imports_only_these(repo, file, allowed):
    repo.stage(file, "Fixed a typo. See [the guide](https://docs.example.org/guide).\n")
    loaded = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True, check=True).stderr.split()
    packages = {".".join(name.split(".")[: 2 if name.startswith(OWN) else 1]) for name in loaded}
    # markdown-it imports linkify-it when some other package has installed it.
    outside = packages - (sys.stdlib_module_names - COSTLY_STANDARD) - {"citeguard_ci", "linkify_it", "uc_micro"}
    assert outside == allowed
