"""No request body suits every provider. This starts from the preset's, and gives up what the server refuses."""

import re
import threading
from collections.abc import Mapping
from typing import Any

# For each option: the words by which a refusal names it, and its forms, best first.
_OPTIONS = {
    "temperature": ("temperature", ("temperature", "")),
    "limit": (r"max_(?:completion_)?tokens", ("max_tokens", "max_completion_tokens", "")),
    "thinking": ("enable_thinking|chat_template_kwargs", ("chat_template_kwargs", "enable_thinking", "")),
    "format": (r"response.format|json.(?:schema|object|mode)|structured.output", ("json_schema", "json_object", "")),
}
_FIRST_FORMS = {
    "qwen": {"format": "json_object", "thinking": "enable_thinking"},
    "openai": {"limit": "max_completion_tokens", "thinking": ""},
    "anthropic": {"thinking": ""},
    "ollama": {"thinking": ""},
}

Forms = Mapping[str, str]


class Dialect:
    def __init__(self, preset: str) -> None:
        self._lock = threading.Lock()
        self.forms: Forms = {option: forms[0] for option, (_, forms) in _OPTIONS.items()} | _FIRST_FORMS.get(preset, {})

    def adapt(self, sent: Forms, refusal: str) -> bool:
        """Whether the refusal named an option that was sent, so that asking again may work."""
        for option, (names, forms) in _OPTIONS.items():
            if sent[option] and re.search(names, refusal, re.IGNORECASE):
                with self._lock:
                    # Another thread may have met the same refusal first.
                    if self.forms[option] == sent[option]:
                        self.forms = {**self.forms, option: forms[forms.index(sent[option]) + 1]}
                return True
        return False


def request_options(forms: Forms, limit: int, schema: Mapping[str, Any] | None) -> dict[str, Any]:
    values = {
        "temperature": 0,
        "max_tokens": limit,
        "max_completion_tokens": limit,
        "chat_template_kwargs": {"enable_thinking": False},
        "enable_thinking": False,
    }
    options = {form: values[form] for form in forms.values() if form in values}
    if schema and forms["format"] == "json_schema":
        described = {"name": "reply", "strict": True, "schema": schema}
        options["response_format"] = {"type": "json_schema", "json_schema": described}
    elif schema and forms["format"]:
        options["response_format"] = {"type": "json_object"}
    return options
