"""Sources in the repository, read at the version being checked."""

import errno
import hashlib
import posixpath
from collections.abc import Iterator

from citeguard_ci.cache import digest
from citeguard_ci.records.changes import Snapshot
from citeguard_ci.records.citations import Target
from citeguard_ci.records.sources import Reading, Unreadable
from citeguard_ci.sources.store import Store
from citeguard_ci.sources.text import TEXT_VERSION, to_text

MAX_SOURCE_BYTES = 30_000_000
_PAGE_SUFFIXES = (
    ".md",
    ".mdx",
    ".rst",
    ".adoc",
    ".ipynb",
    "/index.md",
    "/index.mdx",
    "/index.rst",
    "/README.md",
)
_SITE_FOLDERS = ("", "docs", "content", "static", "public")


def read_file(target: Target, snapshot: Snapshot | None, store: Store) -> Reading:
    try:
        path, body = _find(target, snapshot)
        key = digest(TEXT_VERSION, hashlib.sha256(body).hexdigest(), posixpath.splitext(path)[1])
        if not (text := store.text(key)):
            text = to_text(body, "", path)
            store.keep_text(key, text)
    except Unreadable as failure:
        return Reading(failure=failure)
    return Reading(text)


def find_file(target: Target, snapshot: Snapshot | None) -> Reading:
    """Only whether it exists."""
    try:
        _find(target, snapshot)
    except Unreadable as failure:
        if failure.cause not in ("folder", "too-large"):
            return Reading(failure=failure)
    return Reading()


def _find(target: Target, snapshot: Snapshot | None) -> tuple[str, bytes]:
    if snapshot is None:
        raise Unreadable("private", "is a file, and files are not read here")
    problems: list[OSError] = []
    for path in dict.fromkeys(_candidates(target)):
        try:
            return path, snapshot.read_cited(path, MAX_SOURCE_BYTES)
        except OSError as error:
            if error.errno == errno.EFBIG:
                raise Unreadable("too-large", f"is over {MAX_SOURCE_BYTES // 10**6} MB") from None
            problems.append(error)
    first = problems[0]
    if isinstance(first, IsADirectoryError):
        raise Unreadable("folder", "is a folder, not a file")
    if target.kind == "route":
        raise Unreadable("unmapped", "is a site's route that maps to no file in the repository")
    if isinstance(first, FileNotFoundError | NotADirectoryError):
        raise Unreadable("dead", f"is missing: {target.address}: {first.strerror}")
    raise Unreadable("private", f"was not read: {first.strerror}")


def _candidates(target: Target) -> Iterator[str]:
    """Site generators resolve links from the document or from the docs root, which is some folder above it."""
    written = target.address
    if target.kind == "file":
        yield written
        written = posixpath.relpath(written, target.origin) if target.origin else ""
        if not written or written.startswith("../"):
            return
    folders = [target.origin]
    while (parent := posixpath.dirname(folders[-1])) != folders[-1]:
        folders.append(parent)
    if written.startswith("/"):
        folders = [*_SITE_FOLDERS, *reversed(folders)]
    elif target.kind == "route":
        # With folder-style URLs, a page's own name counts as one more level.
        folders = [target.origin, posixpath.join(target.origin, "page")]
    for folder in folders:
        path = posixpath.normpath(posixpath.join(folder, written.lstrip("/")))
        yield path
        if target.kind == "route":
            yield from (posixpath.normpath(path.removesuffix(".html") + suffix) for suffix in _PAGE_SUFFIXES)
