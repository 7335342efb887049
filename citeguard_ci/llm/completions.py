"""The parts of a chat completion that are used. The SDK itself accepts any body, a web page included."""

from pydantic import BaseModel, Field


class _Message(BaseModel):
    content: str | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Usage(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage | None = None


def without_thinking(content: str) -> str:
    """Some chat templates open the trace themselves, so that only its end is in the reply."""
    content = content.strip()
    if content.startswith("<think>") or ("</think>" in content and not content.startswith(("{", "```"))):
        return content.partition("</think>")[2].strip()
    return content
