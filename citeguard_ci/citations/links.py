"""A link as its sentence presents it, and what its address alone tells."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property

from citeguard_ci.citations.mentions import Mention
from citeguard_ci.citations.sentences import Sentence
from citeguard_ci.language.grammar import is_command
from citeguard_ci.patterns import lazy
from citeguard_ci.records.documents import UNSEEN

_HOME_PAGE = lazy(
    r"https?://(?:[^/]+/?(?:[a-z]{2}(?:-\w\w)?/?)?(?:latest/?|stable/?)?"
    r"|(?:github|gitlab)\.com/(?!blog/|advisories/)[^/]+(?:/[^/#]+)?/?(?:#readme)?"
    r"|[^/]+/(?:project|packages?|crates)/[^/]+/?)",
    re.IGNORECASE,
)
_NOT_READING = lazy(
    r"^(?:https?://[^/]+/|(?!https?:))[^#?]*"
    r"(?:\.(?:png|jpe?g|gif|svg|webp|zip|gz|xz|tgz|whl|exe|dmg|deb|mp[34]|py|rs|go|[jt]sx?|java|c|h|cpp|sh|ipynb)"
    r"|(?:^|/)(?:issues|pulls|releases|discussions|actions)/?(?:new[^#?]*)?)(?:[#?]|$)"
    r"|//git(?:hub|lab)\.com/[^/]+/[^/]+/(?:tree|compare|labels)/[^#]*$",
    re.IGNORECASE,
)
_WINDOW = 200


def is_home_page(address: str) -> bool:
    return bool(_HOME_PAGE.fullmatch(address))


def is_reading(address: str) -> bool:
    """False for an image, a download, a code file or an index of issues."""
    return not _NOT_READING.search(address[:500])


@dataclass(frozen=True)
class Link:
    """`lead_in` introduces the list that the sentence stands in. `introduces` is the structure that follows it."""

    sentence: Sentence
    mention: Mention
    in_change_log: bool
    lead_in: str = ""
    introduces: str = ""

    @cached_property
    def anchor(self) -> str:
        text = self.sentence.block.text[self.mention.start : min(self.mention.end, self.mention.start + 500)]
        return " ".join(text.replace(UNSEEN, "").strip("[]").partition("][")[0].split())

    @cached_property
    def before(self) -> str:
        start = max(self.sentence.start, self.mention.start - _WINDOW)
        return re.sub(r"\s+", " ", self.sentence.raw(start, self.mention.start))

    @cached_property
    def after(self) -> str:
        end = min(self.sentence.end, self.mention.end + _WINDOW)
        return re.sub(r"\s+", " ", self.sentence.raw(self.mention.end, end))

    @cached_property
    def around(self) -> str:
        """The sentence near the link, without the link's own text."""
        return re.sub(r"https?://\S+", "", f"{self.lead_in} {self.before} {self.after}").strip()

    @cached_property
    def whole(self) -> str:
        return self.around if self.is_bare else f"{self.lead_in} {self.before}{self.anchor}{self.after}"

    @property
    def address(self) -> str:
        return self.mention.sources[0].written if self.mention.sources else ""

    @property
    def is_bare(self) -> bool:
        return self.mention.style == "url"

    @cached_property
    def is_code(self) -> bool:
        """Whether its text is a name from code."""
        code = self.sentence.block.code
        after = bisect_right(code, self.mention.start, key=lambda span: span.start)
        is_marked = after > 0 and code[after - 1].end >= self.mention.end
        return not self.is_bare and (is_marked or bool(re.fullmatch(r"[a-z]+(?:[-_][a-z]+)+", self.anchor)))

    @cached_property
    def instructs(self) -> bool:
        prose = self.sentence.prose
        return is_command(re.sub(r"^[\w -]{1,40}: (?=[A-Z])", "", prose[:400])) or prose.endswith(("?", "？"))
