"""Snapshots of what git stores: the index and commits."""

import errno
import os
from abc import ABC, abstractmethod
from typing import NamedTuple

from citeguard_ci.changes import refusals
from citeguard_ci.changes.git import Repository

_FOLDER, _SUBMODULE = "040000", "160000"
_EMPTY_BLOBS = ("e69de29bb2d1d643", "473a0f4c3be8a936")  # How their SHA-1 and SHA-256 ids begin.
_MAX_LINKS = 40
_MAX_PATH_LENGTH = 4096


class Entry(NamedTuple):
    mode: str
    object_id: str

    @property
    def is_file(self) -> bool:
        return self.mode.startswith("100")


class StoredSnapshot(ABC):
    """Looks up one path at a time, so the tree is never listed.

    `known` holds the entries that a diff has already given. Threads that race to look up the same path
    store the same answer, so there is no lock.
    """

    def __init__(self, repository: Repository, known: dict[str, Entry]) -> None:
        self._repository = repository
        self._entries: dict[str, Entry | None] = dict(known)

    def read(self, path: str, limit: int) -> bytes:
        entry = self._entries.get(path)
        if entry is None or not entry.is_file:
            entry = self._resolve(path)
        content = self._repository.blob(entry.object_id, path, limit)
        refusals.check_not_lfs_pointer(path, content)
        return content

    def read_cited(self, path: str, limit: int) -> bytes:
        # Git stores nothing that a document may not cite.
        return self.read(path, limit)

    def is_submodule(self, path: str) -> bool:
        entry = self._entry(path)
        return entry is not None and entry.mode == _SUBMODULE

    @abstractmethod
    def _look_up(self, path: str) -> Entry | None: ...

    def _absent(self, path: str) -> OSError:
        if self._repository.ignores(path):
            return refusals.refused(path, refusals.IGNORED)
        return refusals.missing(path)

    def _entry(self, path: str) -> Entry | None:
        if path not in self._entries:
            self._entries[path] = self._look_up(path)
        return self._entries[path]

    def _resolve(self, path: str) -> Entry:
        """Walk to a file as the operating system would, following links inside the tree."""
        refusals.check_name(path)
        if len(path) > _MAX_PATH_LENGTH:
            raise refusals.missing(path)
        walked: list[str] = []
        ahead = _steps(path, path)
        links = 0
        while ahead:
            step = ahead.pop(0)
            if step == "..":
                if not walked:
                    raise refusals.refused(path, refusals.OUTSIDE)
                walked.pop()
                continue
            entry = self._entry("/".join([*walked, step]))
            if entry is None or (entry.is_file and ahead):
                absent = os.path.normpath("/".join([*walked, step, *ahead])).replace(os.sep, "/")
                if absent.partition("/")[0] == "..":
                    raise refusals.refused(path, refusals.OUTSIDE)
                raise self._absent(absent)
            if entry.is_file:
                return entry
            if entry.mode == _SUBMODULE:
                raise refusals.refused(path, refusals.IN_SUBMODULE)
            if entry.mode == _FOLDER:
                walked.append(step)
                continue
            links += 1
            if links > _MAX_LINKS:
                raise OSError(errno.ELOOP, "its symbolic links form a loop", path)
            target = os.fsdecode(self._repository.blob(entry.object_id, path, _MAX_PATH_LENGTH))
            refusals.check_name(target)
            ahead[:0] = _steps(target, path)
        raise refusals.is_folder(path)


class CommitSnapshot(StoredSnapshot):
    def __init__(self, repository: Repository, known: dict[str, Entry], commit: str) -> None:
        super().__init__(repository, known)
        self._commit = commit

    def _look_up(self, path: str) -> Entry | None:
        for record in self._repository.records("ls-tree", "-z", self._commit, "--", f":(literal){path}"):
            mode, _, object_id = record.partition("\t")[0].split()
            return Entry(mode, object_id)
        return None


class IndexSnapshot(StoredSnapshot):
    def _look_up(self, path: str) -> Entry | None:
        # The index has no entries for folders: a folder is a path with something listed below it.
        pathspec = f":(literal){path}"
        records = self._repository.records("ls-files", "--stage", "-z", "--", pathspec)
        if not records:
            return None
        details, _, name = records[0].partition("\t")
        if name != path:
            return Entry(_FOLDER, "")
        mode, object_id, _ = details.split()
        # `git add --intent-to-add` leaves an empty blob that the commit will not contain.
        if object_id.startswith(_EMPTY_BLOBS) and self._repository.records(
            "diff-files", "--ita-invisible-in-index", "--diff-filter=A", "--name-only", "-z", "--", pathspec
        ):
            return None
        return Entry(mode, object_id)

    def _absent(self, path: str) -> OSError:
        error = super()._absent(path)
        if isinstance(error, FileNotFoundError) and os.path.lexists(self._repository.root / path):
            return refusals.missing(path, "it is on disk but not staged; `git add` it")
        return error


def _steps(target: str, cited: str) -> list[str]:
    if target.startswith("/") or os.path.splitdrive(target)[0]:
        raise refusals.refused(cited, refusals.OUTSIDE)
    steps = [step for step in target.split("/") if step not in ("", ".")]
    refusals.check_outside_git_folder(cited, steps)
    return steps
