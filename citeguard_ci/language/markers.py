"""How citation markers are spelled."""

import re

from citeguard_ci.patterns import lazy

BRACKET = lazy(r"\[[^\[\]\0]{1,200}\]|【[^【】\0]{1,200}】|［[^［］\0]{1,200}］")

_TURN = r"turn\d+[a-z]+\d+"
LEFTOVER = lazy(
    rf"""
      \ue200[a-z]*cite\ue202[^\ue200\ue201\n]{{0,300}}\ue201
    | [\ue200-\ue206]?(?:(?:file)?cite(?:[\ue200-\ue206]?{_TURN})+|\bturn\d+(?:search|news|view|file|academia)\d+)
      (?:[\ue200-\ue206]?L\d+-L\d+)?[\ue200-\ue206]?
    | 【\d+(?::\d+)?†[^【】\n]{{0,200}}】
    | :?contentReference\[oaicite:\d+\](?:\{{index=\d+\}})?
    | \[oaicite:\d+\]
    | \[cite_start\] | \[cite:\ ?\d+(?:,\ ?\d+)*\]
    | \[(?:attached_file|web):\d+\]
    """,
    re.VERBOSE,
)

_RANGE = r"[1-9]\d{0,2}(?:\s?[-–—]\s?[1-9]\d{0,2})?"
_NUMBERS = lazy(rf"\s*{_RANGE}(?:\s*[,;，、]\s*{_RANGE})*(?:,\s*pp?\.\s*[\d–-]+)?\s*")
_LONGEST_RANGE = 30


def cited_numbers(bracket: str) -> list[str]:
    """The entries that "3", "2, 3" or "4–6" names; none for any other text, such as "0, 1"."""
    if not _NUMBERS.fullmatch(bracket):
        return []
    numbers: list[int] = []
    for part in re.findall(_RANGE, bracket.partition("p")[0]):
        ends = [int(number) for number in re.findall(r"\d+", part)]
        if not 0 <= ends[-1] - ends[0] <= _LONGEST_RANGE:
            return []
        numbers += range(ends[0], ends[-1] + 1)
    return [str(number) for number in numbers] if len(set(numbers)) == len(numbers) else []
