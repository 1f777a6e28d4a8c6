"""Objects that a case builds on the student's side."""

import pytest
from support import grading, write_exercise

from grader.errors import SpecError

SOLUTION = """
class Stack:
    def __init__(self):
        self.items = []
    def push(self, x):
        print("pushed")
        self.items.append(x)
    def pop(self):
        return self.items.pop()
class Node:
    def __init__(self, value):
        self.value, self.left, self.right = value, None, None
def size(tree):
    return 1 + size(tree.left) + size(tree.right) if tree else 0
"""
SPEC = """
tasks:
  - id: Stack
    checks:
      - id: calls
        cases: 40
        given:
          s: call_sequences("Stack()", "push(x)", "pop()", x=st.integers(0, 9))
        call: s.pop()
  - id: size
    checks:
      - id: trees
        cases: 20
        given:
          tree: binary_trees("Node(value)", links=["left", "right"])
        call: size(tree)
        compare: {arguments_unchanged: true}
"""


@pytest.fixture(scope="module")
def grade(tmp_path_factory):
    with grading(write_exercise(tmp_path_factory.mktemp("built"), SOLUTION, SPEC)) as grade:
        yield grade


def test_only_the_call_is_compared_and_only_where_the_reference_has_an_answer(grade):
    other = SOLUTION.replace("items", "cells").replace('print("pushed")', "pass")
    other = other.replace("self.cells.append(x)", "self.cells.append(x); return self")
    other = other.replace("self.cells.pop()", "self.cells.pop() if self.cells else None")
    assert set(grade(other).statuses.values()) == {"passed"}


def test_a_failing_case_is_a_few_lines_to_type(grade):
    wrong = SOLUTION.replace("items.pop()", "items.pop(0)")
    case = grade(wrong).verdict("Stack/calls").failure.case
    *lines, last = case.lines
    assert [line.split("(")[0] for line in case.lines] == ["s = Stack", "s.push", "s.push", "s.pop"]
    for source, result in ((SOLUTION, case.expected), (wrong, case.obtained)):
        exec("\n".join([source, *lines]), scope := {})
        assert repr(eval(last, scope)) == result


def test_a_change_to_a_built_argument_is_seen(grade):
    spoiling = SOLUTION.replace("def size(tree):", "def size(tree):\n    if tree: tree.value = -1")
    assert grade(spoiling).verdict("size/trees").failure.reason.key == "wrong.changed"


def test_a_reference_that_always_crashes_is_told_so(tmp_path):
    spec = write_exercise(tmp_path, SOLUTION, SPEC.replace('"Stack()"', '"Stack(1)"'))
    with pytest.raises(SpecError) as refusal:
        grading(spec)
    assert refusal.value.problems[0].message.key == "spec.reference_crashes"
