"""Real git repositories for tests."""

import os
import subprocess
import sys
from pathlib import Path

import pytest


def not_on_windows(reason):
    return pytest.mark.skipif(sys.platform == "win32", reason=f"on Windows, {reason}")


needs_symlinks = not_on_windows("symbolic links need a privilege")


class Repo:
    def __init__(self, path):
        self.path = Path(path)
        self.path.mkdir(parents=True, exist_ok=True)
        self.git("init", "--quiet", "--initial-branch=main")

    def git(self, *args):
        """Run git and return its output, stripped. A failure raises CalledProcessError."""
        result = subprocess.run(["git", *map(str, args)], cwd=self.path, stdout=subprocess.PIPE, check=True)
        return os.fsdecode(result.stdout).strip()

    def write(self, name, content):
        file = self.path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return file

    def stage(self, name, content):
        self.write(name, content)
        self.git("add", "--", f":(literal){name}")

    def commit(self, message="change"):
        """Commit everything in the working tree and return the commit's id."""
        self.git("add", "--all")
        self.git("commit", "--quiet", "--allow-empty", "--message", message)
        return self.git("rev-parse", "HEAD")
