"""From a change to the references that it adds."""

import errno
import posixpath
from collections.abc import Iterator

from citeguard_ci.citations.context import parse_context, read_context
from citeguard_ci.citations.novelty import definite, newly_cited
from citeguard_ci.citations.references import extract
from citeguard_ci.documents import read_document, size_limit
from citeguard_ci.errors import CiteguardError
from citeguard_ci.inputs import decode
from citeguard_ci.records.changes import Change, Snapshot
from citeguard_ci.records.citations import Chunks, Extraction
from citeguard_ci.records.documents import Document
from citeguard_ci.settings import Settings

_MAX_CONTEXT_BYTES = 50_000_000


def extract_change(change: Change, settings: Settings) -> list[Extraction]:
    given = read_context(settings.context)
    current = [_extract_file(change.current.snapshot, path, settings, given) for path in change.current.paths]
    if change.earlier and any(each.references or each.faults for each in current):
        return newly_cited(current, _earlier(change, settings, given))
    return [definite(each) for each in current]


def _earlier(change: Change, settings: Settings, given: Chunks | None) -> Iterator[Extraction]:
    for files in change.earlier:
        for path in files.paths:
            try:
                yield _extract_file(files.snapshot, path, settings, given)
            except CiteguardError:
                continue  # The change may be what mends it. Nothing in it counts as already checked.


def _extract_file(snapshot: Snapshot, path: str, settings: Settings, given: Chunks | None) -> Extraction:
    limit = size_limit(path)
    try:
        content = snapshot.read(path, limit) if limit else b""
    except OSError as error:
        if error.errno == errno.EFBIG:
            raise CiteguardError(
                f"{path}: over the limit of {limit // 10**6} MB for a document. Split or exclude it."
            ) from None
        raise CiteguardError(f"{path}: cannot be read: {error.strerror}") from None
    document = read_document(path, content)
    return extract(document, settings, _context_beside(document, snapshot) if given is None else given)


def _context_beside(document: Document, snapshot: Snapshot) -> Chunks | None:
    if not any(mark.kind == "bracket" for block in document.blocks for mark in block.marks):
        return None
    for name in (posixpath.splitext(document.path)[0], document.path):
        path = f"{name}.context.json"
        try:
            return parse_context(decode(snapshot.read_cited(path, _MAX_CONTEXT_BYTES), path), path)
        except OSError as error:
            if error.errno == errno.EFBIG:
                raise CiteguardError(f"{path}: over the limit of {_MAX_CONTEXT_BYTES // 10**6} MB.") from None
    return None
