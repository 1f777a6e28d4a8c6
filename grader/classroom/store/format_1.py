"""Adds to a run of format 1 the facts that it did not store, and that its pages need."""

from __future__ import annotations

from dataclasses import replace

from grader.model.outline import CheckOutline, Outline
from grader.model.results import Findings, Verdict

FINDINGS_START = b'{"/":'


def upgraded_outline(outline: Outline) -> Outline:
    def upgraded(check: CheckOutline) -> CheckOutline:
        return replace(check, runs_code=check.kind not in ("method", "manual"))

    tasks = (replace(task, checks=tuple(map(upgraded, task.checks))) for task in outline.tasks)
    return replace(outline, tasks=tuple(tasks))


def upgraded_findings(findings: Findings) -> Findings:
    def upgraded(key: str, verdict: Verdict) -> Verdict:
        if verdict.failure and verdict.failure.reason.key.startswith(("task.", "syntax.")):
            return replace(verdict, failure=replace(verdict.failure, never_ran=True))
        return verdict

    return findings.with_verdicts(upgraded)
