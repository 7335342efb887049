"""Parsers for the values that flags, variables and the file share. Each raises `ValueError` with the cure."""

import re
from pathlib import Path


def switch(text: str) -> bool:
    if text.lower() not in ("1", "true", "yes", "on", "0", "false", "no", "off"):
        raise ValueError("use true or false")
    return text.lower() in ("1", "true", "yes", "on")


def seconds(text: str) -> float:
    if not re.fullmatch(r"\d+(?:\.\d+)?", text) or not float(text):
        raise ValueError("use a number of seconds above zero")
    return float(text)


def hosts(text: str) -> frozenset[str]:
    names = text.replace(",", " ").lower().split()
    if any("/" in name or "*" in name for name in names):
        raise ValueError("give host names, such as wiki.internal or 127.0.0.1:8000")
    return frozenset(names)


def address(text: str) -> str:
    if not re.fullmatch(r"https?://[^\s/?#]+\S*", text):
        raise ValueError("use an address that starts with http:// or https://")
    return text.rstrip("/")


def headers(text: str) -> dict[str, dict[str, str]]:
    """Lines of "HOST Name: value". The message never repeats the text, which holds secrets."""
    by_host: dict[str, dict[str, str]] = {}
    for line in filter(str.strip, text.splitlines()):
        if not (parts := re.fullmatch(r"\s*([^\s/]+) +([A-Za-z0-9_-]+): *([ -~]+?)\s*", line)):
            raise ValueError("give one header a line, as in `wiki.internal Authorization: Bearer TOKEN`")
        by_host.setdefault(parts[1].lower(), {})[parts[2]] = parts[3]
    return by_host


def path(text: str) -> Path:
    return Path(text).expanduser()
