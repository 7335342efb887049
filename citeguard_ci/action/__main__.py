"""`python -I -m citeguard_ci.action STEP`. Exit codes are the command line's."""

import sys
import traceback

from citeguard_ci.action import caches, checking, runner
from citeguard_ci.action.inputs import read_inputs
from citeguard_ci.errors import CiteguardError

_STEPS = {"prepare": caches.prepare, "check": checking.check}


def main(argv: list[str]) -> int:
    sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    try:
        if len(argv) != 1 or argv[0] not in _STEPS:
            raise CiteguardError(f"Name one step: {', '.join(_STEPS)}.")
        return _STEPS[argv[0]](read_inputs())
    except CiteguardError as error:
        runner.annotate("error", str(error))
    except Exception:
        # Python's own exit code would be 1, which reads as a finding.
        runner.annotate("error", f"Bug in citeguard-ci; please report it. {traceback.format_exc()}")
    return 2


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
