"""One reader per format: bytes in, prose blocks with exact offsets out."""

import re
from importlib import import_module
from posixpath import splitext
from typing import TYPE_CHECKING

from citeguard_ci.errors import CiteguardError

if TYPE_CHECKING:
    from citeguard_ci.records.documents import Document

MAX_DOCUMENT_BYTES = 5_000_000
MAX_NOTEBOOK_BYTES = 100_000_000
STANDARD_INPUT = "<stdin>"

# Each module has `read(builder)`, and is imported only when a document needs it.
_READERS = {
    ".md": "markdown",
    ".markdown": "markdown",
    ".mdx": "markdown",
    ".txt": "plain",
    ".rst": "rst",
    ".adoc": "asciidoc",
    ".asciidoc": "asciidoc",
    ".ipynb": "notebook",
}
# Only names that leave no doubt. The reader judges every other text file by its content.
_NOT_PROSE = r"""(?ix)
    (?:^|/)(?:
        (?:[^/]*[-_.])?(?:requirements|constraints)[^/]*
      | (?:[^/]*[-_.])?(?:licen[cs]es?|notices?|stdout|stderr|vocab|stop_?words|word_?list|(?:sha\d+|md5|check)sums?)
      | (?-i:LICEN[CS]E|COPYING|NOTICE|ThirdParty)[^/]*
      | (?:[^/]*\.)?log | copying | copyright | ofl | cmakelists | cmakecache | robots
      | merges | words | conanfile
      | (?:[^/]+\.(?:egg|dist)-info|licen[cs]es|logs)/[^/]+
    )\.txt$
"""


def _extension(path: str) -> str:
    return ".md" if path.endswith(STANDARD_INPUT) else splitext(path)[1].lower()


def is_document(path: str) -> bool:
    return _extension(path) in _READERS


def size_limit(path: str) -> int:
    """The most bytes that a document may have, or 0 when its name shows that there is no prose to read."""
    if _extension(path) == ".txt" and re.search(_NOT_PROSE, path):
        return 0
    return MAX_NOTEBOOK_BYTES if _extension(path) == ".ipynb" else MAX_DOCUMENT_BYTES


def read_document(path: str, content: bytes) -> "Document":
    from citeguard_ci.documents.builder import DocumentBuilder
    from citeguard_ci.inputs import decode

    if not is_document(path):
        raise CiteguardError(f"{path}: not a format that can be checked ({', '.join(_READERS)})")
    builder = DocumentBuilder(path, decode(content, path) if size_limit(path) else "")
    import_module(f"{__name__}.{_READERS[_extension(path)]}").read(builder)
    return builder.finish()
