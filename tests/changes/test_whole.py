import io

import pytest
from repos import needs_symlinks

from citeguard_ci.changes import Workspace
from citeguard_ci.errors import CiteguardError


@needs_symlinks
def test_files_and_folders_in_a_repository(repo, markdown, monkeypatch):
    for name in ("top.md", "docs/a.md", "docs/gone.md", "docs/code.py", "build/out.md"):
        repo.write(name, name)
    repo.write(".gitignore", "build/\n")
    (repo.path / "docs/link.md").symlink_to("a.md")
    repo.commit()
    (repo.path / "docs/gone.md").unlink()
    repo.write("docs/new.md", "new")
    (repo.path.parent / "far.md").write_text("far")
    monkeypatch.chdir("docs")
    workspace = Workspace()

    def found(*paths):
        return workspace.whole(paths, markdown).current.paths

    assert found() == ("docs/a.md", "top.md")
    assert found("..") == ("docs/a.md", "docs/new.md", "top.md")
    assert found(".", "a.md", "code.py") == ("docs/a.md", "docs/code.py", "docs/new.md")
    assert found("../build") == ("build/out.md",)
    assert workspace.working_tree.read(*found("../../far.md"), 10) == b"far"
    with pytest.raises(CiteguardError, match="no such file"):
        found("gone.md")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"piped")))
    assert found("-") == ("docs/<stdin>",)
    assert [workspace.working_tree.read("docs/<stdin>", 10) for _ in range(2)] == [b"piped"] * 2


def test_without_a_repository(repo, tmp_path, markdown, monkeypatch):
    for name in ("here/a.md", "here/.hidden/b.md", "here/node_modules/c.md", "there/d.md", "secret.txt"):
        repo.write(f"../{name}", name)
    for name, text in {"docs/e.md": "e", "facts.txt": "facts", ".gitignore": ".env", ".env": "key"}.items():
        repo.write(name, text)
    monkeypatch.chdir(tmp_path / "here")
    workspace = Workspace()
    assert not workspace.in_repository
    with pytest.raises(CiteguardError, match="give paths"):
        workspace.whole([], markdown)
    files = workspace.whole([".", "../there/d.md", "../repo/docs"], markdown).current
    assert files.paths == ("../repo/docs/e.md", "../there/d.md", "a.md")
    assert files.snapshot.read_cited("../repo/facts.txt", 100) == b"facts"
    assert files.snapshot.read_cited("../there/d.md", 100) == b"there/d.md"
    for path in ("../secret.txt", "../repo/.env"):
        with pytest.raises(PermissionError):
            files.snapshot.read_cited(path, 100)
