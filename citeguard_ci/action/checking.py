"""The main step: run the command line, then hand its report to GitHub."""

import os
import tempfile
from pathlib import Path

from citeguard_ci import cli
from citeguard_ci.action import caches, events, runner
from citeguard_ci.action.history import git_variables
from citeguard_ci.action.inputs import Inputs
from citeguard_ci.errors import CiteguardError
from citeguard_ci.records.reports import Report
from citeguard_ci.reports import json_report

_FILES = {"json": "report.json", "sarif": "report.sarif", "markdown": "report.md", "html": "report.html"}


def check(inputs: Inputs) -> int:
    if events.is_deletion():
        runner.annotate("notice", "This push deletes a branch or tag, so there is nothing to check.")
        return 0
    os.environ.update(inputs.variables | caches.folder_variables(inputs) | git_variables(inputs.token))
    _link_rules_to_this_version()
    # A folder for each use of the Action, so that no use can deliver another's report.
    folder = Path(tempfile.mkdtemp(prefix="reports-", dir=runner.own_folder()))
    files = {name: folder / file for name, file in _FILES.items()}
    command = _merge_command(inputs) if inputs.merge else _check_command(inputs)
    status = cli.main([*command, "--format=github", *(f"--report={name}={file}" for name, file in files.items())])
    runner.set_outputs({"models-key": caches.models_key()})
    if status > 1:
        raise CiteguardError("The citations could not be checked. This step's log gives the cause.")
    report = json_report.parse(files["json"].read_text(encoding="utf-8"))
    runner.set_outputs(_outputs(report, inputs) | {f"{name}-report": file for name, file in files.items()})
    runner.add_summary(files["markdown"].read_text(encoding="utf-8"))
    if inputs.comment:
        from citeguard_ci.action.comment import publish

        publish(report, inputs)
    if status and inputs.report_only:
        print("note: report-only is on, so these findings do not fail the step")
        return 0
    return status


def _check_command(inputs: Inputs) -> list[str]:
    flags = {"base": events.find_base(), "shard": inputs.shard, "time-budget": inputs.time_budget}
    paths = [f"./{path}" if path.startswith("-") else path for path in inputs.paths]
    return ["check", *paths, *(f"--{name}={value}" for name, value in flags.items() if value)]


def _merge_command(inputs: Inputs) -> list[str]:
    parts = sorted(Path(inputs.merge).absolute().rglob("*.json"))
    if not parts:
        raise CiteguardError(f"{inputs.merge} holds no JSON report. Download the shards' artifacts into it first.")
    return ["merge", *map(str, parts)]


def _link_rules_to_this_version() -> None:
    repository, ref = os.environ.get("ACTION_REPOSITORY"), os.environ.get("ACTION_REF")
    if repository and ref:
        docs = f"{runner.variable('GITHUB_SERVER_URL')}/{repository}/blob/{ref}/docs"
        os.environ.setdefault("CITEGUARD_DOCS_URL", docs)


def _outputs(report: Report, inputs: Inputs) -> dict[str, object]:
    # An upload closes its category's other alerts, so one that saw only a change stays apart from an audit.
    category = f"citeguard-ci-{'changes' if report.changes_only else 'audit'}-{inputs.scope}"
    return {
        "citations": len(report.citations),
        "errors": report.count("error"),
        "warnings": report.count("warning"),
        "ignored": report.ignored,
        "integrity-score": "" if report.integrity_score is None else report.integrity_score,
        "sarif-category": category if inputs.upload_sarif else "",
    }
