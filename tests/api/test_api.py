import asyncio
import subprocess
import sys

import pytest
from sites import page

import citeguard_ci
from citeguard_ci import BadReferences, Checker, CiteguardError, check_references, generate_checked
from citeguard_ci.judges.entailment.runtime import EntailmentModel

IDS = ["Doc1_Chunk1", "Doc1_Chunk2"]
ORDER = "Cars may cross at any hour. The bridge is closed to lorries."


def test_the_public_names():
    names = ["BadReferences", "CheckResult", "Checker", "CiteguardError", "ReferenceCheck"]
    assert citeguard_ci.__all__ == [*names, "__version__", "check_references", "generate_checked"]
    assert [getattr(citeguard_ci, name).__name__ for name in names] == names


def test_plain_and_async_calls_share_one_model(site, cli, monkeypatch):
    # Building a model loads it once on trial, which must not be counted.
    assert cli("setup").code == 0
    loads, load = [], EntailmentModel.__init__
    monkeypatch.setattr(EntailmentModel, "__init__", lambda self, folder: loads.append(folder) or load(self, folder))
    text = f"The bridge is open to lorries ([source]({site.serve('/order', page(ORDER))}))."

    async def both(checker):
        rows = [{"id": 1, "claim": "Lorries may not use the bridge.", "text": ORDER}]
        return await asyncio.gather(checker.acheck(text), checker.averify(rows))

    with Checker() as checker:
        result, (row,) = asyncio.run(both(checker))
        chunked = checker.check("Cars can cross at any time [order-1].", context={"order-1": ORDER})
    assert (result.passed, result.findings[0]["quote"]) == (False, "The bridge is closed to lorries.")
    assert "error[contradicted]" in result.render()
    assert (row["id"], row["verdict"], chunked.citations[0]["verdict"]) == (1, "supported", "supported")
    assert len(loads) == 1


def test_files_are_not_sources_and_bad_rows_raise(repo):
    repo.write("order.md", ORDER)
    with Checker() as checker:
        assert checker.verify([{"claim": ORDER, "source": "order.md"}])[0]["verdict"] == "could_not_fetch"
        with pytest.raises(CiteguardError, match="claim 1"):
            checker.verify([{"claim": ORDER}])


def test_the_oracle_names_and_places_each_fault():
    text = "Free [Doc1_Chunk1, Doc1_Chunk9]. Fast [see PDF page 3]. Cheap 【4:0†source】. Safe [7]."
    check = check_references(text, iter(IDS))
    assert (check.ok, check.ghost_ids, check.cited[0].text) == (False, ("Doc1_Chunk9", "7"), "Doc1_Chunk1")
    assert [text[each.start : each.end] for each in check.malformed] == ["[see PDF page 3]", "【4:0†source】"]
    assert text[check.ghosts[0].start : check.ghosts[0].end] == "[Doc1_Chunk1, Doc1_Chunk9]"
    for named in ("[Doc1_Chunk9]", "[see PDF page 3]", "Doc1_Chunk1, Doc1_Chunk2", "like [Doc1_Chunk1]"):
        assert named in check.correction_prompt


def test_the_oracle_leaves_ordinary_text_alone():
    text = (
        "Use ports[0] in [0, 1] [sic], `[Doc9_Chunk9]` and [the docs](https://example.org) [Doc1_Chunk2].\n- [x] done"
    )
    check = check_references(text, IDS)
    assert (check.ok, check.correction_prompt) == (True, None)
    assert check_references("Free [2]. Fast [3].", range(3)).ghost_ids == ("3",)
    with pytest.raises(TypeError):
        check_references(text, "Doc1_Chunk2")


def test_the_oracle_imports_nothing_heavy():
    script = "import sys, citeguard_ci; citeguard_ci.check_references('[a]', ['a']); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"markdown_it", "sentencex", "httpx2", "numpy", "pydantic", "asyncio", "sqlite3"} & set(modules)


def test_generate_checked_retries_with_the_correction_then_gives_up():
    prompts = []

    def generate(prompt):
        prompts.append(prompt)
        return "Free [Doc1_Chunk1]." if len(prompts) == 2 else "Free [Doc1_Chunk9]."

    assert generate_checked(generate, "Are returns free?", iter(IDS)) == "Free [Doc1_Chunk1]."
    assert prompts[1].startswith("Are returns free?")
    assert "[Doc1_Chunk9] is not one of" in prompts[1]
    with pytest.raises(BadReferences) as raised:
        generate_checked(generate, "Again?", IDS, retries=1)
    assert (len(prompts), raised.value.check.ghost_ids) == (4, ("Doc1_Chunk9",))
