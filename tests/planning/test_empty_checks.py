"""A point is earned only when something was really compared with a sound reference."""

import json

import pytest
from support import grading, write_exercise

from grader.errors import SpecError
from grader.planning.store import load_plan

SOLUTION = """
    import random, time
    def f(x):
        if x < 0:
            raise RuntimeError("negative")
        return x + 1
    def find(x):
        if x: return x
    def clear(t): t.clear()
    def adder(x): return lambda y: x + y
    def refuse(x): raise Exception("no")
    def letters(): return list({"a", "b"})
    def die(): return random.randint(1, 6)
    print("even")
    """
TESTS = """
    import pytest, work
    def test_plain(): assert work.f(1) == 2
    @pytest.mark.skip
    def test_skipped(): assert work.f(2) == 3
    @pytest.mark.xfail
    def test_known(): assert work.f(0.5) == 1
    def test_optional():
        if work.f(5) is None: pytest.skip()
    @pytest.mark.parametrize("x", [1, pytest.param(0.5, marks=pytest.mark.xfail)])
    def test_whole(x): assert work.f(x) % 1 == 0
    """


def spec_of(folder, checks, solution=SOLUTION, **files):
    """Each check in a task of its own, named like it."""
    tasks = [
        {"id": name, "defines": ["f"], "checks": [{"id": "c", **check}]}
        for name, check in checks.items()
    ]
    return write_exercise(folder, solution, f"tasks: {json.dumps(tasks)}", **files)


REFUSED = [
    ({"examples": ">>> x = f(1)"}, "compares_nothing"),
    ({"examples": ">>> t = [1]\n>>> clear(t)"}, "compares_nothing"),
    ({"call": "clear([1])"}, "compares_nothing"),
    ({"examples": ">>> adder(1)"}, "cannot_compare"),
    ({"examples": ">>> adder(1)\n<function ...>"}, "cannot_compare"),
    ({"call": "{'a': [open('new', 'w')]}", "cases": 1}, "cannot_compare"),
    ({"call": "adder(1)", "holds": "result == expected"}, "cannot_compare"),
    ({"script": [], "compare": {"output": "numbers"}}, "nothing_printed"),
    ({"script": [], "compare": {"output": "any"}}, "nothing_printed"),
    ({"call": "f(-1)", "holds": "result == 3"}, "holds_never_tried"),
    ({"call": "f(1)", "holds": "expected == 2"}, "holds_blind"),
    ({"call": "[f(1)]", "holds": "(x == 9 for x in result)"}, "reference_misses"),
    ({"examples": ">>> f(-1) == 0\nTrue"}, "reference_differs"),
    ({"examples": ">>> assert f(-1) > 0"}, "reference_crashes"),
    ({"examples": ">>> x = 2; f(x)\n4"}, "reference_differs"),
    ({"examples": ">>> type(f(1))\n<class 'str'>"}, "reference_differs"),
]


def problems(spec):
    with pytest.raises(SpecError) as error:
        load_plan(spec)
    return [problem.message.key.removeprefix("spec.") for problem in error.value.problems]


def test_a_check_that_proves_nothing_is_refused(tmp_path):
    checks = {f"t{number}": check for number, (check, _) in enumerate(REFUSED)}
    assert problems(spec_of(tmp_path, checks)) == [key for _, key in REFUSED]


RAISES = ">>> {}(-1)\nTraceback (most recent call last):\n{}: no"
CHECKS = {
    "semicolon": {"examples": ">>> x = 2; f(x)"},
    "loop": {"examples": ">>> for x in (1, 2):\n...     print('x'); f(x)\nx\n2\nx\n3"},
    "changing": {"examples": ">>> t = [f(1)]; t; clear(t)"},
    "none": {"examples": ">>> find(0)"},
    "closure": {"call": {"add": "adder(1)", "three": "add(2)"}, "cases": 1},
    "runtime": {"examples": RAISES.format("f", "RuntimeError")},
    "any": {"examples": RAISES.format("refuse", "Exception")},
    "seeded": {"examples": ">>> random.seed(1)\n>>> die(), die(), die()"},
    "sorted": {"examples": ">>> letters()", "compare": {"ignore_order": True}},
    "order": {"examples": ">>> letters()"},
    "chance": {"examples": ">>> die()"},
}
UNSTEADY = {"order": "pending", "chance": "pending"}


@pytest.fixture(scope="module")
def grade(tmp_path_factory):
    with grading(spec_of(tmp_path_factory.mktemp("checks"), CHECKS)) as grader:
        yield grader


@pytest.mark.parametrize(
    ("old", "new", "lost"),
    [
        ("x + 1", "1 + x", {}),
        ("x + 1", "0", dict.fromkeys(("semicolon", "loop", "changing"), "failed")),
        ("t.clear()", "t.clear(); return t", {}),
        ("if x: return x", "return x", {"none": "failed"}),
        ("x + y", "x - y", {"closure": "failed"}),
        ('raise RuntimeError("negative")', "return f(x - 1)", {"runtime": "failed"}),
        ("RuntimeError", "NotImplementedError", {"runtime": "failed"}),
        ("RuntimeError", "type('Mine', (RuntimeError,), {})", {}),
        ("Exception", "ValueError", {}),
        ('raise Exception("no")', "assert x > 0", {}),
        ("Exception", "Exeption", {"any": "failed"}),
        ('raise Exception("no")', "return x + ''", {"any": "failed"}),
        ('raise Exception("no")', "return [].pop()", {"any": "pending"}),
    ],
)
def test_only_what_is_compared_earns_a_point(grade, old, new, lost):
    statuses = grade(SOLUTION.replace(old, new)).statuses.items()
    found = {key.partition("/")[0]: status for key, status in statuses if status != "passed"}
    assert found == lost | UNSTEADY


def test_an_answer_that_follows_the_clock_decides_nothing(tmp_path):
    solution = "import time\ndef f(): return int(time.time())"
    with grading(spec_of(tmp_path, {"now": {"examples": ">>> f()"}}, solution)) as grade:
        assert grade(solution).reason("now/c") == "pending.unsteady"


def test_a_skipped_test_earns_no_point(tmp_path):
    with grading(spec_of(tmp_path, {"t": {"pytest": "test_f.py"}}, test_f_py=TESTS)) as grade:
        assert grade.plan.exercise.skipped_tests == ("t/c/test_skipped", "t/c/test_known")
        better = grade("def f(x): return int(x + 1)")
        assert (better.score, better.mark.out_of) == (3, 3)
        skipping = grade("def f(x): return x + 1 if x < 5 else None")
        assert (skipping.score, skipping.reason("t/c/test_optional")) == (2, "wrong.test_skipped")


def test_a_test_that_the_reference_does_not_pass_carries_no_points(tmp_path):
    tests = "import pytest, work\ndef test_a(): work.f(-1)\ndef test_b(): pytest.skip()\n"
    check = {"pytest": "test_f.py", "tests": {"test_b": 2}}
    found = problems(spec_of(tmp_path, {"t": check}, test_f_py=tests))
    assert found == ["reference_crashes", "test_skipped"]
