"""The student's page, for a frame in a notebook or in the pack's web page."""

from __future__ import annotations

from contextlib import closing
from pathlib import Path

from grader.classroom.intake.single import read_one
from grader.errors import explained
from grader.model.exercise import Source
from grader.reports.student.feedback import About, Feedback
from grader.reports.student.markup import render
from grader.selfcheck.checker import pack_checker
from grader.selfcheck.public import part_of
from grader.selfcheck.stored import load_pack
from grader.source.contents import code_text, is_code_name
from grader.source.module import Module
from grader.worker.stub_modules import PLOTTING, WINDOWS


def framed_page(name: str, feedback: Feedback, language: str) -> str:
    page = render("student.html", language, name=name, feedback=feedback, about=About()).decode()
    # Or a link to a line would load the surrounding page into the frame.
    return page.replace("<head>", '<head><base href="about:srcdoc">', 1)


def imports_of(path: str) -> str:
    """As code, from which Pyodide works out the libraries to fetch."""
    files = read_one(Path(path)).files
    texts = (code_text(data) or "" for name, data in files.items() if is_code_name(name))
    statements = (s for text in texts for s in Module(Source("", text)).statements)
    names = {name.partition(".")[0] for statement in statements for name in statement.imports}
    if "pylab" in names:
        names.add("numpy")
    return "".join(f"import {name}\n" for name in sorted(names - PLOTTING - WINDOWS - {""}))


def web_report(pyz: str, path: str, tasks: str, language: str) -> tuple[str, str]:
    """The page, or else what went wrong."""
    try:
        submission = read_one(Path(path))
        with closing(pack_checker(part_of(load_pack(Path(pyz))[0], tasks or None))) as checker:
            feedback = checker.check(submission)
        return framed_page(", ".join(feedback.findings.sources), feedback, language), ""
    except Exception as error:
        return "", explained(error, to_student=True).text(language)
