import pytest

GHOST = "Otters returned.[^gone]\n"


@pytest.mark.parametrize("mode", [["--staged"], [], ["."], ["docs/a.md", "docs/old/b.md", "c.md"], ["--hook"]])
def test_include_and_exclude_apply_in_every_mode(repo, cli, mode):
    for name in ("docs/a.md", "docs/old/b.md", "c.md"):
        repo.stage(name, GHOST)
    repo.write(".citeguard.yaml", "\ufeffversion: 1\r\ninclude: [docs/]\r\nexclude:\r\n  - old/\r\n")
    assert [each["path"] for each in cli("check", *mode, "--format", "json").json["findings"]] == ["docs/a.md"]


@pytest.mark.parametrize(("level", "code", "rules"), [("off", 0, []), ("warning", 0, ["ghost-citation"])])
def test_rule_levels(repo, cli, level, code, rules):
    repo.stage("a.md", GHOST)
    repo.write(".citeguard.yaml", f"rules:\n  ghost-citation: {level}\n")
    result = cli("check", "--format", "json")
    assert (result.code, result.rules) == (code, rules)


def test_flags_win_over_variables_which_win_over_the_file(repo, cli, monkeypatch):
    repo.stage("a.md", GHOST)
    repo.write(".citeguard.yaml", "strict: true\nrules: {ghost-citation: warning}\n")
    assert cli("check").code == 1
    monkeypatch.setenv("CITEGUARD_STRICT", "false")
    assert cli("check").code == 0
    assert cli("check", "--strict").code == 1


@pytest.mark.parametrize("pattern", ["127.0.0.1", "http://127.0.0.1:*/private/", "'*/private/*'"])
def test_an_ignored_url_is_counted_and_never_fetched(repo, cli, site, pattern):
    repo.stage("a.md", f"Otters returned in 2019 ([source]({site.url}/private/otters)).\n")
    repo.write(".citeguard.yaml", f"ignore_urls:\n  - {pattern}\n")
    summary = cli("check", "--format", "json").json["summary"]
    assert (summary["citations"], summary["ignored"], site.requests) == (0, 1, [])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("strict: true\nexlude: [a]\n", ":2: unknown key exlude. Did you mean exclude?"),
        ("rules:\n  unsuported: off\n", ":2: unknown rule unsuported. Did you mean unsupported?"),
        ("rules:\n  uncertain: warn\n", ":2: unknown level warn. Did you mean warning?"),
        ("judge_url: http://127.0.0.1\n", ":1: judge_url cannot be set here"),
        ("allow_hosts: [wiki]\n", ":1: allow_hosts cannot be set here"),
        ("exclude:\n  - *.md\n", "in quotes"),
        ("exclude: [a]\nexclude: [b]\n", ":2: the key exclude is given twice"),
        ("id_pattern: '('\n", ":1: id_pattern is not valid"),
        ("version: 2\n", "upgrade"),
        ("- a\n", ":1: expected"),
    ],
)
def test_a_wrong_file_is_exit_2_with_its_line(repo, cli, text, message):
    repo.write(".citeguard.yaml", text)
    result = cli("check", "--staged")
    assert result.code == 2
    assert message in result.err
