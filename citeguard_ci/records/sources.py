"""What reading a source gave."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

Cause = Literal[
    # Provably gone.
    "dead",
    # There, for all we know.
    "blocked",
    "paywalled",
    "login",
    "needs-javascript",
    "rate-limited",
    "server-error",
    "timed-out",
    "tls",
    "network",
    "offline",
    "private",
    "too-large",
    "scanned",
    "locked",
    "folder",
    "unmapped",
    "unreadable",
    "not-checked",
]


@dataclass(frozen=True, slots=True)
class SourceText:
    """A source's visible text: one paragraph, heading, list item or table row a line.

    `main` is the (start, end) of the article among the page's furniture, when that is known. `pages` are the
    offsets at which a PDF's pages start, and `sections` those of `#fragment` names. `partial` says why this
    is not the whole source, as in "only the abstract could be read".
    """

    text: str
    title: str = ""
    main: tuple[int, int] | None = None
    pages: tuple[int, ...] = ()
    sections: Mapping[str, int] = field(default_factory=dict, hash=False)
    partial: str = ""


class Unreadable(Exception):
    """A source gave no text. `detail` completes "The source…", as in "answered 404 Not Found"."""

    def __init__(self, cause: Cause, detail: str) -> None:
        super().__init__(cause, detail)
        self.cause: Cause = cause
        self.detail = detail

    @property
    def sentence(self) -> str:
        return f"The source {self.detail}."


@dataclass(frozen=True, slots=True)
class Paper:
    """What a registry says of a DOI, arXiv id or PubMed id."""

    titles: tuple[str, ...] = ()
    retracted: bool = False


@dataclass(frozen=True, slots=True)
class Reading:
    """Either `text` or `failure`, unless only liveness was asked. `url` is where the text was found.

    For a copy from an archive, `archived` says what was wrong with the original.
    """

    text: SourceText | None = None
    failure: Unreadable | None = None
    url: str = ""
    archived: str = ""
    paper: Paper | None = None


OUT_OF_TIME = Reading(failure=Unreadable("not-checked", "was not checked, because the time budget ran out"))
