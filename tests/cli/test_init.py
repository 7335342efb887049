import re
from pathlib import Path

import pytest
import yaml
from pre_commit.clientlib import load_config

from citeguard_ci.records.rules import RULES
from citeguard_ci.settings import SERVICES
from citeguard_ci.settings.file import parse_file
from citeguard_ci.settings.loading import _VARIABLES

DOCS = Path(__file__).parents[2] / "docs"
ORIGIN = ("--repo", "https://github.com/example/citeguard-ci.git", "--rev", "1234567")
OTHER_HOOKS = "repos:\r\n-   repo: meta  # kept\r\n    hooks:\r\n    -   id: identity"


def test_init_wires_up_a_repository_once(repo, cli):
    assert cli("init", *ORIGIN).out.count("created") == 3
    assert load_config(".pre-commit-config.yaml")["repos"][0]["rev"] == "1234567"
    workflow = yaml.safe_load(Path(".github/workflows/citations.yml").read_text())
    assert workflow["jobs"]["citations"]["steps"][1] == {"uses": "example/citeguard-ci@1234567"}
    settings = Path(".citeguard.yaml").read_text()
    assert parse_file(settings) == {}
    assert len(parse_file(re.sub(r"(?m)^# (?=\w+:|  )", "", settings))) == 5
    repo.commit()
    assert cli("init").out.count("kept") == 3
    assert repo.git("status", "--porcelain") == ""


def test_init_appends_to_other_hooks(repo, cli):
    file = repo.write(".pre-commit-config.yaml", OTHER_HOOKS)
    cli("init")
    assert file.read_bytes().startswith(OTHER_HOOKS.encode())
    assert [each["hooks"][0]["id"] for each in load_config(str(file))["repos"]] == ["identity", "citeguard-ci"]


@pytest.mark.parametrize("text", [f"{OTHER_HOOKS}\r\nfail_fast: true\r\n", "repos: []\n", "{not yaml"])
def test_init_prints_what_it_cannot_append(repo, cli, text):
    file = repo.write(".pre-commit-config.yaml", text)
    assert "- id: citeguard-ci" in cli("init", *ORIGIN).out
    assert file.read_bytes() == text.encode()


def test_setup_prepares_the_model(cli):
    result = cli("setup")
    assert (Path(result.out.partition(" in ")[2].strip()) / "model.onnx").is_file()
    assert cli("setup", "--model", "huge").code == 2


def test_the_docs_cover_every_rule_and_variable():
    assert re.findall(r"(?m)^## (.+)", (DOCS / "rules.md").read_text(encoding="utf-8")) == list(RULES)
    pages = "".join(page.read_text(encoding="utf-8") for page in DOCS.glob("*.md"))
    assert [
        name for name in [*_VARIABLES, *(f"CITEGUARD_{each.upper()}_URL" for each in SERVICES)] if name not in pages
    ] == []
