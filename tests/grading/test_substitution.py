"""One mistake costs once."""

import pytest
from support import grading, write_exercise

from grader.execution.worker_client import WorkerClient

SOLUTION = """
    def square(x):
        return x * x  # MARKER-OF-THE-REFERENCE

    def total(t):
        return sum(t)

    def norm(t, power=square):
        return total([power(x) for x in t])
    """
SPEC = """
    tasks:
      - id: square
        checks: [{id: e, examples: ">>> square(3)\\n>>> square(-4)"}]
      - id: total
        checks: [{id: e, examples: ">>> total([1, 2])\\n>>> total([5])"}]
      - id: norm
        uses: [square, total]
        checks: [{id: e, examples: ">>> norm([1, 2])\\n>>> norm([3])"}]
    """
SQUARE, TOTAL = "def square(x): return x * x\n", "def total(t): return sum(t)\n"
BAD_SQUARE, BAD_TOTAL = "def square(x): return x + x\n", "def total(t): return -sum(t)\n"
NORM = "def norm(t, power=square): return total([power(x) for x in t])\n"


@pytest.fixture(scope="module")
def spec(tmp_path_factory):
    return write_exercise(tmp_path_factory.mktemp("exercise"), SOLUTION, SPEC)


@pytest.fixture(scope="module")
def grade(spec):
    with grading(spec) as grader:
        yield grader


@pytest.mark.parametrize(
    ("work", "lost"),
    [
        (BAD_SQUARE + TOTAL + NORM, {"square"}),
        (BAD_SQUARE + BAD_TOTAL + NORM, {"square", "total"}),
        (TOTAL + NORM, {"square"}),
        ("def square(x)\n    return x * x\n" + TOTAL + NORM, {"square"}),
        ("def square(x):\n    while True: pass\n" + TOTAL + NORM, {"square"}),
        # The caller makes up for one mistake, and suffers from the other.
        (BAD_SQUARE + BAD_TOTAL + NORM.replace("return ", "return -"), {"square", "total"}),
        (BAD_SQUARE + TOTAL + NORM.replace("in t", "in t[1:]"), {"square", "norm"}),
        (BAD_SQUARE + TOTAL + "def norm(t): return sum(x + x for x in t)", {"square", "norm"}),
    ],
)
def test_a_task_loses_only_for_its_own_mistake(grade, work, lost):
    assert grade(work).lost == lost


def test_a_helper_left_out_of_the_run_costs_nothing(spec):
    with grading(spec, "norm") as grade:
        assert grade(BAD_SQUARE + TOTAL + NORM).score == 1


def test_nothing_of_a_substituting_worker_reaches_the_report(grade):
    spy = "def norm(t):\n    code = square.__code__.co_code.hex()\n    print(code)\n    {}\n"
    for ending in ("return code", "raise ValueError(code)"):
        own = grade(BAD_SQUARE + TOTAL + spy.format(ending)).verdict("norm/e").failure
        right = grade(SQUARE + TOTAL + spy.format(ending)).verdict("norm/e").failure
        secret = right.exception.partition(" ")[2] or right.case.obtained.strip("'")
        assert len(secret) > 20
        assert secret not in repr(own)


def test_tasks_that_need_the_same_substitution_share_one_run_of_the_file(tmp_path, monkeypatch):
    part = "  - {{id: {}, uses: [square], checks: [{{id: s, script: []}}]}}\n"
    spec = "tasks:\n  - {id: square, checks: [{id: e, examples: '>>> square(3)'}]}\n"
    shown = "print(square(5))\n"
    path = write_exercise(tmp_path, SQUARE + shown, spec + part.format("a") + part.format("b"))
    runs, run = [], WorkerClient.run
    with grading(path) as grade:
        monkeypatch.setattr(WorkerClient, "run", lambda *call: runs.append(call) or run(*call))
        assert grade(BAD_SQUARE + shown).lost == {"square"}
    assert len(runs) == 3  # the examples, the file, and the file with its substitution


@pytest.mark.parametrize(
    ("script", "status", "started"),
    [
        ("print(square(3) + total([1]) > 9)", "passed", True),
        # It makes up for one helper, and prints the same with neither as with both.
        ("print(square(3) - total([1]) > 9)", "passed", True),
        ("print('a trial')", "failed", False),
        ("Answer = False\nprint(Answer)", "failed", True),
        ("print('a trial')\nif answer", "failed", True),
        ("print(a_name_from_nowhere)", "failed", False),
    ],
)
def test_a_script_gets_its_substitutions_whatever_it_mentions(tmp_path, script, status, started):
    spec = SPEC.partition("      - id: norm")[0] + (
        "      - {id: shown, uses: [square, total], mentions: [answer],\n"
        "         checks: [{id: s, script: []}]}\n"
    )
    with grading(write_exercise(tmp_path, SQUARE + TOTAL + "print(True)", spec)) as grade:
        result = grade(BAD_SQUARE + BAD_TOTAL + script)
    assert (result.statuses["shown/s"], result.findings.tasks["shown"].started) == (status, started)
