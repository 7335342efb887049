"""Parsers for the values that flags, variables and the file share. Each raises `ValueError` with the cure."""

import re
from collections.abc import Callable, Collection
from pathlib import Path
from urllib.parse import urlsplit

from citeguard_ci.records.reports import Shard


def switch(text: str) -> bool:
    if text.lower() not in ("1", "true", "yes", "on", "0", "false", "no", "off"):
        raise ValueError("use true or false")
    return text.lower() in ("1", "true", "yes", "on")


def seconds(text: str) -> float:
    if not re.fullmatch(r"\d+(?:\.\d+)?", text) or not float(text):
        raise ValueError("use a number of seconds above zero")
    return float(text)


def count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise ValueError("use a whole number above zero")
    return int(text)


def one_of(names: Collection[str]) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if text.lower() not in names:
            raise ValueError(f"use one of {', '.join(names)}")
        return text.lower()

    return parse


def hosts(text: str) -> frozenset[str]:
    names = text.replace(",", " ").lower().split()
    if any("/" in name or "*" in name for name in names):
        raise ValueError("give host names, such as wiki.internal or 127.0.0.1:8000")
    return frozenset(names)


def address(text: str) -> str:
    if not re.fullmatch(r"https?://[^\s/?#]+\S*", text):
        raise ValueError("use an address that starts with http:// or https://")
    return text.rstrip("/")


def api_base(text: str) -> str:
    """Messages show this address, so it may hold no secret."""
    if re.search(r"[@?#]", address(text)):
        raise ValueError("give the address with no password or query; the key goes in CITEGUARD_JUDGE_KEY")
    parts = urlsplit(text)
    if not parts.hostname or parts.port == 0:
        raise ValueError("give a host, as in http://localhost:8080/v1")
    return address(text).removesuffix("/chat/completions")


def secret(text: str) -> str:
    if not re.fullmatch(r"[!-~]+", text):
        raise ValueError("give the key alone, with no spaces, line breaks or non-ASCII characters")
    return text


def headers(text: str) -> dict[str, dict[str, str]]:
    """Lines of "HOST Name: value". The message never repeats the text, which holds secrets."""
    by_host: dict[str, dict[str, str]] = {}
    for line in filter(str.strip, text.splitlines()):
        if not (parts := re.fullmatch(r"\s*([^\s/]+) +([A-Za-z0-9_-]+): *([ -~]+?)\s*", line)):
            raise ValueError("give one header a line, as in `wiki.internal Authorization: Bearer TOKEN`")
        by_host.setdefault(parts[1].lower(), {})[parts[2]] = parts[3]
    return by_host


def shard(text: str) -> Shard:
    parts = re.fullmatch(r"(\d{1,4})/(\d{1,4})", text)
    if not parts or not 1 <= int(parts[1]) <= int(parts[2]):
        raise ValueError("use I/N, with I from 1 to N, as in 2/3")
    return Shard(int(parts[1]), int(parts[2]))


def path(text: str) -> Path:
    try:
        return Path(text).expanduser()
    except RuntimeError:
        raise ValueError("its ~ names no home folder; give the full path") from None
