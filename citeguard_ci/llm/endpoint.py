"""Which endpoint the settings name, and whether it can be used."""

from dataclasses import dataclass, field
from ipaddress import ip_address
from urllib.parse import urlsplit

from citeguard_ci.errors import CiteguardError
from citeguard_ci.settings import PRESETS, Settings

_PRIVATE_SUFFIXES = (".localhost", ".local", ".internal", ".lan", ".home.arpa", ".svc")
# Shorter keys are placeholders for servers that want none, and would match ordinary words.
_SHORTEST_SECRET = 8


@dataclass(frozen=True, slots=True)
class Endpoint:
    url: str
    model: str
    preset: str
    needs_key: bool
    key: str = field(repr=False)

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc

    def redact(self, text: str) -> str:
        return text.replace(self.key, "[key]") if len(self.key) >= _SHORTEST_SECRET else text


def find_endpoint(settings: Settings) -> Endpoint | None:
    """None when nothing is configured."""
    if not (settings.judge_url or settings.judge_preset or settings.judge_model or settings.judge_key):
        return None
    url = settings.judge_url
    preset = settings.judge_preset or next((name for name, each in PRESETS.items() if each.url == url), "")
    model = settings.judge_model
    if preset:
        url, model = url or PRESETS[preset].url, model or PRESETS[preset].model
    if not url:
        given = "CITEGUARD_JUDGE_MODEL" if model else "CITEGUARD_JUDGE_KEY"
        raise CiteguardError(
            f"{given} is set, but no endpoint is. Set CITEGUARD_JUDGE_URL or CITEGUARD_JUDGE_PRESET"
            f" ({', '.join(PRESETS)}), or use --judge local."
        )
    if not model:
        raise CiteguardError("CITEGUARD_JUDGE_URL is set, but no model is. Set CITEGUARD_JUDGE_MODEL too.")
    keyless = preset == "ollama" or _is_private(url, settings.allowed_hosts)
    return Endpoint(url, model, preset, not keyless, settings.judge_key)


def _is_private(url: str, allowed_hosts: frozenset[str]) -> bool:
    """By name alone, so that choosing a judge needs no network."""
    parts = urlsplit(url)
    host = parts.hostname or ""
    if allowed_hosts & {host, parts.netloc.lower()}:
        return True
    try:
        return not ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith(_PRIVATE_SUFFIXES)
