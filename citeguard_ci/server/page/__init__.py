"""The page where a person pastes text. It loads nothing from anywhere."""

import re
from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from string import Template

from citeguard_ci.records.reports import Report
from citeguard_ci.reports import render


def paste_page(needs_token: bool) -> tuple[str, str]:
    """The page, and its Content-Security-Policy."""
    frame, style, script = (
        files(__name__).joinpath(f"paste.{kind}").read_text(encoding="utf-8") for kind in ("html", "css", "js")
    )
    own = [f"'sha256-{b64encode(sha256(asset.encode()).digest()).decode()}'" for asset in (style, script)]
    # The report's frame inherits this policy, so the report's style and script must be allowed too.
    allowed = " ".join(own + re.findall(r"'sha256-[^']+'", render("html", Report())))
    policy = (
        f"default-src 'none'; style-src {allowed}; script-src {allowed}; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
    return Template(frame).substitute(style=style, script=script, token_state="" if needs_token else "hidden"), policy
