"""Words such as "according to the survey", which name a source and are not part of what it must say."""

import re

from citeguard_ci.citations.mentions import Mention
from citeguard_ci.citations.sentences import Sentence
from citeguard_ci.patterns import lazy
from citeguard_ci.records.documents import Span

_NAME = r"(?:[\w’'.&-]+\s+){0,4}?"
_PARTICIPLE = "reported|shown|stated|noted|found|measured|confirmed|estimated|observed|announced|recorded|evidenced"
_SAYS = (
    r"(?:has\s+|have\s+|also\s+)?(?:says?|said|states?|stated|reports?|reported|shows?|showed|shown|found|finds|notes?|noted"
    r"|estimates?|estimated|suggests?|suggested|indicates?|indicated|concludes?|concluded|confirms?|confirmed"
    r"|reveals?|revealed|claims?|claimed|argues?|argued|writes|wrote|warns?|warned|announced|explains?|explained)\b"
)
_BEFORE = lazy(
    rf"""(?:[,(—–]\s*|^|\s)(?:according\s+to|as\s+per|(?:as\s+)(?:{_PARTICIPLE})\s+(?:by|in|on|at)|citing
           |(?:which\s+is\s+)?consistent\s+with|laut|selon|d['’]après|según|segundo|secondo|volgens)\s+{_NAME}["“]?$
      | (?:[,(—–]\s*|^)(?:per|says|said|reports|writes|notes|based\s+on\s+(?:data|figures)\s+from)\s+{_NAME}["“]?$
      | (?<![\d%]\s)\bper\s+(?:the|this|an?|its|their|our)\s+{_NAME}$
      | (?:[，,]|^)(?:根据|据|根據)[^，。]{{0,10}}$
    """,
    re.IGNORECASE | re.VERBOSE,
)
_REST_OF_NAME = lazy(r"[^,;:.!?()—，。]{0,60}(?:[,，:)]|(?=[.;!?。]|$))|")
_AFTER = lazy(
    r"[^,.]{0,12}?(?:에\s?(?:따르면|의하면)|이?\s?설명한\s?대로|によ(?:ると|れば)|(?:显示|指出|表明|称))[,，、]?"
)
_SUBJECT_SAYS = lazy(rf"(?:['’]s)?\s+{_NAME}{_SAYS}(?:\s+that\b|\s*[:,])", re.IGNORECASE)
_AS_SAYS = lazy(rf"[^,.]{{0,60}}?\s{_SAYS}\s*[,:]")
_SAYS_THAT = lazy(rf"\b{_SAYS}\s+that$")
_SAYS_LAST = lazy(rf"\s+{_SAYS}(?=\s*(?:\.|$))")
_WINDOW = 120


def attribution_span(sentence: Sentence, mention: Mention) -> Span | None:
    """The stretch of the block's text that attributes the sentence to this link, if any."""
    text = sentence.block.text
    start, end = max(sentence.start, mention.start - _WINDOW), min(sentence.end, mention.end + _WINDOW)
    before = text[start : mention.start]
    clause_start = start + max(before.rfind(mark) for mark in ",;，、") + 1
    if found := _BEFORE.search(before):
        rest = _REST_OF_NAME.match(text, mention.end, end)
        # With no comma after the name, as in "According to X the bridge fell", the statement begins at once.
        is_open = not before[: found.start()].strip() and rest and not rest[0].endswith((",", "，", ":"))
        return Span(start + found.start(), rest.end() if rest and not is_open else mention.end)
    if found := _AFTER.match(text, mention.end, end):
        return Span(clause_start, found.end())
    if re.match(r"\s*[Aa]s\b", text[clause_start : mention.start]) and (
        found := _AS_SAYS.match(text, mention.end, end)
    ):
        return Span(clause_start, found.end())
    if len(text[clause_start : mention.start].split()) <= 4:
        if _SAYS_THAT.search(text, mention.start, mention.end):
            return Span(clause_start, mention.end)
        if found := _SUBJECT_SAYS.match(text, mention.end, end):
            return Span(clause_start, found.end())
        if clause_start > start and (found := _SAYS_LAST.match(text, mention.end, end)):
            return Span(clause_start - 1, found.end())
    return None
