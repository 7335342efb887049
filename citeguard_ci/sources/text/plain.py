"""Plain text: hard-wrapped prose is unwrapped, and everything else keeps its lines."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from citeguard_ci.patterns import lazy
from citeguard_ci.records.sources import SourceText, Unreadable
from citeguard_ci.sources.text.body import Body
from citeguard_ci.sources.text.lines import Lines, one_line, split_lines
from citeguard_ci.sources.text.notices import is_not_found
from citeguard_ci.sources.text.wrapping import ends_sentence, paragraphs, separator

_LINE_BASED = lazy(
    r"\.(?:[ct]sv|log|jsonl|ya?ml|toml|ini|cfg|conf|env|lock|properties|py|[jt]sx?|go|rs|rb|java|kt|swift"
    r"|[ch](?:pp)?|cs|php|sh|sql|css|tf|diff|patch)"
)
_STRUCTURED = lazy(
    r"""^(?:[#$>|+]|//|[-=~^*_]{3})             # comment, prompt, table or rule
      | ^[\w.\-"]+\s?=                          # setting
      | \t | [^\s.:?!]\ {3,}\S | \ \|\          # columns
      | [{}]$ | \);$ | ^\S+\s?\S*,[^\s\d] | ^[^\s,]+(?:,[^\s,]*){2,}$""",
    re.VERBOSE,
)
_FIELD = lazy(r"[\w.\-]+(?: [\w.\-]+){0,2}:(?: |$)")


def read(body: Body) -> SourceText:
    written = split_lines(body.decoded())
    keeps_lines = _LINE_BASED.fullmatch(body.suffix) or body.media_type.endswith(("/csv", "-values", "yaml"))
    lines = Lines()
    for line in written if keeps_lines else _unwrapped(written):
        lines.add(line.rstrip())
    text = lines.text()
    if body.from_web and is_not_found(text):
        raise Unreadable("dead", 'answered with a "not found" page')
    return SourceText(text)


def _unwrapped(written: list[str]) -> Iterator[str]:
    for filled, run in groupby(written, key=lambda line: bool(line.strip())):
        if not filled:
            continue
        block = list(run)
        fields = sum(bool(_FIELD.match(line.lstrip()[:80])) for line in block)
        if fields >= 2 and fields * 2 > len(block):
            yield from block
            continue
        for structured, part in groupby(block, key=lambda line: bool(_STRUCTURED.search(line.strip()[:160]))):
            lines = list(part)
            yield from lines if structured else _prose([one_line(line) for line in lines])


def _prose(lines: list[str]) -> Iterator[str]:
    for group in paragraphs(lines):
        if any(ends_sentence(line) or ". " in line or "。" in line for line in group):
            yield group[0] + "".join(separator(previous, line) + line for previous, line in pairwise(group))
        else:
            yield from group
