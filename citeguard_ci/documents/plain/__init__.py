"""Plain text. It has no grammar of its own, and what structure it has is Markdown's, often pasted from a chatbot."""

import re
from bisect import bisect_right
from itertools import accumulate, groupby

from citeguard_ci.documents import rst
from citeguard_ci.documents.builder import DocumentBuilder
from citeguard_ci.documents.markdown.blocks import read_markdown
from citeguard_ci.documents.plain.prose import is_licence, is_machine_text
from citeguard_ci.documents.tree import Line, split_lines

_RST_SIGN = re.compile(r"^\.\. (?:_[^\n:]+:|\[[\w#*-]+\] |[\w:-]+::)|>`__?(?!\w)", re.MULTILINE)
_COMMENT = re.compile(r"#\s*citeguard-")
_ITEM = re.compile(r"(?:[-*+•]|\d{1,9}[.)])\s|(\[\^[^\s\]]+\]:)")
_UNDERLINE = re.compile(r"(?:~{3,}|\^{3,}|`{4,})$")
# Markdown would hide these, and all that follows some of them, as HTML.
_TAG_START = re.compile(r"<(?!!--|/?a[\s>]|https?://)(?=[A-Za-z/?!])")
# Text has no code spans, so where no footnote is defined, a free-standing [^abc] is a regular expression.
_CHARACTER_CLASS = re.compile(r"(?:^|(?<=[\s\"'(/\\*]))\[\^(?=[^\d\s\[\]]{1,100}\])")


def read(builder: DocumentBuilder) -> None:
    if _RST_SIGN.search(builder.source):
        rst.read(builder)
        return
    lines = split_lines(builder.source)
    if is_licence(builder.source) or is_machine_text(lines, share=0.7):
        return
    rewritten = _as_markdown(builder, lines)
    indexes = [0, *accumulate(len(text) + 1 for text, _ in rewritten)]

    def locate(index: int) -> int:
        number = min(bisect_right(indexes, index), len(rewritten)) - 1
        return max(0, rewritten[number][1] + index - indexes[number])

    if rewritten:
        read_markdown(builder, [("\n".join(text for text, _ in rewritten), locate)])


def _as_markdown(builder: DocumentBuilder, lines: list[Line]) -> list[tuple[str, int]]:
    """Each line with the offset of its first character, indented only as far as it continues a list item."""
    rewritten: list[tuple[str, int]] = []
    item_indent, item_width = 0, 0
    has_footnotes = any(line.text.startswith("[^") and "]:" in line.text for line in lines)
    for _, run in groupby(lines, key=lambda line: bool(line.text)):
        paragraph = list(run)
        is_prose = not is_machine_text(paragraph, share=0.6)
        for line in paragraph:
            text = line.text
            if _COMMENT.match(text):
                builder.comment(text, line.start)
                text = ""
            elif _UNDERLINE.match(text):
                text = "-" * len(text)
            elif not is_prose and not text.startswith("```"):
                text = ""
            if text and (line.indent <= item_indent or not item_width):
                item = _ITEM.match(text)
                item_indent, item_width = line.indent, (4 if item[1] else item.end()) if item else 0
            margin = item_width if text and line.indent > item_indent else 0
            text = _TAG_START.sub("＜", re.sub(r"^•(?=\s)", "-", text))
            text = text if has_footnotes else _CHARACTER_CLASS.sub("[＾", text)
            rewritten.append((" " * margin + text, line.start - margin))
    return rewritten
