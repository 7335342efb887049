"""A stand-in for GitHub: a private git remote, the comments API, and a runner for `action.yml`."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from base64 import b64encode
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import pytest
import yaml
from repos import Repo
from sites import Site

ROOT = Path(__file__).parents[2]
ACTION = yaml.safe_load((ROOT / "action.yml").read_text(encoding="utf-8"))
TOKEN = "workflow-token"
AUTHORIZATION = "Basic " + b64encode(f"x-access-token:{TOKEN}".encode()).decode()


class GitHub:
    def __init__(self, folder):
        self.folder = folder
        self.origin = Repo(folder / "origin")
        self.origin.git("config", "uploadpack.allowAnySHA1InWant", "true")
        self.comments, self.uploads, self.caches = [], [], {}
        self.read_only = self.git_is_down = False
        self.site = Site()
        self.site.fallback = lambda request: (self._git if request.path.startswith("/o/r/") else self._api)(request)

    def _git(self, request):
        if self.git_is_down or request.headers.get_all("Authorization") != [AUTHORIZATION]:
            return request.reply("", 403)
        advertise = ["--advertise-refs"] if request.command == "GET" else []
        reply = subprocess.run(
            ["git", "upload-pack", "--stateless-rpc", *advertise, self.origin.path],
            input=request.body,
            capture_output=True,
            env=os.environ | {"GIT_PROTOCOL": request.headers["Git-Protocol"]},
        )
        kind = "advertisement" if advertise else "result"
        return request.reply(reply.stdout, headers={"Content-Type": f"application/x-git-upload-pack-{kind}"})

    def _api(self, request):
        url = urlsplit(request.path)
        if request.headers["Authorization"] != f"Bearer {TOKEN}":
            return request.reply("{}", 401)
        if url.path == "/api/user" or (self.read_only and request.command != "GET"):
            return request.reply("{}", 403)
        if request.command == "PATCH":
            self.comments[int(url.path.removeprefix("/api/repos/o/r/issues/comments/")) - 1] |= json.loads(request.body)
            return request.reply("{}")
        assert url.path == "/api/repos/o/r/issues/7/comments"
        if request.command == "POST":
            self.add_comment("github-actions[bot]", json.loads(request.body)["body"])
            return request.reply("{}", 201)
        end = 100 * int(parse_qs(url.query)["page"][0])
        more = {"Link": f'<{url.path}?page={end // 100 + 1}>; rel="next"'} if end < len(self.comments) else {}
        return request.reply(json.dumps(self.comments[end - 100 : end]), headers=more)

    def add_comment(self, login, body):
        self.comments.append({"id": len(self.comments) + 1, "user": {"login": login}, "body": body})

    def run(self, name, event, inputs=None, *, sha=None, checkout=None, persist=False):
        """Check out one commit as actions/checkout does, then run the Action's steps."""
        job = Path(tempfile.mkdtemp(dir=self.folder))
        sha = sha or self.origin.git("rev-parse", "HEAD")
        clone = Repo(job / "workspace")
        clone.git("fetch", "--quiet", "--depth=1", self.origin.path.as_uri(), checkout or sha)
        clone.git("checkout", "--quiet", "--detach", "FETCH_HEAD")
        clone.git("remote", "add", "origin", f"{self.site.url}/o/r")
        if persist:
            clone.git("config", f"http.{self.site.url}/.extraheader", f"AUTHORIZATION: {AUTHORIZATION}")
        (job / "event.json").write_text(json.dumps({"repository": {"default_branch": "main"}} | event))
        (job / "summary").touch()
        temp = self.folder / "temp"
        shutil.rmtree(temp, ignore_errors=True)
        (temp / "citeguard-ci").mkdir(parents=True)
        variables = {
            "GITHUB_EVENT_NAME": name,
            "GITHUB_EVENT_PATH": job / "event.json",
            "GITHUB_SHA": sha,
            "GITHUB_SERVER_URL": self.site.url,
            "GITHUB_API_URL": f"{self.site.url}/api",
            "GITHUB_REPOSITORY": "o/r",
            "GITHUB_STEP_SUMMARY": job / "summary",
            "GITHUB_OUTPUT": job / "output",
            "RUNNER_TEMP": temp,
        }
        context = {
            "github.token": TOKEN,
            "github.action_repository": "maker/citeguard-ci",
            "github.action_ref": "v1",
            "steps.install.outputs.python": sys.executable,
        }
        assert set(inputs or {}) <= set(ACTION["inputs"])
        for key, declared in ACTION["inputs"].items():
            context[f"inputs.{key}"] = (inputs or {}).get(key, _expand(declared.get("default", ""), context))
        result = SimpleNamespace(code=0, log="", clone=clone)
        for step in ACTION["runs"]["steps"]:
            if step.get("id") not in ("python", "install") and _is_due(step.get("if", ""), context, result.code):
                code, outputs = self._use(step, context) if "uses" in step else _run(step, context, variables, result)
                context |= {f"steps.{step.get('id')}.outputs.{key}": value for key, value in outputs.items()}
                context[f"steps.{step.get('id')}.outcome"] = "failure" if code else "success"
                result.code = result.code or (0 if step.get("continue-on-error") else code)
        result.outputs = {key: _expand(each["value"], context) for key, each in ACTION["outputs"].items()}
        result.summary = (job / "summary").read_text(encoding="utf-8")
        result.annotated = re.findall(r"^::(?:error|warning) file=([^,]+),", result.log, re.MULTILINE)
        return result

    def _use(self, step, context):
        given = {key: _expand(value, context) for key, value in step["with"].items()}
        if "upload-sarif@" in step["uses"]:
            self.uploads.append((given["category"], json.loads(Path(given["sarif_file"]).read_bytes())))
            return int(self.read_only), {}
        if "cache/save@" in step["uses"]:
            self.caches[given["key"]] = shutil.copytree(given["path"], self.folder / given["key"])
            return 0, {}
        for key in reversed(self.caches):
            if key.startswith(tuple(given["restore-keys"].split())):
                shutil.copytree(self.caches[key], given["path"], dirs_exist_ok=True)
                return 0, {"cache-matched-key": key}
        return 0, {}


def _expand(text, context):
    return re.sub(r"\$\{\{ (\S+) \}\}", lambda found: str(context.get(found[1], "")), text)


def _is_due(condition, context, failed):
    terms = [term.split() for term in condition.split("&&") if term]
    if failed and ["always()"] not in terms:
        return False
    for left, operator, right in (term for term in terms if term != ["always()"]):
        other = right.strip("'") if right.startswith("'") else context.get(right, "")
        if (context.get(left, "") == other) != {"==": True, "!=": False}[operator]:
            return False
    return True


def _run(step, context, variables, result):
    assert step["shell"] == "bash" and "${{" not in step["run"]
    variables["GITHUB_OUTPUT"].write_text("")
    own = {key: _expand(value, context) for key, value in step.get("env", {}).items()}
    process = subprocess.run(
        [shutil.which("bash"), "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]],
        cwd=result.clone.path,
        env=os.environ | {key: str(value) for key, value in variables.items()} | own,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    result.log += process.stdout
    written = re.findall(r"(.+)<<(\w+)\n((?s:.*?))\n\2\n", variables["GITHUB_OUTPUT"].read_text(encoding="utf-8"))
    return process.returncode, {key: value for key, _, value in written}


@pytest.fixture
def github(tmp_path, monkeypatch):
    monkeypatch.delenv("CITEGUARD_CACHE_DIR")
    monkeypatch.delenv("CITEGUARD_MODEL_DIR", raising=False)
    stand_in = GitHub(tmp_path)
    yield stand_in
    stand_in.site.close()
