"""A PDF's text, page by page, read in a child process under a deadline."""

import json
import os
import subprocess
import sys
import threading
from itertools import pairwise
from pathlib import Path
from typing import Any

from citeguard_ci.patterns import lazy
from citeguard_ci.records.sources import SourceText, Unreadable
from citeguard_ci.sources.text import pdf_worker
from citeguard_ci.sources.text.body import Body
from citeguard_ci.sources.text.lines import Lines, one_line, split_lines
from citeguard_ci.sources.text.wrapping import paragraphs, separator

DEADLINE_SECONDS = 20.0
# Of the deadline, what is kept back for putting the pages together.
_ASSEMBLY_SHARE = 0.15
# A scan may still carry a page number or a stamp as text.
_MIN_PAGE_CHARACTERS = 20
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"})
_SOFT_BREAK = lazy("\xad ?\n")
_COMPOUND = lazy(r"\b[^\W\d]++-[^\W\d]+")
_WORD = lazy(r"[^\W\d]+")

# More children than cores would only make each miss its deadline.
_children = threading.BoundedSemaphore(min(4, os.cpu_count() or 1))


def read(body: Body) -> SourceText:
    messages, status = _run_worker(body.data)
    if messages and messages[0].get("locked"):
        raise Unreadable("locked", "is a PDF that needs a password")
    texts: list[str] = [message["text"] for message in messages[1:]]
    count = messages[0]["count"] if messages else 0
    legible = sum(len(text.strip()) >= _MIN_PAGE_CHARACTERS for text in texts)
    damaged = sum("damaged" in message for message in messages)
    if not legible:
        if status is None:
            raise Unreadable("timed-out", f"is a PDF that gave no text in {DEADLINE_SECONDS:g} seconds")
        if status == pdf_worker.OUT_OF_MEMORY:
            raise Unreadable("too-large", "is a PDF that needs too much memory to read")
        if status or damaged or not count:
            raise Unreadable("unreadable", "is a damaged PDF")
        raise Unreadable("scanned", "is a PDF of images, with no text")
    partial = ""
    if len(texts) < count:
        partial = f"only the first {len(texts):,} of {count:,} pages could be read"
    elif damaged or legible * 3 < count * 2:
        partial = f"only {legible:,} of {count:,} pages have text that could be read"
    text, pages = _assembled(texts)
    return SourceText(text, one_line(messages[0]["title"]), pages=pages, partial=partial)


def _run_worker(data: bytes) -> tuple[list[dict[str, Any]], int | None]:
    """What the child said, and its exit status unless it ran out of time."""
    # The current directory is a stranger's checkout, so the child imports only from where this process does.
    here = Path.cwd()
    path = [entry for entry in sys.path if Path(entry).is_absolute() and Path(entry) != here]
    with _children:
        try:
            child = subprocess.run(
                [sys.executable, "-P", pdf_worker.__file__],
                input=data,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env={**os.environ, "PYTHONPATH": os.pathsep.join(path)},
                timeout=DEADLINE_SECONDS * (1 - _ASSEMBLY_SHARE),
            )
            output, status = child.stdout, child.returncode
        except subprocess.TimeoutExpired as expired:
            output, status = expired.stdout or b"", None
    # What follows the last line break was cut short.
    return [json.loads(line) for line in output.split(b"\n")[:-1]], status


def _assembled(texts: list[str]) -> tuple[str, tuple[int, ...]]:
    texts = [_SOFT_BREAK.sub("", text.translate(_LIGATURES)) for text in texts]
    compounds = {found[0].lower() for text in texts for found in _COMPOUND.finditer(text)}
    lines = Lines()
    starts = []
    for text in texts:
        starts.append(lines.offset)
        for group in paragraphs([line for line in map(one_line, split_lines(text)) if line]):
            lines.add("".join(_before(*pair, compounds) for pair in pairwise(group)) + group[-1])
    whole = lines.text()
    return whole, tuple(min(start, len(whole)) for start in starts)


def _before(line: str, following: str, compounds: set[str]) -> str:
    """A line as it reads before the next. Its hyphen stays if the word is spelt so elsewhere."""
    tail = _WORD.match(following)
    if tail and line[-1] in "-‐" and line[-2:-1].isalpha() and following[0].islower():
        head = _WORD.findall(line[-40:])[-1]
        return line if f"{head}-{tail[0]}".lower() in compounds else line[:-1]
    return line + separator(line, following)
