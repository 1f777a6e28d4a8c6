"""The Python API, as docs/api.md describes it."""

import ast
import json
import os
import pickle
import re
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import ROOT, results, write, write_exercise

import grader
from grader.classroom.request import GradingRequest

RIGHT, WRONG = "def double(n):\n    return n + n\n", "def double(n):\n    return n\n"
SPEC = """
    out_of: 20
    tasks:
      - id: double
        checks:
          - id: examples
            examples: |
              >>> double(2)
              4
              >>> double(5)
              10
"""
CLASS = {"class/sample-01.py": RIGHT, "class/sample-02.py": WRONG}
PAGE = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def exercise(tmp_path_factory):
    return grader.load_exercise(write_exercise(tmp_path_factory.mktemp("double"), RIGHT, SPEC))


@pytest.fixture
def submissions(tmp_path):
    return write(tmp_path, CLASS) / "class"


def marks(run):
    return {student.id: student.score for student in run.students}


def python(*arguments, cwd=None):
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    command = [sys.executable, *arguments]
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.mark.slow
def test_the_example_runs_as_a_plain_script_where_nothing_can_be_forked(tmp_path):
    script, printed = re.findall(r"(?s)```\w+\n(.*?)```", PAGE)
    # With a second thread alive, processes start as they do on Windows and macOS.
    thread = "import threading as t; t.Thread(target=t.Event().wait, daemon=True).start()\n"
    decoy = "raise SystemExit('the current folder was searched')"
    write_exercise(tmp_path / "double", RIGHT, SPEC)
    write(tmp_path, CLASS | {"bin/script.py": thread + script, "pickle.py": decoy})
    assert python("bin/script.py", cwd=tmp_path) == printed


def test_every_name_is_typed_and_documented():
    stub = ast.parse((ROOT / "grader" / "__init__.pyi").read_bytes())
    imports = [node for node in stub.body if isinstance(node, ast.ImportFrom)]
    typed = {alias.asname: node.module for node in imports for alias in node.names}
    assert typed == {name: getattr(grader, name).__module__ for name in grader.__all__}
    assert [name for name in grader.__all__ if not re.search(rf"[`.]{name}\b", PAGE)] == []


def test_importing_the_package_loads_nothing_else():
    code = "import sys, grader; print([m for m in sys.modules if m.startswith('grader')])"
    assert python("-c", code) == "['grader']\n"


def test_results_say_what_results_json_says(exercise, submissions, tmp_path, capfd):
    steps = []
    run = grader.grade_class(
        exercise, submissions, tmp_path / "run", progress=lambda *step: steps.append(step)
    )
    assert steps == [(0, 2), (1, 2), (2, 2)]
    assert run.students == grader.open_run(run).students
    for student in run.students:
        stored, (task,) = results(run)[student.id], student.tasks
        assert (student.score, student.final) == (stored["score"], stored["final"])
        assert [vars(check) for check in task.checks] == [
            check | {"growth": None} for check in stored["tasks"][0]["checks"]
        ]
    alone = grader.check_file(exercise, submissions / "sample-02.py")
    assert alone.tasks == run.students[1].tasks
    assert "double(2)" in alone.text() and "double(2)" in run.students[1].text("fr")
    assert capfd.readouterr() == ("", "")


def test_a_regrade_keeps_the_options_and_settings(exercise, submissions, tmp_path):
    settings = grader.SettingChanges(out_of=10)
    options = {"tasks": ["double"], "html": False, "settings": settings, "jobs": 1}
    run = grader.grade_class(exercise, submissions, tmp_path / "run", **options)
    write(submissions, {"sample-02.py": RIGHT})
    assert marks(grader.regrade(run, jobs=1)) == {"sample-01": 10, "sample-02": 10}
    assert not (run.path / "index.html").exists()

    shutil.rmtree(submissions)
    with pytest.raises(grader.UsageError, match="class does not exist"):
        grader.regrade(run)
    assert marks(grader.open_run(run)) == {"sample-01": 10, "sample-02": 10}


def test_the_stored_command_line_of_the_first_release_is_read(tmp_path):
    spec, work = tmp_path / "spec.yaml", tmp_path / "--tasks=x"
    stored = ("--tasks=a,b", "--pattern={student}/v=1", "--no-html", "--", str(spec), str(work))
    request = GradingRequest.from_arguments(stored)
    assert request == GradingRequest(spec, work, "a,b", "{student}/v=1", html=False)
    assert request.to_arguments() == stored


def test_cancelling_from_another_thread_loses_nothing(exercise, submissions, tmp_path):
    run = grader.grade_class(exercise, submissions, tmp_path / "run", jobs=1)
    before = (run.path / "results.json").read_bytes()
    write(submissions, {"sample-03.py": "def double(n):\n    while True:\n        pass\n"})
    cancel, started = threading.Event(), threading.Event()

    def progress(done, total):
        started.set()
        cancel.wait()

    with ThreadPoolExecutor(1) as thread:
        grading = thread.submit(grader.regrade, run, jobs=1, progress=progress, cancel=cancel)
        started.wait()
        cancel.set()
        assert isinstance(grading.exception(), grader.Cancelled)
    assert (run.path / "results.json").read_bytes() == before
    assert json.loads(before)["students"]


def test_a_reference_that_fails_its_own_spec_is_unsound(tmp_path):
    found = grader.validate_exercise(write_exercise(tmp_path, WRONG, SPEC))
    assert not found and not found.sound
    assert re.search(r"spec\.yaml:\d+: ", found.text())


def test_errors_are_sentences_that_survive_pickling(exercise, submissions, tmp_path):
    bad_spec = write_exercise(tmp_path / "bad", RIGHT, SPEC.replace("checks:", "chekcs:"))
    a_file = submissions / "sample-01.py"
    for kind, call, said in (
        (grader.UsageError, lambda: grader.load_exercise("no-such"), "no-such"),
        (grader.SpecError, lambda: grader.load_exercise(bad_spec), r"spec\.yaml:\d+: .*chekcs"),
        (grader.UsageError, lambda: grader.check_file(exercise, a_file, tasks=["x"]), "double"),
        (grader.UsageError, lambda: grader.export_run(tmp_path, "pdf"), "cannot be pdf"),
        (grader.UsageError, lambda: grader.list_exercises(language="xx"), "en, fr"),
        (grader.UsageError, lambda: grader.validate_exercise(exercise, jobs=0), "jobs"),
        (grader.FileError, lambda: grader.draft_exercise(tmp_path / "gone.py"), "gone.py"),
    ):
        with pytest.raises(kind, match=said) as caught:
            call()
        assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
        assert caught.value.text("fr") != caught.value.text("en")
