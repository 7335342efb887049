"""A figure together with the words around it."""

from dataclasses import dataclass, replace

from citeguard_ci.judges.figures.figure import Figure
from citeguard_ci.judges.figures.reading import read_figures
from citeguard_ci.judges.terms import terms
from citeguard_ci.patterns import lazy

_WORD = lazy(r"[^\W_]+")
_LABEL = lazy(r"\b([A-Z][A-Za-z]+)[ \u00a0]$")
_RELEASE = lazy(r"(\d\d?)\.(\d\d?)(?![\w–-]| ?(?:[a-z]+illion|crore|lakh|thousand|bn|to \d))")
_NEGATED_BEFORE = lazy(r"(?:\b(?:not(?! only| until)|never|rather than|instead of)|n['’]t)\b[^,;:]{0,50}$")
_NEGATED_AFTER = lazy(r"[^,;.]{0,20}(?:않|아니|아닌|아닙|못[했하한]|없|ではな)")
_WINDOW = 160
_FADE = 0.85


@dataclass(frozen=True, slots=True)
class Mention:
    """`nearness` falls from 1 with each term that stands between a term and the figure.

    `counted` holds the terms straight after it, and `label` the name that a bare number follows: "Boeing".
    """

    figure: Figure
    written: str
    before: str
    after: str
    label: str
    counted: frozenset[str]
    nearness: dict[str, float]
    is_negated: bool


def mentions(text: str) -> list[Mention]:
    return [_mention(text, figure) for figure in read_figures(text)]


def _mention(text: str, figure: Figure) -> Mention:
    lead, tail = text[max(0, figure.start - _WINDOW) : figure.start], text[figure.end : figure.end + _WINDOW]
    left, right = _WORD.findall(lead)[::-1], _WORD.findall(tail)
    nearness: dict[str, float] = {}
    for side in (left, right):
        for distance, term in enumerate(terms(" ".join(side))):
            nearness[term] = max(nearness.get(term, 0), _FADE**distance)
    is_bare = figure.kind in ("number", "version") and text[figure.start].isdigit()
    label = _LABEL.search(lead) if is_bare else None
    release = _RELEASE.match(text, figure.start)
    if label and release and figure.kind == "number" and terms(label[1]) and not label[1].isupper():
        # Python 3.10 is not 3.1, and comes after 3.9.
        figure = replace(figure, kind="version", parts=(int(release[1]), int(release[2])))
    return Mention(
        figure,
        written=text[figure.start : figure.end],
        before=left[0].casefold() if left else "",
        after=right[0].casefold() if right else "",
        label="".join(terms(label[1])) if label else "",
        counted=frozenset(terms(" ".join(right[:2]))),
        nearness=nearness,
        is_negated=bool(_NEGATED_BEFORE.search(lead) or _NEGATED_AFTER.match(tail)),
    )
