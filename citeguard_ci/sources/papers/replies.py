"""What a service says of a paper, and how to take it from a reply of any shape."""

import json
import re
from dataclasses import dataclass
from html import unescape

from citeguard_ci.records.sources import Unreadable
from citeguard_ci.sources.web.client import Reply
from citeguard_ci.sources.web.services import Services

_BLOCK_TAG = re.compile(r"</?(?:jats:)?(?:p|title|sec|h\d|br|li|list-item|div)\b[^<>]{0,300}>")
_TAG = re.compile(r"</?[a-zA-Z][\w:.-]{0,40}(?:\s+[\w:-]{1,40}=[^<>]{0,300})?\s?/?>")


@dataclass(frozen=True, slots=True)
class Record:
    """`page` is the publisher's, and `copies` are open ones. `retracted` is None where the service cannot tell."""

    titles: tuple[str, ...] = ()
    abstract: str = ""
    retracted: bool | None = None
    doi: str = ""
    pmcid: str = ""
    page: str = ""
    copies: tuple[str, ...] = ()


async def fetch_json(services: Services, service: str, path: str, interval: float) -> object:
    """None for a 404, which proves only that this service has no record."""
    reply = await services.get(service, path, interval=interval)
    if reply.status == 404:
        return None
    if reply.status != 200 or (answer := json_of(reply)) is None:
        raise no_answer(service, reply)
    return answer


def json_of(reply: Reply) -> object:
    try:
        return json.loads(reply.body)
    except (ValueError, RecursionError):
        return None


def no_answer(service: str, reply: Reply) -> Unreadable:
    return Unreadable(
        "rate-limited" if reply.status == 429 else "server-error",
        f"could not be looked up, as the {service} service gave no usable answer (status {reply.status})",
    )


def at(value: object, *keys: str) -> object:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def items_at(value: object, *keys: str) -> list[object]:
    found = at(value, *keys)
    return found if isinstance(found, list) else []


def string_at(value: object, *keys: str) -> str:
    found = at(value, *keys)
    return found.encode(errors="replace").decode() if isinstance(found, str) else ""


def prose(markup: str) -> str:
    """An abstract, one paragraph a line. It is no HTML: "p<0.05" comes unescaped beside the tags."""
    raised = re.sub(r"<(?:jats:)?sup>(?=[-−+]?\d)", "^", " ".join(markup.split()))
    lines = unescape(_TAG.sub("", _BLOCK_TAG.sub("\n", raised))).splitlines()
    return "\n".join(line.strip() for line in lines if line.strip())
