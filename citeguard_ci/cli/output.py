"""Where reports and messages go."""

import os
import sys
from argparse import Namespace
from pathlib import Path

from citeguard_ci.errors import CiteguardError
from citeguard_ci.records.reports import Report
from citeguard_ci.reports import render
from citeguard_ci.reports.inert import log_text, one_line


def deliver(report: Report, arguments: Namespace) -> int:
    """Print the report, write the files asked for, and give the exit code."""
    is_terminal = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    colour = not os.environ.get("NO_COLOR") and (is_terminal or bool(os.environ.get("FORCE_COLOR")))
    width = _terminal_width() if is_terminal else 100
    sys.stdout.write(render(arguments.format, report, colour=colour, width=width))
    for name, path in arguments.report:
        write_file(path, render(name, report))
    return int(report.failed)


def _terminal_width() -> int:
    import shutil

    # Unlike os.get_terminal_size, this copes with Windows' NUL, which passes for a terminal and has no size.
    return min(max(shutil.get_terminal_size().columns, 60), 120)


def write_file(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", errors="backslashreplace", newline="\n")
    except OSError as error:
        raise CiteguardError(f"{path}: cannot be written: {error.strerror}.") from None


def complain(message: str) -> None:
    sys.stderr.write(log_text([f"citeguard-ci: {one_line(message)}"]))
