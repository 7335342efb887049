"""From a change to the references that it adds."""

import errno
from collections.abc import Iterator

from citeguard_ci.citations import extract
from citeguard_ci.citations.novelty import definite, newly_cited
from citeguard_ci.documents import MAX_DOCUMENT_BYTES, read_document
from citeguard_ci.errors import CiteguardError
from citeguard_ci.records.changes import Change, Snapshot
from citeguard_ci.records.citations import Extraction
from citeguard_ci.settings import Settings


def extract_change(change: Change, settings: Settings) -> list[Extraction]:
    current = [_extract_file(change.current.snapshot, path, settings) for path in change.current.paths]
    if change.earlier and any(each.references or each.faults for each in current):
        return newly_cited(current, _earlier(change, settings))
    return [definite(each) for each in current]


def _earlier(change: Change, settings: Settings) -> Iterator[Extraction]:
    for files in change.earlier:
        for path in files.paths:
            try:
                yield _extract_file(files.snapshot, path, settings)
            except CiteguardError:
                continue  # The change may be what mends it. Nothing in it counts as already checked.


def _extract_file(snapshot: Snapshot, path: str, settings: Settings) -> Extraction:
    try:
        content = snapshot.read(path, MAX_DOCUMENT_BYTES)
    except OSError as error:
        if error.errno == errno.EFBIG:
            raise CiteguardError(
                f"{path}: over the limit of {MAX_DOCUMENT_BYTES // 10**6} MB for a document. Split or exclude it."
            ) from None
        raise CiteguardError(f"{path}: cannot be read: {error.strerror}") from None
    return extract(read_document(path, content), all_links=settings.all_links)
