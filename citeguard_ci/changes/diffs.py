"""Which documents differ between two stored versions."""

from collections.abc import Callable
from typing import NamedTuple

from citeguard_ci.changes.git import Repository
from citeguard_ci.changes.stored import CommitSnapshot, Entry, IndexSnapshot
from citeguard_ci.errors import CiteguardError
from citeguard_ci.records.changes import Change, Files

Wanted = Callable[[str], bool]

# A rename is a deletion and an addition: citations are matched across all earlier documents anyway.
_RAW = ("--raw", "-z", "--no-abbrev", "--no-renames", "--no-ext-diff", "--no-color", "--ignore-submodules")
_DEEPEN = "Run `git fetch --unshallow`, or set `fetch-depth: 0` on actions/checkout."


class _Diff(NamedTuple):
    before: dict[str, Entry]
    after: dict[str, Entry]


def staged(repository: Repository, wanted: Wanted) -> Change:
    # Naming no commit means HEAD, and unlike "HEAD" it works before the first commit.
    diffs = {"HEAD": _diff(repository, wanted, "diff", "--cached")}
    for parent in merge_heads(repository):
        diffs[parent] = _diff(repository, wanted, "diff", "--cached", parent)
    after = diffs["HEAD"].after
    new = [path for path in after if all(path in diff.after for diff in diffs.values())]
    return Change(
        Files(IndexSnapshot(repository, after), tuple(sorted(new))),
        tuple(_files(repository, parent, diff.before) for parent, diff in diffs.items()),
    )


def since(repository: Repository, base: str, head: str, wanted: Wanted) -> Change:
    base_id, head_id = _commit_id(repository, base), _commit_id(repository, head)
    fork = repository.attempt("merge-base", base_id, head_id).stdout.decode().strip()
    if not fork:
        cure = f"This clone is shallow. {_DEEPEN}" if _is_shallow(repository) else "Check whole files instead."
        raise CiteguardError(f"{base!r} and {head!r} have no common ancestor here. {cure}")
    diff = _diff(repository, wanted, "diff-tree", "-r", fork, head_id)
    return Change(_files(repository, head_id, diff.after), (_files(repository, fork, diff.before),))


def merge_heads(repository: Repository) -> list[str]:
    # rev-parse would give only the first head of an octopus merge.
    listing = repository.git_dir / "MERGE_HEAD"
    return listing.read_text(encoding="ascii").split() if listing.exists() else []


def _diff(repository: Repository, wanted: Wanted, command: str, *args: str) -> _Diff:
    records = repository.records(command, *_RAW, *args, "--")
    diff = _Diff({}, {})
    for details, path in zip(records[::2], records[1::2], strict=True):
        old_mode, new_mode, old_id, new_id, status = details.removeprefix(":").split()
        if status == "U":
            raise CiteguardError(f"{path} has an unresolved conflict. Resolve it and `git add` the file.")
        old, new = Entry(old_mode, old_id), Entry(new_mode, new_id)
        only_mode_changed = old_id == new_id and old.is_file and new.is_file
        if only_mode_changed or not wanted(path):
            continue
        if old.is_file:
            diff.before[path] = old
        if new.is_file:
            diff.after[path] = new
    return diff


def _files(repository: Repository, commit: str, entries: dict[str, Entry]) -> Files:
    return Files(CommitSnapshot(repository, entries, commit), tuple(sorted(entries)))


def _commit_id(repository: Repository, ref: str) -> str:
    result = repository.attempt("rev-parse", "--verify", "--quiet", "--end-of-options", f"{ref}^{{commit}}")
    commit = result.stdout.decode().strip()
    # "^main" verifies too, and comes back with its caret.
    if result.returncode == 0 and commit.isalnum():
        return commit
    cure = "Check the name, or fetch it with `git fetch origin BRANCH` and use origin/BRANCH."
    if _is_shallow(repository):
        cure += f" This clone is shallow. {_DEEPEN}"
    raise CiteguardError(f"Cannot find the commit {ref!r}. {cure}")


def _is_shallow(repository: Repository) -> bool:
    return repository.attempt("rev-parse", "--is-shallow-repository").stdout.strip() == b"true"
