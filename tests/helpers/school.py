"""A small exercise and an invented class, for the tests of the teacher's path."""

import csv
import io
import json
import re
import threading
import zipfile
from contextlib import ExitStack, closing, contextmanager, nullcontext, redirect_stdout
from pathlib import Path
from unittest.mock import patch

import pytest
from support import as_bytes, command, write, write_exercise

import grader
from grader.app.server import create_app, reviewing
from grader.app.session import ReviewSession
from grader.classroom.store.folder import RunFolder
from grader.classroom.teachers_grader import teachers_grader
from grader.cli.export import export_command
from grader.cli.grade import api_keywords, conclude, grade_command
from grader.errors import UsageError

DOUBLE = "def double(n):\n    return 2 * n\n\n"
TOTAL = "def total(values):\n    result = 0\n    for v in values:\n        result += v\n"
RIGHT = DOUBLE + TOTAL + "    return result\n"  # 20, or 16 before the manual question
HALF = DOUBLE + TOTAL + "        return result\n"  # 10 without the manual question
SPEC = """
out_of: 20
tasks:
  - id: double
    checks:
      - id: examples
        points: 4
        examples: |
          >>> double(4)
          8
  - id: total
    checks:
      - id: examples
        points: 2
        needs: []
        examples: |
          >>> total([1, 2])
          3
      - id: secret
        points: 2
        hidden: true
        examples: |
          >>> total([31415, 1, 1])
          31417
  - id: reflection
    checks:
      - id: why
        points: 2
        manual: Why does the sum start at 0?
        marker: [Question 1]
"""
AUTOMATIC = ("--tasks", "double,total")
WHY = "reflection/why"
TOKEN = "0123abcd"


class School:
    """An exercise, a place for a class's work, and the run that comes of them."""

    def __init__(self, folder):
        self.folder, self.work, self.run = folder, folder / "class", folder / "run"
        self.spec = write_exercise(folder / "sums", RIGHT, SPEC)

    def hand_in(self, files):
        write(self.work, files)

    def download(self, files):
        self.work = self.folder / "download.zip"
        self.work.write_bytes(zipped(files))

    def file(self, name, content):
        return write(self.folder, {name: content}) / name

    def grade(self, *options, **settings):
        return command("grade", self.spec, self.work, "--out", self.run, *options, **settings)

    def export(self, to, *options, **settings):
        return command("export", self.run, "--to", to, *options, **settings)

    def exported(self, name):
        return (self.run / "export" / name).read_bytes()

    def page(self, student):
        return RunFolder(self.run).page(student).read_text("utf-8")

    def overrides(self):
        return json.loads((self.run / "teacher.json").read_bytes())

    def enter(self, kind, status=200, **form):
        """Sends one form of the review page, and waits for the reports to follow."""
        session = ReviewSession(RunFolder(self.run))
        if kind == "points" and "work" not in form:
            students = {student.id: student for student in session.gradebook().students}
            form["work"] = students[form["student"]].work
        client = create_app(session, TOKEN, "en").test_client()
        response = client.post(f"/{TOKEN}/save/{kind}", data=form)
        session.close()
        assert response.status_code == status, response.text
        return response.json["said"]

    def view(self, path=""):
        client = create_app(ReviewSession(RunFolder(self.run)), TOKEN, "en").test_client()
        response = client.get(f"/{TOKEN}/{path}")
        assert response.status_code == 200, response.text
        return response.text


class QuickSchool(School):
    """Runs the commands in this process. Grading needs `quick_grading`."""

    def grade(self, *options, meanwhile=lambda: None):
        def progress(done, total):
            if done == total:
                meanwhile()

        typed = self._parsed(grade_command, self.spec, self.work, "--out", self.run, *options)
        run = grader.grade_class(**api_keywords(typed), progress=progress)
        with redirect_stdout(io.StringIO()) as said:
            assert conclude(run) == 0
        return said.getvalue()

    def export(self, to, *options):
        typed = self._parsed(export_command, self.run, "--to", to, *options)
        return grader.export_run(**typed).text() + "\n"

    def _parsed(self, cli, *arguments):
        return cli.make_context(cli.name, list(map(str, arguments))).params


@contextmanager
def quick_grading():
    """The real grader, kept from one run to the next instead of started for each."""
    graders = {}

    class KeptExecutor(nullcontext):
        def __init__(self, plan, jobs, secrets):
            super().__init__(self)
            key = plan.fingerprint, tuple(task.id for task in plan.exercise.tasks)
            if key not in graders:
                graders[key] = stack.enter_context(closing(teachers_grader(plan)))
            self.plan, self.grader = plan, graders[key]

        def isolation(self):
            return "guard"

        def grade_all(self, jobs, cancel):
            return ((tag, self.grader.grade(submission)) for tag, submission in jobs)

    with ExitStack() as stack, patch("grader.api.grading.LocalExecutor", KeptExecutor):
        yield


@contextmanager
def served(run, language=None):
    with reviewing(Path(run), language) as (server, address):
        thread = threading.Thread(target=server.serve_forever, args=[0.02])
        thread.start()
        try:
            yield address
        finally:
            server.shutdown()
            thread.join()


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, as_bytes(data))
    return content.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def csv_rows(data, delimiter=","):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=delimiter))


def text_of(page):
    return re.sub(r"<[^>]*>", "", page.partition("<body>")[2])


@contextmanager
def refused(key):
    with pytest.raises(UsageError) as caught:
        yield
    assert caught.value.message.key == key
