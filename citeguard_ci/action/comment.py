"""One comment on the pull request, updated in place."""

from itertools import count

import httpx2

from citeguard_ci.action import runner
from citeguard_ci.action.inputs import Inputs
from citeguard_ci.records.reports import Report
from citeguard_ci.reports.markdown import render_within

# GitHub takes 65,536 characters, and the marker needs some.
_MAX_BYTES = 65_000
_PAGE_SIZE = 100
_WORKFLOW_AUTHOR = "github-actions[bot]"


def publish(report: Report, inputs: Inputs) -> None:
    """A failure is a warning: the comment never decides the result."""
    number = runner.event("pull_request", "number")
    if not number:
        return
    if not inputs.token:
        runner.annotate("warning", "The comment was not written: the input `token` is empty.")
        return
    headers = {"Authorization": f"Bearer {inputs.token}", "Accept": "application/vnd.github+json"}
    try:
        with httpx2.Client(base_url=runner.variable("GITHUB_API_URL"), headers=headers, timeout=30) as api:
            _write(api, number, f"<!-- citeguard-ci: {inputs.scope} -->", report)
    except httpx2.HTTPStatusError as error:
        runner.annotate(
            "warning",
            f"The comment was not written: GitHub answered {error.response.status_code}. It needs "
            "`pull-requests: write`, which a fork's pull request never gets. The job summary has the findings.",
        )
    except (httpx2.HTTPError, ValueError, LookupError, TypeError) as error:
        # The error's own text could repeat the token.
        runner.annotate("warning", f"The comment was not written: no usable reply ({type(error).__name__}).")


def _write(api: httpx2.Client, number: int, marker: str, report: Report) -> None:
    issues = f"/repos/{runner.variable('GITHUB_REPOSITORY')}/issues"
    thread = f"{issues}/{number}/comments"
    content = {"body": f"{marker}\n\n{render_within(report, _MAX_BYTES)}"}
    if earlier := _find(api, thread, marker):
        api.patch(f"{issues}/comments/{earlier}", json=content).raise_for_status()
    elif report.findings:
        api.post(thread, json=content).raise_for_status()


def _find(api: httpx2.Client, thread: str, marker: str) -> int | None:
    author = _author(api)
    for page in count(1):
        reply = api.get(thread, params={"per_page": _PAGE_SIZE, "page": page}).raise_for_status()
        for comment in reply.json():
            # Anyone can paste the marker, and a deleted account's comment has no user.
            if comment["user"] and comment["user"]["login"] == author and comment["body"].startswith(marker):
                return int(comment["id"])
        if "next" not in reply.links:
            break
    return None


def _author(api: httpx2.Client) -> str:
    reply = api.get("/user")
    # The workflow's token belongs to no user, and is refused here.
    return _WORKFLOW_AUTHOR if reply.status_code == 403 else str(reply.raise_for_status().json()["login"])
