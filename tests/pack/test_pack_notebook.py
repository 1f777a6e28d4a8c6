"""`check()` in a notebook, with workers of its own or inside the kernel."""

import json
import os
import shutil
import subprocess
from contextlib import closing

import pytest
from conftest import require
from packs import RIGHT, WRONG, bare, knn_functions, small_pack
from support import ROOT, write, write_exercise

from grader.classroom.intake.single import read_one
from grader.classroom.teachers_grader import teachers_grader
from grader.execution.submission_runner import Sandboxes
from grader.grading.submission_grader import SubmissionGrader
from grader.model.marks import statuses_of
from grader.planning.store import load_plan
from grader.sandbox.inprocess import InProcessSandbox
from grader.selfcheck.cells import current_code
from grader.selfcheck.checker import SelfChecker

pytestmark = pytest.mark.slow

# What a notebook's kernel does. Like Capytale's, it wraps the loader of what it imports.
KERNEL = """
import builtins, json, sys
from importlib.machinery import PathFinder

class Wrapped:
    def __init__(self, loader):
        self.loader = loader
    def __getattr__(self, name):
        return getattr(self.loader, name)

def find_spec(*arguments, find=PathFinder.find_spec):
    if spec := find(*arguments):
        spec.loader = Wrapped(spec.loader)
    return spec

PathFinder.find_spec = find_spec
builtins.display = lambda shown: print("SHOWN", json.dumps([repr(shown), shown._repr_html_()]))
sys.path.insert(0, "")
sys.executable = EXECUTABLE
names = {"In": [""], "__name__": "__main__"}
for cell in CELLS:
    names["In"].append(cell)
    try:
        exec(cell, names)
    except SyntaxError:
        pass
"""
STATE = """
import builtins, io, math, os, random, sys, time
def state():
    holders = (builtins, io, math, os, random, random.Random, sys, time)
    own = {name: sys.modules.get(name) for name in ("tools", "submission", "turtle", "__main__")}
    assert not {"grader", "jinja2", "pygments"} & set(sys.modules)
    return [dict(vars(h)) for h in holders], own, sys.path[:], sys.meta_path[:], os.getcwd(), \\
        random.getstate(), sys.getrecursionlimit(), dict(os.environ), os.listdir()
"""
UNRULY = """
import turtle
def quadruple(n):
    math.pi = random.random() + time.time()
    os.environ["TRACE"] = "left"
    open("trace.txt", "w").close()
    sys.setrecursionlimit(5000)
    while True:
        print(n)
"""
CELLS = [
    STATE,
    "from selfcheck import check, unpack\nunpack()",
    "print(open('datas/table.csv').read())",
    WRONG,
    "def broken(:",
    "check()",
    RIGHT,
    "check()",
    UNRULY.replace("import turtle", "if 0: import turtle"),
    "before = state()\ncheck(quadruple)\nprint('UNCHANGED', state() == before)",
    "check('nothing')",
]


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    return small_pack(tmp_path_factory.mktemp("notebook"))


@pytest.fixture
def attachments(pack, tmp_path):
    for name in ("check.pyz", "selfcheck.py"):
        shutil.copy(pack / name, tmp_path)
    return tmp_path


def kernel(executable, cells=CELLS):
    return KERNEL.replace("EXECUTABLE", executable).replace("CELLS", ascii(cells))


def assert_session(said):
    shown = [json.loads(line[6:]) for line in said.split("\n") if line.startswith("SHOWN")]
    (wrong, page), (right, _), (endless, _) = shown
    assert "a,b" in said
    assert "Fix this first > double" in wrong
    assert page.startswith("<div><iframe")
    assert "Fix this first" in page
    assert "Every public check passes" in right
    assert "broken" not in right
    assert "twice" not in right
    assert "Fix this first > quadruple" in endless
    assert "Mark 0/1" in endless
    assert "UNCHANGED True" in said
    assert "There is no task nothing" in said


@pytest.mark.parametrize("executable", ["sys.executable", "'editor.exe'"])
def test_a_session(attachments, executable):
    assert_session(bare("-c", kernel(executable), cwd=attachments))


def test_a_session_that_runs_its_files(attachments):
    cells = ["%run work.py", RIGHT.partition("def quadruple")[0], "from selfcheck import check"]
    cells += ["%%writefile old.py\ndef double(n):\n    return 0", "check()"]
    write(attachments, {"work.py": "def quadruple(n):\n    return 4 * n", "tools.py": "FACTOR = 2"})
    said = bare("-c", kernel("sys.executable", cells), cwd=attachments)
    assert "Every public check passes" in said


@pytest.mark.parametrize("variable", ["GRADER_PYODIDE", "GRADER_CAPYTALE_PYODIDE"])
def test_a_session_on_pyodide(attachments, variable):
    pyodide = require(os.environ.get(variable), f"{variable} is not set")
    node = require(shutil.which("node"), "Node is not installed")
    script = """
        import {readFileSync} from "node:fs";
        const python = await (await import(process.argv[2] + "/pyodide.mjs")).loadPyodide();
        for (const name of ["check.pyz", "selfcheck.py"]) {
            python.FS.writeFile(name, readFileSync(name));
        }
        python.runPython(readFileSync("kernel.py", "utf8"));
    """
    write(attachments, {"run.mjs": script, "kernel.py": kernel("sys.executable")})
    done = subprocess.run(
        [node, "run.mjs", pyodide], cwd=attachments, capture_output=True, text=True, timeout=600
    )
    assert done.returncode == 0, done.stderr[-2000:]
    assert_session(done.stdout)


def test_a_corrected_cell_takes_the_place_of_the_first():
    cells = [
        "%%time\ndef f():\n    return 1",
        "x = f()\nimport selfcheck as s\ns.check()",
        "def gone(): pass",
        "y = 2\nif y",
        "!ls\ndef f():\n    return 2",
    ]
    code = current_code(cells, ["f", "x"])
    assert code == "def f():\n    return 2\n\nx = f()\n"


def in_process(plan, paths):
    grade = SubmissionGrader(plan, Sandboxes(InProcessSandbox))
    return [statuses_of(grade.grade(read_one(path))) for path in paths]


def test_verdicts_in_process_are_those_of_workers():
    plan = knn_functions()
    paths = sorted((ROOT / "datas" / "samples" / "knn-tp").iterdir())[12::3]
    with closing(SelfChecker(plan, teachers_grader(plan))) as checker:
        expected = [statuses_of(checker.check(read_one(path)).findings) for path in paths]
    assert in_process(plan, paths) == expected


def test_scripts_and_figures_in_process_leave_the_notebooks_figures_alone(tmp_path):
    import matplotlib.pyplot as plt
    import numpy as np

    solution = """
        import matplotlib.pyplot as plt
        import numpy as np
        def draw(n):
            plt.plot(np.random.rand(n))
            plt.show()
        print(int(input()) + 1)
    """
    spec = """
        tasks:
          - id: draw
            checks:
              - {id: line, figures: 1, call: draw(3), holds: "len(plots[0]['points']) == 3"}
              - {id: whole, script: [{typed: [4], prints: "5"}]}
    """
    plan = load_plan(write_exercise(tmp_path, solution, spec))
    plt.switch_backend("agg")
    figure = plt.figure()

    def state():
        chance = np.random.get_state()[1].tolist()
        return plt.get_fignums(), plt.show, plt.Figure.savefig, np.loadtxt, chance, input

    before = state()
    (statuses,) = in_process(plan, [tmp_path / "solution.py"])
    assert state() == before
    plt.close(figure)
    assert statuses == {"draw/line": "passed", "draw/whole": "passed"}
