"""Tell prose from the other things that are kept in text files: data, logs, code, program output and licences."""

import re
from collections.abc import Sequence

from citeguard_ci.documents.tree import Line
from citeguard_ci.language.markers import LEFTOVER

_LICENCE = re.compile(
    r"permission is hereby granted|redistribution and use in source and binary forms"
    r"|terms and conditions for (?:use|copying)|everyone is permitted to copy and distribute"
    r"|permission to use, copy, modify|^\W*mozilla public license"
)
_REFERENCE = re.compile(
    r"(?:https?://|www\.|doi:)\S+|\[\^?[\w ,–-]{1,30}\]:?|<!--|-->|</?a\b(?: href=)?", re.IGNORECASE
)
_ENTRY = re.compile(r"(?:\[\^?\w{1,30}\]:?|\d{1,3}[.)])\s.{0,1000}?(?:https?://|doi|arxiv)", re.IGNORECASE)
_MACHINE_LINE = re.compile(
    r"""
      \W{0,2}(?:\d{4}[-/]\d\d[-/]\d\d[T ]|[A-Z][a-z]{2}\ +\d+\ )?\d\d:\d\d:\d\d
    | \W{0,2}(?:DEBUG|INFO|WARN|ERROR|TRACE|FATAL|PASS(?:ED)?|FAIL(?:ED)?)\b
    | (?:>>>|\$|In\ \[\d+\]:)\ | Out\[\d+\]: | Traceback\ \( | File\ ".*",\ line | [\w./\\-]++:\d+:
    | [\w.\[\],-]++\ ?(?:[=~!<>]=|=|@\ \w+[+:]) | --?[a-z][\w-]*+(?:[=\ ]\S+)?(?:\ \\)?$
    | [\w.]++\(.*[){;]$ | (?:user-agent|disallow|allow|sitemap):\ ?\S*$
    | \{?\ ?"[^"]*+":\ ?[\["{\dtfn] | (?:[^,;]*+[,;](?=[^\s\d]|\d++[^\d,\s])){3}
    """,
    re.VERBOSE,
)
_WORD = re.compile(r"[^\W\d_]{2,}")
_SENTENCE = re.compile(r"(?:[^\W\d_]{1,20},? ){5}|[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]{4}")
_CODE_SIGN = re.compile(r"[={}<>\\_;\[\]]")
_SAMPLE = 500


def is_licence(text: str) -> bool:
    return bool(_LICENCE.search(" ".join(text[:1000].lower().split())))


def is_machine_text(lines: Sequence[Line], *, share: float) -> bool:
    """Whether at least that share of the lines were not written as prose."""
    tabs = [line.text.count("\t") for line in lines if line.text and not line.text.startswith("#")]
    if len(tabs) > 2 and min(tabs) == max(tabs) > 1:  # A table of tab-separated values.
        return True
    votes = [vote for line in lines if (vote := _is_machine_line(line.text[:_SAMPLE])) is not None]
    return bool(votes) and sum(votes) >= share * len(votes)


def _is_machine_line(text: str) -> bool | None:
    """None for a line that both kinds of file have: a comment or title, a rule, an address, a table row."""
    if not text or text.startswith(("#", "|", "<!--")) or _ENTRY.match(text):
        return None
    if _MACHINE_LINE.match(text):
        return True
    rest = _REFERENCE.sub(" ", LEFTOVER.sub(" ", text))
    if _SENTENCE.search(rest):
        return False
    if not any(character.isalnum() for character in rest):
        return None
    letters = sum(len(word) for word in _WORD.findall(rest))
    return letters < 0.3 * len(rest.replace(" ", "")) or len(_CODE_SIGN.findall(rest)) > 2 + letters / 10
