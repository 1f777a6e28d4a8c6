"""A fingerprint of how code fails a check, to tell the students who made the same mistake."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterable
from typing import Any

from grader.execution.comparator import Mismatch
from grader.execution.worker_client import Reply
from grader.model.exercise import Check
from grader.model.plan import Batch
from grader.values.show import show

_DECIMAL = re.compile(r"(?<!\d)\d+(?:\.\d+(?:e[-+]\d+)?|e-\d+)")


def signature(check: Check, batch: Batch, reply: Reply, mismatches: Iterable[Mismatch]) -> str:
    """Alike for code that fails on the same cases in the same way, rounding aside."""
    return digest([_description(mismatch) for mismatch in mismatches])


def digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:16]


def _description(mismatch: Mismatch) -> object:
    got = mismatch.obtained
    text = show([*got.values, got.after]) + (got.printed if mismatch.why == "printed" else "")
    rounded = _DECIMAL.sub(_rounded, text)
    plots = [_outline(plot) for plot in got.plots]
    prints = bool(got.printed) and any(value is None for value in got.values)
    return (
        mismatch.index,
        mismatch.why,
        got.limit,
        got.raised[:1],
        got.message,
        rounded,
        plots,
        prints,
    )


def _rounded(number: re.Match[str]) -> str:
    """Whole numbers stay exact. The first rounding takes off the noise of the order of sums."""
    value = float(f"{float(number[0]):.12g}")
    return f"{value:.0f}" if value.is_integer() else f"{value:.4g}"


def _outline(plot: Any) -> object:
    match plot:
        case {"points": list(points), "colours": int(colours), "images": int(images)}:
            return len(points), colours, images
    return None
