"""One job, written for each forge."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import yaml

from grader.reports.ci.student import JUNIT

MARKS = "marks"
TOKEN = "STUDENTS_TOKEN"
PATHS = {
    "github": ".github/workflows/grader.yml",
    "gitlab": ".gitlab-ci.yml",
    "forgejo": ".forgejo/workflows/grader.yml",
}
HEADER = "# Written by `grader ci`, which writes over this file unless you remove this line.\n"

# Debian's Python, as in Forgejo's usual image, comes without the means to make an environment.
ENSURE_VENV = (
    'python3 -c "import ensurepip" || (apt-get update -q && apt-get install -qy python3-venv)'
)

_PYTHON = "3.12"


@dataclass(frozen=True)
class Step:
    name: str
    commands: tuple[str, ...]


@dataclass(frozen=True)
class Job:
    name: str
    install: Step | None
    main: Step
    artifact: str  # a folder
    language: str
    minutes: int
    private: bool = False  # it holds the solution, and may read the students' repositories

    @property
    def steps(self) -> list[Step]:
        return [step for step in (self.install, self.main) if step]


def workflow(forge: str, job: Job) -> bytes:
    tree = _gitlab(job) if forge == "gitlab" else _actions(job, forge == "forgejo")
    text = yaml.dump(tree, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=math.inf)
    return (HEADER + text).encode()


def _gitlab(job: Job) -> dict[str, Any]:
    variables = {"GRADER_LANG": job.language}
    if job.private:
        variables["REPOSITORY_IS_PRIVATE"] = "$CI_PROJECT_VISIBILITY"
    return {
        job.name: {
            "image": f"python:{_PYTHON}",
            "timeout": f"{job.minutes} minutes",
            "variables": variables,
            "script": [command for step in job.steps for command in step.commands],
            "artifacts": {
                "name": job.artifact,
                "when": "always",
                "paths": [f"{job.artifact}/"],
                "reports": {"junit": f"{job.artifact}/{JUNIT}"},
            },
        }
    }


def _actions(job: Job, forgejo: bool) -> dict[str, Any]:
    variables = {"GRADER_LANG": job.language}
    upload: dict[str, Any] = {"name": job.artifact, "path": job.artifact}
    if job.private:
        variables["REPOSITORY_IS_PRIVATE"] = "${{ github.event.repository.private }}"
        upload["include-hidden-files"] = True  # `grader review` reads them
    steps: list[dict[str, Any]] = [
        {"uses": f"actions/checkout@v{4 if forgejo else 5}", "with": {"persist-credentials": False}}
    ]
    if not forgejo:
        steps.append({"uses": "actions/setup-python@v6", "with": {"python-version": _PYTHON}})
    elif job.install:
        steps.append({"run": ENSURE_VENV})
    for step in job.steps:
        has_token = job.private and step is job.main
        secret = {"env": {TOKEN: f"${{{{ secrets.{TOKEN} }}}}"}} if has_token else {}
        steps.append({"name": step.name, **secret, "run": "\n".join(step.commands)})
    uploader = "forgejo/upload-artifact@v4" if forgejo else "actions/upload-artifact@v6"
    steps.append({"uses": uploader, "if": "always()", "with": upload})
    # Forgejo runs actions inside the job's image, so that must hold Node as well as Python.
    machine: dict[str, Any] = (
        {"runs-on": "docker", "container": {"image": "node:22-bookworm"}}
        if forgejo
        else {"runs-on": "ubuntu-latest", "permissions": {"contents": "read"}}
    )
    body = {**machine, "timeout-minutes": job.minutes, "env": variables, "steps": steps}
    return {"name": job.name, "on": ["push", "workflow_dispatch"], "jobs": {job.name: body}}


class _Dumper(yaml.SafeDumper):
    """Writes several commands one per line."""

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)
