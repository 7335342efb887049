"""The only addresses that a report may turn into links."""

import os
import re
from urllib.parse import quote

_WEB = re.compile(r"https?://[^\s/?#\\\ud800-\udfff][^\x00-\x1f\ud800-\udfff]*", re.IGNORECASE)
_MAX_LENGTH = 2000


def web_address(*candidates: str) -> str:
    """The first that is an http(s) address, encoded so that it cannot end a link early. Empty if none is."""
    for candidate in candidates:
        if len(candidate) <= _MAX_LENGTH and _WEB.fullmatch(candidate):
            return quote(candidate, safe="%/:?#@!$&*+,;=()")
    return ""


def rule_address(rule: str) -> str:
    """The rule's entry in the docs, or empty when the environment does not say where they are."""
    docs = web_address(os.environ.get("CITEGUARD_DOCS_URL", ""))
    return docs and f"{docs.rstrip('/')}/rules.md#{rule}"
