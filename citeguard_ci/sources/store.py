"""The cache's two layers for sources: what an address last gave, and text by its hash."""

from dataclasses import asdict
from typing import NamedTuple

from citeguard_ci.cache import Cache, digest
from citeguard_ci.records.sources import Paper, Reading, SourceText
from citeguard_ci.sources.text import TEXT_VERSION

_DAY = 24 * 3600
FRESH_SECONDS = 7 * _DAY
# A fuller text, or the original of an archive copy, may be back soon.
FRESH_SECONDS_SECOND_BEST = _DAY


class Stored(NamedTuple):
    """`validators` are the request headers that ask whether the page has changed since."""

    reading: Reading
    validators: dict[str, str]


class Store:
    def __init__(self, cache: Cache) -> None:
        self._cache = cache

    def text(self, key: str) -> SourceText | None:
        if not (entry := self._cache.get("texts", key)):
            return None
        saved = entry.value
        main = (saved["main"][0], saved["main"][1]) if saved["main"] else None
        return SourceText(
            saved["text"], saved["title"], main, tuple(saved["pages"]), saved["sections"], saved["partial"]
        )

    def keep_text(self, key: str, text: SourceText) -> None:
        self._cache.put("texts", key, asdict(text))

    def is_fresh(self, address: str) -> bool:
        entry = self._cache.get("replies", digest(address))
        return bool(entry and entry.value["text_version"] == TEXT_VERSION and 0 <= entry.age < entry.value["fresh_for"])

    def load(self, address: str) -> Stored | None:
        """The last reading, however old."""
        entry = self._cache.get("replies", digest(address))
        if not entry or not (text := self.text(entry.value["text"])):
            return None
        saved = entry.value
        paper = saved["paper"] and Paper(tuple(saved["paper"]["titles"]), saved["paper"]["retracted"])
        reading = Reading(text, url=saved["url"] or address, archived=saved["archived"], paper=paper)
        return Stored(reading, saved["validators"] if saved["text_version"] == TEXT_VERSION else {})

    def save(self, address: str, stored: Stored) -> None:
        """A failure is never saved, so that a mended link passes at once."""
        reading = stored.reading
        if not reading.text:
            return
        key = digest(asdict(reading.text))
        self.keep_text(key, reading.text)
        saved = {
            "text": key,
            "text_version": TEXT_VERSION,
            "fresh_for": FRESH_SECONDS_SECOND_BEST if reading.archived or reading.text.partial else FRESH_SECONDS,
            "url": "" if reading.url == address else reading.url,
            "archived": reading.archived,
            "paper": reading.paper and asdict(reading.paper),
            "validators": stored.validators,
        }
        self._cache.put("replies", digest(address), saved)
