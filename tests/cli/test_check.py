"""The main job, with real pages on loopback and the real model."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import jsonschema
from repos import not_on_windows
from sites import page

PROJECT = Path(__file__).parents[2]
LISTING_MODULES = (
    "import sys; from citeguard_ci.cli import main; code = main(sys.argv[1:]);"
    "print(*sys.modules, file=sys.stderr); sys.exit(code)"
)


def run_listing_modules(*arguments):
    done = subprocess.run([sys.executable, "-c", LISTING_MODULES, *arguments], capture_output=True, encoding="utf-8")
    return done, {name.partition(".")[0] for name in done.stderr.split()}


def test_the_example_shows_a_pass_a_contradiction_and_an_unsupported_claim(cli, tmp_path, monkeypatch):
    shutil.copytree(PROJECT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    result = cli("check", "examples/report.md", "--report", "json=out/report.json")
    citations = json.loads((tmp_path / "out/report.json").read_text(encoding="utf-8"))["citations"]
    assert result.code == 1
    assert [each["verdict"] for each in citations] == ["supported", "contradicted", "unsupported"]
    assert citations[1]["quote"] == "The bridge is closed to lorries."
    assert result.out in (PROJECT / "README.md").read_text(encoding="utf-8")


def test_real_pages_are_fetched_once_and_then_cached(repo, site, data):
    pages = data / "pages"
    release = site.serve("/release", (pages / "python-release.html").read_bytes())
    paper = site.serve(
        "/paper.pdf",
        (pages / "naacl-literature-graph.pdf").read_bytes(),
        headers={"Content-Type": "application/pdf"},
    )
    repo.stage(
        "notes.md",
        f"The literature graph consists of more than 280M nodes ([paper]({paper})).\n\n"
        f"Python 3.6.0 is not yet available, according to [the announcement]({release}).\n\n"
        f"Otters hunt eels in the estuary at night ([source]({release}#otters)).\n",
    )
    first, first_modules = run_listing_modules("check", "--staged", "--format", "json", "--report", "sarif=out.sarif")
    verdicts = [each["verdict"] for each in json.loads(first.stdout)["citations"]]
    assert (first.returncode, verdicts) == (1, ["supported", "contradicted", "unsupported"])
    assert site.hits == {"/release": 1, "/paper.pdf": 1}
    assert {"onnxruntime", "httpx2"} <= first_modules
    sarif = json.loads(Path("out.sarif").read_text(encoding="utf-8"))
    jsonschema.validate(sarif, json.loads((data / "sarif-2.1.0.json").read_text(encoding="utf-8")))
    assert [result["ruleId"] for result in sarif["runs"][0]["results"]] == ["contradicted", "unsupported"]

    second, second_modules = run_listing_modules("check", "--staged", "--format", "json")
    assert (second.returncode, second.stdout) == (1, first.stdout)
    assert len(site.requests) == 2
    assert not second_modules & {"onnxruntime", "numpy", "httpx2", "lxml"}


def test_a_file_source_is_read_at_the_staged_version(repo, cli):
    repo.stage("config.md", "The timeout is 30 seconds.\n")
    repo.stage("notes.md", "The timeout is 30 seconds, per [the config page](config.md).\n")
    repo.write("config.md", "There is no timeout.\n")
    assert cli("check", "--staged", "--format", "json").verdicts == ["supported"]
    assert cli("check", "notes.md", "--format", "json").verdicts != ["supported"]


def test_sources_cited_together_are_judged_together(repo, site, cli):
    otters = site.serve("/otters", page("Otters returned to the Orla river in 2019."))
    herons = site.serve("/herons", page("Herons nest on the Orla river."))
    repo.stage(
        "notes.md",
        f"Otters returned to the Orla river in 2019 and herons nest there.[^1][^2]\n\n[^1]: {otters}\n[^2]: {herons}\n",
    )
    result = cli("check", "--staged", "--format", "json")
    assert (result.code, result.verdicts) == (0, ["supported", "supported"])
    assert [each["quote"][:6] for each in result.json["citations"]] == ["Otters", "Herons"]


def test_an_unread_companion_keeps_a_claim_from_being_called_unsupported(repo, site, cli):
    unrelated = site.serve("/menu", page("The café sells soup and bread on weekdays."))
    blocked = site.serve("/blocked", "No robots", 403)
    repo.stage("notes.md", f"Otters returned in 2019.[^1][^2]\n\n[^1]: {unrelated}\n[^2]: {blocked}\n")
    result = cli("check", "--staged", "--format", "json")
    assert (result.code, result.verdicts) == (0, ["uncertain", "could_not_fetch"])
    assert cli("check", "--staged", "--strict").code == 1


def test_offline_with_no_model_warns_and_stores_nothing(repo, cli, monkeypatch, tmp_path):
    repo.stage("config.md", "The timeout is 30 seconds.\n")
    repo.stage("notes.md", "Requests time out after half a minute, per [the config page](config.md).\n")
    with monkeypatch.context() as patch:
        patch.setenv("CITEGUARD_MODEL_DIR", str(tmp_path / "no models"))
        result = cli("check", "--staged", "--offline", "--format", "json")
    assert (result.code, result.rules) == (0, ["uncertain"])
    assert "never downloaded" in result.json["findings"][0]["message"]
    assert cli("check", "--staged", "--format", "json").json["citations"][0]["judge"]


def test_verify_answers_each_row_in_order(cli, tmp_path, site):
    rows = [
        {"id": 7, "claim": "The mill is closed.", "text": "The mill is open.", "label": "ignored"},
        {
            "id": "b",
            "claim": "The mill opened in 1911.",
            "source": site.serve("/mill", page("The mill opened in 1911.")),
        },
        {"id": "c", "claim": "The mill opened in 1911.", "source": f"{site.url}/gone", "text": ""},
    ]
    (tmp_path / "rows.jsonl").write_text("\r\n".join(map(json.dumps, rows)), encoding="utf-8-sig")
    result = cli("verify", tmp_path / "rows.jsonl")
    answers = [json.loads(line) for line in result.out.splitlines()]
    assert [(each["id"], each["verdict"], each["rules"], each["blocks"]) for each in answers] == [
        (7, "contradicted", ["contradicted"], True),
        ("b", "supported", [], False),
        ("c", "could_not_fetch", ["dead-source"], True),
    ]
    assert result.code == 1


def test_verify_names_the_line_of_a_bad_row(cli, tmp_path):
    (tmp_path / "rows.jsonl").write_text('{"claim": "A fact.", "text": "A fact."}\n\n{"claim": "No source."}\n')
    result = cli("verify", tmp_path / "rows.jsonl")
    assert (result.code, result.out) == (2, "")
    assert "rows.jsonl:3" in result.err


def test_a_run_with_nothing_to_check_says_so(repo, cli):
    repo.write("untracked.md", "Text.")
    repo.write("data/rows.jsonl", "\n")
    assert "found no documents. Name the files or `git add` them" in cli("check").err
    assert "found no documents. Check the paths" in cli("links", "data").err
    assert "has no rows" in cli("verify", "data/rows.jsonl").err
    assert cli("check", "untracked.md").err == ""


def test_a_report_cannot_be_written_to_a_dash(repo, cli):
    result = cli("check", "--report", "json=-")
    assert (result.code, "use --format json" in result.err) == (2, True)


@not_on_windows("every name has a home folder")
def test_a_path_in_an_unknown_home_folder_is_refused(cli):
    result = cli("cache", "--cache-dir", "~no-such-user/cache")
    assert (result.code, "names no home folder" in result.err) == (2, True)


def test_verify_explains_a_json_list(repo, cli):
    result = cli("verify", repo.write("rows.json", json.dumps([{"claim": "A fact.", "text": "A fact."}], indent=2)))
    assert (result.code, "one object a line" in result.err) == (2, True)
