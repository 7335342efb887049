"""Finding a repository and running git in it."""

import errno
import os
import subprocess
import sys
import threading
from pathlib import Path
from typing import IO, cast

from citeguard_ci.changes.refusals import too_large
from citeguard_ci.errors import CiteguardError

# Editors set these, and they change what a path on git's command line matches.
_PATHSPEC_SWITCHES = tuple(f"GIT_{kind}_PATHSPECS" for kind in ("LITERAL", "GLOB", "NOGLOB", "ICASE"))
_LOCATIONS = ("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY")

if sys.platform == "win32":
    # Windows would otherwise prefer a git.exe in the current folder, which may be a stranger's checkout.
    os.environ["NODEFAULTCURRENTDIRECTORYINEXEPATH"] = "1"


class Repository:
    """Commands run at the root, which is also where git resolves a relative GIT_INDEX_FILE from."""

    def __init__(self, root: Path, git_dir: Path, environment: dict[str, str]) -> None:
        self.root = root
        self.git_dir = git_dir
        self._environment = environment
        self._readers: dict[str, subprocess.Popen[bytes]] = {}
        self._readers_lock = threading.Lock()

    def attempt(self, *args: str) -> subprocess.CompletedProcess[bytes]:
        return _run(args, self.root, self._environment)

    def records(self, *args: str) -> list[str]:
        """The NUL-terminated output of a command that must succeed."""
        result = self.attempt(*args)
        if result.returncode:
            raise _failure(args[0], result)
        return os.fsdecode(result.stdout).split("\0")[:-1]

    def ignores(self, path: str) -> bool:
        # check-ignore rejects :(literal); "./" keeps a leading colon from being read as magic.
        result = self.attempt("check-ignore", "--quiet", "--", f"./{path}")
        out_of_reach = b"is in submodule" in result.stderr or b"beyond a symbolic link" in result.stderr
        if result.returncode > 1 and not out_of_reach:
            raise _failure("check-ignore", result)
        return result.returncode == 0

    def blob(self, object_id: str, path: str, limit: int) -> bytes:
        with self._readers_lock:
            size, _ = self._request("--batch-check", object_id, path)
            if size > limit:
                raise too_large(path, limit)
            _, content = self._request("--batch", object_id, path)
            return content.read(size + 1)[:-1]

    def close(self) -> None:
        with self._readers_lock:
            while self._readers:
                self._readers.popitem()[1].communicate()

    def _request(self, mode: str, object_id: str, path: str) -> tuple[int, IO[bytes]]:
        if mode not in self._readers:
            self._readers[mode] = subprocess.Popen(
                ["git", "cat-file", mode],
                cwd=self.root,
                env=self._environment,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
        reader = self._readers[mode]
        requests, replies = cast(IO[bytes], reader.stdin), cast(IO[bytes], reader.stdout)
        requests.write(f"{object_id}\n".encode())
        requests.flush()
        match replies.readline().split():
            case [_, b"blob", size]:
                return int(size), replies
        self._readers.pop(mode).communicate()
        raise OSError(errno.EIO, "git cannot read its content; run `git fetch` or `git fsck`", path)


def current_repository() -> Repository | None:
    """The repository that git would use here, honouring the variables it gives to hooks."""
    environment = {name: value for name, value in os.environ.items() if name not in _PATHSPEC_SWITCHES}
    for name in environment.keys() & _LOCATIONS:
        environment[name] = str(Path(environment[name]).absolute())
    if "GIT_DIR" not in environment and nearest_root(Path.cwd()) is None:
        return None
    return _discover(Path.cwd(), environment)


def other_repository(root: Path) -> Repository | None:
    """A repository that the variables of a running hook do not describe."""
    dropped = {*_PATHSPEC_SWITCHES, *_LOCATIONS, "GIT_INDEX_FILE"}
    return _discover(root, {name: value for name, value in os.environ.items() if name not in dropped})


def nearest_root(folder: Path) -> Path | None:
    return next((above for above in (folder, *folder.parents) if os.path.lexists(above / ".git")), None)


def _discover(folder: Path, environment: dict[str, str]) -> Repository | None:
    environment = environment | {"LC_ALL": "C"}  # Some of git's messages are matched.
    result = _run(("rev-parse", "--show-cdup", "--absolute-git-dir"), folder, environment)
    if b"not a git repository" in result.stderr:
        return None
    if result.returncode:
        raise _failure("rev-parse", result)
    way_up, _, git_dir = os.fsdecode(result.stdout).removesuffix("\n").partition("\n")
    if not git_dir:  # A bare repository, or the inside of .git.
        return None
    return Repository((folder / way_up).resolve(), Path(git_dir), environment)


def _run(args: tuple[str, ...], folder: Path, environment: dict[str, str]) -> subprocess.CompletedProcess[bytes]:
    try:
        return subprocess.run(
            ["git", *args], cwd=folder, env=environment, stdin=subprocess.DEVNULL, capture_output=True
        )
    except OSError as error:
        raise CiteguardError(f"Cannot run git: {error.strerror}. Install git and put it on PATH.") from error


def _failure(command: str, result: subprocess.CompletedProcess[bytes]) -> CiteguardError:
    return CiteguardError(f"git {command} failed: {result.stderr.decode(errors='replace').strip()}")
