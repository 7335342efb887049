"""What each event is compared with."""

from citeguard_ci.action import runner
from citeguard_ci.action.history import History, NoBase
from citeguard_ci.errors import CiteguardError


def is_deletion() -> bool:
    return runner.variable("GITHUB_EVENT_NAME") == "push" and bool(runner.event("deleted"))


def find_base() -> str | None:
    """The commit for `--base`, or None to check every citation."""
    name, history = runner.variable("GITHUB_EVENT_NAME"), History()
    try:
        if name.startswith("pull_request"):
            return _pull_request_base(history, name)
        if name == "merge_group":
            return history.connect(_required("merge_group", "base_sha"), _event_commit(history))
    except NoBase as error:
        raise CiteguardError(
            f"{error} Give the job `contents: read`, or set `fetch-depth: 0` on actions/checkout."
        ) from None
    if name == "push":
        try:
            return _push_base(history)
        except NoBase as error:
            runner.annotate("notice", f"{error} Every citation is checked instead.")
    return None


def _pull_request_base(history: History, name: str) -> str:
    tip, parents = _required("pull_request", "head", "sha"), history.parents()
    if history.contains(tip) and parents[1:] != [tip]:
        return history.connect(_required("pull_request", "base", "sha"), tip)
    # The test merge's first parent can be newer than the payload's base.
    if parents[1:] == [tip]:
        return history.connect(parents[0], history.head)
    if name == "pull_request" and parents:
        merge = _event_commit(history)
        if merge == history.head:
            return history.connect(parents[0], merge)
        return history.connect(_required("pull_request", "base", "sha"), merge)
    raise CiteguardError("The checkout does not hold this pull request. Run on `pull_request`, with no `ref`.")


def _push_base(history: History) -> str:
    tip, before = _event_commit(history), _required("before")
    default_branch = _required("repository", "default_branch")
    is_new = not before.strip("0")
    if _required("ref") == f"refs/heads/{default_branch}":
        if is_new:
            raise NoBase("This is the default branch's first push.")
    elif is_new or runner.event("forced"):
        # After a rebase, `before` would make other people's citations look new.
        before = history.branch_tip(default_branch)
    return history.connect(before, tip)


def _event_commit(history: History) -> str:
    """Another commit would be compared with the wrong base, and could pass with nothing checked."""
    commit = runner.variable("GITHUB_SHA")
    if not history.contains(commit):
        raise CiteguardError(
            f"The checkout does not hold this event's commit {commit}. Give actions/checkout no `ref`."
        )
    return commit


def _required(*keys: str) -> str:
    value = runner.event(*keys)
    if not value or not isinstance(value, str):
        raise CiteguardError(f"The event has no {'.'.join(keys)}. Run `citeguard-ci check --base REF` in its place.")
    return value
