"""Reports: one module a format, each with `render(report, screen) -> str`, imported on first use."""

from importlib import import_module

from citeguard_ci.errors import CiteguardError
from citeguard_ci.records.reports import Report
from citeguard_ci.reports.screen import Screen

_MODULES = {
    "text": "text",
    "json": "json_report",
    "sarif": "sarif",
    "github": "github",
    "markdown": "markdown",
    "html": "html",
    "gitlab": "gitlab",
}
FORMATS = tuple(_MODULES)


def render(name: str, report: Report, *, colour: bool = False, width: int = 100) -> str:
    """The whole report, ending in a line break. Only `text` uses `colour` and `width`."""
    if name not in _MODULES:
        raise CiteguardError(f"There is no report format {name!r}. Use one of: {', '.join(FORMATS)}.")
    output: str = import_module(f"{__name__}.{_MODULES[name]}").render(report, Screen(colour, width))
    return output
