"""A fingerprint of how code fails a check, to tell the students who made the same mistake."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterable
from typing import Any

from grader.batches import Batch
from grader.exercise import Check
from grader.judge.bench import Reply
from grader.judge.referee import Miss
from grader.values.show import show


def signature(check: Check, batch: Batch, reply: Reply, misses: Iterable[Miss]) -> str:
    """Alike for code that fails on the same cases in the same way, rounding aside."""
    parts = []
    for miss in misses:
        got = miss.obtained
        text = show([*got.values, got.after]) + (got.printed if miss.why == "printed" else "")
        rounded = re.sub(r"\d+(?:\.\d+)?", lambda number: f"{float(number[0][:40]):.4g}", text)
        rounded += str([_outline(plot) for plot in got.plots])
        prints = bool(got.printed) and None in got.values
        parts.append(
            (miss.index, miss.why, got.limit, got.raised[:1], got.message, rounded, prints)
        )
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]


def _outline(plot: Any) -> object:
    match plot:
        case {"points": list(points), "colours": int(colours), "images": int(images)}:
            return len(points), colours, images
    return None
