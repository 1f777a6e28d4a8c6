"""The result files of Classroom 50 and Gradescope."""

from __future__ import annotations

import json
import os
from datetime import datetime, timezone
from pathlib import Path
from typing import Any

from grader.locale import Wording
from grader.reports.ci.rows import CheckRow, notices_of, rows_of
from grader.reports.student.feedback import Feedback

_SCALES = (1, 2, 4, 10, 20, 100)


def gradescope_folder() -> Path:
    return Path(os.environ.get("AUTOGRADER", "/autograder"))


def write_results(path: Path, results: dict[str, Any] | None) -> None:
    """With no file, the platform says that grading broke: our fault is never a zero."""
    path.unlink(missing_ok=True)  # a student may have committed one
    if results:
        path.write_bytes(json.dumps(results, indent=1).encode())


def _automatic(feedback: Feedback, words: Wording) -> list[CheckRow] | None:
    rows = [row for row in rows_of(feedback, words) if not row.check.by_teacher]
    return None if any(r.state == "error" and r.check.points for r in rows) else rows


def classroom50(feedback: Feedback, words: Wording) -> dict[str, Any] | None:
    rows = _automatic(feedback, words)
    if rows is None:
        return None
    rows = [row for row in rows if row.check.points and row.state != "pending"]
    # Scores must be whole, so half points are doubled rather than rounded.
    whole = (s for s in _SCALES if all(round(r.check.points * s, 6) % 1 == 0 for r in rows))
    scale = next(whole, _SCALES[-1])
    tests: list[dict[str, Any]] = [
        {
            "test-name": row.check.key,
            "passed": row.state == "passed",
            "score": round(row.points * scale),
            "max-score": round(row.check.points * scale),
        }
        for row in rows
    ]
    setting = os.environ.get
    return {
        "schema": "classroom50/result/v1",
        "classroom": setting("CLASSROOM", ""),
        "assignment": setting("ASSIGNMENT", ""),
        "submission": setting("SUBMISSION_TAG", ""),
        "commit": setting("COMMIT_URL", ""),
        "release": setting("RELEASE_URL", ""),
        "review": setting("REVIEW_URL") or setting("COMMIT_URL", ""),
        "datetime": datetime.now(timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "score": sum(test["score"] for test in tests),
        "max-score": sum(test["max-score"] for test in tests),
        "tests": tests,
    }


def gradescope(feedback: Feedback, words: Wording) -> dict[str, Any] | None:
    rows = _automatic(feedback, words)
    if rows is None:
        return None
    total = sum(check.points for _, check in feedback.outline.checks())
    scale = feedback.mark.out_of / total if total else 0
    return {
        "score": feedback.mark.score or 0,
        "output": "\n".join(notices_of(feedback, words)),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "tests": [_gradescope_test(row, scale, words) for row in rows],
    }


def _gradescope_test(row: CheckRow, scale: float, words: Wording) -> dict[str, Any]:
    name = f"{row.task} > {row.title}"
    test: dict[str, Any]
    if row.state == "pending":  # a doubt must not read as a failure, nor as a zero
        test = {"name": f"{name} ({words('status.pending')})"}
    else:
        test = {
            "name": name,
            "status": "passed" if row.state == "passed" else "failed",
            "score": round(row.points * scale, 4),
            "max_score": round(row.check.points * scale, 4),
        }
    return test | {
        "output": "" if row.state == "passed" else row.details,
        "visibility": "after_published" if row.check.hidden else "visible",
    }
