"""GitHub's oddities: files are read raw, and a private repository answers as if it did not exist."""

import re
from dataclasses import replace

from citeguard_ci.records.sources import Unreadable
from citeguard_ci.settings import Settings
from citeguard_ci.sources.store import Stored
from citeguard_ci.sources.web.pages import read_page
from citeguard_ci.sources.web.services import Services

_REPOSITORY = re.compile(
    r"https?://(?:www\.)?github\.com/([\w-]+/(?!\.+(?:/|$))[\w.-]+)(?:/blob(/[^?]+))?", re.IGNORECASE
)


def is_file(address: str) -> bool:
    found = _REPOSITORY.match(address)
    return bool(found and found[2] and "/.." not in found[2])


async def read_raw(
    address: str, services: Services, settings: Settings, earlier: Stored | None, with_text: bool
) -> Stored:
    raw = settings.service("github_raw") + _REPOSITORY.sub(r"/\1\2", address.partition("?")[0], count=1)
    stored = await read_page(services.client, raw, earlier, with_text=with_text)
    return stored._replace(reading=replace(stored.reading, url=address))


async def doubt_death(address: str, services: Services, failure: Unreadable) -> Unreadable:
    """A missing page of a visible repository is dead. A missing repository may only be private."""
    if failure.cause != "dead" or not (found := _REPOSITORY.match(address)):
        return failure
    try:
        is_hidden = (await services.get("github", f"/{found[1]}")).status == 404
    except Unreadable:
        return failure
    return Unreadable("login", "is in a GitHub repository that is private or does not exist") if is_hidden else failure
