"""`grader new` on the layouts of other tools, and on a solution of several files."""

import json
import zipfile

import pytest
import yaml
from support import command, grading, write

import grader
from grader.model.exercise import Source
from grader.spec.joining import joined, origin

pytestmark = pytest.mark.slow

STUB = "def triple(n):\n    ...\n"
ANSWER = "def triple(n):\n    return n + n + n\n"
RIGHT, WRONG = "def triple(n): return 3 * n\n", "def triple(n): return 3 * n if n < 900 else 0\n"
PUBLIC, HIDDEN = "assert triple(2) == 6\nassert triple(5) == 15\n", "assert triple(917) == 2751\n"
SECRETS = ("n + n + n", "2751")


def notebook(*cells):
    stored = [
        {"cell_type": kind, "source": text, "metadata": {"nbgrader": about} if about else {}}
        | {"outputs": [{"text": "2751"}]}
        for kind, text, about in cells
    ]
    return json.dumps({"cells": stored, "nbformat": 4})


def case(code, expected, display):
    parts = {"testcode": code, "expected": expected, "display": display}
    inner = "".join(f"<{tag}><text>{text}</text></{tag}>" for tag, text in parts.items())
    return f'<testcase mark="1" useasexample="0">{inner}</testcase>'


def question(name, kind):
    return f"""<question type="coderunner"><name><text>{name}</text></name>
    <questiontext><text>Triple it.</text></questiontext><defaultgrade>5</defaultgrade>
    <coderunnertype>{kind}</coderunnertype><answer>{ANSWER}</answer>
    <answerpreload>{STUB}</answerpreload><testcases>{case("print(triple(2))", 6, "SHOW")}
    {case("print(triple(917))", 2751, "HIDE")}</testcases></question>"""


MARKED = "def triple(n):\n    {0} BEGIN SOLUTION\n    return n + n + n\n    {0} END SOLUTION"
SECTIONS = {
    "env": "UNUSED = 2751\n",
    "code": STUB,
    "corr": ANSWER,
    "tests": PUBLIC,
    "secrets": f"def checks():\n    {HIDDEN}checks()\n",
    "post": "print('done')\n",
}
PAGE = "Triple it.\n\n??? success 'Solution'\n    `n + n + n`\n\n{{ IDE('NAME') }}\n"
BANK = {
    "site/sections.py": "".join(f"# -- PYODIDE:{k} ---- #\n{v}" for k, v in SECTIONS.items()),
    "site/index.md": PAGE.replace("NAME", "sections"),
    "older/exo.py": STUB + PUBLIC,
    "older/exo_corr.py": ANSWER,
    "older/exo_test.py": HIDDEN,
    "older/sujet.md": PAGE.replace("NAME", "exo"),
    "exercism/work.py": STUB,
    "exercism/work_test.py": "import unittest\nfrom work import triple\n"
    "class Tests(unittest.TestCase):\n    def test_it(self):\n"
    "        self.assertEqual(triple(1000), 3000)\n        self.assertEqual(triple(1), 3)\n",
    "exercism/.meta/example.py": ANSWER,
    "exercism/.meta/config.json": json.dumps(
        {
            "files": {
                "solution": ["work.py"],
                "test": ["work_test.py"],
                "example": [".meta/example.py"],
            }
        }
    ),
    "exercism/.docs/instructions.md": "Triple it.",
    "nbgrader.ipynb": notebook(
        ("markdown", "Triple it.", None),
        ("code", "%matplotlib inline\n" + MARKED.format("###"), {"solution": True}),
        (
            "code",
            f"{PUBLIC}### BEGIN HIDDEN TESTS\n{HIDDEN}### END HIDDEN TESTS",
            {"grade": True, "grade_id": "tripled", "points": 3},
        ),
        (
            "markdown",
            "n + n + n",
            {"solution": True, "grade": True, "grade_id": "why", "points": 2},
        ),
    ),
    "otter.ipynb": notebook(
        ("raw", "# BEGIN QUESTION\nname: q1\npoints: 4", None),
        ("markdown", "Triple it.", None),
        ("raw", "# BEGIN SOLUTION", None),
        ("code", MARKED.format("#"), None),
        ("raw", "# END SOLUTION", None),
        ("raw", "# BEGIN TESTS", None),
        ("code", "triple(2)", None),
        ("code", f"# HIDDEN\ndef test_big(triple):\n    {HIDDEN}test_big(triple) # IGNORE", None),
        ("raw", "# END TESTS", None),
        ("raw", "# END QUESTION", None),
    ),
    "quiz.xml": f"<quiz>{question('moodle', 'python3')}{question('in-c', 'c_function')}</quiz>",
    "exam/work.py": STUB + PUBLIC,
    "exam/corrige/work_corrige.py": ANSWER + HIDDEN,
    "exam/sujet.md": "Triple it.",
    "exam/data.csv": "a,b\n",
    "unsolved/debug.py": WRONG,
    "unsolved/sujet.pdf": "%PDF-1.4",
    "damaged.ipynb": '{"cells": [{"metadata": {"nbgrader"',
    "query.sql": "SELECT 1;",
}
OUT_OF = {"sections": 20, "older": 20, "exercism": 20, "exam": 20}
OUT_OF |= {"nbgrader": 5, "otter": 4, "moodle": 5}


@pytest.fixture(scope="module")
def brought(tmp_path_factory):
    home = tmp_path_factory.mktemp("bank")
    write(home / "bank", BANK)
    return grader.draft_exercise(home / "bank", home / "out", language="en")


def test_a_bad_exercise_does_not_stop_the_folder(brought):
    assert {spec.parent.name for spec in brought.specs} == {*OUT_OF, "unsolved"}
    assert set(brought.skipped) == {"damaged", "in-c", "query"}
    assert all(word in brought.text("en") for word in ("c_function", "SQL", "damaged", "post"))


@pytest.mark.parametrize("name", OUT_OF)
def test_marks_and_points_are_kept(brought, name, tmp_path):
    exercise = grader.load_exercise(brought.path / name)
    write(tmp_path, {"right.py": RIGHT, "wrong.py": WRONG, "stub.py": STUB})
    right, wrong, stub = (
        grader.check_file(exercise, tmp_path / f"{work}.py") for work in ("right", "wrong", "stub")
    )
    assert right.out_of == OUT_OF[name]
    assert stub.tasks[0].points == 0
    assert wrong.tasks[0].points < right.tasks[0].points == right.tasks[0].max_points


def packed(exercise, out):
    grader.write_pack(exercise, out)
    with zipfile.ZipFile(out / "check.pyz") as archive:
        inside = [archive.read(name) for name in archive.namelist()]
    return b"".join([*inside, *(p.read_bytes() for p in out.iterdir() if p.suffix != ".pyz")])


@pytest.mark.parametrize("name", OUT_OF)
def test_students_get_the_statement_and_no_secret(brought, name, tmp_path):
    handed_out = packed(brought.path / name, tmp_path)
    assert b"Triple it." in handed_out
    assert not [secret for secret in SECRETS if secret.encode() in handed_out]


def test_code_to_debug_is_not_taken_for_a_solution(brought):
    spec = yaml.safe_load((brought.path / "unsolved" / "spec.yaml").read_text())
    assert [list(check) for task in spec["tasks"] for check in task["checks"]] == [["id", "manual"]]
    assert grader.load_exercise(brought.path / "unsolved").tasks


def test_nothing_is_written_over(tmp_path):
    write(tmp_path, {"a.py": ANSWER, "out/starter.py": "mine", "q.sql": "SELECT 1;"})
    command("new", "a.py", "--out", "out", cwd=tmp_path, status=2)
    assert [(p.name, p.read_text()) for p in (tmp_path / "out").iterdir()] == [
        ("starter.py", "mine")
    ]
    assert "SQL" in command("new", "q.sql", cwd=tmp_path, status=2)


def test_a_solution_of_several_files_keeps_them_secret(tmp_path):
    solution = """
        import tools
        from tools import *
        def triple(n):
            return tools.scaled(n, FACTOR)
        def ninefold(n):
            return triple(triple(n))
        assert triple(2) == 6 and triple(3) == 9
        assert ninefold(1) == 9 and ninefold(2) == 18
        assert ninefold(1) == scaled(1, 9)
    """
    tools = "FACTOR = 3\ndef scaled(n, k):\n    return n * k  # tools-canary\n"
    write(tmp_path, {"solution.py": solution, "tools.py": tools})
    spec = grader.draft_exercise(tmp_path / "solution.py", tmp_path / "out").path
    assert "reference: [solution.py, tools.py]" in spec.read_text()
    assert "tools" not in spec.with_name("starter.py").read_text()
    assert b"tools-canary" not in packed(spec, tmp_path / "pack")
    ninefold = "def ninefold(n): return triple(triple(n))\n"
    borrowing = (
        "def ninefold(n):\n    import tools\n    return tools.scaled(n, 9) + 0 * triple(n)\n"
    )
    with grading(spec) as grade:
        assert grade(RIGHT + ninefold).score == 20
        assert grade("def triple(n): return 1\n" + ninefold).lost == {"triple"}
        assert not grade("def triple(n): return 1\n" + borrowing).score


def test_joined_files_keep_their_own_names():
    main = Source(
        "solution.py",
        "import tools as t\nfrom kit.sizes import size as length\nLIMIT = 1\n"
        "def total(x):\n    count = t.count(x)\n    return t.total(x), count, length(x), LIMIT\n",
    )
    tools = Source(
        "tools.py",
        "LIMIT = 5\ndef count(x): return len(x)\ndef total(x, count=2): return LIMIT * count\n"
        "if __name__ == '__main__':\n    raise SystemExit\n",
    )
    sizes = Source("kit/sizes.py", "def len(x): return -1\ndef size(x): return len(x)\n")
    reference, names = joined(main, [tools, sizes]), {"__name__": "__main__"}
    exec(reference.text, names)
    assert names["total"]("abc") == (10, 3, -1, 1)
    assert origin(reference, reference.text.split("\n").index("LIMIT = 1") + 1) == (
        "solution.py",
        3,
    )
