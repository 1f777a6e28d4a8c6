import json
import subprocess
import sys

import pytest
from accidents import ACCIDENTS
from accidents.exercise import PROVIDED, SOLUTION, SPEC, body, instead
from accidents.imports import PROGRAMS
from support import grading, write, write_exercise

# These run until they reach a limit, which takes seconds.
SLOW = {"a list that shares", "one huge call", "memory growth", "a deadlock", "after pages of junk"}

# Each program is imported for real, and what it did to the modules is undone.
PLAIN_PYTHON = """
import importlib, json, sys
right = {}
for number, name in enumerate(json.load(sys.stdin)):
    sys.modules.pop("tools", None)
    try:
        double = importlib.import_module(f"program{number}").double
    except AttributeError:
        right[name] = False
        continue
    try:
        right[name] = all(double(n) == 2 * n for n in range(-50, 51))
    except NameError:
        right[name] = False
print(json.dumps(right))
"""


@pytest.fixture(scope="module")
def grade(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("exercise"), PROVIDED)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GRADER_DEBUG", "1")
        with grading(write_exercise(folder, SOLUTION, SPEC)) as grader:
            yield grader


def as_parameter(accident):
    marks = [pytest.mark.slow] if accident.name in SLOW else []
    return pytest.param(accident, id=accident.name, marks=marks)


@pytest.mark.parametrize("accident", [as_parameter(accident) for accident in ACCIDENTS])
def test_an_accident_gets_its_fair_mark(grade, accident):
    work = accident.work
    result = grade(work.encode() if isinstance(work, str) else work)
    assert result.score == accident.mark, result.said
    assert list(result.statuses.values()).count("pending") == accident.pending
    if accident.says:
        assert accident.says in dict(result.said)
    if accident.line:
        named = [lines for key, lines in result.said if accident.says in (key, None)]
        assert [accident.line] in [lines[-1:] for lines in named], result.said


@pytest.fixture(scope="module")
def right_in_plain_python(tmp_path_factory):
    files = {f"program{number}.py": text for number, text in enumerate(PROGRAMS.values())}
    folder = write(tmp_path_factory.mktemp("plain"), files | PROVIDED)
    said = subprocess.check_output(
        [sys.executable, "-c", PLAIN_PYTHON], input=json.dumps(list(PROGRAMS)).encode(), cwd=folder
    )
    return json.loads(said.splitlines()[-1])


@pytest.mark.parametrize("name", PROGRAMS)
def test_verdicts_are_those_of_a_plain_import(grade, right_in_plain_python, name):
    result = grade(instead(PROGRAMS[name]))
    assert result.score == (20 if right_in_plain_python[name] else 15), result.said


def test_only_the_pupils_own_frames_are_shown(grade):
    result = grade(body("import statistics\nreturn statistics.mean([])"))
    (place,) = result.verdict("double/examples").failure.places
    assert (place.file, place.code) == ("work.py", "return statistics.mean([])")


def test_an_exception_in_a_notebook_quotes_its_line(grade):
    from accidents.files import cells

    result = grade(cells("%%time\ndef double(n):\n    return n / 0"))
    assert result.verdict("double/examples").failure.places[-1].code == "return n / 0"
