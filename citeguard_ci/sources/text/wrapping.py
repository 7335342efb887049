"""Tells a line that was broken to fit the page from one that ends there."""

from collections.abc import Iterator, Sequence

from citeguard_ci.patterns import lazy

LIST_ITEM = lazy(r"\s*(?:[-*+•◦▪‣●–]|\(?(?:\d{1,3}|[a-z]|[ivx]{1,4})[.)]|\[\d{1,3}\])\s")
_UNSPACED = lazy("[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]")
_WIDE = lazy("[\u3000-\u30ff\u3400-\u9fff\uac00-\ud7af\uff00-\uffef]")
_SENTENCE_END = lazy(r"[.!?:。！？][\"'”’)」]*$")
_FIGURE = lazy(r"[-+−(<$€£]?\d[\d.,]*[%)]?")


def width(text: str) -> int:
    """Columns in a fixed-width font, which also evens out how much a script says in a character."""
    return len(text) if text.isascii() else len(text) + _WIDE.subn("", text)[1]


def ends_sentence(line: str) -> bool:
    return bool(_SENTENCE_END.search(line[-6:]))


def is_row_of_figures(line: str) -> bool:
    words = line[-200:].split()
    figures = sum(bool(_FIGURE.fullmatch(word)) for word in words)
    return figures >= 2 and figures * 2 >= len(words) and line[-1] not in ".,;"


def paragraphs(lines: Sequence[str]) -> Iterator[list[str]]:
    """Group trimmed lines of one run of prose, so that each group was one line before wrapping."""
    widths = [width(line) for line in lines]
    rows = [is_row_of_figures(line) for line in lines]
    group: list[str] = []
    for index, line in enumerate(lines):
        if group:
            # The margin is judged nearby, because one page has columns of several widths.
            nearby = sorted(widths[max(0, index - 4) : index + 3])
            margin = nearby[len(nearby) * 2 // 3]
            if rows[index - 1] or not _continues(group[-1], line, rows[index], margin):
                yield group
                group = []
        group.append(line)
    if group:
        yield group


def _continues(previous: str, line: str, is_row: bool, margin: int) -> bool:
    if is_row or LIST_ITEM.match(line):
        return False
    length = width(previous)
    if ends_sentence(previous):
        return length >= max(30, margin * 0.9) and margin <= 130
    if line[0].islower():
        return length >= min(30, margin * 0.5)
    next_word = 0 if _UNSPACED.match(line) else len(line[:30].partition(" ")[0])
    return length >= 25 and length + next_word >= margin * 0.85


def separator(previous: str, line: str) -> str:
    """What stood between two lines before they were wrapped."""
    if _UNSPACED.match(previous[-1]) and _UNSPACED.match(line):
        return ""
    return "" if previous[-1] in "-–" and previous[-2:-1].isalnum() else " "
