"""Reads one number: digits or words, with any scale."""

import re
from typing import NamedTuple

from citeguard_ci.patterns import lazy

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_RANKS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
    fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
_WORDS = {word: value for value, word in enumerate(_SMALL.split())}
_WORDS |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
_ORDINALS = {word: value for value, word in enumerate(_RANKS.split(), 1)} | {"thirtieth": 30, "fiftieth": 50}
_KOREAN = {"한": 1, "두": 2, "세": 3, "네": 4, "다섯": 5, "여섯": 6, "일곱": 7, "여덟": 8, "아홉": 9, "열": 10}
_SCALES = {"dozen": 12, "hundred": 1e2, "thousand": 1e3, "lakh": 1e5, "million": 1e6, "crore": 1e7, "billion": 1e9}
_SCALES |= {"trillion": 1e12, "k": 1e3, "mn": 1e6, "mln": 1e6, "m": 1e6, "bn": 1e9, "b": 1e9, "tn": 1e12, "cr": 1e7}
_SCALES |= {"millionen": 1e6, "millones": 1e6, "milliard": 1e9, "milliarden": 1e9}
_EASTERN = {"십": 10, "백": 100, "천": 1e3, "만": 1e4, "억": 1e8, "조": 1e12}
_EASTERN |= {"十": 10, "百": 100, "千": 1e3, "万": 1e4, "萬": 1e4, "億": 1e8, "亿": 1e8, "兆": 1e12}
_VULGAR = {"½": 0.5, "¼": 0.25, "¾": 0.75}

_ANY_WORD = "|".join(sorted(_WORDS, key=len, reverse=True))
_BIG = "dozen|hundred|thousand|lakh|million|crore|billion|trillion"
_DIGITS = (
    r"\d{1,3}(?:(?:,\d\d){0,4}(?:,\d{3}){1,6}(?!\d)(?:\.\d{1,9})?|(?:\.\d{3}){2,6}(?:,\d{1,9})?|(?:\.\d{3}),\d{1,9}"
    r"|(?:[ \u00a0\u202f\u2009]\d{3}){1,5}(?!\d|,\d{3})|(?:, \d00){1,3}(?![\d,]))"
    r"|\d{1,18}(?:[.·]\d{1,12}|,\d\d?(?![\d,]))?|\.\d{1,9}"
)
START = lazy(
    rf"(?<![\d.])\.\d|(?<!\d)\d|\b(?:{_ANY_WORD}|{'|'.join(_ORDINALS)}|half(?= an? )|an?(?= (?:{_BIG})))\b"
    rf"|\b(?:{'|'.join(_KOREAN)})(?= ?(?:명|개|마리|시간|달|살|권|곳|차례|배))",
    re.I,
)
_NUMBER = lazy(_DIGITS)
_POWER = lazy(r" ?[×x] ?10\^([-−]?\d\d?)|e([-−+]?\d\d?)\b")
_SCALE = lazy(rf"[ \u00a0-]?(millionen|millones|milliarden|milliard|{_BIG}|bn|mn|mln|tn|cr)s?\b", re.I)
_LETTER_SCALE = lazy(r"([kKMB])\b")
_MONEY_SCALE = lazy(r" ?([kmb])\b", re.I)
_EASTERN_GROUP = lazy(rf" ?(\d[\d,]{{0,9}}(?:\.\d{{1,4}})?)?여?([{''.join(_EASTERN)}]{{0,3}})")
_NEXT_WORD = lazy(r"(?:(?:(?<=dred)|(?<=sand)|(?<=lion)) and |[ -])([a-z]+)\b", re.I)
_AND_A_HALF = lazy(r"[ -]and[ -]a[ -]half| ?([½¼¾])| 1/2\b")
_ORDINAL_ENDING = lazy(r"(?:st|nd|rd|th)\b| ?번째|위", re.I)


class Numeral(NamedTuple):
    """`step` is the worth of the last digit written, and `scale` that of the scale word."""

    value: float
    step: float
    end: int
    scale: float = 1
    is_ordinal: bool = False


def read_numeral(text: str, start: int, is_money: bool) -> Numeral | None:
    if digits := _NUMBER.match(text, start):
        value, step = _value(digits[0])
        end = digits.end()
        if ending := _ORDINAL_ENDING.match(text, end):
            return Numeral(value, 0, ending.end(), is_ordinal=True)
        if power := _POWER.match(text, end):
            factor = 10.0 ** int((power[1] or power[2]).replace("−", "-"))
            return Numeral(value * factor, step * factor, power.end())
        numeral = _eastern(text, start) or Numeral(value, step, end)
    elif word := START.match(text, start):
        numeral = _spelled(text, word)
    else:
        return None
    if fraction := _AND_A_HALF.match(text, numeral.end):
        numeral = Numeral(numeral.value + _VULGAR.get(fraction[1], 0.5), 0.25, fraction.end())
    for pattern in (_SCALE, _MONEY_SCALE if is_money else _LETTER_SCALE):
        if not numeral.is_ordinal and (scaled := pattern.match(text, numeral.end)):
            scale = _SCALES[scaled[1].casefold().replace("ı", "i").replace("\u0307", "")]
            return Numeral(numeral.value * scale, numeral.step * scale, scaled.end(), scale)
    return numeral


def _value(digits: str) -> tuple[float, float]:
    digits = re.sub(r"\s", "", digits).replace("·", ".")
    if digits.count(".") > 1 or re.search(r",\d\d?$|\..*,|^0,", digits):
        digits = digits.replace(".", "").replace(",", ".", 1)
    digits = digits.replace(",", "")
    return float(digits), 10.0 ** -len(digits.partition(".")[2])


def _eastern(text: str, start: int) -> Numeral | None:
    """Such as 1억 2천만, where 만 and larger multiply all that has gathered since the last of them."""
    total = gathered = step = 0.0
    end, scale = start, 1.0
    for _ in range(8):
        group = _EASTERN_GROUP.match(text, end)
        if not group or not group[1] or (end == start and not group[2]):
            break
        value, step = _value(group[1])
        if not group[2] and value >= scale:
            break
        for scale in map(_EASTERN.__getitem__, group[2]):
            step *= scale
            if scale < 1e4:
                value *= scale
            else:
                total, gathered, value = total + (gathered + value) * scale, 0, 0
        gathered += value
        end = group.end()
        if not group[2]:
            break
    return Numeral(total + gathered, step, end, scale) if end > start else None


def _spelled(text: str, first: re.Match[str]) -> Numeral:
    word, end = first[0].lower(), first.end()
    if word in _ORDINALS:
        return Numeral(_ORDINALS[word], 0, end, is_ordinal=True)
    if word == "half":
        return Numeral(0.5, 0.1, text.index(" ", end + 1))
    total, value, step, room = 0.0, float(_WORDS.get(word, _KOREAN.get(word, 1))), 1.0, 0.0
    room = 10 if value >= 20 else 0
    for _ in range(12):
        if not (following := _NEXT_WORD.match(text, end)):
            break
        word = following[1].lower()
        if _ORDINALS.get(word, room) < room and word != "second":
            return Numeral(total + value + _ORDINALS[word], 0, following.end(), is_ordinal=True)
        if _WORDS.get(word, room) < room:
            value, step, room = value + _WORDS[word], 1, 10 if _WORDS[word] >= 20 else 0
        elif word in _BIG.split("|") and value:
            step = room = _SCALES[word]
            total, value = (total, value * step) if step < 1000 else (total + value * step, 0)
        else:
            break
        end = following.end()
    return Numeral(total + value, step, end, step)
