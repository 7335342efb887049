import json
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from citeguard_ci.server.guard import MAX_BODY
from citeguard_ci.server.service import MAX_CLAIMS, Capacity

GHOST = {"text": "The bridge opened in 1932 [Doc9_Chunk9].", "context": {"Doc1_Chunk1": "It opened in 1932."}}
JSON = {"Content-Type": "application/json"}


def test_check_answers_in_json_or_html(serve):
    client = serve()
    result = client.post("/api/check", json=GHOST).json()
    assert (result["passed"], result["findings"][0]["rule"]) == (False, "ghost-citation")
    report = client.post("/api/check", json=GHOST, headers={"Accept": "text/html"}).text
    assert "Doc9_Chunk9" in report
    report_script = report.partition("script-src ")[2].partition(";")[0]
    assert report_script in client.get("/").headers["Content-Security-Policy"]
    assert set(client.get("/openapi.json").json()["paths"]) == {"/health", "/api/verify", "/api/check"}
    assert client.get("/docs").status_code == 404


def test_bad_input_is_explained(serve):
    client = serve()
    for route, body, cause in [
        ("verify", {"claims": []}, "at least 1"),
        ("verify", {"claims": [{"claim": "A."}]}, "claim 1"),
        ("verify", {"claims": [{"claim": "A.", "text": "A."}] * (MAX_CLAIMS + 1)}, "limit is 200"),
        ("verify", {"claims": [{"id": "\ud800", "claim": "A \ud800.", "text": ""}]}, "Unicode"),
        ("check", {"text": "A.", "contxt": {}}, "contxt"),
        ("check", {"text": "A.", "context": {"a": 3}}, "not a chunk"),
        ("check", {"text": "A.", "name": "a.exe"}, "not a format"),
    ]:
        reply = client.post(f"/api/{route}", content=json.dumps(body), headers=JSON)
        assert reply.status_code == 422
        assert cause in reply.json()["detail"]


@pytest.mark.parametrize("route", ["/api/check", "/mcp"])
def test_guards(serve, monkeypatch, route):
    monkeypatch.setenv("CITEGUARD_SERVER_TOKEN", "sesame")
    monkeypatch.setenv("CITEGUARD_SERVER_HOSTS", "cite.example")
    client = serve()
    assert [client.get(path).status_code for path in ("/", "/health")] == [200, 200]
    assert client.post(route, json=GHOST).status_code == 401
    assert client.post(route, json=GHOST, headers={"Authorization": "Bearer other"}).status_code == 401
    client.headers["Authorization"] = "Bearer sesame"
    assert client.post(route, json=GHOST, headers={"Host": "other.example"}).status_code == 421
    for origin in ("https://other.example", "null", "http://127.0.0.1:1"):
        assert client.post(route, json=GHOST, headers={"Origin": origin}).status_code == 403
    assert client.get("/", headers={"Host": "cite.example", "Origin": "https://cite.example"}).status_code == 200
    assert client.post(route, content=b" " * (MAX_BODY + 1)).status_code == 413
    assert client.post(route, content=iter([b" " * MAX_BODY, b" "])).status_code == 413


@pytest.mark.parametrize(("capacity", "status"), [(Capacity(1, 0), 429), (Capacity(1, 1, 0.05), 503)])
def test_a_busy_server_says_so_and_recovers(serve, site, capacity, status):
    asked, release = threading.Event(), threading.Event()
    site.routes["/slow"] = lambda request: (asked.set(), release.wait(30), request.reply("No", 403))
    client = serve(capacity)
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(client.post, "/api/verify", json={"claims": [{"claim": "A.", "source": f"{site.url}/slow"}]})
        assert asked.wait(30)
        refused, health = client.post("/api/check", json=GHOST), client.get("/health")
        over_mcp = client.post("/mcp", json={})
        release.set()
    assert (refused.status_code, refused.headers["Retry-After"], health.status_code) == (status, "2", 200)
    assert (over_mcp.status_code == 429) == (status == 429)
    assert slow.result().json()["results"][0]["verdict"] == "could_not_fetch"
    assert client.post("/api/check", json=GHOST).status_code == 200


def test_a_server_that_cannot_start_says_why(cli, site, repo, monkeypatch):
    for flags, cause in [
        (["--port", site.port], "Try another --port"),
        (["--port", 70000], "65535"),
        (["--host", "0.0.0.0"], "CITEGUARD_SERVER_TOKEN"),
    ]:
        result = cli("serve", *flags)
        assert result.code == 2
        assert cause in result.err
    monkeypatch.setitem(sys.modules, "mcp", None)
    for command in ("mcp", "serve"):
        result = cli(command)
        assert result.code == 2
        assert "citeguard-ci[server]" in result.err
