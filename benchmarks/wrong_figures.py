"""Makes false claims out of supported ones, by changing one number that the gold evidence states.

It shares no code with the figure check, so that it cannot inherit that check's blind spots.
"""

import random
import re

_NUMBER = re.compile(r"(?<![\w.,/:-])(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?(?![A-Za-z\d/:]|[.,]\d)")
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?"
_FLOOR = re.compile(r"(?:over|above|(?:more|greater|higher) than|least|exceed\w*|after|>)\W*$", re.I)
_CEILING = re.compile(r"(?:under|below|(?:less|fewer|lower) than|at most|up to|within|before|by|<)\W*$", re.I)
_NEGATION = re.compile(r"\b(?:not|never)\b|n't|않|없|아니", re.I)


def wrong_figure_rows(rows: list[dict]) -> list[dict]:
    """One row for each supported row that has such a number. `changed` holds the old number and the new."""
    made = []
    for row in rows:
        claim = row["claim"]
        # With a negation, the changed claim may well stay true.
        if row["label"] != "supported" or _NEGATION.search(claim):
            continue
        evidence = set(_NUMBER.findall(" ".join(row.get("evidence") or [])))
        stated = [match for match in _NUMBER.finditer(claim) if match[0] in evidence]
        if not stated:
            continue
        chance = random.Random(row["id"])
        match = chance.choice(stated)
        before, after = claim[: match.start()], claim[match.end() :]
        taken = evidence | set(_NUMBER.findall(claim))
        if others := [other for other in _other_numbers(match[0], before, after) if other not in taken]:
            other = chance.choice(others)
            changes = {"id": f"{row['id']}-wrong-figure", "claim": before + other + after, "label": "contradicted"}
            made.append(row | changes | {"changed": [match[0], other]})
    return made


def _other_numbers(written: str, before: str, after: str) -> list[str]:
    value, decimals = float(written.replace(",", "")), len(written.partition(".")[2])
    if re.fullmatch(r"1\d{3}|20\d\d", written):
        values = [value + shift for shift in (-11, -7, -4, -2, -1, 1, 2, 4, 7)]
    elif value <= 31 and (re.search(f"{_MONTH} $", before) or re.match(f" {_MONTH}|일", after)):
        values = [day for day in range(1, 29) if day != value]
    elif value <= 12 and not decimals:
        values = [count for count in range(2, 13) if 0 < abs(count - value) <= 4]
    else:
        values = [value * factor for factor in (0.4, 0.6, 1.5, 2, 3)]
    if re.match(r" ?(?:%|per ?cent)", after) and value <= 100:
        values = [other for other in values if other < 100]
    # "Over 40" is still true of 60, so a bound moves only in the direction that breaks it.
    if _FLOOR.search(before):
        values = [other for other in values if other > value]
    elif _CEILING.search(before):
        values = [other for other in values if other < value]
    others = [f"{other:{',' if ',' in written else ''}.{decimals}f}" for other in values]
    return [other for other in others if other != written]
