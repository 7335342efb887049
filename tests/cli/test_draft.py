import json

import pytest
from sites import page

FACT = "The bridge is closed to lorries."


@pytest.fixture
def writer(site, monkeypatch):
    """Plays an LLM that gives these drafts in turn, and returns the requests that it gets."""
    monkeypatch.setenv("CITEGUARD_JUDGE_URL", f"{site.url}/v1")
    monkeypatch.setenv("CITEGUARD_JUDGE_MODEL", "writer")
    monkeypatch.setenv("CITEGUARD_JUDGE", "local")
    site.serve("/order", page(f"Cars may cross at any hour. {FACT}"))
    site.serve("/wall", "", 403)

    def play(*drafts):
        bodies = []

        def answer(request):
            bodies.append(json.loads(request.body))
            content = drafts[len(bodies) - 1].format(url=site.url)
            reply = {"choices": [{"message": {"content": content}, "finish_reason": "stop"}]}
            request.reply(json.dumps(reply), headers={"Content-Type": "application/json"})

        site.routes["/v1/chat/completions"] = answer
        return bodies

    return play


INVENTED = "Lorries pay a toll of 5 euros ([source]({url}/invented))."
WRONG = "The bridge is open to lorries ([source]({url}/order))."
MENDED = "Lorries may not use the bridge ([source]({url}/order))."


@pytest.mark.parametrize(
    ("draft", "objection"),
    [
        (INVENTED, "dead-source"),
        (WRONG, FACT),
        ("The bridge is lovely.", "no citation"),
        ("The bridge is open to lorries ([source]({url}/wall)).", "could be confirmed"),
        (f"{MENDED} {WRONG} <!-- citeguard-ignore -->", "exempts"),
    ],
)
def test_a_bad_draft_never_reaches_standard_output(writer, cli, draft, objection):
    writer(draft)
    result = cli("draft", "the bridge")
    assert (result.code, result.out, objection in result.err) == (1, "", True)


def test_findings_go_back_to_the_writer_until_it_is_mended(writer, cli, site):
    requests = writer(INVENTED, WRONG, MENDED)
    result = cli("draft", "the bridge", "--revise", "5")
    assert (result.code, result.out) == (0, MENDED.format(url=site.url) + "\n")
    feedback = [request["messages"][-1]["content"] for request in requests]
    assert (len(feedback), "/invented" in feedback[1], FACT in feedback[2]) == (3, True, True)


def test_a_draft_from_chunks(writer, cli, tmp_path):
    requests = writer("Lorries may not use the bridge [Doc1_Chunk1].")
    (tmp_path / "chunks.json").write_text(json.dumps({"Doc1_Chunk1": FACT}))
    assert cli("draft", "the bridge", "--context", tmp_path / "chunks.json").code == 0
    assert FACT in requests[0]["messages"][1]["content"]


def test_with_no_llm_it_says_what_to_set(cli):
    result = cli("draft", "the bridge")
    assert (result.code, "CITEGUARD_JUDGE_URL" in result.err) == (2, True)
