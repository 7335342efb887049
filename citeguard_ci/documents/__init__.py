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
    import webencodings

    from citeguard_ci.documents.builder import DocumentBuilder

    if not is_document(path):
        raise CiteguardError(f"{path}: not a format that can be checked ({', '.join(_READERS)})")
    try:
        text, _ = webencodings.decode(content, "utf-8", errors="strict")
    except UnicodeDecodeError as error:
        raise CiteguardError(
            f"{path}: its encoding is not UTF-8 (byte {error.start + 1} is invalid). Save it as UTF-8."
        ) from None
    if "\0" in text:
        raise CiteguardError(f"{path}: it is binary, or UTF-16 with no byte-order mark. Save it as UTF-8.")
    builder = DocumentBuilder(path, text.replace("\r\n", "\n").replace("\r", "\n"))
    import_module(f"{__name__}.{_READERS[_extension(path)]}").read(builder)
    return builder.finish()
