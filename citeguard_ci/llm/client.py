"""Sends chat requests from any number of threads, and sorts failures into passing and fatal ones."""

import re
import threading
import time
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import httpx2
import openai
from pydantic import ValidationError

from citeguard_ci.errors import CiteguardError
from citeguard_ci.llm import Unanswered
from citeguard_ci.llm.completions import Completion, without_thinking
from citeguard_ci.llm.dialect import Dialect, request_options
from citeguard_ci.llm.endpoint import Endpoint
from citeguard_ci.llm.tokens import Meter, estimate_tokens
from citeguard_ci.settings import Settings
from citeguard_ci.version import __version__

_BACKOFF = (0.5, 2.0)
_LONGEST_WAIT = 30
_CONNECT_TIMEOUT = 10
_FAILURES_IN_OUTAGE = 3
# Long enough for a run to finish without the endpoint, and short enough for a server to find it again.
_OUTAGE_PAUSE = 120
_BAD_KEY = re.compile(r"(?:invalid|incorrect)[ _-](?:x-)?api[ _-]?key|api[ _-]?key (?:is )?(?:not valid|invalid)", re.I)
_BAD_MODEL = re.compile(
    r"model_not_found|(?:unknown|invalid|no such) model|model \S+ (?:is )?(?:not found|does not exist)", re.I
)

Message = Mapping[str, str]


class Reply(NamedTuple):
    """`text` has no thinking trace. `cut_off` means that the model reached the limit."""

    text: str
    cut_off: bool


class _Trouble(Exception):
    """The endpoint failed, whatever was asked. `wait` is the delay that it asked for, in seconds."""

    def __init__(self, what: str, wait: float = 0) -> None:
        super().__init__(what)
        self.wait = wait


class ChatClient:
    def __init__(self, endpoint: Endpoint, settings: Settings) -> None:
        self.meter = Meter(settings.judge_token_cap)
        self._endpoint = endpoint
        self._offline = settings.offline
        self._timeout = settings.judge_timeout
        self._dialect = Dialect(endpoint.preset)
        self._slots = threading.Semaphore(settings.judge_concurrency)
        self._lock = threading.Lock()
        self._failures = 0
        self._outage, self._paused_until = "", 0.0
        self._sdk = openai.OpenAI(
            base_url=endpoint.url,
            api_key="set by _set_headers",
            timeout=httpx2.Timeout(self._timeout, connect=min(self._timeout, _CONNECT_TIMEOUT)),
            # The SDK would repeat a request that timed out, and wait minutes on Retry-After.
            max_retries=0,
            http_client=httpx2.Client(follow_redirects=False, event_hooks={"request": [self._set_headers]}),
        )

    def complete(self, messages: Sequence[Message], limit: int, schema: Mapping[str, Any] | None = None) -> Reply:
        """A reply of at most `limit` tokens. A JSON `schema` is a request that providers may ignore."""
        if self._offline:
            raise Unanswered("this run is offline")
        size = sum(estimate_tokens(message["content"]) for message in messages)
        with self._slots, self.meter.reserve(size):
            completion = self._persist(messages, limit, schema)
            choice, usage = completion.choices[0], completion.usage
            content = choice.message.content or ""
            if usage and usage.prompt_tokens:
                self.meter.record(usage.prompt_tokens, usage.completion_tokens or 0, estimated=False)
            else:
                self.meter.record(size, estimate_tokens(content), estimated=True)
        return Reply(self._endpoint.redact(without_thinking(content)), choice.finish_reason == "length")

    def _set_headers(self, request: httpx2.Request) -> None:
        """Replaces them all: the SDK adds headers from OPENAI_* variables, which were meant for another service."""
        request.headers = httpx2.Headers(
            {
                "Host": request.url.netloc.decode(),
                "User-Agent": f"citeguard-ci/{__version__}",
                "Accept": "application/json",
                "Content-Type": "application/json",
                "Content-Length": str(len(request.content)),
            }
        )
        if self._endpoint.key:
            request.headers["Authorization"] = f"Bearer {self._endpoint.key}"

    def _persist(self, messages: Sequence[Message], limit: int, schema: Mapping[str, Any] | None) -> Completion:
        delays = list(_BACKOFF)
        while time.monotonic() >= self._paused_until:
            try:
                completion = self._send(messages, limit, schema)
            except _Trouble as trouble:
                hopeless = trouble.wait > _LONGEST_WAIT
                if hopeless or not delays:
                    raise self._give_up(f"{self._endpoint.host} {trouble}", hopeless) from None
                time.sleep(max(delays.pop(0), trouble.wait))
            else:
                with self._lock:
                    self._failures = 0
                return completion
        raise Unanswered(self._outage)

    def _give_up(self, why: str, hopeless: bool) -> Unanswered:
        with self._lock:
            self._failures += 1
            if hopeless or self._failures >= _FAILURES_IN_OUTAGE:
                self._outage, self._paused_until = why, time.monotonic() + _OUTAGE_PAUSE
        return Unanswered(why)

    def _send(self, messages: Sequence[Message], limit: int, schema: Mapping[str, Any] | None) -> Completion:
        while True:
            forms = self._dialect.forms
            body = {"model": self._endpoint.model, "messages": messages, **request_options(forms, limit, schema)}
            try:
                response = self._sdk.post("/chat/completions", body=body, cast_to=httpx2.Response)
                return Completion.model_validate_json(response.content)
            except openai.APITimeoutError:
                raise _Trouble("timed out (CITEGUARD_JUDGE_TIMEOUT allows longer)", float("inf")) from None
            except openai.APIConnectionError:
                raise _Trouble("could not be reached") from None
            except ValidationError:
                raise _Trouble("did not answer with a chat completion") from None
            except openai.APIStatusError as error:
                if not (error.status_code in (400, 422) and self._dialect.adapt(forms, error.response.text)):
                    raise self._explain(error) from None

    def _explain(self, error: openai.APIStatusError) -> Exception:
        status, endpoint = error.status_code, self._endpoint
        if status in (401, 403) or (status == 400 and _BAD_KEY.search(error.response.text)):
            # Providers echo the key here, whole or in part, so their words are left out.
            problem = "rejected the key" if endpoint.key else "wants a key"
            return CiteguardError(
                f"{endpoint.host} {problem} (HTTP {status})."
                f" Set CITEGUARD_JUDGE_KEY to a key that may use {endpoint.model} there."
            )
        said = error.body.get("message", error.body) if isinstance(error.body, dict) else error.body
        detail = f"HTTP {status}: {' '.join(endpoint.redact(str(said or '')).split())[:200]}".rstrip(":. ")
        if status in (404, 405, 410) or status < 400 or _BAD_MODEL.search(error.response.text):
            return CiteguardError(
                f"{endpoint.url} does not serve the model {endpoint.model} ({detail})."
                " Check CITEGUARD_JUDGE_MODEL, and CITEGUARD_JUDGE_URL, which usually ends in /v1."
            )
        if status in (402, 408, 409, 429) or status >= 500:
            asked = error.response.headers.get("Retry-After", "")
            what = "limited the rate or quota" if status in (402, 429) else "failed"
            return _Trouble(f"{what} ({detail})", float(asked) if asked.isdecimal() else 0)
        return Unanswered(f"{endpoint.host} refused the request ({detail})")
