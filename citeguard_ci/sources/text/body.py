"""What every reader is given."""

from dataclasses import dataclass
from pathlib import PurePosixPath

from citeguard_ci.records.sources import Unreadable


class Redirect(Exception):
    """The page only forwards its reader to `location`, which may be relative."""

    def __init__(self, location: str) -> None:
        super().__init__(location)
        self.location = location


@dataclass(frozen=True, slots=True)
class Body:
    data: bytes
    content_type: str
    name: str

    @property
    def from_web(self) -> bool:
        return bool(self.content_type)

    @property
    def media_type(self) -> str:
        return self.content_type.partition(";")[0].strip().lower()

    @property
    def suffix(self) -> str:
        path = self.name.partition("#")[0].partition("?")[0] if self.from_web else self.name
        return PurePosixPath(path).suffix.lower()

    def decoded(self) -> str:
        from w3lib.encoding import html_to_unicode

        return html_to_unicode(self.content_type, self.data)[1]


def require_at_most(count: int, limit: int, things: str) -> None:
    if count > limit:
        raise Unreadable("too-large", f"has more than {limit:,} {things}")
