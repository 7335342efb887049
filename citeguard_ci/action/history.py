"""Fetches as much history as a comparison needs into what is usually a one-commit checkout."""

import os
from base64 import b64encode

from citeguard_ci.action import runner
from citeguard_ci.changes.git import current_repository
from citeguard_ci.errors import CiteguardError

# The last is git's own number for "everything".
_DEPTHS = (2, 32, 512, 2**31 - 1)


class NoBase(CiteguardError):
    """The commit to compare with cannot be fetched, or shares no history with the checkout."""


def git_variables(token: str) -> dict[str, str]:
    """Gives git the token for GitHub's own address only, on no command line and in no file."""
    variables = {"GIT_TERMINAL_PROMPT": "0"}
    if token:
        key = f"http.{runner.variable('GITHUB_SERVER_URL')}/.extraheader"
        credentials = b64encode(f"x-access-token:{token}".encode()).decode()
        first = int(os.environ.get("GIT_CONFIG_COUNT") or 0)
        # The empty value drops a header that actions/checkout left behind: GitHub refuses two.
        for index, value in enumerate(("", f"Authorization: Basic {credentials}"), first):
            variables |= {f"GIT_CONFIG_KEY_{index}": key, f"GIT_CONFIG_VALUE_{index}": value}
        variables["GIT_CONFIG_COUNT"] = str(first + 2)
    return variables


class History:
    def __init__(self) -> None:
        repository = current_repository()
        if repository is None:
            raise CiteguardError("There is no git repository here. Run actions/checkout before this step.")
        self._repository = repository
        self.head = self._ask("rev-parse", "HEAD")

    def parents(self) -> list[str]:
        """Read from the commit itself, because a shallow clone hides them from every other command."""
        header = self._ask("cat-file", "commit", self.head).partition("\n\n")[0]
        return [line.removeprefix("parent ") for line in header.split("\n") if line.startswith("parent ")]

    def contains(self, commit: str) -> bool:
        return not self._repository.attempt("merge-base", "--is-ancestor", "--", commit, self.head).returncode

    def branch_tip(self, name: str) -> str:
        ref = f"refs/heads/{name}"
        for line in self._ask("ls-remote", "origin", ref).splitlines():
            if line.endswith(f"\t{ref}"):
                return line.partition("\t")[0]
        raise NoBase(f"The branch {name} cannot be read from origin.")

    def connect(self, base: str, tip: str) -> str:
        """Return `base` once its merge base with `tip`, a commit that origin has, is here."""
        # A depth below the checkout's own would take history away from later steps.
        present = int(self._ask("rev-list", "--count", "--first-parent", self.head) or 0)
        depths = [depth for depth in _DEPTHS if depth > present]
        while not self._ask("merge-base", "--", base, tip):
            if not depths:
                raise NoBase(f"{base} shares no history with the checked-out commit.")
            if self._ask("rev-parse", "--is-shallow-repository") == "true":
                self._fetch(base, tip, f"--depth={depths.pop(0)}")
            else:
                depths.clear()
                self._fetch(base, tip)
        return base

    def _fetch(self, base: str, tip: str, *options: str) -> None:
        quietly = ("--quiet", "--no-tags", "--no-recurse-submodules")
        result = self._repository.attempt("fetch", *quietly, *options, "--", "origin", base, tip)
        if result.returncode:
            raise NoBase(f"Cannot fetch the base {base} ({result.stderr.decode(errors='replace').strip()}).")

    def _ask(self, *args: str) -> str:
        return self._repository.attempt(*args).stdout.decode(errors="replace").strip()
