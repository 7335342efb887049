"""The cross-reference oracle as middleware for retrieval pipelines. It loads no parser, model or HTTP client."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from citeguard_ci.citations.bibliography import Bibliography
from citeguard_ci.citations.mentions import find_mentions
from citeguard_ci.citations.retrieval import Retrieval
from citeguard_ci.documents.scanner import scan
from citeguard_ci.errors import CiteguardError
from citeguard_ci.language.markers import cited_numbers
from citeguard_ci.records.documents import Block, Document, Piece, Span

_CODE_OR_LINK = re.compile(
    r"```.*?(?:```|\Z)|`[^`\n]{1,500}`|\[[^\[\]\n]{0,500}\]\((?:https?:|#)[^\s]{0,2000}\)", re.DOTALL
)
_NO_BIBLIOGRAPHY = Bibliography(Document("", "", (), {}, frozenset(), ()))


@dataclass(frozen=True, slots=True)
class Marker:
    """An id or a marker. `start` and `end` index the checked text, and span the whole bracket."""

    text: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class ReferenceCheck:
    """`ghosts` are ids that are not allowed, and `malformed` are other attempts to cite. `cited` are the good ids."""

    cited: tuple[Marker, ...]
    ghosts: tuple[Marker, ...]
    malformed: tuple[Marker, ...]
    correction_prompt: str | None

    @property
    def ok(self) -> bool:
        return not self.ghosts and not self.malformed

    @property
    def ghost_ids(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(ghost.text for ghost in self.ghosts))

    def __bool__(self) -> bool:
        return self.ok


class BadReferences(CiteguardError):
    """The last `answer` still cited wrongly, as `check` says."""

    def __init__(self, answer: str, check: ReferenceCheck) -> None:
        faults = ", ".join(dict.fromkeys(marker.text for marker in (*check.ghosts, *check.malformed)))
        super().__init__(f"The answer still cites what was not retrieved: {faults}")
        self.answer, self.check = answer, check


def _frozen(allowed_ids: Iterable[str | int]) -> dict[str, str]:
    if isinstance(allowed_ids, str | bytes):
        raise TypeError("allowed_ids must be a collection of ids, not one string")
    return dict.fromkeys(map(str, allowed_ids), "")


def check_references(text: str, allowed_ids: Iterable[str | int]) -> ReferenceCheck:
    """Whether every citation marker in `text` is one of `allowed_ids`, in square brackets."""
    allowed = _frozen(allowed_ids)
    retrieval = Retrieval(allowed)
    skipped = tuple(Span(*found.span()) for found in _CODE_OR_LINK.finditer(text))
    block = scan(Block("paragraph", text, (Piece(0, 0, len(text)),), (), skipped, (), ()))
    cited: list[Marker] = []
    ghosts: list[Marker] = []
    malformed: list[Marker] = []
    for mention in find_mentions(block, _NO_BIBLIOGRAPHY, retrieval):
        place, written = (mention.start, mention.end), text[mention.start : mention.end]
        cited += [Marker(source.written, *place) for source in mention.sources if source.is_chunk]
        if mention.fault and mention.style == "marker" and not mention.if_deleted:
            inside = written[1:-1] if mention.fault[0] == "ghost-citation" else ""
            named = retrieval.ids_in(inside) or cited_numbers(inside)
            ghosts += [Marker(each, *place) for each in named if each not in allowed]
            malformed += [] if named else [Marker(written, *place)]
    prompt = _correction(ghosts, malformed, sorted(allowed)) if ghosts or malformed else None
    return ReferenceCheck(tuple(cited), tuple(ghosts), tuple(malformed), prompt)


def _correction(ghosts: list[Marker], malformed: list[Marker], allowed: list[str]) -> str:
    faults = [f"- [{each.text}] is not one of the sources you were given." for each in ghosts]
    faults += [f"- {each.text} is not a citation in the required format." for each in malformed]
    rule = "No sources were given, so write the answer with no citations."
    if allowed:
        rule = (
            f"The only ids you may cite are: {', '.join(allowed)}.\n"
            f"Cite by putting one id in square brackets after the statement it supports, like [{allowed[0]}]. "
            "If none of these sources supports a statement, remove the statement."
        )
    return "\n".join(
        ["Your answer has faulty citations:", *dict.fromkeys(faults), rule, "Write the whole answer again."]
    )


def generate_checked(
    generate: Callable[[str], str], prompt: str, allowed_ids: Iterable[str | int], *, retries: int = 2
) -> str:
    """Call `generate(prompt)` until its answer cites only `allowed_ids`, or raise `BadReferences`.

    Each retry gets the prompt, the faulty answer and the correction.
    """
    allowed = _frozen(allowed_ids)
    answer = generate(prompt)
    check = check_references(answer, allowed)
    for _ in range(retries):
        if check.ok:
            break
        answer = generate(f"{prompt}\n\nYour previous answer:\n{answer}\n\n{check.correction_prompt}")
        check = check_references(answer, allowed)
    if not check.ok:
        raise BadReferences(answer, check)
    return answer
