"""What both servers take and give. Every key is promised for good."""

import json
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, Field, model_validator

from citeguard_ci.records.reports import Report
from citeguard_ci.records.verdicts import Verdict
from citeguard_ci.reports import render


class Claim(BaseModel):
    """A claim, with either `source` or `text`."""

    id: Any = Field(None, description="Given back with the result.")
    claim: str = Field(description="One sentence.")
    source: str | None = Field(None, description="A URL or DOI. Over stdio, also a path from the repository's root.")
    text: str | None = Field(None, description="The source's own text, when you already have it.")
    title: str | None = Field(None, description="The title of `text`.")
    context: str | None = Field(None, description="The prose just before the claim.")


Claims = Annotated[list[Claim], Field(min_length=1)]
Text = Annotated[str, Field(description="The document's content, not its path.")]
Name = Annotated[str, Field(max_length=1000, description="A file name, whose extension gives the format.")]
Context = Annotated[
    dict[str, Any] | list[Any] | None,
    Field(
        description='The chunks that markers such as [Doc1_Chunk2] may name: id to text, or a list of {"id", "text"}.'
    ),
]
Passed = Annotated[bool, Field(description="Nothing blocks. What could not be checked blocks only under --strict.")]
DEFAULT_NAME = "document.md"


class _Request(BaseModel, extra="forbid"):
    # Unknown keys are refused: a misspelt "context" must not turn its checks off in silence.

    @model_validator(mode="after")
    def _is_unicode(self) -> Self:
        """JSON can spell half a character, which no reply could hold."""
        try:
            self.model_dump_json()
        except ValueError:
            raise ValueError("it is not valid Unicode, or is nested too deeply") from None
        return self


class VerifyRequest(_Request):
    claims: Claims


class CheckRequest(_Request):
    text: Text
    name: Name = DEFAULT_NAME
    context: Context = None


class _Judged(BaseModel):
    verdict: Verdict
    confidence: float
    quote: str = Field(description="The source's own words.")
    more_quotes: list[str]
    reason: str
    judge: str


class Verification(_Judged):
    id: Any
    rules: list[str]
    blocks: bool


class VerifyResult(BaseModel):
    passed: Passed
    results: list[Verification] = Field(description="One for each claim, in order.")


class _Placed(BaseModel):
    path: str
    line: int
    column: int
    source: str


class Citation(_Judged, _Placed):
    claim: str


class Finding(_Placed):
    rule: str
    level: Literal["error", "warning"]
    message: str
    claim: str
    quote: str


class Link(_Placed):
    status: str = Field(description='"alive", "archived", or the cause of the failure, such as "dead".')


class Summary(BaseModel):
    citations: int = Field(description="0 means that no claim was judged.")
    pointers: int
    ignored: int
    errors: int
    warnings: int
    verdicts: dict[str, int]
    integrity_score: int | None


class _Reported(BaseModel):
    """The main keys of the JSON report, and `passed`."""

    passed: Passed
    version: int
    summary: Summary
    findings: list[Finding]
    notes: list[str]

    @classmethod
    def of(cls, report: Report) -> Self:
        return cls.model_validate({**json.loads(render("json", report)), "passed": not report.failed})


class CheckResult(_Reported):
    citations: list[Citation]


class LinksResult(_Reported):
    links: list[Link]


class Problem(BaseModel):
    detail: str
