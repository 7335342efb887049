"""Which citations a change answers for. The runs are offline, so each is listed and none is judged."""

import pytest

CLAIM = "The tide rises 3 m at the harbour mouth,\naccording to [the tide table](https://docs.example.org/tide).\n"
OTHER = "The ferry carries 80 cars.[^f]\n\n[^f]: https://docs.example.org/ferry\n"


@pytest.fixture
def checked(cli):
    def run(*flags):
        result = cli("check", "--offline", "--format", "json", *(flags or ["--staged"]))
        return [(each["path"], each["source"].rpartition("/")[2]) for each in result.json["citations"]]

    return run


@pytest.fixture
def cited(repo):
    repo.write("guide.md", f"{CLAIM}\n{OTHER}")
    repo.commit()
    return repo


def test_the_first_commit_is_checked_whole(repo, checked):
    repo.stage("안내 문서.MD", CLAIM)
    assert checked() == [("안내 문서.MD", "tide")]


@pytest.mark.parametrize(
    ("old", "new", "source"),
    [("3 m", "30 m", "tide"), ("org/ferry", "org/boat", "boat"), ("80 cars", "80 buses", "ferry")],
)
def test_an_edited_claim_or_target_is_checked_again(cited, checked, old, new, source):
    cited.stage("guide.md", f"{CLAIM}\n{OTHER}".replace(old, new))
    assert checked() == [("guide.md", source)]


@pytest.mark.parametrize(
    "text",
    [
        CLAIM.replace("\n", " ").replace("rises ", "rises\n") + f"\n\n{OTHER}",
        f"{OTHER}\n# Tides\n\nA new sentence. {CLAIM}",
        f"{CLAIM}\n{OTHER}".replace("\n", "\r\n"),
        f"{CLAIM}\n{OTHER}".replace("[^f]", "[^ferry]"),
    ],
    ids=["re-wrapped", "moved", "line ends", "relabelled"],
)
def test_the_same_pairs_are_not_checked_again(cited, checked, text):
    cited.stage("guide.md", text)
    assert checked() == []


def test_renaming_and_splitting_a_file_checks_nothing(cited, checked):
    cited.git("rm", "-q", "guide.md")
    cited.stage("docs/tides.md", CLAIM)
    cited.stage("docs/ferry.md", OTHER)
    assert checked() == []


def test_only_the_staged_half_is_read(cited, checked):
    cited.stage("guide.md", f"{CLAIM}\n{OTHER}".replace("3 m", "4 m"))
    cited.write("guide.md", f"{CLAIM}\n{OTHER}".replace("80", "90"))
    assert checked() == [("guide.md", "tide")]


def test_removing_an_ignore_checks_the_citation(repo, checked):
    repo.write("guide.md", f"<!-- citeguard-ignore: seen on paper -->\n{CLAIM}")
    repo.commit()
    repo.stage("guide.md", CLAIM)
    assert checked() == [("guide.md", "tide")]


def test_a_source_that_loses_its_companion_is_checked_again(repo, checked):
    notes = "\n\n[^a]: https://docs.example.org/a\n[^b]: https://docs.example.org/b\n"
    repo.write("guide.md", f"Otters and eels returned.[^a][^b]{notes}")
    repo.commit()
    repo.stage("guide.md", f"Otters and eels returned.[^a]{notes}")
    assert checked() == [("guide.md", "a")]


def test_a_merge_answers_only_for_what_neither_parent_had(repo, checked):
    repo.write("guide.md", "Start.\n")
    repo.commit()
    repo.git("switch", "-qc", "side")
    repo.write("guide.md", CLAIM)
    repo.commit()
    repo.git("switch", "-q", "main")
    repo.write("guide.md", OTHER)
    repo.commit()
    repo.git("merge", "--no-commit", "-s", "ours", "side")
    repo.stage("guide.md", f"{CLAIM}\n{OTHER}\nThe weir is 9 m high (https://docs.example.org/weir).\n")
    assert checked() == [("guide.md", "weir")]


def test_base_compares_from_the_merge_base_in_a_subfolder(cited, checked, monkeypatch):
    cited.git("switch", "-qc", "side")
    cited.write("docs/new.md", CLAIM.replace("3 m", "5 m"))
    cited.commit()
    monkeypatch.chdir(cited.path / "docs")
    assert checked("--base", "main") == [("docs/new.md", "tide")]


def test_an_unknown_base_is_never_a_pass(cited, cli):
    result = cli("check", "--base", "origin/nowhere")
    assert result.code == 2
    assert "origin/nowhere" in result.err
    assert "fetch" in result.err


def test_mending_an_unreadable_document_checks_it_whole(repo, checked):
    repo.write("guide.md", f"café\n\n{CLAIM}".encode("cp1252"))
    repo.commit()
    repo.stage("guide.md", f"café\n\n{CLAIM}")
    assert checked() == [("guide.md", "tide")]
