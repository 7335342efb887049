"""A document's lines with the claim underlined, as a compiler shows code."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from citeguard_ci.records.reports import Finding
from citeguard_ci.reports.inert import inert
from citeguard_ci.reports.screen import TAB, Screen, cells, rows

if TYPE_CHECKING:
    from citeguard_ci.records.citations import Place

MARKER_RULES = ("ghost-citation", "malformed-citation")
_CONTEXT = 24
_MAX_ROWS_A_LINE = 6


def excerpt(finding: Finding, gutter: int, screen: Screen) -> list[str]:
    """`^` is under what is wrong, usually the claim, and `-` under the other of claim and marker."""
    location = finding.location
    places = (location.claim, location.mark)
    primary, secondary = reversed(places) if finding.rule in MARKER_RULES else places
    room = screen.room(gutter + len(" | "))

    def frame(label: object = "") -> str:
        return screen.paint("frame", f"{label:>{gutter}} |")

    shown: list[str] = []
    previous = location.first_line - 1 if primary.line < location.first_line else None
    if previous is not None:
        shown.append(f"{frame()} …")
    for number, line in enumerate(location.lines, location.first_line):
        line = line.rstrip()
        wrong, related = _span(primary, number, line), _span(secondary, number, line)
        if not wrong and not related:
            continue
        if previous is not None and number > previous + 1:
            shown.append(frame("…"))
        previous = number
        text, signs = _window(line, wrong, related, room)
        for index, row in enumerate(rows(text, room)):
            shown.append(f"{frame('' if index else number)} {text[row].replace(chr(9), TAB)}")
            underline = "".join(sign * width for sign, width in zip(signs[row], cells(text[row]), strict=True))
            if underline.strip():
                shown.append(f"{frame()} {screen.paint(finding.level, underline.rstrip())}")
    if primary.end_line >= location.first_line + len(location.lines):
        shown.append(f"{frame()} …")
    return shown if location.lines else []


def _span(place: Place, number: int, line: str) -> range:
    """The offsets that a place covers on one line, without the line's indent."""
    if not place.line <= number <= place.end_line:
        return range(0)
    start = place.column - 1 if number == place.line else len(line) - len(line.lstrip(" \t>"))
    end = place.end_column - 1 if number == place.end_line else len(line)
    return range(start, min(end, len(line)))


def _window(line: str, wrong: range, related: range, room: int) -> tuple[str, str]:
    """The part of a line worth showing, and the sign that goes under each of its code points."""
    text = signs = ""
    reached = 0
    for part in _parts(line, wrong or related, room):
        if part.start > reached:
            text, signs = text + "…", signs + " "
        text += line[part.start : part.stop]
        signs += "".join("^" if offset in wrong else "-" if offset in related else " " for offset in part)
        reached = part.stop
    if reached < len(line):
        text, signs = text + "…", signs + " "
    return inert(text), signs


def _parts(line: str, focus: range, room: int) -> Iterator[range]:
    if len(line) <= room:
        yield range(len(line))
        return
    start, end = max(focus.start - _CONTEXT, 0), min(focus.stop + _CONTEXT, len(line))
    # Cut between words where the context has a gap.
    if start and (space := line.find(" ", start, focus.start)) >= 0:
        start = space
    if end < len(line) and (space := line.rfind(" ", focus.stop + _CONTEXT // 2, end)) >= 0:
        end = space + 1
    half = room * _MAX_ROWS_A_LINE // 2
    if end - start > 2 * half:
        yield range(start, start + half)
        start = end - half
    yield range(start, end)
