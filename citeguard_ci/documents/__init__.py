"""One reader per format: bytes in, prose blocks with exact offsets out."""

from importlib import import_module
from posixpath import splitext
from typing import TYPE_CHECKING

from citeguard_ci.errors import CiteguardError

if TYPE_CHECKING:
    from citeguard_ci.records.documents import Document

MAX_DOCUMENT_BYTES = 5_000_000
STANDARD_INPUT = "<stdin>"

# Each module has `read(builder)`, and is imported only when a document needs it.
_READERS = {
    ".md": "markdown",
    ".markdown": "markdown",
    ".mdx": "markdown",
}


def _extension(path: str) -> str:
    return ".md" if path.endswith(STANDARD_INPUT) else splitext(path)[1].lower()


def is_document(path: str) -> bool:
    return _extension(path) in _READERS


def read_document(path: str, content: bytes) -> "Document":
    from citeguard_ci.documents.builder import DocumentBuilder
    from citeguard_ci.inputs import decode

    if not is_document(path):
        raise CiteguardError(f"{path}: not a format that can be checked ({', '.join(_READERS)})")
    builder = DocumentBuilder(path, decode(content, path))
    import_module(f"{__name__}.{_READERS[_extension(path)]}").read(builder)
    return builder.finish()
