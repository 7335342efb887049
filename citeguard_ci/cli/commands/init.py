"""`init`: add the hook, a workflow and a commented configuration, and overwrite nothing."""

import json
import re
from argparse import Namespace
from importlib import metadata, resources
from pathlib import Path
from string import Template
from textwrap import indent

import yaml

from citeguard_ci.changes import Workspace
from citeguard_ci.cli.output import write_file
from citeguard_ci.errors import CiteguardError
from citeguard_ci.inputs import read_input
from citeguard_ci.settings import FILE_NAME

_HOOKS = ".pre-commit-config.yaml"
_WORKFLOW = ".github/workflows/citations.yml"


def run(arguments: Namespace) -> int:
    with Workspace() as workspace:
        if not workspace.in_repository:
            raise CiteguardError("Run this in a git repository.")
    if bool(arguments.repo) != bool(arguments.rev):
        raise CiteguardError("Give --repo and --rev together.")
    url, revision = (arguments.repo, arguments.rev) if arguments.repo else _installed_from()
    on_github = re.fullmatch(r"(?:https://|ssh://git@|git@)github\.com[/:]([\w-]+/[\w.-]+?)(?:\.git)?/?", url)
    action = f"{on_github[1]}@{revision}" if on_github else "OWNER/citeguard-ci@COMMIT"
    hook = (
        _template("hook.yaml", url=json.dumps(url), revision=json.dumps(revision))
        if url
        else _template("local-hook.yaml")
    )

    _create(workspace.root, FILE_NAME, _template("settings.yaml"))
    _add_hook(workspace.root, hook)
    if _create(workspace.root, _WORKFLOW, _template("workflow.yaml", action=json.dumps(action))) and not on_github:
        print(f"next     replace {action} in {_WORKFLOW} with the repository and commit that you use")
    print("next     run `pre-commit install`")
    return 0


def _installed_from() -> tuple[str, str]:
    """The git address, without any password, and the commit that pip installed; empty for any other install."""
    origin = json.loads(metadata.distribution("citeguard-ci").read_text("direct_url.json") or "{}")
    if "vcs_info" not in origin:
        return "", ""
    return re.sub(r"(?<=^https://)[^/]*@", "", origin["url"]), origin["vcs_info"]["commit_id"]


def _template(name: str, **values: str) -> str:
    return Template((resources.files("citeguard_ci.cli") / "templates" / name).read_text("utf-8")).safe_substitute(
        values
    )


def _create(root: Path, name: str, text: str) -> bool:
    if (root / name).exists() or (root / name).is_symlink():
        print(f"kept     {name}")
        return False
    write_file(root / name, text)
    print(f"created  {name}")
    return True


def _add_hook(root: Path, hook: str) -> None:
    file = root / _HOOKS
    if not file.exists():
        _create(root, _HOOKS, f"repos:\n{indent(hook, '  ')}")
        return
    text = read_input(str(file))
    if re.search(r"^[^#\n]*id: *['\"]?citeguard-ci", text, re.MULTILINE):
        print(f"kept     {_HOOKS}")
        return
    margin = re.search(r"^( *)- +repo:", text, re.MULTILINE)
    addition = ("" if text.endswith("\n") else "\n") + indent(hook, margin[1] if margin else "  ")
    content = file.read_bytes()
    if b"\0" in content or not _only_adds(text, addition, hook):
        print(f"kept     {_HOOKS}; add this under its `repos:`\n{indent(hook, '  ')}", end="")
        return
    try:
        with file.open("a", encoding="utf-8", newline="\r\n" if b"\r\n" in content else "\n") as stream:
            stream.write(addition)
    except OSError as error:
        raise CiteguardError(f"{_HOOKS}: cannot be written: {error.strerror}.") from None
    print(f"extended {_HOOKS}")


def _only_adds(text: str, addition: str, hook: str) -> bool:
    """Whether appending lands in `repos` and changes nothing else."""
    try:
        before = yaml.safe_load(text)
        return bool(
            yaml.safe_load(text + addition) == {**before, "repos": [*(before["repos"] or ()), *yaml.safe_load(hook)]}
        )
    except (yaml.YAMLError, TypeError, KeyError):
        return False
