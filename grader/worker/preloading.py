"""Imports that are made before a worker gives up its rights, and before it sees any code."""

from __future__ import annotations

import os
from contextlib import suppress
from typing import Any

from grader.worker.adapters import adapt_libraries


def preload(policy: dict[str, Any]) -> None:
    adapt_libraries()
    os.getlogin = lambda: os.environ["USER"]  # a worker has no terminal to ask
    for module in policy["preload"]:
        with suppress(Exception):
            __import__(module)
