"""The command line. Exit 0: passed. Exit 1: findings. Exit 2: the job could not be done."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from citeguard_ci.cli.arguments import parse_arguments
from citeguard_ci.errors import CiteguardError
from citeguard_ci.version import __version__

_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    # Most of a short run is importing, which the collector would rescan again and again.
    gc.set_threshold(50_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = parse_arguments(sys.argv[1:] if argv is None else list(argv))
    try:
        status: int = import_module(f"{__name__}.commands.{arguments.command}").run(arguments)
        sys.stdout.flush()
    except CiteguardError as error:
        return _fail(str(error))
    except KeyboardInterrupt:
        _fail("interrupted. What was already checked is cached, and the next run resumes from there.")
        return _INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 2
    except Exception as error:
        # Python's own exit code would be 1, which reads as a finding.
        if os.environ.get("CITEGUARD_DEBUG"):
            raise
        return _fail(f"bug in citeguard-ci {__version__}: {error!r}. Please report it; CITEGUARD_DEBUG=1 shows where.")
    return status


def _fail(message: str) -> int:
    from citeguard_ci.cli.output import complain

    complain(f"error: {message}")
    return 2
