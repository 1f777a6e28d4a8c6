"""Imports that are made before a worker gives up its rights, and before it sees any code."""

from __future__ import annotations

from contextlib import suppress
from typing import Any


def preload(policy: dict[str, Any]) -> None:
    for module in policy["preload"]:
        with suppress(Exception):
            __import__(module)
