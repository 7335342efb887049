"""Stop commits that add a citation whose source does not say what the sentence says.

Only the names in `__all__` are public. Every submodule is private and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from citeguard_ci.version import __version__

if TYPE_CHECKING:
    from citeguard_ci.api.checker import Checker, CheckResult
    from citeguard_ci.api.oracle import BadReferences, ReferenceCheck, check_references, generate_checked
    from citeguard_ci.errors import CiteguardError

__all__ = [
    "BadReferences",
    "CheckResult",
    "Checker",
    "CiteguardError",
    "ReferenceCheck",
    "__version__",
    "check_references",
    "generate_checked",
]

# Loaded on first use, because every run of the hook imports this module.
_HOMES = {"Checker": "api.checker", "CheckResult": "api.checker", "CiteguardError": "errors"}

if not TYPE_CHECKING:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES.get(name, 'api.oracle')}"), name)
