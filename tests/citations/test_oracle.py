import json

import pytest
from prose import URL, faults

LIST = f"\n\n## References\n\n1. {URL}\n2. Vale, R. Rivers. 1999.\n"
CHUNKS = {"Doc1_Chunk1": "Returns are free.", "Doc1_Chunk2": "Refunds take five days."}


@pytest.mark.parametrize(
    ("marker", "rest"),
    [
        ("[^gone]", ""),
        (" [9]", LIST),
        (" [1, 9]", LIST),
        (" [3]", ""),
        (" citeturn0search5", ""),
        ("\ue200cite\ue202turn0search5\ue202turn1news2\ue201", ""),
        ("【4:0†source】", ""),
        (" :contentReference[oaicite:0]{index=0}", ""),
        (" [cite: 3, 4]", ""),
    ],
)
def test_ghosts(marker, rest):
    assert faults(f"Otters returned in 2019{marker}.{rest}") == [("ghost-citation", marker.strip())]


def test_an_undefined_reference_is_a_ghost_only_where_it_cites():
    assert faults("Otters returned, per [the survey][survey].") == [("ghost-citation", "[the survey][survey]")]
    assert faults("See [the install guide][install].") == []


@pytest.mark.parametrize("rest", ["", LIST])
@pytest.mark.parametrize(
    "text",
    [
        "The server binds ports[0] and reads argv[3].",
        "It reads matrix[i][j] and my_list[7].",
        "Scores lie in [0, 1].",
        "The output has shape [3, 224, 224].",
        "The call returns [7].",
        "The cursor starts there [9, 9], after decode([32]).",
        "He wrote that it was teh [sic] end.",
        "- [ ] write\n- [x] test",
        "The class [Foo][pkg.Foo] was removed in 2019, per [`Bar`][].",
        "The pattern [^a-z]+ matches the rest.",
        "The mill closed in [1974].",
        "It writes `[^gone]` and `citeturn0search5`, and \\[^gone].",
        "The sum $x[9]$ grows.",
    ],
)
def test_ordinary_brackets_are_never_ghosts(text, rest):
    assert faults(text + rest) == []


def test_a_marker_for_an_entry_with_no_address_is_no_ghost():
    assert faults(f"Otters returned [2].{LIST}") == []


@pytest.mark.parametrize(
    ("claim", "definition"),
    [
        ("The [chart] shows two wrecks.", f"[chart]: {URL}"),
        ("Otters returned.[^a]", f"[^a]: {URL}"),
        ("Otters and eels returned [1, 2].", f"1. {URL}\n2. {URL}2"),
    ],
)
def test_deleting_a_definition_makes_a_ghost_once(repo, cli, claim, definition):
    repo.write("notes.md", f"{claim}\n\n{definition}\n")
    repo.commit()
    repo.stage("notes.md", f"{claim}\n")
    assert cli("check", "--staged", "--format", "json").rules == ["ghost-citation"]
    repo.commit()
    repo.stage("notes.md", f"# Title\n\n{claim}\n")
    assert cli("check", "--staged").code == 0


@pytest.mark.parametrize(
    ("marker", "rule"),
    [
        ("[Doc1_Chunk9]", "ghost-citation"),
        ("[Doc1_Chunk1, Doc2_Chunk1]", "ghost-citation"),
        ("[see PDF page 3]", "malformed-citation"),
        ("[출처: 사내 규정집]", "malformed-citation"),
        ("[Source: company handbook]", "malformed-citation"),
        ("(Source: company handbook)", "malformed-citation"),
        ("[Doc1 Chunk1]", "malformed-citation"),
        ("Doc1_Chunk1", "malformed-citation"),
    ],
)
def test_with_a_context(marker, rule):
    assert faults(f"Returns are free {marker}.", chunks=CHUNKS) == [(rule, marker)]
    assert faults(f"Returns are free {marker}.") == []


def test_ids_shaped_like_the_contexts_or_like_the_pattern():
    assert faults("Free [kb-7] [kb-8] [sic] [0, 1].", chunks={"kb-7": ""}) == [("ghost-citation", "[kb-8]")]
    assert faults("Free [2] or not [3].", chunks={"1": "", "2": ""}) == [("ghost-citation", "[3]")]
    assert faults("Free [@terms].", chunks={"@faq": ""}, id_pattern=r"@\w+") == [("ghost-citation", "[@terms]")]


ROWS = [{"id": key, "text": text} for key, text in CHUNKS.items()]


@pytest.mark.parametrize("context", [json.dumps(CHUNKS, indent=1), json.dumps(ROWS), "\n".join(map(json.dumps, ROWS))])
def test_a_known_id_is_judged_against_its_chunk(repo, cli, context):
    repo.stage("answer.md", "Refunds take five days [Doc1_Chunk2]. Returns are not free [Doc1_Chunk1].\n")
    repo.stage("answer.context.json", context)
    assert cli("check", "--staged", "--format", "json").verdicts == ["supported", "contradicted"]


def test_ids_without_text_are_counted_as_not_checked(repo, cli):
    repo.write("answer.md", "Refunds take five days [Doc1_Chunk2].\n")
    repo.write("ids.json", '{"Doc1_Chunk2": true}')
    alone = cli("check", "answer.md", "--format", "json")
    assert (alone.code, alone.verdicts) == (0, ["could_not_fetch"])
    assert "--context FILE" in alone.json["findings"][0]["message"]
    assert "known id" in cli("check", "answer.md", "--context", "ids.json").out


@pytest.mark.parametrize("context", ["{", '"text"', '{"a": 3}', '[{"text": "no id"}]', "[" * 5000], ids=range(5))
def test_a_bad_context_is_named(repo, cli, context):
    repo.write("answer.md", "Refunds take five days [Doc1_Chunk2].\n")
    repo.write("bad.json", context)
    result = cli("check", "answer.md", "--context", "bad.json")
    assert (result.code, "bad.json" in result.err) == (2, True)
