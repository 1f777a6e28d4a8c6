"""Tries the sandbox for real, on a canary file of our own."""

from __future__ import annotations

import os
import tempfile
from pathlib import Path

from grader.batches import Batch, Probe
from grader.exercise import Source
from grader.judge.bench import Bench
from grader.judge.outcome import Outcome, read_outcome
from grader.loader.module import Module
from grader.loader.program import Program, Selection
from grader.sandbox.process import Sandbox


def attempt(sandbox: Sandbox, source: str, guard: bool) -> tuple[Outcome, list[str]]:
    """What comes of the expression in a new worker, and the layers that confine that worker."""
    nothing = Program(Selection(Module(Source("", "")), lambda name: None, ()), ())
    batch = Batch((Probe((("", source),), ()),), b"", 0, (), ()).with_cases([(0, {})])
    bench = Bench(sandbox, {}, guard=guard)
    try:
        return read_outcome(bench.run(nothing.plain, batch).lines[0]), bench.layers
    finally:
        bench.retire()


def isolation_level(sandbox: Sandbox) -> str:
    """`kernel` only if reading a canary fails even with the audit hook off."""
    descriptor, canary = tempfile.mkstemp(prefix="grader-canary-")
    os.close(descriptor)
    try:
        outcome, _ = attempt(sandbox, f"open({canary!r}).read()", guard=False)
    finally:
        Path(canary).unlink()
    return "kernel" if "PermissionError" in outcome.raised else "guard"
