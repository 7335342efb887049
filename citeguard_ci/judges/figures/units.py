"""Units and currencies, by the ways they are written."""

import re
from typing import NamedTuple

from citeguard_ci.patterns import lazy


class Unit(NamedTuple):
    """A value times `factor`, plus `offset`, is in the kind's base unit."""

    kind: str
    name: str
    factor: float = 1
    offset: float = 0


_YEAR = 31_557_600
# Spellings of four letters or more match in any case, and in the plural.
_MEASURES: dict[str, dict[str, float]] = {
    "percent": {"%|％|percent|per cent|pct|퍼센트|프로|prozent": 1},
    "points": {
        "percentage point|percent point|% point|%p|%포인트|퍼센트포인트|퍼센트 포인트|pp": 1,
        "basis point": 0.01,
    },
    "length": {
        "nm|nanometer|nanometre": 1e-9,
        "µm|μm|micrometer|micrometre|micron": 1e-6,
        "mm|millimeter|millimetre|밀리미터|㎜": 1e-3,
        "cm|centimeter|centimetre|센티미터|㎝": 0.01,
        "m|meter|metre|미터|メートル|米": 1,
        "km|kms|kilometer|kilometre|킬로미터|㎞|公里": 1e3,
        "inch|inches|인치": 0.0254,
        "ft|foot|feet|피트": 0.3048,
        "yd|yard": 0.9144,
        "mi|mile|마일": 1609.344,
        "nautical mile|nmi": 1852,
    },
    "area": {
        "m2|m²|㎡|sq m|square meter|square metre|제곱미터": 1,
        "km2|km²|㎢|sq km|square km|square kilometer|square kilometre|제곱킬로미터": 1e6,
        "sq ft|square feet|square foot|square-foot": 0.092903,
        "sq mi|square mile": 2_589_988,
        "acre": 4046.86,
        "ha|hectare|헥타르": 1e4,
        "평": 3.3058,
    },
    "mass": {
        "µg|μg|mcg|microgram": 1e-6,
        "mg|milligram|밀리그램": 1e-3,
        "g|gram|그램": 1,
        "kg|kilogram|kilo|킬로그램|㎏": 1e3,
        "tonne|metric ton|ton|tons|톤": 1e6,
        "oz|ounce": 28.3495,
        "lb|lbs|pound": 453.592,
    },
    "volume": {"ml|mL|milliliter|millilitre|밀리리터": 1e-3, "L|liter|litre|리터": 1, "gallon": 3.78541},
    "duration": {
        "ns|nanosecond": 1e-9,
        "µs|μs|microsecond": 1e-6,
        "ms|millisecond|밀리초": 1e-3,
        "s|sec|secs|second|초|秒": 1,
        "min|mins|minute|분": 60,
        "h|hr|hrs|hour|시간|時間|小时": 3600,
        "day|days|일": 86_400,
        "week|주일|주": 604_800,
        "month|개월|달": _YEAR / 12,
        "yr|yrs|year|년|年": _YEAR,
        "decade": _YEAR * 10,
        "century|centuries": _YEAR * 100,
    },
    "speed": {"km/h|kph|kilometers per hour|kilometres per hour": 1, "mph|miles per hour": 1.609344, "m/s": 3.6}
    | {"knot": 1.852},
    "data": {"byte|바이트": 1, "kB|KB|kilobyte": 1e3, "MB|megabyte": 1e6, "GB|gigabyte|기가바이트": 1e9}
    | {"TB|terabyte": 1e12, "KiB": 2**10, "MiB": 2**20, "GiB": 2**30, "TiB": 2**40},
    "bandwidth": {"kbps|kbit/s": 1e3, "mbps|mbit/s": 1e6, "gbps|gbit/s": 1e9},
    "power": {"W|watt": 1, "kW|kilowatt": 1e3, "MW|megawatt": 1e6, "GW|gigawatt": 1e9, "hp|horsepower": 745.7},
    "energy": {"Wh": 1, "kWh": 1e3, "MWh": 1e6, "GWh": 1e9, "TWh": 1e12},
    "frequency": {"Hz|hertz": 1, "kHz": 1e3, "MHz|megahertz": 1e6, "GHz|gigahertz": 1e9},
    "temperature": {"°C|° C|℃|ºC|degrees celsius|degrees C": 1},
}
_CURRENCIES = ("$|USD|dollar|달러", "€|EUR|euro|유로", "£|GBP|pounds sterling", "¥|JPY|yen|엔|円|CNY|yuan|위안|元")
_CURRENCIES_BY_NAME = ("₩|KRW|원", "₹|INR|Rs|Rs.|rupee", "CHF|franc")

_UNITS = {
    spelling: Unit(kind, spellings.split("|")[0], factor)
    for kind, table in _MEASURES.items()
    for spellings, factor in table.items()
    for spelling in spellings.split("|")
}
_UNITS |= dict.fromkeys(("°F", "° F", "℉", "degrees fahrenheit"), Unit("temperature", "°F", 5 / 9, -160 / 9))
_UNITS |= {
    spelling: Unit("money", spellings.split("|")[0])
    for spellings in (*_CURRENCIES, *_CURRENCIES_BY_NAME)
    for spelling in spellings.split("|")
}
_SPELLINGS = "|".join(
    f"(?ai:{re.escape(spelling)}s?)" if len(spelling) > 3 and spelling.islower() else re.escape(spelling)
    for spelling in sorted(_UNITS, key=len, reverse=True)
)
_AFTER = lazy(rf"(?:여|\+)?[ \u00a0\u202f-]?({_SPELLINGS})(?:(?<![A-Za-z])|(?![A-Za-zÀ-ÿ\d]))")
_BEFORE = lazy(r"(?:(?:\b[A-Z]{1,2} ?)?([$€£¥₩₹])|\b(USD|EUR|GBP|JPY|CNY|KRW|INR|CHF|Rs\.?)) ?$")


def unit_after(text: str, position: int) -> tuple[Unit | None, int]:
    """The unit that follows a number, and where it ends."""
    if not (match := _AFTER.match(text, position)):
        return None, position
    lowered = match[1].lower()
    return _UNITS.get(match[1]) or _UNITS.get(lowered) or _UNITS[lowered[:-1]], match.end()


def currency_before(text: str, position: int) -> tuple[Unit | None, int]:
    """The currency that precedes a number, and where it starts."""
    match = _BEFORE.search(text, max(0, position - 6), position)
    return (_UNITS[match[1] or match[2]], match.start()) if match else (None, position)
