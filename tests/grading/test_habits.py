"""Whatever a pupil's habits, each task gets the verdict that plain Python gives."""

import json
import os
import subprocess
import sys
from itertools import product

import pytest
from habits import CLAIMS, HABITS, PROGRAMS, PROVIDED, SPEC, as_notebook
from support import grading, write, write_exercise

pytestmark = pytest.mark.slow

DRESSED = {f"{p}, {h}": HABITS[h](PROGRAMS[p]) for p, h in product(PROGRAMS, HABITS)}
# Reading a notebook does not depend on the program, so a right and a wrong one are enough.
NOTEBOOKS = [f"{p}, {h}" for p, h in product(["loops", "wrong sum and stack"], HABITS)]

# Each file is run as `python file.py` would, by someone who presses Enter and does not wait.
PLAIN_PYTHON = """
import json, sys, time, types
programs, claims = json.load(open("programs.json"))
time.sleep = lambda seconds: None
right = {}
for name, text in programs.items():
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    exec(compile(text, "work.py", "exec"), vars(main))
    right[name] = {task: eval(claim, vars(main)) for task, claim in claims.items()}
with open("right.json", "w") as file:
    json.dump(right, file)
"""


@pytest.fixture(scope="module")
def grade(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("exercise"), PROVIDED)
    with grading(write_exercise(folder, PROGRAMS["loops"], SPEC)) as grader:
        yield grader


@pytest.fixture(scope="module")
def right_in_plain_python(tmp_path_factory):
    files = {"programs.json": json.dumps([DRESSED, CLAIMS])}
    folder = write(tmp_path_factory.mktemp("plain"), files | PROVIDED)
    subprocess.run(
        [sys.executable, "-X", "utf8", "-c", PLAIN_PYTHON],
        input=b"\n" * 10_000,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd=folder,
        env=os.environ | {"MPLBACKEND": "agg"},
        check=True,
        timeout=300,
    )
    return json.loads((folder / "right.json").read_bytes())


@pytest.mark.parametrize(
    ("name", "form"), [*product(DRESSED, ["file"]), *product(NOTEBOOKS, ["notebook"])]
)
def test_a_habit_changes_no_verdict(grade, right_in_plain_python, name, form):
    right = right_in_plain_python[name]
    assert sum(right.values()) == (2 if name.startswith("wrong") else 4)
    text = DRESSED[name]
    result = grade(text.encode() if form == "file" else {"work.ipynb": as_notebook(text)})
    assert result.lost == {task for task in CLAIMS if not right[task]}, result.said
    assert result.mark.final, result.said
