"""Gets a well-formed answer from the model, with one chance to correct itself."""

from collections.abc import Sequence
from typing import Literal, Self, get_args

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator

from citeguard_ci.llm import Unanswered
from citeguard_ci.llm.client import ChatClient, Message

_Verdict = Literal["supported", "partially_supported", "contradicted", "unsupported", "uncertain"]
_LIMIT = 1024
_LIMIT_WHEN_CUT_OFF = 4096
_ECHO_CHARACTERS = 600
# Written out, as providers' strict modes refuse bounds and defaults. The evidence comes before the verdict.
_SCHEMA = {
    "type": "object",
    "properties": {
        "quote": {"type": "string"},
        "reason": {"type": "string"},
        "verdict": {"type": "string", "enum": list(get_args(_Verdict))},
        "confidence": {"type": "number"},
    },
    "required": ["quote", "reason", "verdict", "confidence"],
    "additionalProperties": False,
}


class Answer(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True)

    quote: str = ""
    reason: str = Field(min_length=1)
    verdict: _Verdict
    confidence: float = Field(ge=0, le=1)

    @field_validator("quote", mode="before")
    @classmethod
    def _null_is_empty(cls, quote: object) -> object:
        return "" if quote is None else quote

    @field_validator("verdict", mode="before")
    @classmethod
    def _any_spelling(cls, verdict: object) -> str:
        return "_".join(str(verdict).lower().replace("-", " ").split())

    @model_validator(mode="after")
    def _has_evidence(self) -> Self:
        if not self.quote and self.verdict not in ("unsupported", "uncertain"):
            raise ValueError(f"the verdict {self.verdict} needs a quote")
        return self


def ask(client: ChatClient, messages: Sequence[Message]) -> Answer:
    first = client.complete(messages, _LIMIT, _SCHEMA)
    try:
        return _parse(first.text)
    except ValidationError as error:
        problem = "it was cut off" if first.cut_off else _describe(error)
    correction = [
        {"role": "assistant", "content": first.text[:_ECHO_CHARACTERS] or "(nothing)"},
        {"role": "user", "content": f"That reply is not usable ({problem}). Send only the JSON object, corrected."},
    ]
    second = client.complete([*messages, *correction], _LIMIT_WHEN_CUT_OFF if first.cut_off else _LIMIT, _SCHEMA)
    try:
        return _parse(second.text)
    except ValidationError:
        raise Unanswered("the model gave an unusable reply twice") from None


def _parse(text: str) -> Answer:
    """Whatever surrounds the object, such as a code fence, is dropped."""
    return Answer.model_validate_json(text[text.find("{") : text.rfind("}") + 1])


def _describe(error: ValidationError) -> str:
    return "; ".join(": ".join([*map(str, each["loc"]), each["msg"]]) for each in error.errors())
