"""200 requests from 20 clients against `serve`, with the real model and an empty cache. Reads /proc, so Linux only."""

import asyncio
import re
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import httpx2

CLIENTS, REQUESTS = 20, 200


async def ask(client: httpx2.AsyncClient, number: int) -> str:
    """Every claim is new, so no verdict comes from the cache. Odd ones have the wrong year."""
    year, wrong = 1700 + number, bool(number % 2)
    row = {
        "id": number,
        "claim": f"The bridge was opened in {year + 30 * wrong}.",
        "text": f"Work took six years. The bridge opened to traffic in {year}. It carries a road and a railway.",
    }
    reply = await client.post("/api/verify", json={"claims": [row]})
    if reply.status_code in (429, 503) and "Retry-After" in reply.headers:
        return "refused"
    (result,) = reply.raise_for_status().json()["results"]
    right = result["blocks"] if wrong else result["verdict"] == "supported"
    return "right" if right and result["id"] == number else "wrong"


def peak_megabytes(pid: int) -> int:
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]) // 1024


async def measure(url: str, pid: int) -> bool:
    outcomes: Counter[str] = Counter()
    health: list[float] = []
    numbers = iter(range(REQUESTS))
    async with httpx2.AsyncClient(base_url=url, timeout=120, trust_env=False) as client:

        async def work() -> None:
            for number in numbers:
                outcomes[await ask(client, number)] += 1

        await client.get("/health")
        idle, start = peak_megabytes(pid), time.perf_counter()
        # The model is not loaded yet, so the first requests race to load it.
        load = asyncio.gather(*(work() for _ in range(CLIENTS)))
        while not load.done():
            asked = time.perf_counter()
            (await client.get("/health")).raise_for_status()
            health.append(1000 * (time.perf_counter() - asked))
            await asyncio.sleep(0.05)
        await load
    print(f"{dict(outcomes)} in {time.perf_counter() - start:.1f} s, model load included")
    print(f"health: {len(health)} answers, median {statistics.median(health):.0f} ms, slowest {max(health):.0f} ms")
    print(f"peak memory: {idle} MB idle, {peak_megabytes(pid)} MB under load")
    return not outcomes["wrong"]


async def measure_one(url: str, pid: int) -> bool:
    async with httpx2.AsyncClient(base_url=url, timeout=120, trust_env=False) as client:
        outcome = await ask(client, 0)
    print(f"peak memory of a server that answered one request: {peak_megabytes(pid)} MB")
    return outcome == "right"


def main() -> int:
    passed = True
    for scenario in (measure_one, measure):
        with tempfile.TemporaryDirectory() as cache:
            flags = ["--port", "0", "--judge", "local", "--cache-dir", cache]
            command = [sys.executable, "-m", "citeguard_ci", "serve", *flags]
            with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
                assert server.stderr
                try:
                    line = server.stderr.readline()
                    url = re.search(r"http://\S+", line) or sys.exit(line)
                    passed &= asyncio.run(scenario(url[0], server.pid))
                finally:
                    server.send_signal(signal.SIGINT)
    return int(not passed)


if __name__ == "__main__":
    sys.exit(main())
