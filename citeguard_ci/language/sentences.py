"""Sentence boundaries, for documents and sources alike."""

import itertools
import re

from sentencex import get_sentence_boundaries

from citeguard_ci.patterns import lazy
from citeguard_ci.records.documents import Span

# sentencex splits after these when a number follows ("Eq. 3", "approx. 40").
_BEFORE_NUMBER = (
    "approx|appx|art|avg|ca|ch|chap|eq|eqs|est|ext|fig|figs|max|min|no|nos|op|p|para|pp|pt|ref|refs|rev|sec"
    "|sect|tab|ver|vol|vols|jan|feb|mar|apr|jun|jul|aug|sep|sept|oct|nov|dec"
)
_NEVER_FINAL = (
    r"e\.g|i\.e|cf|vs|viz|incl|excl|esp|resp|approx|dept|univ|prof|dr|mr|mrs|ms|mt|st|gov|sen|rep|gen|lt|col"
    r"|z\.\s?b|bzw|vgl|nr"
)
_OPENER = "The|This|That|These|Those|It|Its|He|She|They|We|You|In|On|At|But|However|An?|There|If|When|For|As|See"
_FALSE_STOP = lazy(
    rf"""
      \b(?:{_BEFORE_NUMBER})\.(?=\s*[\d$€£(~])
    | \b(?:{_NEVER_FINAL})\.
    | \b(?:et\ al|etc|inc|ltd|corp|co|jr|sr|bros|ft|oz|lbs?|hrs?|yrs?|bn|mn|tn|mln|mil|govt|avg)\.(?=\s*(?-i:[^A-Z\s]))
    | (?<![\w.])(?:(?:[a-z]\.){{2,5}}|ph\.d\.|(?-i:[A-Z])\.(?=\ (?-i:[A-Z])))(?!\s+(?-i:{_OPENER})\b)  # U.S., J. Vale
    | (?<=[a-z0-9])\.(?=[a-z0-9])                       # ASP.NET, v1.2
    | (?<=\s)\.(?=[a-z])                                # .NET, .env
    | \b\d{{4}}\.\ ?\d{{1,2}}\.(?:\ ?\d{{1,2}}\.)?(?=\ ?[가-힣(~\d])  # Korean dates
    | [.!?。！？](?=["”’'」』)）]+(?:[가-힣]|[とっのをがはもにでや]|\ ?(?:이?라고|하고|며|고)\ ))  # quoted speech
    | [!?](?=["”’')]*\ (?-i:[a-z]))                     # Yahoo! bought
    """,
    re.IGNORECASE | re.VERBOSE,
)
_STOP = lazy(r"[.!?。！？]")
_LINE_BREAK = lazy(r"[\n\r\u2028\u2029]")
# sentencex keeps everything inside brackets or quotes together, however far away the closing one is.
_LONG_SENTENCE = 600
_PLAIN_BOUNDARY = lazy(r"(?<=[a-z0-9)가-힣][.!?])[\"”’]?\s+(?=[\"“]?[A-Z가-힣])|(?<=[。！？])(?![」』”])")
_WINDOW = 4000


def split_sentences(text: str) -> list[Span]:
    """The sentences of one paragraph, without surrounding space. Line breaks are not boundaries."""
    masked = _FALSE_STOP.sub(lambda found: _STOP.sub("_", found[0]), _LINE_BREAK.sub(" ", text))
    starts = _starts(masked)
    spans = []
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        cuts = [start, end]
        if end - start > _LONG_SENTENCE:
            cuts[1:1] = [found.end() for found in _PLAIN_BOUNDARY.finditer(masked, start, end)]
        spans += [trim(masked, left, right) for left, right in itertools.pairwise(cuts)]
    return [span for span in spans if span.start < span.end]


def _starts(text: str) -> list[int]:
    """Windows keep the cost linear in a paragraph of any length."""
    starts = [0]
    offset = 0
    while _STOP.search(text, offset, len(text) - 1):
        window = text[offset : offset + _WINDOW]
        found = [offset + each["start_index"] for each in get_sentence_boundaries("en", window)[1:]]
        starts += found
        if offset + _WINDOW >= len(text):
            break
        offset = found[-1] if found and found[-1] > offset + _WINDOW // 2 else offset + _WINDOW
    return starts


def trim(text: str, start: int, end: int) -> Span:
    part = text[start:end]
    start += len(part) - len(part.lstrip())
    return Span(start, start + len(part.strip()))
