"""Checks text that is not in a file, for callers that live long: the Python API, the servers and `draft`."""

from collections.abc import Iterable
from typing import Any

from citeguard_ci.citations.novelty import definite
from citeguard_ci.citations.references import extract
from citeguard_ci.documents import MAX_DOCUMENT_BYTES, read_document
from citeguard_ci.errors import CiteguardError
from citeguard_ci.pipeline.checking import check_extractions
from citeguard_ci.pipeline.examination import Examiner
from citeguard_ci.pipeline.liveness import check_links
from citeguard_ci.pipeline.verifying import parse_row, verify_rows
from citeguard_ci.records.changes import Snapshot
from citeguard_ci.records.citations import Chunks, Extraction
from citeguard_ci.records.reports import Report
from citeguard_ci.settings import Settings


class BadInput(CiteguardError):
    """The caller's text or rows are at fault, not this machine."""


class TextChecker:
    """Safe to share between threads, and it loads each model once. With no `snapshot`, no file is ever a source.

    `most` bounds the citations, links or rows of one call.
    """

    def __init__(self, settings: Settings, snapshot: Snapshot | None = None, most: int | None = None) -> None:
        self._settings, self._snapshot, self._most = settings, snapshot, most
        self._examiner = Examiner(settings)

    def close(self) -> None:
        self._examiner.close()

    def check(self, text: str, name: str = "document.md", chunks: Chunks | None = None) -> Report:
        extraction = self._extract(text, name, chunks)
        self._bound(sum(each.role == "citation" for each in extraction.references), "citations")
        return check_extractions([extraction], self._snapshot, self._examiner)

    def links(self, text: str, name: str = "document.md") -> Report:
        extraction = self._extract(text, name, None)
        self._bound(len(extraction.references), "links")
        return check_links([extraction], self._snapshot, self._settings)

    def verify(self, rows: Iterable[object]) -> list[dict[str, Any]]:
        try:
            parsed = [parse_row(row, f"claim {number}") for number, row in enumerate(rows, 1)]
        except CiteguardError as error:
            raise BadInput(str(error)) from None
        self._bound(len(parsed), "claims")
        return verify_rows(parsed, self._snapshot, self._examiner)

    def _extract(self, text: str, name: str, chunks: Chunks | None) -> Extraction:
        content = text.encode(errors="replace")
        if len(content) > MAX_DOCUMENT_BYTES:
            raise BadInput(f"{name}: over the limit of {MAX_DOCUMENT_BYTES // 10**6} MB for a document.")
        try:
            return definite(extract(read_document(name, content), self._settings, chunks))
        except CiteguardError as error:
            raise BadInput(str(error)) from None

    def _bound(self, count: int, what: str) -> None:
        if self._most is not None and count > self._most:
            raise BadInput(f"There are {count} {what}, and the limit is {self._most} at a time. Send them in parts.")
