"""The one exception that reaches users."""


class CiteguardError(Exception):
    """The job could not be done. The message names the cause and, where there is one, the cure."""
