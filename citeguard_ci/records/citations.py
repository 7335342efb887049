"""What a document cites, and for which claims."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

Role = Literal["citation", "pointer"]
MAX_CLAIM = 4000
MARKED_POINTER = "marked with citeguard-pointer"
Chunks = Mapping[str, str]
"""Retrieved text by id. The text is empty when only the id is known."""


class Place(NamedTuple):
    """1-based, with columns in code points and the end exclusive."""

    line: int
    column: int
    end_line: int
    end_column: int


@dataclass(frozen=True, slots=True)
class Location:
    """Where a link or marker stands, and what a report needs to show it.

    `lines` are the document's lines from `first_line` on, enough to cover `mark` and `claim`.
    """

    path: str
    mark: Place
    claim: Place
    first_line: int
    lines: tuple[str, ...]
    definition: Place | None = None


class Target(NamedTuple):
    """What to read.

    A `file` is a snapshot path. A `route` is a site's path, which may or may not map to a file as seen
    from the folder `origin`. For `text`, the address is the source's text itself, and `origin` its title. A
    `withheld` source is not to be read, and `origin` says why.
    """

    kind: Literal["url", "file", "route", "text", "withheld"]
    address: str
    fragment: str = ""
    origin: str = ""

    @property
    def whole(self) -> "Target":
        return self._replace(fragment="")


@dataclass(frozen=True, slots=True)
class Claim:
    """`text` is what the writer wrote. `statement` is what the source must say: no "according to…"."""

    text: str
    statement: str
    context: str = ""
    is_quotation: bool = False


@dataclass(frozen=True, slots=True)
class Reference:
    """One link or marker and one source.

    `together` lists every target cited for the claim, this one included. `entry` is the text of the footnote
    or reference entry, if any.
    """

    location: Location
    claim: Claim
    source: str
    target: Target
    role: Role
    why: str
    ignored: bool = False
    together: tuple[Target, ...] = ()
    entry: str = ""


@dataclass(frozen=True, slots=True)
class Fault:
    """A marker that is wrong in itself, whatever any source says.

    With `if_deleted`, it could be ordinary text, and counts only if the change deleted that label.
    """

    rule: str
    location: Location
    marker: str
    claim: str
    message: str
    ignored: bool = False
    if_deleted: str = ""


@dataclass(frozen=True, slots=True)
class Extraction:
    """Everything found in one document. `labels` are the names that its markers can refer to."""

    path: str
    references: tuple[Reference, ...] = ()
    faults: tuple[Fault, ...] = ()
    labels: frozenset[str] = frozenset()
