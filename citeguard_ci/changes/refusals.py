"""Why a file cannot be read, in the same words for every snapshot."""

import errno
from collections.abc import Iterable

IGNORED = "git ignores it, so it is not a source"
OUTSIDE = "it is outside the repository"
IN_SUBMODULE = "it is in a submodule, whose files this repository does not hold"


def refused(path: str, reason: str) -> PermissionError:
    return PermissionError(errno.EACCES, reason, path)


def missing(path: str, reason: str = "no such file") -> FileNotFoundError:
    return FileNotFoundError(errno.ENOENT, reason, path)


def is_folder(path: str) -> IsADirectoryError:
    return IsADirectoryError(errno.EISDIR, "it is a folder", path)


def too_large(path: str, limit: int) -> OSError:
    return OSError(errno.EFBIG, f"it is larger than {limit:,} bytes", path)


def check_name(path: str) -> None:
    """A link can decode to characters that no file name holds and no system call accepts."""
    if any(char == "\0" or "\ud800" <= char < "\udc80" or "\udd00" <= char <= "\udfff" for char in path):
        raise missing(path)


def check_outside_git_folder(path: str, parts: Iterable[str]) -> None:
    if any(part.lower() == ".git" for part in parts):
        raise refused(path, "it is inside .git")


def check_not_lfs_pointer(path: str, content: bytes) -> None:
    if content.startswith(b"version https://git-lfs.github.com/spec/"):
        raise refused(path, "it is a Git LFS pointer, not the file's content")
