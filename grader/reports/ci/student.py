"""All that a job writes about one student. It ships in packs, with what it imports."""

from __future__ import annotations

import os
from pathlib import Path

from grader.files import write_atomically
from grader.locale import Wording
from grader.reports.ci import actions, scores
from grader.reports.ci.junit import junit_xml
from grader.reports.ci.rows import rows_of
from grader.reports.student.feedback import About, Feedback
from grader.reports.student.markup import render

JUNIT = "junit.xml"


def publish(feedback: Feedback, path: Path, folder: Path, words: Wording) -> None:
    """`path` is the work that was checked."""
    outline, summary = feedback.outline, actions.summary_of(feedback, words)
    values = {"name": path.resolve().name, "feedback": feedback, "about": About()}
    files = {
        "index.html": render("student.html", words.language, **values),
        JUNIT: junit_xml({outline.id: rows_of(feedback, words)}, outline.file),
        "summary.md": f"{summary}\n".encode(),
    }
    for name, content in files.items():
        write_atomically(folder / name, content)
    actions.add_to_summary(summary)
    actions.annotate_lines(feedback, path, words)
    if os.environ.get("CLASSROOM") and os.environ.get("ASSIGNMENT"):
        scores.write_results(Path("result.json"), scores.classroom50(feedback, words))
        write_atomically(Path("release-body.md"), files["summary.md"])
    if (results := scores.gradescope_folder() / "results").is_dir():
        scores.write_results(results / "results.json", scores.gradescope(feedback, words))
