"""A case that the statement may leave open costs no point until the teacher says so."""

import pytest
from support import grading, write_exercise

from grader.errors import SpecError

SOLUTION = """
def evens(t):
    return [x for x in t if x % 2 == 0] if t else None
def mean(t):
    return sum(t) / len(t)
"""
SPEC = """
tasks:
  - id: evens
    questions:
      - {id: empty, when: not t, about: an empty list, answer: EMPTY}
      - {id: order, when: sorted(result) == sorted(expected), answer: ORDER}
    checks:
      - {id: any, cases: 40, given: {t: "st.lists(st.integers(0, 9))"}, call: evens(t)}
      - {id: by-hand, forbid: [filter]}
  - id: mean
    questions:
      - {id: empty, when: not t}
    checks:
      - {id: any, cases: 20, given: {t: "st.lists(st.integers(0, 9))"}, call: mean(t)}
"""
EVENS = "[x for x in t if x % 2 == 0]"
BODIES = {
    "same": f"return {EVENS} if t else None",
    "empty for empty": f"return {EVENS}",
    "raises on empty": f"t[0]; return {EVENS}",
    "loops on empty": f"while not t: pass\n    return {EVENS}",
    "sorted": f"return sorted({EVENS}) if t else None",
    "wrong, and loops on empty": "while not t: pass\n    return t",
}


def spec_with(folder, empty, order):
    return write_exercise(folder, SOLUTION, SPEC.replace("EMPTY", empty).replace("ORDER", order))


@pytest.mark.parametrize(
    ("empty", "order", "on_empty", "on_order"),
    [
        ("open", "open", "pending", "pending"),
        ("free", "required", "passed", "failed"),
        ("required", "free", "failed", "passed"),
    ],
)
def test_the_answer_settles_everyone(tmp_path, empty, order, on_empty, on_order):
    with grading(spec_with(tmp_path, empty, order), "evens") as grade:
        found = {name: grade(f"def evens(t):\n    {body}\n") for name, body in BODIES.items()}
    assert {name: result.statuses["evens/any"] for name, result in found.items()} == {
        "same": "passed",
        "empty for empty": on_empty,
        "raises on empty": on_empty,
        "loops on empty": on_empty,
        "sorted": on_order,
        "wrong, and loops on empty": "failed",
    }


def test_a_waiting_check_tells_its_question_and_both_results(tmp_path):
    with grading(spec_with(tmp_path, "open", "open")) as grade:
        result = grade(
            f"def evens(t):\n    return {EVENS}\ndef mean(t):\n    return sum(t) / len(t)"
        )
        evens, mean = grade.outline.tasks
    verdict = result.verdict("evens/any")
    assert verdict.question == "empty"
    assert (verdict.failure.case.expected, verdict.failure.case.obtained) == ("None", "[]")
    assert result.statuses["evens/by-hand"] == "pending"
    empty, order = evens.questions
    assert (empty.is_about_inputs, empty.case.lines) == (True, ("t = []", "evens(t)"))
    assert not order.is_about_inputs
    assert order.case.expected.startswith("[")
    # The reference itself has no answer for the mean of nothing.
    assert result.statuses["mean/any"] == "passed"
    assert mean.questions[0].case is None


def test_a_check_with_no_case_left_is_refused(tmp_path):
    spec = spec_with(tmp_path, "free", "open")
    spec.write_text(spec.read_text().replace("when: not t, about", "when: 1, about"))
    with pytest.raises(SpecError) as refused:
        grading(spec)
    assert [problem.message.key for problem in refused.value.problems] == ["spec.no_case_left"]


@pytest.mark.parametrize(("answer", "status"), [("open", "pending"), ("required", "failed")])
def test_a_script_waits_on_guessed_inputs(tmp_path, answer, status):
    spec = f"""
    tasks:
      - id: program
        questions: [{{id: guessed, when: "True", answer: {answer}}}]
        checks: [{{id: output, script: [{{typed: [3]}}, {{typed: [8]}}]}}]
    """
    with grading(write_exercise(tmp_path, "print(2 * int(input()))", spec)) as grade:
        assert grade("print(int(input()) * 2)").statuses == {"program/output": "passed"}
        assert grade("print(int(input()) + 3)").statuses == {"program/output": status}
