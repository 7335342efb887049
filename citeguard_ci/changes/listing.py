"""Turning command-line paths into snapshot paths, and folders into their files."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NoReturn

from citeguard_ci.changes.diffs import Wanted
from citeguard_ci.changes.disk import WorkingTree
from citeguard_ci.changes.git import Repository
from citeguard_ci.errors import CiteguardError


def locate(given: str) -> Path:
    """The absolute path, with links resolved except in a file's own name."""
    path = Path(given)
    if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises on a name that is too long.
        return path.resolve()
    return Path(os.path.realpath(path.parent)) / path.name


def tracked_documents(repository: Repository, wanted: Wanted) -> set[str]:
    names = repository.records("ls-files", "-z")
    return {name for name in names if wanted(name) and is_plain_file(repository.root / name)}


def named_documents(tree: WorkingTree, in_repository: bool, paths: Sequence[str], wanted: Wanted) -> set[str]:
    # Keyed by location, because one file can be named in several ways.
    documents: dict[Path, str] = {}
    for given in paths:
        if given == "-":
            documents[Path(given)] = tree.admit_stdin()
            continue
        if not given or not os.path.exists(given):  # noqa: PTH110 - as above.
            raise CiteguardError(f"{given}: no such file or folder. Check the path.")
        location = locate(given)
        if in_repository and location.is_relative_to(tree.root):
            name = location.relative_to(tree.root)
        elif Path(given).is_absolute() or tree.root == Path.cwd():
            name = Path(given)
        else:  # Snapshot paths start at the root, even those that leave it.
            name = Path(os.path.relpath(location, tree.root))
        if not location.is_dir():
            tree.admit(location.parent)
            documents.setdefault(location, name.as_posix())
            continue
        tree.admit(location)
        for file in _files_under(location, tree.repository_at(location)):
            path = (name / file.relative_to(location)).as_posix()
            if wanted(path) and is_plain_file(file):
                documents.setdefault(file, path)
    return set(documents.values())


def is_plain_file(file: Path) -> bool:
    return file.is_file() and not file.is_symlink()


def _files_under(folder: Path, repository: Repository | None) -> Iterator[Path]:
    if repository:
        inside = folder.relative_to(repository.root).as_posix()
        # Git lists nothing in a folder it ignores, and naming one must not pass without a check.
        if inside == "." or not repository.ignores(inside):
            options = ("-z", "--cached", "--others", "--exclude-standard")
            names = repository.records("ls-files", *options, "--", f":(literal){inside}")
            yield from (repository.root / name for name in names)
            return
    for parent, folders, names in os.walk(folder, onerror=_unlistable):
        folders[:] = [name for name in folders if not name.startswith(".") and name != "node_modules"]
        yield from (Path(parent, name) for name in names)


def _unlistable(error: OSError) -> NoReturn:
    raise CiteguardError(f"Cannot list {error.filename}: {error.strerror}. Name the folders to check.")
