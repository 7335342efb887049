"""Time and peak memory for hostile replies, and the cache after killed and concurrent runs. Not for Windows.

Usage: python benchmarks/hostile.py
"""

import gzip
import json
import os
import random
import sqlite3
import subprocess
import sys
import tempfile
import time
import zlib
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from sites import Site, drip, page

FACT = "The Orla bridge is 412 metres long."


def long_pdf(pages):
    objects = ["<< /Type /Catalog /Pages 2 0 R >>", "", "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>"]
    for number in range(pages):
        lines = "".join(
            f"(Line {line} of page {number} tells of the river and its many works.) ' " for line in range(45)
        )
        stream = f"BT /F1 10 Tf 50 780 Td 14 TL {lines}ET"
        resources = "/Resources << /Font << /F1 3 0 R >> >> /MediaBox [0 0 595 842]"
        objects.append(f"<< /Type /Page /Parent 2 0 R {resources} /Contents {len(objects) + 2} 0 R >>")
        objects.append(f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream")
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(pages))
    objects[1] = f"<< /Type /Pages /Count {pages} /Kids [{kids}] >>"
    body, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    size = len(objects) + 1
    return f"{body}xref\n0 {size}\n{table}trailer << /Size {size} /Root 1 0 R >>\nstartxref\n{len(body)}\n%%EOF"


def start(folder, sources, *flags):
    rows = "".join(json.dumps({"claim": FACT, "source": source}) + "\n" for source in sources)
    (folder / "rows.jsonl").write_text(rows)
    command = ["verify", "rows.jsonl", "--allow-host", "127.0.0.1", "--no-archive", "--cache-dir", "cache", *flags]
    return subprocess.Popen([sys.executable, "-m", "citeguard_ci", *command], cwd=folder, stdout=subprocess.PIPE)


def verdicts(run):
    return [json.loads(line)["verdict"] for line in run.stdout]


def hostile_replies(site, folder):
    packer = zlib.compressobj(6, wbits=31)
    bomb = b"".join(packer.compress(b"a" * 10**6) for _ in range(1000)) + packer.flush()
    site.routes["/drip"] = drip
    cases = {
        "inflates to 1 GB": site.serve("/bomb", bomb, headers={"Content-Encoding": "gzip"}),
        "compressed twice": site.serve("/twice", gzip.compress(bomb), headers={"Content-Encoding": "gzip, gzip"}),
        "drips": f"{site.url}/drip",
        "redirect loop": site.serve("/loop", "", 302, {"Location": "/loop"}),
        "2,000-page PDF": site.serve("/long.pdf", long_pdf(2000), headers={"Content-Type": "application/pdf"}),
    }
    print("Each alone, through `source`, so that the model's memory is left out:")
    for name, url in cases.items():
        began = time.monotonic()
        command = [sys.executable, "-m", "citeguard_ci", "source", url, "--allow-host", "127.0.0.1"]
        run = subprocess.Popen(
            [*command, "--cache-dir", folder / name], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
        )
        message = run.stderr.read().decode().strip()
        peak = os.wait4(run.pid, 0)[2].ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
        print(f"  {name:18}{time.monotonic() - began:5.1f} s{peak:5.0f} MB  {message or 'read whole'}")
    print(
        "All in one run, then a sound page:", *verdicts(start(folder, [*cases.values(), site.serve("/ok", page(FACT))]))
    )


def killed_runs(site, folder):
    site.fallback = lambda request: request.reply(page(FACT, f"This is page {request.path}."))
    sources = [f"{site.url}/page{number}" for number in range(300)]
    moments = random.Random(0)
    for _ in range(20):
        with start(folder, moments.sample(sources, 100)) as run:
            time.sleep(moments.uniform(0.1, 1.6))
            run.kill()
    together = [verdicts(run) for run in [start(folder, sources) for _ in range(4)]]
    requests = len(site.requests)
    last = verdicts(start(folder, sources))
    check = sqlite3.connect(folder / "cache" / "cache.sqlite3").execute("PRAGMA integrity_check").fetchone()[0]
    print(f"After 20 kills, four runs at once found {[each.count('supported') for each in together]} of 300 supported.")
    print(f"The next found {last.count('supported')}, with {len(site.requests) - requests} requests. SQLite: {check}.")


if __name__ == "__main__":
    for measure in (hostile_replies, killed_runs):
        with tempfile.TemporaryDirectory() as scratch:
            measure(Site(), Path(scratch))
