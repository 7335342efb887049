"""The snapshot of the files on disk."""

import os
import sys
import threading
from pathlib import Path

from citeguard_ci.changes import refusals
from citeguard_ci.changes.git import Repository, nearest_root, other_repository
from citeguard_ci.changes.stored import IndexSnapshot


class WorkingTree:
    """Relative paths start at `root`. Documents may cite files under it and under admitted folders."""

    def __init__(self, root: Path, repository: Repository | None) -> None:
        self.root = root
        self._repository = repository
        self._index = IndexSnapshot(repository, {}) if repository else None
        self._repositories: dict[Path, Repository | None] = {root: repository}
        self._citable = {root}
        self._stdin_path: str | None = None
        self._stdin = b""
        self._stdin_lock = threading.Lock()

    def admit(self, folder: Path) -> None:
        """Let documents cite files in a folder that the user named, or in the repository around it."""
        repository = self.repository_at(folder)
        self._citable.add(repository.root if repository else folder)

    def admit_stdin(self) -> str:
        self._stdin_path = (Path.cwd().resolve().relative_to(self.root) / "<stdin>").as_posix()
        return self._stdin_path

    def repository_at(self, folder: Path) -> Repository | None:
        """The innermost repository around a resolved folder."""
        root = nearest_root(folder)
        if root is None:
            return self._repository if folder.is_relative_to(self.root) else None
        if root not in self._repositories:
            self._repositories[root] = other_repository(root)
        return self._repositories[root]

    def read(self, path: str, limit: int) -> bytes:
        if path != self._stdin_path:
            return _read_file(self.root / path, path, limit)
        with self._stdin_lock:
            self._stdin += sys.stdin.buffer.read(max(0, limit + 1 - len(self._stdin)))
            if len(self._stdin) > limit:
                raise refusals.too_large(path, limit)
            return self._stdin

    def read_cited(self, path: str, limit: int) -> bytes:
        refusals.check_name(path)
        file = self.root / path
        # On Windows, resolving a network share that a document names would sign in to that host.
        if not file.drive.startswith("\\") or any(file.drive == folder.drive for folder in self._citable):
            # Unlike Path.resolve, realpath treats a loop of links alike in every Python version.
            file = Path(os.path.realpath(file))
        if self._citable.isdisjoint((file, *file.parents)):
            reason = refusals.OUTSIDE if self._repository else "it is outside the folders being checked"
            raise refusals.refused(path, reason)
        refusals.check_outside_git_folder(path, file.parts)
        if file.is_dir():
            raise refusals.is_folder(path)
        for repository in {self._repository, self.repository_at(file.parent)}:
            if repository and file.is_relative_to(repository.root):
                self._check_not_ignored(repository, file, path)
        if not file.exists():
            raise self._absent(file, path)
        if not file.is_file():  # Opening a named pipe would wait for ever.
            raise refusals.refused(path, "it is not a regular file")
        return _read_file(file, path, limit)

    @staticmethod
    def _check_not_ignored(repository: Repository, file: Path, path: str) -> None:
        if repository.ignores(file.relative_to(repository.root).as_posix()):
            raise refusals.refused(path, refusals.IGNORED)

    def _absent(self, file: Path, path: str) -> OSError:
        # A submodule that was never checked out is an empty folder.
        folder = next(above for above in file.parents if above.exists())
        if (
            self._index
            and self.root in folder.parents
            and not (folder / ".git").exists()
            and self._index.is_submodule(folder.relative_to(self.root).as_posix())
        ):
            return refusals.refused(path, refusals.IN_SUBMODULE)
        return refusals.missing(path)


def _read_file(file: Path, path: str, limit: int) -> bytes:
    if file.is_dir():
        raise refusals.is_folder(path)
    if file.stat().st_size > limit:
        raise refusals.too_large(path, limit)
    with file.open("rb") as stream:
        content = stream.read(limit + 1)
    if len(content) > limit:  # A pipe has no size until it is read.
        raise refusals.too_large(path, limit)
    refusals.check_not_lfs_pointer(path, content)
    return content
