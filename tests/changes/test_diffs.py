import subprocess

import pytest
from repos import needs_symlinks, not_on_windows

from citeguard_ci.changes import Workspace
from citeguard_ci.errors import CiteguardError


def texts(files):
    return {path: files.snapshot.read(path, 1000).decode() for path in files.paths}


@not_on_windows("these names are not allowed")
def test_first_commit_with_odd_names_and_unhelpful_settings(repo, markdown, monkeypatch):
    names = ["a b.md", "line\nbreak.md", ":colon.md", "-dash.md", "[x]*.md", "docs/résumé.md"]
    for name in names:
        repo.stage(name, name)
    for setting in ("diff.relative=true", "diff.external=false", "color.ui=always", "diff.renames=copies"):
        repo.git("config", *setting.split("="))
    monkeypatch.setenv("GIT_LITERAL_PATHSPECS", "1")
    monkeypatch.setenv("GIT_INDEX_FILE", ".git/index")
    monkeypatch.chdir("docs")
    with Workspace() as workspace:
        change = workspace.staged(markdown)
        assert texts(change.current) == {name: name for name in names}
        assert change.earlier[0].paths == ()
        assert workspace.staged(markdown, ["."]).current.paths == ("docs/résumé.md",)
        unlisted = workspace.staged(lambda path: False).current.snapshot
        assert [unlisted.read_cited(name, 100).decode() for name in names] == names


@needs_symlinks
def test_edits_renames_and_deletions_come_from_git(repo, workspace, markdown):
    for name in ("edited", "moved", "deleted", "mode", "same"):
        repo.write(f"{name}.md", name)
    repo.commit()
    repo.stage("edited.md", "staged")
    repo.write("edited.md", "not staged")
    repo.git("mv", "moved.md", "new.md")
    repo.git("rm", "deleted.md")
    repo.git("update-index", "--chmod=+x", "mode.md")
    repo.write("intended.md", "later")
    repo.git("add", "--intent-to-add", "intended.md")
    (repo.path / "link.md").symlink_to("same.md")
    repo.git("add", "link.md")
    change = workspace.staged(markdown)
    assert texts(change.current) == {"edited.md": "staged", "new.md": "moved"}
    assert texts(change.earlier[0]) == {"deleted.md": "deleted", "edited.md": "edited", "moved.md": "moved"}
    narrowed = workspace.staged(markdown, ["new.md", "deleted.md"])
    assert narrowed.current.paths == ("new.md",)
    assert narrowed.earlier[0].paths == change.earlier[0].paths
    with pytest.raises(CiteguardError, match="typo: no such file"):
        workspace.staged(markdown, ["typo"])


def test_octopus_merge_in_a_worktree(repo, markdown, tmp_path, monkeypatch):
    repo.write("shared.md", "old")
    start = repo.commit()
    for branch in ("one", "two", "three"):
        repo.git("switch", "-qc", branch, start)
        repo.write(f"{branch}.md", branch)
        repo.commit()
    repo.git("worktree", "add", "-q", tmp_path / "linked", "one")
    repo.path = tmp_path / "linked"
    repo.git("merge", "--no-commit", "two", "three")
    repo.stage("shared.md", "new")
    monkeypatch.chdir(repo.path)
    with Workspace() as workspace:
        change = workspace.staged(markdown)
        assert texts(change.current) == {"shared.md": "new"}
        assert [texts(files) for files in change.earlier] == [{"shared.md": "old"}] * 3


def test_unresolved_conflict(repo, workspace, markdown):
    start = repo.commit()
    for branch in ("one", "two"):
        repo.git("switch", "-qc", branch, start)
        repo.write("a.md", branch)
        repo.commit()
    with pytest.raises(subprocess.CalledProcessError):
        repo.git("merge", "one")
    with pytest.raises(CiteguardError, match=r"a\.md has an unresolved conflict"):
        workspace.staged(markdown)


def test_since_starts_at_the_merge_base(repo, workspace, markdown):
    repo.write("a.md", "old")
    repo.commit()
    repo.git("switch", "-qc", "topic")
    repo.write("a.md", "topic")
    repo.commit()
    repo.git("switch", "-q", "main")
    repo.write("b.md", "main")
    repo.commit()
    change = workspace.since("main", "topic", markdown)
    assert (texts(change.current), texts(change.earlier[0])) == ({"a.md": "topic"}, {"a.md": "old"})
    assert workspace.since("topic", None, markdown).current.paths == ("b.md",)


@pytest.mark.parametrize("base", ["nowhere", "", "--all", "^main", "0" * 40, "main..main"])
def test_unknown_base(repo, workspace, markdown, base):
    repo.commit()
    with pytest.raises(CiteguardError, match=r"Cannot find the commit.*git fetch"):
        workspace.since(base, None, markdown)


def test_shallow_clone_without_a_merge_base(repo, markdown, tmp_path, monkeypatch):
    repo.commit("first")
    repo.git("branch", "old")
    repo.commit("second")
    repo.git("clone", "-q", "--depth=1", "--no-single-branch", repo.path.as_uri(), tmp_path / "clone")
    monkeypatch.chdir(tmp_path / "clone")
    with pytest.raises(CiteguardError, match=r"no common ancestor.*--unshallow"):
        Workspace().since("origin/old", None, markdown)
