"""The repository or folder that a command runs in, with its settings."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from citeguard_ci.changes import Workspace
from citeguard_ci.cli.arguments import flag_settings
from citeguard_ci.documents import is_document
from citeguard_ci.records.changes import Change
from citeguard_ci.settings import Settings
from citeguard_ci.settings.environment import load_settings


class Project:
    def __init__(self, workspace: Workspace, settings: Settings) -> None:
        self.workspace = workspace
        self.settings = settings

    @property
    def folder(self) -> str:
        """The current folder, as a snapshot names it."""
        current, root = Path.cwd().resolve(), self.workspace.root
        return current.relative_to(root).as_posix() if root in current.parents else ""

    def wants(self, path: str) -> bool:
        return is_document(path)

    def whole(self, paths: Sequence[str]) -> Change:
        return self.workspace.whole(paths, self.wants)


@contextmanager
def open_project(arguments: Namespace) -> Iterator[Project]:
    with Workspace() as workspace:
        yield Project(workspace, load_settings(flag_settings(arguments)))
