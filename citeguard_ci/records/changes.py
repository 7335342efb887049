"""Which documents to check, and at which versions."""

from dataclasses import dataclass
from typing import Protocol


class Snapshot(Protocol):
    """The files at one version: a commit, the index or the working tree.

    Paths use forward slashes. In a repository they are relative to its root; elsewhere they are as
    the user gave them. Both methods raise `OSError` with a `strerror` fit to show: `FileNotFoundError`,
    `IsADirectoryError`, or errno `EFBIG` for a file over `limit` bytes, which is not read.
    """

    def read(self, path: str, limit: int) -> bytes:
        """Read a file that the user or git named."""

    def read_cited(self, path: str, limit: int) -> bytes:
        """Read a file that a document named, whose author may be a stranger.

        Also raises `PermissionError` for a file outside the repository (after symbolic links are
        followed), inside `.git`, or ignored by git.
        """


@dataclass(frozen=True, slots=True)
class Files:
    """Some documents of one snapshot."""

    snapshot: Snapshot
    paths: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Change:
    """The documents to check.

    `earlier` holds, for each parent, the documents that the change edited, renamed or deleted. What they
    already cited is not new. It is empty when whole files are checked.
    """

    current: Files
    earlier: tuple[Files, ...] = ()
