"""Tries the sandbox for real, on a canary file of our own."""

from __future__ import annotations

import os
import tempfile
from pathlib import Path

from grader.execution.outcome import Outcome, read_outcome
from grader.execution.worker_client import WorkerClient
from grader.model.exercise import Source
from grader.model.plan import Batch, Probe
from grader.sandbox.process import Sandbox
from grader.source.module import Module
from grader.source.program import Program, Selection


def run_expression(sandbox: Sandbox, source: str, guard: bool) -> tuple[Outcome, list[str]]:
    """What comes of the expression in a new worker, and the layers that confine that worker."""
    nothing = Program(Selection(Module(Source("", "")), lambda name: None, ()), ())
    batch = Batch((Probe((("", source),), ()),), b"", 0, (), ()).with_cases([(0, {})])
    client = WorkerClient(sandbox, {}, guard=guard)
    try:
        return read_outcome(client.run(nothing.plain, batch).lines[0]), client.layers
    finally:
        client.retire()


def isolation_level(sandbox: Sandbox) -> str:
    """`kernel` only if reading a canary fails even with the audit hook off."""
    descriptor, canary = tempfile.mkstemp(prefix="grader-canary-")
    os.close(descriptor)
    try:
        outcome, _ = run_expression(sandbox, f"open({canary!r}).read()", guard=False)
    finally:
        Path(canary).unlink()
    return "kernel" if "PermissionError" in outcome.raised else "guard"
