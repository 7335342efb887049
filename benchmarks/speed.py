"""Every speed figure, side by side from one run, as medians of whole processes. Not for Windows.

Usage: python benchmarks/speed.py [--torch-python PYTHON --data FOLDER] [--lychee PROGRAM] [--only CASE...]
Run it with the Python of a plain `pip install .`, as a hook would be. PyTorch and lychee are only compared with.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
import timeit
from itertools import count
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from repos import Repo
from sites import Site, page

from citeguard_ci import check_references
from citeguard_ci.judges.entailment.catalog import MODELS

OURS = str(Path(sys.executable).with_name("citeguard-ci"))
STAGED = (OURS, "check", "--staged")
FILLER = "The river authority publishes a yearly account of its works, its spending and its plans for the valley."
PIPELINE = """
import sys
from transformers import pipeline
judge = pipeline("text-classification", sys.argv[1], revision=sys.argv[2], dtype="float32")
judge({"text": sys.argv[3], "text_pair": sys.argv[4]})
"""
_names = count()


def fact(number):
    return f"Weir {number} was built of stone, and the miller's family kept it in repair."


def claim(number, source):
    return f"The miller's family maintained weir {number} ([source]({source})).\n\n"


def once(command, folder):
    began = time.perf_counter()
    run = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(run.pid, 0)
    if os.waitstatus_to_exitcode(status):
        raise SystemExit(f"{command} failed in {folder}")
    return time.perf_counter() - began, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def timed(*cases, runs=15):
    """Cases are (folder, command), or functions that give one. They take turns, so that noise hits all alike."""
    seconds = [[] for _ in cases]
    for _ in range(runs):
        for case, own in zip(cases, seconds, strict=True):
            folder, command = case() if callable(case) else case
            own.append(once(command, folder)[0])
    return [median(each) for each in seconds]


def row(case, measured, target):
    print(f"{case:58}{measured:62}{target}", flush=True)


def new_repo():
    return Repo(f"repo{next(_names)}")


def cold(repo, *command):
    return lambda: (repo.path, (*command, "--cache-dir", f"../cache{next(_names)}"))


def hosts(wait):
    def answer(request):
        time.sleep(wait)
        request.reply(page(*[FILLER] * 4, fact(request.path[1:]), *[FILLER] * 4))

    sites = [Site() for _ in range(10)]
    for site in sites:
        site.fallback = answer
    return sites


def start_up(arguments):
    code, prose, cached = new_repo(), new_repo(), new_repo()
    code.stage("main.py", "print()\n")
    prose.stage("guide.md", f"# Guide\n\n{FILLER} See [the install guide](https://docs.example.org/install).\n")
    site = hosts(0)[0]
    cached.stage("guide.md", "".join(claim(number, f"{site.url}/{number}") for number in range(20)))
    once(STAGED, cached.path)
    bare, *ours = timed((".", (sys.executable, "-c", "pass")), *((repo.path, STAGED) for repo in (code, prose, cached)))
    cases = (("no document changed", 6), ("prose changed, no citation", 14), ("20 citations, all cached", 30))
    for (case, target), seconds in zip(cases, ours, strict=True):
        row(
            case,
            f"{1000 * seconds:.0f} ms, {seconds / bare:.1f} bare starts of {1000 * bare:.0f} ms",
            f"at most {target}",
        )


def first_answer(arguments):
    repo, spec = new_repo(), MODELS["base"]
    repo.stage("guide.md", claim(1, f"{hosts(0)[0].url}/1"))
    cases = [cold(repo, *STAGED)]
    if arguments.torch_python:
        cases.append((".", (arguments.torch_python, "-c", PIPELINE, spec.source, spec.revision, fact(1), claim(1, ""))))
    ours, *theirs = timed(*cases, runs=3)
    compared = f", transformers {theirs[0]:.1f} s: {theirs[0] / ours:.1f} times as fast" if theirs else ""
    row("one new citation, model on disk", f"{ours:.2f} s{compared}", "at least 4")


def throughput(arguments):
    if arguments.torch_python and arguments.data:
        files = [arguments.data / f"{name}.jsonl" for name in ("wice", "scifact", "vitaminc", "expertqa")]
        parity = [Path(__file__).with_name("model_parity.py"), "--torch-python", arguments.torch_python]
        print("model throughput (at least 2.5 times PyTorch, same label on 99%)", flush=True)
        subprocess.run([sys.executable, *parity, "--pairs-per-file", "25", *files], check=True)


def overlap(arguments):
    slow, quick = new_repo(), new_repo()
    for repo, sites in ((slow, hosts(0.3)), (quick, hosts(0))):
        repo.stage("guide.md", "".join(claim(number, f"{sites[number % 10].url}/{number}") for number in range(50)))
    once((OURS, "links", "--cache-dir", "../fetched"), quick.path)

    def judging():
        return quick.path, (*STAGED, "--cache-dir", shutil.copytree("fetched", Path(f"cache{next(_names)}").absolute()))

    both, fetch, judge = timed(cold(slow, *STAGED), cold(slow, OURS, "links"), judging, runs=3)
    measured = f"{both:.1f} s; fetching {fetch:.1f} s, judging {judge:.1f} s: {both / max(fetch, judge):.2f} times"
    row("50 sources on 10 hosts that wait 300 ms", measured, "at most 1.2")


def links(arguments):
    repo, sites = new_repo(), hosts(0.3)
    repo.stage("links.md", "".join(f"- [page]({sites[number % 10].url}/{number})\n" for number in range(500)))
    cases = [cold(repo, OURS, "links")]
    if arguments.lychee:
        # lychee tells hosts apart by name alone, so its one host gets what our ten get together.
        limits = ("--host-concurrency", "40", "--host-request-interval", "0ms", "--no-progress")
        cases.append((repo.path, (arguments.lychee, *limits, "links.md")))
    ours, *theirs = timed(*cases, runs=3)
    compared = f", lychee {theirs[0]:.1f} s: {ours / theirs[0]:.2f} times its time" if theirs else ""
    row("links on 500 such URLs", f"{ours:.1f} s{compared}", "at most 1.5")


def _documents(documents):
    repo = new_repo()
    repo.write("source.txt", fact(0))
    for number in range(documents):
        repo.write(f"docs/{number // 100}/{number}.md", f"# Page\n\n{FILLER}\n\n{claim(0, '/source.txt')}")
    repo.commit()
    return repo


def _citations(citations, lines):
    repo = new_repo()
    repo.stage("source.txt", "\n\n".join(fact(number) for number in range(lines)))
    repo.stage("guide.md", "".join(claim(number, "source.txt") for number in range(citations)))
    return repo


def scaling(arguments):
    one, many = _documents(1), _documents(5000)
    pairs = {
        "documents, 500 to 5,000": (_documents(500), many),
        "citations, 5 to 50": (_citations(5, 50), _citations(50, 50)),
        "source length, 0.4 to 4 MB": (_citations(1, 5000), _citations(1, 50_000)),
    }
    for name, repos in pairs.items():
        small, large = timed(*(cold(repo, OURS, "check") for repo in repos), runs=1)
        row(f"ten times the {name}", f"{small:.1f} s to {large:.1f} s: {large / small:.1f} times", "at most 11")
    row("memory at 5,000 documents", f"{once(*reversed(cold(many, OURS, 'check')()))[1]:.0f} MB", "under 1,500")
    for repo in (one, many):
        repo.stage("docs/0/0.md", claim(0, "/source.txt").replace("maintained", "repaired"))
        once(STAGED, repo.path)
    small, large = timed((one.path, STAGED), (many.path, STAGED))
    measured = f"{1000 * large:.0f} ms against {1000 * small:.0f} ms: {large / small:.2f} times"
    row("one changed file among 5,000, verdict cached", measured, "at most 1.2")


def oracle(arguments):
    ids = [f"Doc{document}_Chunk{chunk}" for document in range(4) for chunk in range(5)]
    answer = " ".join(f"{FILLER} [{each}]" for each in ids)[:2048]
    seconds = median(timeit.repeat(lambda: check_references(answer, ids), number=1, repeat=500))
    row("check_references on a 2 KB answer, in process", f"{1000 * seconds:.2f} ms", "under 1")


CASES = {each.__name__: each for each in (start_up, first_answer, throughput, overlap, links, scaling, oracle)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--torch-python", type=os.path.abspath, help="a Python with torch and transformers")
    parser.add_argument("--data", type=lambda text: Path(text).absolute(), help="the accuracy benchmark's folder")
    parser.add_argument("--lychee", type=os.path.abspath)
    parser.add_argument("--only", nargs="+", choices=CASES, default=list(CASES))
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        os.environ.update(
            CITEGUARD_ALLOW_HOSTS="127.0.0.1", CITEGUARD_ARCHIVE="false", CITEGUARD_CACHE_DIR=f"{scratch}/cache"
        )
        for name in given.only:
            CASES[name](given)
