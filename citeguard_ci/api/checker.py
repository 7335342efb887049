"""Check documents and claims from Python."""

import asyncio
import json
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any, Literal, Self, TypedDict, cast

from citeguard_ci.pipeline.texts import TextChecker
from citeguard_ci.records.reports import Report
from citeguard_ci.records.verdicts import Verdict
from citeguard_ci.reports import render
from citeguard_ci.settings.loading import load_settings


class Verification(TypedDict):
    """One row of `verify`'s output."""

    id: Any
    verdict: Verdict
    confidence: float
    quote: str
    more_quotes: list[str]
    reason: str
    judge: str
    rules: list[str]
    blocks: bool


class Citation(TypedDict):
    """The main keys of a JSON report's citation."""

    path: str
    line: int
    column: int
    claim: str
    source: str
    verdict: Verdict
    confidence: float
    quote: str
    reason: str
    judge: str


class Finding(TypedDict):
    """The main keys of a JSON report's finding."""

    rule: str
    level: Literal["error", "warning"]
    path: str
    line: int
    column: int
    message: str
    claim: str
    source: str
    quote: str


class CheckResult:
    """What `Checker.check` found. `passed` is what exit code 0 means."""

    def __init__(self, report: Report) -> None:
        self._report = report
        parsed = json.loads(render("json", report))
        self.passed: bool = not report.failed
        self.citations: list[Citation] = parsed["citations"]
        self.findings: list[Finding] = parsed["findings"]

    def render(self, format: str = "text") -> str:
        """The report in any of the command line's formats."""
        return render(format, self._report)

    def __bool__(self) -> bool:
        return self.passed


class Checker:
    """Make one and keep it: it loads the model once, and threads and tasks can share it.

    An argument left out is taken from its `CITEGUARD_*` variable. Files are never read as sources.
    """

    def __init__(
        self,
        *,
        judge: Literal["auto", "local", "llm"] | None = None,
        model: str | None = None,
        strict: bool | None = None,
        offline: bool | None = None,
        allow_hosts: Iterable[str] | None = None,
        cache_dir: str | PathLike[str] | None = None,
    ) -> None:
        hosts = [allow_hosts] if isinstance(allow_hosts, str) else allow_hosts
        given = {
            "judge": judge,
            "model": model,
            "strict": strict,
            "offline": offline,
            "allowed_hosts": None if hosts is None else frozenset(host.lower() for host in hosts),
            "cache_dir": cache_dir and Path(cache_dir),
        }
        self._texts = TextChecker(load_settings({name: value for name, value in given.items() if value is not None}))

    def check(self, text: str, *, name: str = "document.md", context: Mapping[str, str] | None = None) -> CheckResult:
        """Check a document. `name`'s extension gives its format, and `context` maps retrieval ids to their text."""
        return CheckResult(self._texts.check(text, name, context))

    def verify(self, claims: Iterable[Mapping[str, Any]]) -> list[Verification]:
        """Judge rows of "claim" with "source" or "text", and optionally "id", "context" and "title", in order."""
        return cast(list[Verification], self._texts.verify(claims))

    async def acheck(
        self, text: str, *, name: str = "document.md", context: Mapping[str, str] | None = None
    ) -> CheckResult:
        return await asyncio.to_thread(self.check, text, name=name, context=context)

    async def averify(self, claims: Iterable[Mapping[str, Any]]) -> list[Verification]:
        return await asyncio.to_thread(self.verify, claims)

    def close(self) -> None:
        self._texts.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
