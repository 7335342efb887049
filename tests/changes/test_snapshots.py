import errno
from concurrent.futures import ThreadPoolExecutor

import pytest
from repos import needs_symlinks


@pytest.fixture(params=["index", "commit", "disk"])
def snapshot(request, repo, workspace, markdown):
    (repo.path.parent / "outside.txt").write_text("outside")
    repo.write("data/facts.txt", "facts")
    repo.write("data/empty.txt", "")
    repo.write(".gitignore", ".env\n")
    repo.write(".env", "private")
    repo.write("big.pdf", "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n")
    links = {"alias": "data", "data/up": "../alias/facts.txt", "out": "../outside.txt", "env": ".env"}
    for name, target in (links | {"loop": "loop", "absolute": repo.path.parent / "outside.txt"}).items():
        (repo.path / name).symlink_to(target)
    commit = repo.commit()
    (repo.path / "vendor").mkdir()
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{commit},vendor")
    repo.commit()
    if request.param == "disk":
        return workspace.working_tree
    change = workspace.staged(markdown) if request.param == "index" else workspace.since("HEAD", None, markdown)
    return change.current.snapshot


@needs_symlinks
def test_reads_through_links_from_many_threads(snapshot):
    paths = ["data/facts.txt", "alias/facts.txt", "data/up", "data/empty.txt"] * 5
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda path: snapshot.read_cited(path, 5), paths)) == [*[b"facts"] * 3, b""] * 5


@needs_symlinks
def test_refusals_give_their_reason(snapshot):
    reasons = {
        "../outside.txt": "outside",
        "out": "outside",
        "absolute": "outside",
        ".git/config": "inside .git",
        ".env": "ignores",
        "env": "ignores",
        "vendor/notes.txt": "submodule",
        "big.pdf": "LFS",
    }
    for path, reason in reasons.items():
        with pytest.raises(PermissionError) as refusal:
            snapshot.read_cited(path, 1000)
        assert reason in refusal.value.strerror


@needs_symlinks
def test_unreadable_files(snapshot):
    for path in ("nothing.txt", "data/*.txt", "data/facts.txt/more", "nul\0", ":(bad)name"):
        with pytest.raises(FileNotFoundError):
            snapshot.read_cited(path, 1000)
    for path in ("data", "."):
        with pytest.raises(IsADirectoryError):
            snapshot.read_cited(path, 1000)
    with pytest.raises(OSError, match=r"loop|no such file"):
        snapshot.read_cited("loop", 1000)
    with pytest.raises(OSError) as error:
        snapshot.read_cited("data/facts.txt", 4)
    assert error.value.errno == errno.EFBIG


def test_source_that_is_not_staged(repo, workspace, markdown):
    repo.write("untracked.txt", "text")
    repo.write("intended.txt", "text")
    repo.git("add", "--intent-to-add", "intended.txt")
    for path in ("untracked.txt", "intended.txt"):
        with pytest.raises(FileNotFoundError, match="git add"):
            workspace.staged(markdown).current.snapshot.read_cited(path, 100)
