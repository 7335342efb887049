"""Which documents to check, and at which versions."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path, PurePosixPath
from typing import Self

from citeguard_ci.changes import diffs, hook, listing
from citeguard_ci.changes.diffs import Wanted
from citeguard_ci.changes.disk import WorkingTree
from citeguard_ci.changes.git import Repository, current_repository
from citeguard_ci.errors import CiteguardError
from citeguard_ci.records.changes import Change, Files, Snapshot


class Workspace:
    """The repository around the current folder, or that folder alone.

    `wanted` filters snapshot paths. `paths` are as on the command line, relative to the current folder.
    Snapshots can be read, from any thread, until the `with` block ends.
    """

    def __init__(self) -> None:
        self._repository = current_repository()
        self.in_repository = self._repository is not None
        self.root = self._repository.root if self._repository else Path.cwd().resolve()
        self._tree = WorkingTree(self.root, self._repository)
        self.working_tree: Snapshot = self._tree

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._repository:
            self._repository.close()

    def staged(self, wanted: Wanted, paths: Sequence[str] = ()) -> Change:
        """The index against HEAD, and against the other parents during a merge."""
        return self._under(paths, diffs.staged(self._require_repository(), wanted))

    def since(self, base: str, head: str | None, wanted: Wanted, paths: Sequence[str] = ()) -> Change:
        """`head` against its merge base with `base`."""
        change = diffs.since(self._require_repository(), base, "HEAD" if head is None else head, wanted)
        return self._under(paths, change)

    def whole(self, paths: Sequence[str], wanted: Wanted) -> Change:
        """Files on disk. One that is named is kept whether or not it is `wanted`."""
        if paths:
            documents = listing.named_documents(self._tree, self.in_repository, paths, wanted)
        else:
            documents = listing.tracked_documents(self._require_repository(), wanted)
        return Change(Files(self._tree, tuple(sorted(documents))))

    def for_hook(self, filenames: Sequence[str], wanted: Wanted) -> Change:
        """What the pre-commit framework means by these files. When in doubt, they are checked whole.

        A call keeps to its own files: that honours the hook's `files` and `exclude`, and nothing is checked
        twice when a long list is split over several calls.
        """
        repository = self._require_repository()
        passed = {path for path in map(self._inside, filenames) if wanted(path)}

        def is_passed(path: str) -> bool:
            return not filenames or path in passed

        base, head = os.environ.get("PRE_COMMIT_FROM_REF"), os.environ.get("PRE_COMMIT_TO_REF")
        if base and head:
            # pre-commit drops names that are not on disk, as when the pushed branch is not checked out.
            change = self.since(base, head, wanted)
            return _keep(change, lambda path: is_passed(path) or not os.path.lexists(self.root / path))

        whole_files = hook.asked_for_whole_files()
        if whole_files is False or (whole_files is None and "GIT_INDEX_FILE" in os.environ):
            change = diffs.staged(repository, wanted)
            # Under a wrapper, an unchanged file is the only sign of --all-files, except in a merge.
            if whole_files is False or len(change.earlier) > 1 or passed.issubset(change.current.paths):
                return _keep(change, is_passed)
        if not filenames:
            return self.whole((), wanted)
        documents = sorted(path for path in passed if listing.is_plain_file(self.root / path))
        return Change(Files(self._tree, tuple(documents)))

    def _require_repository(self) -> Repository:
        if self._repository is None:
            raise CiteguardError(
                f"{self.root} is not in a git repository. Run this in one, or give paths to check whole "
                "files: citeguard-ci check PATH…"
            )
        return self._repository

    def _inside(self, given: str) -> str:
        location = listing.locate(given)
        if not location.is_relative_to(self.root):
            raise CiteguardError(f"{given} is outside the repository {self.root}. Check it as a whole file.")
        return location.relative_to(self.root).as_posix()

    def _under(self, paths: Sequence[str], change: Change) -> Change:
        if not paths:
            return change
        chosen = {self._inside(given): given for given in paths}
        changed = (path for files in (change.current, *change.earlier) for path in files.paths)
        for name in chosen.keys() - {above for path in changed for above in _lineage(path)}:
            # A mistyped path would otherwise pass for ever.
            if not os.path.lexists(chosen[name]):
                raise CiteguardError(f"{chosen[name]}: no such file or folder. Check the path.")
        return _keep(change, lambda path: any(above in chosen for above in _lineage(path)))


def _lineage(path: str) -> list[str]:
    return [path, *map(str, PurePosixPath(path).parents)]


def _keep(change: Change, keep: Callable[[str], bool]) -> Change:
    current = change.current
    return Change(Files(current.snapshot, tuple(filter(keep, current.paths))), change.earlier)
