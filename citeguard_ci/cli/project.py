"""The repository or folder that a command runs in, with its settings."""

from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from citeguard_ci.changes import Workspace
from citeguard_ci.cli.arguments import flag_settings
from citeguard_ci.cli.output import complain
from citeguard_ci.documents import STANDARD_INPUT, is_document
from citeguard_ci.errors import CiteguardError
from citeguard_ci.records.changes import Change, Files
from citeguard_ci.settings import FILE_NAME, Settings
from citeguard_ci.settings.loading import load_settings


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
        return is_document(path) and self._is_included(path)

    @cached_property
    def _is_included(self) -> Callable[[str], bool]:
        include, exclude = self.settings.include, self.settings.exclude
        if not include and not exclude:
            return lambda path: True
        from pathspec import GitIgnoreSpec

        try:
            included, excluded = GitIgnoreSpec.from_lines(include or ["*"]), GitIgnoreSpec.from_lines(exclude)
        except ValueError as error:
            raise CiteguardError(f"{FILE_NAME}: {error}") from None
        return lambda path: (
            path.endswith(STANDARD_INPUT) or (included.match_file(path) and not excluded.match_file(path))
        )

    def whole(self, paths: Sequence[str]) -> Change:
        files = self.workspace.whole(paths, self.wants).current
        included = tuple(filter(self._is_included, files.paths))
        if not included:
            cure = "Check the paths" if paths else "Name the files or `git add` them"
            complain(f"found no documents. {cure}, and see `include` and `exclude` if there is a {FILE_NAME}.")
        return Change(Files(files.snapshot, included))


@contextmanager
def open_project(arguments: Namespace) -> Iterator[Project]:
    with Workspace() as workspace:
        yield Project(workspace, load_settings(flag_settings(arguments), workspace.root))
