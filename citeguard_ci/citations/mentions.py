"""The cross-reference oracle: what each mark in a block names, or why it names nothing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Literal

from citeguard_ci.citations.bibliography import Bibliography, Source
from citeguard_ci.citations.retrieval import Retrieval
from citeguard_ci.citations.superscripts import unbracketed_markers
from citeguard_ci.language.markers import cited_numbers
from citeguard_ci.patterns import lazy
from citeguard_ci.records.documents import Block, Mark, Span, fold_label

# After these a bracket is a value, as in "the range [1, 5]" or "returns [3]".
_BEFORE_VALUE = lazy(
    r"(?:[=<>≤≥≦≧≠∈→*/+]|\b(?:is|are|was|be|of|to|in|into|from|and|or|as|with|like|the|an?|then|between|within|e\.g\."
    r"|i\.e\.|ranges?|intervals?|shapes?|arrays?|lists?|vectors?|tensors?|tuples?|sets?|sizes?|values?|index(?:es)?"
    r"|indices|inputs?|outputs?|results?|returns?|gives?|yields?|becomes?|produces?|prints?|defaults?|press|type|enter"
    r"|select|choose|option|button|key|label|step|line|item|element|bits?|pins?|dimensions?|axis|axes|example)[:,]?)\s*$",
    re.IGNORECASE,
)
_CLAUSE_END = lazy(r"(?:\s*\[(?:citation:|Source )?[\d,\s–-]+\])*\s*(?:[.,;:!?)。，、；]|$)")
_BEFORE_SUBSCRIPT = lazy(r"_[A-Za-z0-9]*$|[A-Za-z]\[\w+\]$|\w\.[a-z]+$|\b[a-z]$|\b(?:argv?|args|arr|array)$")
_MALFORMED = ("malformed-citation", "This is not an id of the context, in square brackets.")
_SUBSCRIPTED = lazy(r"[A-Za-z0-9_)\]]")
_NUMBER_LABEL = lazy(r"^(?:citation|sources?|refs?\.?|출처|来源|出典)[ :]{0,2}(?=\d)", re.IGNORECASE)
_CODE_NAME = lazy(r"[._:/#`()]|[a-z][A-Z]|^[A-Z]\w*$")


@dataclass(frozen=True, slots=True)
class Mention:
    """One link or marker. `start` and `end` index its block's text, and `span` the document's.

    A `dangling` one is written like a link, but nothing defines it. `fault` is a rule and its message.
    """

    style: Literal["marker", "link", "url", "dangling"]
    start: int
    end: int
    span: Span
    sources: tuple[Source, ...] = ()
    fault: tuple[str, str] | None = None
    if_deleted: str = ""


def _ghost(mark: Mark, message: str, if_deleted: str = "") -> Mention:
    return Mention("marker", mark.start, mark.end, mark.span, fault=("ghost-citation", message), if_deleted=if_deleted)


def find_mentions(block: Block, bibliography: Bibliography, retrieval: Retrieval) -> list[Mention]:
    mentions: list[Mention] = []
    skip = None
    for mark, following in zip_longest(block.marks, block.marks[1:]):
        if mark is skip or mark.span in bibliography.listed:
            continue
        if mark.kind == "bracket" and (retrieved := list(_retrieved(block, mark, bibliography, retrieval))):
            mentions += retrieved
        elif following and _is_reference_link(block, mark, following):
            mentions.append(_dangling(mark, following))
            skip = following
        elif following and (joined := _as_range(block, mark, following)):
            mentions += _resolve(block, joined, bibliography, chained=False)
            skip = following
        elif following and _is_label_of_link(mark, following):
            mentions.append(Mention("marker", mark.start, mark.end, mark.span))
        else:
            chained = bool(mentions) and mentions[-1].style == "marker" and mentions[-1].end == mark.start
            mentions += _resolve(block, mark, bibliography, chained)
    for place, sources in unbracketed_markers(block, bibliography):
        mentions.append(Mention("marker", place.start, place.end, block.locate(*place), sources))
    if retrieval.has_context:
        for stray in retrieval.strays(block.blanked()):
            mentions.append(Mention("marker", *stray.span(), block.locate(*stray.span()), fault=_MALFORMED))
    return sorted(mentions, key=lambda mention: mention.start)


def _as_range(block: Block, first: Mark, last: Mark) -> Mark | None:
    """IEEE style writes "[1–3]" as "[1]–[3]"."""
    target = f"{first.target}-{last.target}"
    if (
        first.kind == last.kind == "bracket"
        and block.text[first.end : last.start] in ("-", "–")
        and cited_numbers(target)
    ):
        return replace(first, end=last.end, span=Span(first.span.start, last.span.end), target=target)
    return None


def _is_label_of_link(mark: Mark, following: Mark) -> bool:
    """In Copilot's `[^1^][1]` the first half is the link's text, not a footnote."""
    return (
        mark.kind == "footnote"
        and mark.target.endswith("^")
        and following.kind == "link"
        and mark.end == following.start
    )


def _retrieved(block: Block, mark: Mark, bibliography: Bibliography, retrieval: Retrieval) -> Iterator[Mention]:
    ids = retrieval.ids_in(mark.target)
    if retrieval.has_numbers and not bibliography.has_numbers and not _is_value(block, mark):
        ids = ids or cited_numbers(mark.target) or (["0"] if mark.target == "0" else [])
    if known := [Source(each, is_chunk=True) for each in ids if retrieval.knows(each)]:
        yield Mention("marker", mark.start, mark.end, mark.span, tuple(known))
    if unknown := [each for each in ids if not retrieval.knows(each)]:
        yield _ghost(mark, f"The context has no chunk {', '.join(unknown)}.")
    after = block.text[mark.end : mark.end + 5]
    if not ids and not cited_numbers(mark.target) and retrieval.is_made_up(mark.target, after):
        yield Mention("marker", mark.start, mark.end, mark.span, fault=_MALFORMED)


def _is_value(block: Block, mark: Mark) -> bool:
    before = block.text[max(0, mark.start - 40) : mark.start]
    return bool(_BEFORE_VALUE.search(before) or _BEFORE_SUBSCRIPT.search(before))


def _resolve(block: Block, mark: Mark, bibliography: Bibliography, chained: bool) -> Iterator[Mention]:
    text = block.text[mark.start : mark.end]
    if mark.kind == "leftover":
        yield _ghost(mark, "This is a chatbot's left-over marker: it names no source.")
    elif mark.kind == "footnote":
        sources = bibliography.footnote(mark.target)
        if sources is not None:
            yield Mention("marker", mark.start, mark.end, mark.span, sources)
        elif not _is_character_class(block, mark):
            message = f"No footnote {text} is defined in this document."
            if fold_label(mark.target) in bibliography.written_notes:
                message += " Its definition is not read as one: look for a code block or comment left open above it."
            yield _ghost(mark, message)
    elif mark.kind == "bracket":
        if bibliography.is_entry(block, mark.start):
            return
        if numbers := cited_numbers(_NUMBER_LABEL.sub("", mark.target)):
            yield from _numbered(block, mark, numbers, bibliography, chained)
        elif not _is_subscript(block, mark) and len(mark.target.strip()) > 1:
            yield replace(_dangling(mark, mark), if_deleted=fold_label(mark.target))
    elif (numbers := cited_numbers(text.strip("[]^ "))) and mark.target.startswith("#"):
        if not bibliography.is_entry(block, mark.start) and bibliography.has_numbers:
            yield from _numbered(block, mark, numbers, bibliography, chained=True)
    else:
        source = Source(mark.target, mark.defined_at)
        is_marker = numbers and _is_written_as_marker(block, mark, text)
        style: Literal["marker", "link", "url"] = "marker" if is_marker else "url" if mark.kind == "url" else "link"
        if style == "link" and text.strip("<>") == mark.target and "://" in text:
            style = "url"
        yield Mention(style, mark.start, mark.end, mark.span, (source,))


def _is_written_as_marker(block: Block, mark: Mark, text: str) -> bool:
    """A link whose text is a number is a marker, unless the number is a word of the sentence."""
    before, after = block.text[max(0, mark.start - 40) : mark.start], block.text[mark.end : mark.end + 40]
    if text[0] in "[^" or (before.endswith(("[", "(")) and after.startswith(("]", ")", ","))):
        return True
    is_shortcut = mark.defined_at is not None and mark.span.end - mark.span.start == len(text) + 2
    if is_shortcut or (before.strip() and not before[-1].isspace() and before[-1] not in "#-/$€£v"):
        return True
    is_named = re.search(r"(?:\b[A-Z]\w*|\bversion|\bissue|\bsection|\bchapter)\s$", before) or _BEFORE_VALUE.search(
        before
    )
    return len(text) < 3 and not is_named and bool(_CLAUSE_END.match(after) or before.rstrip().endswith("."))


def _is_subscript(block: Block, mark: Mark) -> bool:
    return bool(mark.start and _SUBSCRIPTED.match(block.text, mark.start - 1))


def _is_character_class(block: Block, mark: Mark) -> bool:
    """`[^a-z]` in a sentence about regular expressions."""
    is_repeated = block.text[mark.end : mark.end + 1] in ("+", "*", "{")
    return is_repeated or bool(re.search(r"\b[a-zA-Z]-[a-zA-Z]|0-9|[\\/\"'<>(){},;|]", mark.target))


def _numbered(
    block: Block, mark: Mark, numbers: list[str], bibliography: Bibliography, chained: bool
) -> Iterator[Mention]:
    before = block.text[max(0, mark.start - 40) : mark.start]
    ends_clause = bool(_CLAUSE_END.match(block.text, mark.end, mark.end + 200)) or bool(
        re.search(r"[.!?。][\"”’]?\s*$", before)
    )
    glued = not chained and _is_subscript(block, mark)
    # `argv[1]` is code, but "returned in 2019[1]." is how many people cite.
    looks_like_code = glued and bool(_BEFORE_SUBSCRIPT.search(before))
    is_value = not chained and bool(_BEFORE_VALUE.search(before))
    found = {number: bibliography.numbered(number, mark.span.start) for number in numbers}
    missing = [number for number, sources in found.items() if sources is None]
    is_argument = bool(re.search(r"\w\($", before))
    if (
        looks_like_code
        or is_argument
        or (is_value and len(numbers) > 1 and not re.search(r"\b(?:in|from|and)\s*$", before))
    ):
        return
    if len(missing) < len(numbers) and not (is_value and missing):
        sources = tuple(source for each in found.values() for source in each or ())
        yield Mention("marker", mark.start, mark.end, mark.span, tuple(dict.fromkeys(sources)))
    if not missing or is_value or not before.strip():
        return
    names = ", ".join(f"[{number}]" for number in missing)
    if bibliography.has_numbers:
        if ends_clause or not glued:
            yield _ghost(mark, f"The reference list has no entry {names}.")
    else:
        is_sure = ends_clause and not glued and len(numbers) == 1 and int(numbers[0]) < 100
        yield _ghost(
            mark,
            f"{names} names nothing: this document has no reference list.",
            "" if is_sure else missing[0],
        )


def _is_reference_link(block: Block, text: Mark, label: Mark) -> bool:
    return (
        text.kind == label.kind == "bracket"
        and text.end == label.start
        and not cited_numbers(text.target)
        and not (_NUMBER_LABEL.match(text.target) and _NUMBER_LABEL.match(label.target))
        and not _is_subscript(block, text)
    )


def _dangling(text: Mark, label: Mark) -> Mention:
    """Site generators resolve `[Foo][pkg.Foo]` themselves, so such a label is a fault only once deleted."""
    is_generated = _CODE_NAME.search(label.target) or len(text.target) < 2
    return Mention(
        "dangling",
        text.start,
        label.end,
        Span(text.span.start, label.span.end),
        fault=("ghost-citation", f"No link definition [{label.target}] exists in this document."),
        if_deleted=fold_label(label.target) if is_generated else "",
    )
