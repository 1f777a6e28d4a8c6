"""Work that is spread over files, saved in odd places, or past a limit."""

import pytest
from accidents.exercise import notebook
from school import zipped
from support import as_bytes, grading, write, write_exercise

from grader.classroom.intake import tree
from grader.classroom.intake.single import read_one
from grader.classroom.intake.tree import folder_files, read_submission
from grader.model.submission import Submission
from grader.source import contents
from grader.source.submission import ParsedSubmission

HALVE = """\
def halve(t, x):
    low, high = 0, len(t) - 1
    while low <= high:
        middle = (low + high) // 2
        if t[middle] == x:
            return middle
        if t[middle] < x:
            low = middle + 1
        else:
            high = middle - 1
    return -1
"""
SCAN = """\
def halve(t, x):
    return next((i for i in range(len(t)) if t[i] == x), -1)
"""
FORBIDDEN = HALVE.replace("return middle", "return t.index(x, middle, middle + 1)")
SOLUTION = HALVE.replace("halve", "search")
SEARCH = "def search(t, x):\n    return halve(t, x)\n"
PROVIDED = """\
__all__ = ["Box", "unit"]
def unit():
    return abs(-1)
class Box:
    def __init__(self, items):
        self.items = items
"""
SPEC = """
provides: [given.py]
tasks:
  - id: search
    checks:
      - id: examples
        examples: |
          >>> search([2, 5, 8], 8), search([2, 5, 8], 3)
          (2, -1)
      - id: quick
        growth: log n
        sized: {t: "list(range(0, 2 * n, 2))", x: "2 * (n // 3) + 1"}
        call: search(t, x)
      - id: by-hand
        forbid: [index]
"""


def script(head, call="halve", helper="tools.py"):
    text = f"{head}\ndef search(t, x):\n    return {call}(t, x)\n"
    return lambda code: {"work.py": text, helper: code}


def cells(*head, call="halve", helper="tools.py"):
    text = notebook(*head, f"def search(t, x):\n    return {call}(t, x)")
    return lambda code: {"work.ipynb": text, helper: code}


def written(*middle):
    return lambda code: {"work.ipynb": notebook(*(c.replace("CODE", code) for c in middle), SEARCH)}


def commented(code):
    return "".join(f"# {line}\n" for line in code.splitlines())


COLAB = "# Commented out IPython magic to ensure Python compatibility.\n"
BY_SPEC = """\
import importlib.util
spec = importlib.util.spec_from_file_location("tools", "tp-1.py")
tools = importlib.util.module_from_spec(spec)
spec.loader.exec_module(tools)"""
# Each gives the files in which `search` reaches `halve`, from the code of `halve`.
WAYS = {
    "%run": cells("%run tools.py"),
    "%run -i, no ending": cells("%run -i ./tools"),
    "%run, quoted": cells('%run "lib/my tools.py" 3', helper="lib/my tools.py"),
    "%run, a variable": cells("name = 'tools.py'", "%run $name"),
    "run": cells("run tools.py"),
    "%load": cells("%load tools.py"),
    "%run a notebook": lambda code: cells("%run b.ipynb", helper="b.ipynb")(notebook(code)),
    "%run twice over": lambda code: (
        cells("%run a.py")(code) | {"a.py": "exec(open('tools.py').read())"}
    ),
    "%run keeps its own globals": lambda code: cells("%run tools.py", "STEP = 9")(
        "STEP = 1\n" + code.replace("- 1\n", "- STEP\n")
    ),
    "%%writefile": written("%%writefile tools.py\nCODE", "from tools import halve"),
    "%%writefile -a": written("%%file a.py\nK = 1", "%%writefile -a a.py\nCODE", "from a import *"),
    "%%writefile and %run": written("%%writefile tools.py\nCODE", "%run tools.py"),
    "%%writefile of a draft": written("CODE", "%%writefile old.py\ndef halve(t, x): return 0"),
    "%%writefile of the answer": lambda code: {
        "tp.ipynb": notebook(f"%%writefile work.py\n{code}{SEARCH}", "from work import search")
    },
    "written by open": lambda code: written(
        f"code = {code!r}\nwith open('a.py', 'w') as f:\n    f.write(code)", "from a import halve"
    )(code),
    "a command as a call": cells("get_ipython().run_line_magic('run', 'tools.py')"),
    "Colab's export": lambda code: {
        "work.py": f"{COLAB}# %%writefile a.py\n{commented(code)}\n{COLAB}# %run a.py\n{SEARCH}"
    },
    "Jupyter's export": lambda code: {
        "work.py": f"get_ipython().run_cell_magic('writefile', 'a.py', {code!r})\n"
        f"get_ipython().run_line_magic('run', 'a.py')\n{SEARCH}"
    },
    "exec": script("exec(open('tools.py', encoding='utf-8').read())"),
    "exec in with": script("with open('Tools.py') as f:\n    exec(f.read(), globals())"),
    "exec of a variable": script(
        "from pathlib import Path\ncode = (Path(__file__).parent / 'tools.py').read_text()\n"
        "exec(compile(code, 'tools', 'exec'))"
    ),
    "exec, a Windows path": script(r"exec(open('C:\\Users\\sam\\tools.py').read())"),
    "exec of a text file": script("exec(open('tools.txt').read())", helper="tools.txt"),
    "exec in a loop": script("for n in ['tools']:\n    exec(open(n + '.py').read())"),
    "exec by a function": script(
        "def load(name):\n    exec(open(name).read(), globals())\nload('tools.py')"
    ),
    "exec in a dictionary": script("ns = {}\nexec(open('tools.py').read(), ns)", "ns['halve']"),
    "exec shares globals": lambda code: script("STEP = 1\nexec(open('tools.py').read())")(
        code.replace("- 1\n", "- STEP\n")
    ),
    "run_path": script("import runpy\nhalve = runpy.run_path('tools.py')['halve']"),
    "run_module": script("import runpy\nglobals().update(runpy.run_module('tools'))"),
    "import_module": script(
        "import importlib\nm = importlib.import_module('1-tools')", "m.halve", "1-tools.py"
    ),
    "import_module, renamed": script(
        "from importlib import import_module as load", "load('tools').halve"
    ),
    "imported under the task's name": lambda code: {
        "work.py": "from tools import halve as search",
        "tools.py": code,
    },
    "all of it in another file": lambda code: {
        "work.py": "from tools import *",
        "tools.py": code + SEARCH,
    },
    "added to a numbered copy of the provided module": lambda code: script(
        "from given import halve", helper="given (1).py"
    )(PROVIDED + code),
    "__import__": script("", "__import__('tools').halve"),
    "a module's spec": script(BY_SPEC, "tools.halve", "tp-1.py"),
    "reload": script("import importlib, tools\nimportlib.reload(tools)", "tools.halve"),
    "import_ipynb": lambda code: cells("import import_ipynb\nfrom b import *", helper="b.ipynb")(
        notebook(code)
    ),
    "importnb": lambda code: cells(
        "from importnb import Notebook\nwith Notebook():\n    import b",
        call="b.halve",
        helper="b.ipynb",
    )(notebook(code)),
    "ipynb.fs": lambda code: cells("from ipynb.fs.full.b import halve", helper="b.ipynb")(
        notebook(code)
    ),
    "a package": script("from lib import tools", "tools.halve", "lib/tools.py"),
    "a helper numbered by the browser": script("from tools import *", helper="tools (1).py"),
    "a helper named like Python's": script("from queue import halve", helper="queue.py"),
    "a helper named like Python's, whole": script("import code", "code.halve", "code.py"),
    "added to the provided module": lambda code: script("from given import *", helper="given.py")(
        PROVIDED + code
    ),
    "added to the provided module, with a spoilt one": lambda code: script(
        "import given", "given.halve", "given.py"
    )("def unit(): return 0\ndef abs(n): return 0\n" + code.replace("- 1\n", "- unit()\n")),
}
LONG = "# x\n" * (contents.MAX_CODE_CHARACTERS // 4)
IMPORTS = {"work.py": "from tools import halve\n" + SEARCH, "tools.py": HALVE}
IDLE = {f"ex{number}.py": "x = 1" for number in range(contents.MAX_CODE_FILES + 5)}
UNRELATED = {"main.py": "print('Hi')"}
RIGHT = {
    "in venv": UNRELATED | {"venv/work.py": SOLUTION, "venv/pyvenv.cfg": ""},
    "in Scripts, renamed": UNRELATED | {".venv/Scripts/tp.py": SOLUTION},
    "in an environment of any name": {"env/pyvenv.cfg": "", "env/bin/work.py": SOLUTION},
    "in site-packages": {"venv/Lib/site-packages/work.py": SOLUTION},
    "in __pycache__": {"__pycache__/work.py": SOLUTION},
    "in a zipped venv": {"a.zip": zipped({f"tp/venv/{n}": text for n, text in IMPORTS.items()})},
    "beside an untouched file": {"work.py": "def search(t, x): ...", ".idea/work.py": SOLUTION},
    "only a checkpoint": {".ipynb_checkpoints/work-checkpoint.ipynb": notebook(SOLUTION)},
    "beside an old checkpoint": {
        "tp.ipynb": notebook(SOLUTION),
        ".ipynb_checkpoints/tp-checkpoint.ipynb": notebook("def search(t, x): return 0"),
    },
    "beside an environment": {"tp.py": SOLUTION, "env/pyvenv.cfg": ""}
    | {f"env/Lib/site-packages/a/{name}": SEARCH for name in IDLE}
    | {f"env/Scripts/{name}": "x = (" for name in IDLE},
    "in venv, with its data": {
        "venv/Scripts/work.py": "STEP = int(open('data/step.txt').read())\n"
        + SOLUTION.replace("- 1\n", "- STEP\n"),
        "venv/Scripts/data/step.txt": "1",
    },
    "in a project that is its own environment": {"tp/pyvenv.cfg": "", "tp/lib/tools.py": HALVE}
    | {"tp/work.py": "from lib.tools import halve\n" + SEARCH},
    "beside a launcher": {
        "a.py": "exec(open('ex1.py').read())\nexec(open('ex2.py').read())",
        "ex1.py": HALVE + SEARCH,
        "ex2.py": "def halve(n): return n // 2",
    },
    "in a file that needs the one that runs it": {
        "tp.py": HALVE + "exec(open('a.py').read())",
        "a.py": SEARCH,
    },
    "after running a draft": {"tp.ipynb": notebook("%run a.py", SOLUTION), "a.py": SEARCH},
    "beside cells that write to odd places": {
        "work.ipynb": notebook(
            SOLUTION,
            *(f"%%writefile {path}\nx" for path in ("..", "/", "a/..", "C:", "a\0", "n" * 300)),
            *(f"%%writefile {path}\nx" for path in ("../up.txt", "d", "d/e.txt", "given.py/x")),
        )
    },
    "beside odd ways of loading": {
        "work.py": SOLUTION + "def f(*a): exec(open('a.py').read(), *a)\nexec()\n%run\n%run $",
        "a.py": "class A: x = 1\ndef broken(:",
    },
    "a notebook with a name above": {"work.ipynb": b"# Sam\n" + notebook(SOLUTION)},
    "among many files": IMPORTS | IDLE,
    "renamed among many files": {"z.py": SOLUTION} | IDLE,
    "a method added to a provided class": {
        "work.py": "from given import Box\ndef search(t, x):\n    return Box(t).halve(x)",
        "given.py": PROVIDED
        + "    def halve(self, x):\n        return halve(self.items, x)\n"
        + HALVE,
    },
    "in the provided module": {"work.py": "def search(t, x): ...", "given.py": PROVIDED + SOLUTION},
    "with data that a cell writes": {
        "work.ipynb": notebook(
            "%%writefile step.txt\n1",
            "STEP = int(open('step.txt').read())",
            SOLUTION.replace("- 1\n", "- STEP\n"),
        )
    },
}
WRONG = {
    "written, never imported": written("%%writefile tools.py\nCODE")(HALVE),
    "run as another program": cells("!python tools.py")(HALVE),
    "names that run_path keeps": script("import runpy\nrunpy.run_path('tools.py')")(HALVE),
    "%run of another file": cells("%run other.py")(HALVE),
    "%run hides the notebook's names": cells("STEP = 1", "%run tools.py")(
        HALVE.replace("- 1\n", "- STEP\n")
    ),
    "exec of text that names a file": script("name = 'tools'\nexec(name + ' = 1')")(HALVE),
    "a namesake of a loader": script("def load_file(name): return 0\nload_file('tools')")(HALVE),
    "exec of a file that is absent": script("exec(open('other.py').read())")(HALVE),
    "redefined after exec": script("exec(open('tools.py').read())\ndef halve(t, x): return 0")(
        HALVE
    ),
    "relies on a changed provided function": {
        "work.py": "from given import unit\ndef search(t, x):\n    return unit(t, x)",
        "given.py": HALVE.replace("halve", "unit"),
    },
    "right only in a checkpoint": {
        "work.ipynb": notebook("x = 1"),
        ".ipynb_checkpoints/work-checkpoint.ipynb": notebook(SOLUTION),
    },
    "beside a long file that it does not use": {"work.py": SEARCH, "notes.py": LONG + LONG},
}
DEEP = "d/" * tree.MAX_FOLDER_NESTING
WAITING = {
    "a long helper": IMPORTS | {"tools.py": HALVE + LONG},
    "a long answer beside a draft": {"work.py": SOLUTION + LONG, "draft.py": SEARCH},
    "deep in folders": {f"{DEEP}work.py": SOLUTION},
    "deep, beside a draft": {f"{DEEP}work.py": SOLUTION, "work.py": SEARCH},
    "in an archive, beside a draft": {"tp.7z": "7z", "draft.py": SEARCH},
    "data that is too large": {
        "work.py": "open('big.csv').close()\nK = open('big.csv').read(0)\n" + SEARCH + "halve = K",
        "big.csv": bytes(tree.MAX_FILE_BYTES + 1),
    },
    "files found as it runs": script(
        "import glob\nfor name in glob.glob('t*'):\n    exec(open(name).read())"
    )(HALVE),
    "files that each run the next one twice": {
        f"{name}.py": f"exec(open('f{number + 1}.py').read())\n" * 2 + "#" * 20_000 + "\n" + SEARCH
        for number, name in enumerate(["work", *(f"f{n}" for n in range(1, 12))])
    },
    "in a hidden folder, beside an untouched file": {
        "work.py": "def search(t, x): ...",
        ".solution/work.py": SOLUTION,
    },
    "a file that may never be run": {
        "work.py": HALVE + SEARCH + "if False:\n    exec(open('old.py').read())",
        "old.py": "def halve(t, x): return 0",
    },
    "two answers, one in venv": {"work.py": SEARCH, "venv/work.py": SOLUTION},
}


@pytest.fixture(scope="module")
def grader(tmp_path_factory):
    spec = write_exercise(tmp_path_factory.mktemp("exercise"), SOLUTION, SPEC, given_py=PROVIDED)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GRADER_DEBUG", "1")
        with grading(spec) as grader:
            yield grader


def statuses(result):
    return list(result.statuses.values())


def handed_in(grader, folder, files):
    submission = read_submission("sample", folder_files(write(folder, files)))
    return grader.grade(submission)


@pytest.mark.slow
@pytest.mark.parametrize("way", WAYS)
def test_a_helper_is_graded_like_any_code(grader, tmp_path, way):
    files = WAYS[way](HALVE)
    own = write(tmp_path, files) / next(iter(files))
    self_check = grader.grade(read_one(own))
    assert statuses(self_check) == ["passed"] * 3, self_check.said
    assert statuses(grader(WAYS[way](SCAN))) == ["passed", "failed", "passed"]
    assert statuses(grader(WAYS[way](FORBIDDEN))) == ["passed", "passed", "failed"]


@pytest.mark.parametrize("way", ["%run", "exec", "run_path", "added to the provided module"])
def test_an_error_in_a_helper_is_shown_where_it_was_written(grader, way):
    files = WAYS[way](HALVE.replace("t[middle] <", "t[middle][0] <"))
    call, error = grader(files).verdict("search/examples").failure.places[-2:]
    helper = list(files)[1]
    assert (call.file, call.code) == (next(iter(files)), "return halve(t, x)")
    assert error.file == helper
    assert files[helper].split("\n")[error.line - 1].strip() == "if t[middle][0] < x:" == error.code


@pytest.mark.parametrize("name", RIGHT)
def test_work_is_found(grader, tmp_path, name):
    result = handed_in(grader, tmp_path, RIGHT[name])
    assert statuses(result) == ["passed"] * 3, result.said


@pytest.mark.parametrize("name", WRONG)
def test_what_python_would_not_reach_earns_nothing(grader, tmp_path, name):
    assert statuses(handed_in(grader, tmp_path, WRONG[name])) == ["failed", "skipped", "skipped"]


@pytest.mark.parametrize("name", WAITING)
def test_what_was_left_out_waits(grader, tmp_path, name):
    result = handed_in(grader, tmp_path, WAITING[name])
    assert statuses(result) == ["pending"] * 3 and not result.findings.missing


@pytest.mark.parametrize("way", ["%run twice over", "run_path", "added to the provided module"])
def test_the_files_that_an_answer_uses_are_known(grader, way):
    files = WAYS[way](HALVE)
    all_files = {name: as_bytes(text) for name, text in (files | UNRELATED).items()}
    work = ParsedSubmission(Submission("sample", all_files), grader.plan.exercise)
    assert work.files_used(work.choose(["search"]).module) == files.keys()


def test_an_editors_settings_are_not_work(grader, tmp_path):
    files = {".vscode/settings.json": "{}", "__pycache__/work.pyc": "", ".idea/a/b.xml": ""}
    assert handed_in(grader, tmp_path, files).findings.missing


def test_a_changed_provided_function_is_told(grader):
    result = grader(WRONG["relies on a changed provided function"])
    assert "file.provided_wins" in dict(result.said)


def test_files_that_were_not_even_listed_wait(grader, tmp_path, monkeypatch):
    monkeypatch.setattr(tree, "_MAX_LISTED", 2)
    files = {"a.csv": "", "b.csv": "", "c.csv": "", "z/work.py": SOLUTION}
    assert statuses(handed_in(grader, tmp_path, files)) == ["pending"] * 3


def test_a_script_may_be_in_a_cell_that_saves_it(tmp_path):
    code = "print(2 * int(input()))"
    spec = "tasks:\n  - id: double\n    checks:\n      - {id: run, script: [{typed: [4]}]}\n"
    saved = f"%%writefile prog.py\n{code}"
    with grading(write_exercise(tmp_path, code, spec)) as grade:
        for last in ("!python prog.py", "%run prog.py", "%matplotlib inline"):
            assert statuses(grade({"work.ipynb": notebook(saved, last)})) == ["passed"], last
        launcher = "import runpy\nrunpy.run_path('a.py', run_name='__main__')"
        guarded = f"if __name__ == '__main__':\n    {code}"
        assert statuses(grade({"work.py": launcher, "a.py": guarded})) == ["passed"]
        reader = "with open('a.py') as file:\n    exec(file.read())"
        assert statuses(grade({"work.py": reader, "a.py": guarded})) == ["passed"]


def test_additions_to_a_provided_module_are_there_when_a_function_is_substituted(tmp_path):
    solution = "from given import unit\ndef one(): return unit()\ndef two(): return 2 * one()\n"
    spec = """
        provides: [given.py]
        tasks:
          - {id: one, checks: [{id: examples, examples: ">>> one()"}]}
          - {id: two, uses: [one], checks: [{id: examples, examples: ">>> two()"}]}
    """
    work = "from given import twice\ndef one(): return 5\ndef two(): return twice(one())\n"
    with grading(write_exercise(tmp_path, solution, spec, given_py=PROVIDED)) as grade:
        result = grade({"work.py": work, "given.py": PROVIDED + "def twice(n): return 2 * n"})
    assert statuses(result) == ["failed", "passed"]
