"""Chat completions from any OpenAI-compatible endpoint. Only `client` loads the SDK."""


class Unanswered(Exception):
    """A passing reason why there is no reply, as a clause. Faults in the configuration are `CiteguardError`s."""
