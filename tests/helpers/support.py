"""Ways to drive the grader that many tests share."""

import json
import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from textwrap import dedent

import grader
from grader.model.marks import mark, statuses_of
from grader.model.submission import Submission

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests" / "data"
HEADER = "format: 1\ntitle: Test\nfile: work.py\nreference: solution.py\n"


def as_bytes(content):
    return content if isinstance(content, bytes) else dedent(content).lstrip("\n").encode()


def write(folder, files):
    for name, content in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(as_bytes(content))
    return Path(folder)


def write_exercise(folder, solution, spec, **files):
    """`spec` is what follows the header. Other files are named with `_` for `.`."""
    named = {name.replace("_py", ".py"): content for name, content in files.items()}
    text = HEADER + dedent(spec).lstrip("\n")
    return write(folder, {"solution.py": solution, "spec.yaml": text, **named}) / "spec.yaml"


class Result:
    def __init__(self, outline, findings):
        self.findings = findings
        self.statuses = statuses_of(findings)
        self.mark = mark(outline, self.statuses)
        self.score = self.mark.score
        self.lost = {t.id for t in outline.tasks if len(set(self.mark.of_task(t))) == 2}

    def verdict(self, key):
        task, _, check = key.partition("/")
        return self.findings.tasks[task].verdicts[check]

    def reason(self, key):
        return self.verdict(key).failure.reason.key

    @property
    def said(self):
        """The key of every message, with the lines that it points at."""
        found = self.findings
        notices = [*found.notices, *(n for task in found.tasks.values() for n in task.notices)]
        said = [(n.message.key, [n.place.line] if n.place else []) for n in notices]
        for verdict in (v for task in found.tasks.values() for v in task.verdicts.values()):
            if verdict.failure:
                said.append((verdict.failure.reason.key, [p.line for p in verdict.failure.places]))
            said += [(verdict.note.key, [])] if verdict.note else []
        return said


class Grader:
    def __init__(self, spec, tasks=None):
        exercise = grader.load_exercise(spec)
        self.plan = exercise.plan.keeping(tasks)
        self._checker = grader.Checker(exercise, tasks=tasks, pictures=True)
        self.outline = self._checker.outline

    def __call__(self, work):
        files = work if isinstance(work, dict) else {self.plan.exercise.file: work}
        submission = Submission("sample", {name: as_bytes(text) for name, text in files.items()})
        return self.grade(submission)

    def grade(self, submission):
        return Result(self.outline, self._checker.check(submission).feedback.findings)

    def close(self):
        self._checker.close()


def grading(spec, tasks=None):
    return closing(Grader(spec, tasks))


def command(*arguments, cwd=None, status=0, **environment):
    done = subprocess.run(
        [sys.executable, "-m", "grader", *map(str, arguments)],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        env=os.environ | {"PYTHONIOENCODING": "utf-8"} | environment,
        timeout=600,
    )
    said = done.stdout + done.stderr
    assert done.returncode == status, said
    assert "Traceback" not in said
    return said


def results(folder):
    students = json.loads(Path(folder, "results.json").read_bytes())["students"]
    return {student["id"]: student for student in students}


def scores(folder):
    return {name: student["score"] for name, student in results(folder).items()}
