"""Which paper an address names."""

import re
from typing import Literal, NamedTuple
from urllib.parse import quote, unquote, urlsplit

_DOI = re.compile(r"(?:doi:)?(10\.[0-9]{4,9}(?:\.[0-9]+)*/\S{1,500})", re.IGNORECASE)
_ARXIV_ID = r"(?:(?P<new>[0-9]{4}\.[0-9]{4,5})|(?P<archive>[a-z-]{2,20})(?:\.[a-z-]{2,20})?(?P<old>/[0-9]{7}))"
_ARXIV_VERSION = r"(?P<version>v[0-9]{1,3})?"
_ARXIV_PATH = re.compile(rf"(?:abs|pdf|html)/(?:arxiv:)?{_ARXIV_ID}{_ARXIV_VERSION}(?:\.pdf)?/?")
_ARXIV_DOI = re.compile(rf"10\.48550/arxiv\.{_ARXIV_ID}{_ARXIV_VERSION}")
_PUBMED = re.compile(
    r"(?:pubmed\.ncbi\.nlm\.nih\.gov|pubmed\.gov|ncbi\.nlm\.nih\.gov/(?:m/)?pubmed"
    r"|europepmc\.org/(?:abstract|article)/med)/0*([0-9]{1,12})/?"
)
_PMC = re.compile(
    r"(?:pmc\.ncbi\.nlm\.nih\.gov/articles|ncbi\.nlm\.nih\.gov/pmc/articles|europepmc\.org/article(?:s|/pmc))"
    r"/(?:pmc)?([0-9]{1,12})(?:/pdf(?:/[^/]*)?)?/?"
)


class PaperId(NamedTuple):
    """`version` is an arXiv version, as in "v2"."""

    kind: Literal["doi", "arxiv", "pmid", "pmcid"]
    value: str
    version: str = ""


def paper_id(address: str) -> PaperId | None:
    try:
        parts = urlsplit(address)
    except ValueError:
        return None
    host = parts.netloc.lower().removeprefix("www.")
    path = unquote(parts.path).lstrip("/")
    if host in ("doi.org", "dx.doi.org"):
        # Bibliography tools leave Markdown's and LaTeX's escapes in.
        if not (doi := _DOI.fullmatch(re.sub(r"\{\\(_)\}|\\+([^a-zA-Z\\])", r"\1\2", path[:1000]).strip())):
            return None
        return _arxiv(_ARXIV_DOI.fullmatch(doi[1].lower())) or PaperId("doi", doi[1])
    if host in ("arxiv.org", "export.arxiv.org"):
        return _arxiv(_ARXIV_PATH.fullmatch(path.lower()))
    if pubmed := _PUBMED.fullmatch(f"{host}/{path.lower()}"):
        return PaperId("pmid", pubmed[1])
    if pmc := _PMC.fullmatch(f"{host}/{path.lower()}"):
        return PaperId("pmcid", f"PMC{pmc[1]}")
    return None


def _arxiv(found: re.Match[str] | None) -> PaperId | None:
    if not found:
        return None
    return PaperId("arxiv", found["new"] or found["archive"] + found["old"], found["version"] or "")


def in_path(identifier: str) -> str:
    """Slashes are kept, unless a dot segment would then lead elsewhere on the service."""
    return quote(identifier, safe="" if "/." in identifier else "/", errors="replace")
