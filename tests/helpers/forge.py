"""A stand-in for a forge: real Git repositories, and a runner for a workflow's own commands."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import threading
from base64 import b64encode
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import mkdtemp

import yaml
from support import write

from grader.ci.workflows import PATHS

BARE_PYTHON = os.path.realpath(sys._base_executable)
# With this set, pip fetches the grader's dependencies for real, which takes a minute per job.
REAL_INSTALL = bool(os.environ.get("GRADER_TEST_INSTALL"))

# `python3`, whose new environments borrow our libraries, but not our grader.
_SUBSTITUTING = """#!/bin/bash
if [ "$3" = venv ]; then
  "{python}" -m venv --without-pip "$4" || exit
  ln -s "{libraries}"/* "$4"/lib/python*/site-packages/
else
  exec "{python}" "$@"
fi
"""


def git(folder, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    subprocess.run(["git", *identity, *arguments], cwd=folder, check=True, capture_output=True)


def push(folder, remote, files=None):
    write(folder, files or {})
    if not remote.exists():
        git(folder, "init", "--bare", "-b", "main", remote)
    git(folder, "init", "-b", "main")
    git(folder, "add", "-A")
    git(folder, "commit", "--allow-empty", "-m", "Work")
    git(folder, "push", remote, "main")
    git(remote, "update-server-info")


def fresh_environment(root):
    """An empty home, and a Python that has never seen the grader."""
    tools, libraries = root / "bin", root / "libraries"
    for folder in (tools, libraries, root / "home"):
        folder.mkdir()
    environment = {"HOME": str(root / "home"), "PATH": f"{tools}:{os.defpath}", "LANG": "C.UTF-8"}
    if REAL_INSTALL:
        (tools / "python3").symlink_to(BARE_PYTHON)
        return environment | {k: v for k, v in os.environ.items() if k.startswith("PIP_")}
    for entry in Path(sysconfig.get_path("purelib")).iterdir():
        if "grader" not in entry.name and entry.suffix != ".pth":
            (libraries / entry.name).symlink_to(entry)
    write(tools, {"python3": _SUBSTITUTING.format(python=BARE_PYTHON, libraries=libraries)})
    (tools / "python3").chmod(0o755)
    return environment | {"PIP_NO_INDEX": "1"}


def shell(script, folder, environment):
    return subprocess.run(
        ["bash", "-e", "-c", script],
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=900,
    )


@dataclass
class Ran:
    status: int
    log: str
    summary: str
    artifact: Path


def run_workflow(forge, remote, private=True, secrets=None, server="https://forge.invalid"):
    root, secrets = Path(mkdtemp(dir=remote.parent)), secrets or {}
    checkout, summary = root / "checkout", root / "summary.md"
    git(root, "clone", remote, checkout)
    summary.touch()
    tree = yaml.safe_load((checkout / PATHS[forge]).read_bytes())
    environment = fresh_environment(root)
    if forge == "gitlab":
        (job,) = tree.values()
        context = {"$CI_PROJECT_VISIBILITY": "private" if private else "public"}
        environment |= {"CI_SERVER_URL": server, **secrets}
        steps = [{"run": "\n".join(job["script"]), "env": job["variables"]}]
        (artifact,) = job["artifacts"]["paths"]
        assert job["artifacts"]["reports"]["junit"] == f"{artifact}junit.xml"
    else:
        (job,) = tree["jobs"].values()
        context = {f"${{{{ secrets.{name} }}}}": value for name, value in secrets.items()}
        context["${{ github.event.repository.private }}"] = str(private).lower()
        environment |= {
            "GITHUB_ACTIONS": "true",
            "GITHUB_SERVER_URL": server,
            "GITHUB_STEP_SUMMARY": str(summary),
            "GITHUB_WORKSPACE": str(checkout),
        }
        steps = [s | {"env": job["env"] | s.get("env", {})} for s in job["steps"] if "run" in s]
        artifact = job["steps"][-1]["with"]["path"]
    log = ""
    for step in steps:
        assert "${{" not in step["run"]
        own = {k: context.get(v, re.sub(r"\$\{\{.*", "", v)) for k, v in step["env"].items()}
        done = shell(step["run"], checkout, environment | own)
        log += done.stdout
        if done.returncode:
            break
    assert "Traceback" not in log
    shutil.rmtree(root / "home")
    return Ran(done.returncode, log, summary.read_text("utf-8"), checkout / artifact)


@contextmanager
def serving(folder, token=None):
    """The repositories of a folder, on this machine. Yields the address, and the logins seen."""
    logins = set()
    wanted = token and "Basic " + b64encode(f"oauth2:{token}".encode()).decode()

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self):
            logins.add(self.headers["Authorization"])
            if wanted and self.headers["Authorization"] != wanted:
                self.send_error(403)
            else:
                super().do_GET()

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", logins
        finally:
            server.shutdown()
