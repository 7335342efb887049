"""What the pre-commit framework was asked to check.

It gives a hook the same environment for `run`, `run --files` and `run --all-files`, and when every
file passed has a staged change, the same arguments too. Only its own command line tells them apart.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

# argparse accepts abbreviations (--all, --file) and bundled short flags (-va).
_WHOLE_FILES_FLAG = re.compile(r"-v*a|--a|--fi")
_FRAMEWORK = re.compile(r"(?:^|[/ ])pre[-_]commit(?: |$)")


def asked_for_whole_files() -> bool | None:
    """None when the calling process is not pre-commit, or its command line cannot be seen."""
    if "PRE_COMMIT_REMOTE_NAME" in os.environ:  # A push that has no range: a whole history.
        return True
    command = _parent_command()
    framework = _FRAMEWORK.search(command)
    if framework is None:
        return None
    return any(_WHOLE_FILES_FLAG.match(word) for word in command[framework.end() :].split())


def _parent_command() -> str:
    parent = str(os.getppid())
    try:
        if sys.platform == "linux":
            return os.fsdecode(Path("/proc", parent, "cmdline").read_bytes()).replace("\0", " ")
        if sys.platform == "win32":
            return ""
        listing = subprocess.run(["ps", "-ww", "-o", "args=", "-p", parent], capture_output=True)
        return os.fsdecode(listing.stdout).strip()
    except OSError:  # Sandboxes hide other processes.
        return ""
