"""The SDK's own client against the real commands and the real model."""

import asyncio
import os
import re
import signal
import subprocess
import sys

import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client
from repos import not_on_windows
from sites import page

FACT = "The Harlow bridge opened in 1932 and is 503 metres long."
TRUE, FALSE = "The Harlow bridge opened in 1932", "The Harlow bridge opened in 1957"


async def use_every_tool(server, site):
    """Gives the result for a claim whose source is a file."""
    url = site.serve("/bridge", page(FACT, "It carries a road and a railway across the river. " * 8))
    async with Client(server) as client:
        tools = (await client.list_tools()).tools
        assert [tool.name for tool in tools] == ["verify_claims", "check_document", "check_links"]
        assert all("passed" in tool.output_schema["required"] for tool in tools)

        async def call(tool, **arguments):
            return (await client.call_tool(tool, arguments)).structured_content

        claims = [{"id": 7, "claim": TRUE, "source": url}, {"claim": FALSE, "text": FACT}]
        verified = await call("verify_claims", claims=[*claims, {"claim": TRUE, "source": "facts.txt"}])
        right, wrong, from_file = verified["results"]
        assert (verified["passed"], right["id"], right["verdict"], wrong["blocks"]) == (False, 7, "supported", True)
        checked = await call("check_document", text=f"{FALSE} ([source]({url})).")
        assert not checked["passed"]
        assert "1932" in checked["findings"][0]["quote"]
        links = await call("check_links", text=f"See [this]({url}) and [that]({site.url}/gone).")
        assert (links["passed"], [link["status"] for link in links["links"]]) == (False, ["alive", "dead"])
        refused = await client.call_tool("verify_claims", {"claims": [{"claim": TRUE}]})
        assert refused.is_error
        assert 'claim 1: give "text"' in refused.content[0].text
    return from_file


def test_over_stdio_files_are_sources(site, repo):
    (repo.path / "facts.txt").write_text(FACT)
    server = StdioServerParameters(command=sys.executable, args=["-m", "citeguard_ci", "mcp"], env=dict(os.environ))
    assert asyncio.run(use_every_tool(server, site))["verdict"] == "supported"


@not_on_windows("SIGINT cannot be sent to one process")
def test_over_http_files_are_not_sources_and_ctrl_c_is_clean(site, repo, monkeypatch):
    (repo.path / "facts.txt").write_text(FACT)
    monkeypatch.setenv("CITEGUARD_SERVER_TOKEN", "sesame")

    async def use(url):
        async with httpx2.AsyncClient(headers={"Authorization": "Bearer sesame"}, timeout=60) as http:
            return await use_every_tool(streamable_http_client(f"{url}/mcp", http_client=http), site)

    command = [sys.executable, "-m", "citeguard_ci", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            from_file = asyncio.run(use(re.search(r"http://\S+", process.stderr.readline())[0]))
        finally:
            process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.stderr.read()
    assert (from_file["verdict"], from_file["quote"], process.returncode) == ("could_not_fetch", "", 0)
