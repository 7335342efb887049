"""Markers that name retrieved chunks, such as `[Doc1_Chunk2]`, and the ones that a model made up instead."""

import re
from collections.abc import Iterator
from functools import lru_cache

from citeguard_ci.patterns import lazy
from citeguard_ci.records.citations import Chunks, Target

_DEFAULT_ID = r"(?i:doc[_-]?\d+[_-]chunk[_-]?\d+)"
_SEPARATOR = lazy(r"\s*[,;，、]\s*|\s+(?:and\s+)?")
_CITING_WORD = lazy(
    r"\b(?:sources?|see|cf|per|refs?|references?|according|pages?|pp?\.|pdf|docs?(?:ument)?s?|chunks?|context|passage"
    r"|section|chapter|appendix|handbook|manual|et al)(?![a-z])"
    r"|\.(?:pdf|docx?|md|txt)\b|출처|참고|참조|근거|문서|페이지|\d\s?쪽|来源|文档|出典|参照|参见",
    re.IGNORECASE,
)
_EDITORIAL = lazy(
    r"(?:sic|emphasis \w+|\w+ needed|redacted|todo\b.*|\w+ omitted|[\d\W]*|not (?:shown|found)|coming soon)\W*",
    re.IGNORECASE,
)
_SOURCE_IN_PARENTHESES = r"[(（](?i:sources?|출처|근거|来源|出典)\s?[:：][^()（）\0]{1,200}[)）]"
_ENDS_SENTENCE = lazy(r"\s*(?:[.!?。\[]|$)")


@lru_cache(maxsize=64)
def _patterns(shapes: frozenset[str], pattern: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """One to recognise an id, and one to find an id or a made-up source outside square brackets."""
    an_id = "|".join([*sorted(shapes), pattern or _DEFAULT_ID])
    distinctive = "|".join([*sorted(shape for shape in shapes if "_" in shape), _DEFAULT_ID])
    return re.compile(an_id), re.compile(
        rf"{_SOURCE_IN_PARENTHESES}|(?<![A-Za-z0-9_/])(?:{distinctive})(?![A-Za-z0-9_])"
    )


@lru_cache(maxsize=4096)
def _shape(identifier: str) -> str:
    """The ids that look like this one: `kb-12` stands for any `kb-N`, and a hash for any hash as long."""
    if re.fullmatch(r"[0-9a-f-]{8,}", identifier):
        return f"[0-9a-f-]{{{len(identifier)}}}"
    parts = [re.escape(part) for part in re.split(r"\d+", identifier)]
    return "(?i:" + r"\d+".join(parts) + ")"


class Retrieval:
    """With no `chunks`, ids are recognised but nothing can be called made up."""

    def __init__(self, chunks: Chunks | None, pattern: str = "") -> None:
        self.has_context = chunks is not None
        self._chunks = dict(chunks or {})
        self.has_numbers = any(identifier.isdigit() for identifier in self._chunks)
        shaped = [each for each in self._chunks if not each.isdigit() and re.search(r"\d", each)]
        # A few hundred samples show every shape that real ids have.
        self._id, self._stray = _patterns(frozenset(map(_shape, shaped[:300])), pattern)

    def knows(self, identifier: str) -> bool:
        return identifier in self._chunks or not self.has_context

    def ids_in(self, bracket: str) -> list[str]:
        """The ids that a bracket's text lists, known or not; none if it holds anything else."""
        bracket = bracket.strip()
        if bracket in self._chunks and not bracket.isdigit():
            return [bracket]
        parts = [part for part in _SEPARATOR.split(bracket) if part]
        is_list = all(not part.isdigit() and (part in self._chunks or self._id.fullmatch(part)) for part in parts)
        return parts if is_list else []

    def is_made_up(self, bracket: str, after: str) -> bool:
        """Whether a bracket that lists no ids is still an attempt to cite. `after` is the text that follows."""
        if not self.has_context or _EDITORIAL.fullmatch(bracket):
            return False
        is_phrase = len(bracket.split()) > 1 and "," not in bracket and bool(_ENDS_SENTENCE.match(after))
        return is_phrase or bool(_CITING_WORD.search(bracket) or self._stray.search(bracket))

    def strays(self, text: str) -> Iterator[re.Match[str]]:
        """Attempts to cite that use no square brackets."""
        return self._stray.finditer(text) if self.has_context else iter(())

    def target(self, identifier: str) -> Target:
        if text := self._chunks.get(identifier):
            return Target("text", text)
        if self.has_context:
            return Target("withheld", identifier, origin="is a known id, but the context does not give its text")
        advice = "pass --context FILE, or put NAME.context.json beside the document"
        return Target("withheld", identifier, origin=f"is a retrieval id, and there is no context; {advice}")
