"""Which reader a body needs. Its own first bytes outrank what the server and the name say."""

import re

from citeguard_ci.patterns import lazy
from citeguard_ci.records.sources import Unreadable
from citeguard_ci.sources.text.body import Body

# Reader module: (endings of media types, file suffixes). Any other text is read by `plain`.
READERS = {
    "html": (("/html", "/xhtml+xml"), (".html", ".htm", ".xhtml")),
    "markdown": (("/markdown", "/x-markdown", "/mdx"), (".md", ".markdown", ".mdx", ".qmd", ".rmd")),
    "json": (("/json", "+json"), (".json", ".ipynb", ".geojson")),
    "xml": (("/xml", "+xml"), (".xml", ".nxml", ".rss", ".atom")),
}

_PDF = lazy(rb"(?:\A\W{0,8}|[\r\n])%PDF-\d\.\d\s*[%\d]")
_HTML = lazy(rb"\W*+(?:(?:\?xml|xml|-)[^>]*>\W*+)?(?:(?<=<!)doctype\s+html|(?<=<)(?:html|head)[\s>])", re.I)
_CONTROL = lazy(rb"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_NOT_TEXT = ("image/", "audio/", "video/", "font/", "application/postscript", "application/rtf")
_NOT_TEXT_STARTS = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"PK\x03\x04", b"\x1f\x8b", b"{\\rtf", b"%!PS")


def kind_of(body: Body) -> str:
    head = body.data[:4096]
    if not body.data or body.data.isspace():
        raise Unreadable("unreadable", "is empty")
    if head.startswith(b"%PDF-") or (_PDF.search(head[:1024]) and b"%%EOF" in body.data[-1024:]):
        return "pdf"
    if head.startswith(b"version https://git-lfs"):
        raise Unreadable("unreadable", "is a Git LFS pointer, not the file itself")
    if _HTML.match(head) and (body.from_web or body.suffix not in READERS["markdown"][1]):
        return "html"
    if body.media_type.startswith(_NOT_TEXT) or body.suffix == ".svg" or _is_binary(body, head):
        raise Unreadable("unreadable", f"is not a text document ({body.media_type or 'binary data'})")
    for kind, (media_types, _) in READERS.items():
        if body.media_type.endswith(media_types):
            return kind
    for kind, (_, suffixes) in READERS.items():
        if body.suffix in suffixes:
            return kind
    if body.media_type == "application/pdf" or body.suffix == ".pdf":
        return "pdf"
    return "xml" if head.startswith(b"<?xml") else "plain"


def _is_binary(body: Body, head: bytes) -> bool:
    if head.startswith((b"\xff\xfe", b"\xfe\xff")) or "utf-16" in body.content_type.lower():
        return False
    return head.startswith(_NOT_TEXT_STARTS) or len(_CONTROL.findall(head)) > len(head) / 50
