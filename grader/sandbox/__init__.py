"""Starts workers and measures from outside what they use."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from pathlib import Path

from grader.sandbox.policy import make_policy
from grader.sandbox.process import Sandbox


def open_sandbox(
    secrets: Iterable[Path] = (),
    preload: Iterable[str] = (),
    hash_seed: int = 0,
    *,
    is_own_code: bool = False,
) -> Sandbox:
    """The one place where a kind of sandbox is chosen.

    Only a student who checks their own code may be given one that confines nothing.
    """
    if is_own_code and not _can_start_python():
        from grader.sandbox.inprocess import InProcessSandbox

        return InProcessSandbox(preload)
    policy = make_policy(secrets, preload) | {"hash_seed": hash_seed}
    if sys.platform == "linux":
        from grader.sandbox.forked import ForkingSandbox

        return ForkingSandbox(policy)
    from grader.sandbox.spawned import SpawningSandbox

    return SpawningSandbox(policy)


def _can_start_python() -> bool:
    """A browser has no processes, and an editor that embeds Python would start itself again."""
    program = Path(sys.executable or "").name.lower()
    return sys.platform != "emscripten" and program.startswith(("python", "pypy"))
