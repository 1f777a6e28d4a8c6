"""Starts workers and watches them from outside."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from pathlib import Path

from grader.sandbox.policy import make_policy
from grader.sandbox.process import Sandbox


def open_sandbox(
    secrets: Iterable[Path] = (), preload: Iterable[str] = (), hash_seed: int = 0
) -> Sandbox:
    policy = make_policy(secrets, preload) | {"hash_seed": hash_seed}
    if sys.platform == "linux":
        from grader.sandbox.forked import ForkingSandbox

        return ForkingSandbox(policy)
    from grader.sandbox.spawned import SpawningSandbox

    return SpawningSandbox(policy)
