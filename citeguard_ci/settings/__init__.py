"""What a run may do. Flags win over `CITEGUARD_*` variables, which win over the repository's file."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from citeguard_ci.records.reports import Shard

FILE_NAME = ".citeguard.yaml"
# CITEGUARD_<NAME>_URL replaces each.
SERVICES = {
    "wayback": "https://web.archive.org",
    "doi": "https://doi.org",
    "crossref": "https://api.crossref.org",
    "datacite": "https://api.datacite.org",
    "openalex": "https://api.openalex.org",
    "arxiv": "https://export.arxiv.org",
    "europepmc": "https://www.ebi.ac.uk/europepmc/webservices/rest",
    "github": "https://github.com",
    "github_raw": "https://raw.githubusercontent.com",
}
RuleLevel = Literal["error", "warning", "off"]
JUDGES = ("auto", "local", "llm")


class Preset(NamedTuple):
    url: str
    model: str


PRESETS = {
    "qwen": Preset("https://dashscope-intl.aliyuncs.com/compatible-mode/v1", "qwen-plus"),
    "openai": Preset("https://api.openai.com/v1", "gpt-5-mini"),
    "anthropic": Preset("https://api.anthropic.com/v1", "claude-haiku-4-5"),
    "ollama": Preset("http://localhost:11434/v1", "qwen2.5:7b"),
}


@dataclass(frozen=True, slots=True)
class Settings:
    strict: bool = False
    all_links: bool = False
    levels: Mapping[str, RuleLevel] = field(default_factory=dict)
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    ignored_urls: tuple[str, ...] = ()
    id_pattern: str = ""

    # A pull request can edit the repository's file, so these come only from flags and the environment.
    context: Path | None = None
    offline: bool = False
    allowed_hosts: frozenset[str] = frozenset()
    timeout: float = 20
    archive: bool = True
    services: Mapping[str, str] = field(default_factory=dict)
    headers: Mapping[str, Mapping[str, str]] = field(default_factory=dict, repr=False)
    cache_dir: Path | None = None
    model_dir: Path | None = None
    judge: str = "auto"
    judge_preset: str = ""
    judge_url: str = ""
    judge_model: str = ""
    judge_key: str = field(default="", repr=False)
    judge_token_cap: int | None = None
    judge_concurrency: int = 4
    judge_timeout: float = 120
    model: str = "base"
    shard: Shard | None = None
    time_budget: float | None = None

    def deadline(self) -> float:
        """When work that starts now must end, on the monotonic clock."""
        return time.monotonic() + (self.time_budget or float("inf"))

    def service(self, name: str) -> str:
        return self.services.get(name, SERVICES[name])

    def cache_folder(self) -> Path:
        return self.cache_dir or _user_cache()

    def model_folder(self) -> Path:
        return self.model_dir or _user_cache() / "models"


def _user_cache() -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("citeguard-ci", appauthor=False)
