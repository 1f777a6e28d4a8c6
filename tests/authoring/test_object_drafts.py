"""Drafts for classes, trees and graphs: right code in another style passes, wrong code does not."""

import pytest
from support import grading, write

from grader.authoring.scaffold import from_solution
from grader.locale import Wording

pytestmark = pytest.mark.slow

WORK = """
class Stack:
    def __init__(self):
        self.items = []
    def push(self, item):
        self.items.append(item)
    def pop(self):
        if self.items:
            return self.items.pop()
    def peek(self):
        return self.items[-1]

def flipped(stack):
    other = Stack()
    while (item := stack.pop()) is not None:
        other.push(item)
    return other

class Account:
    def __init__(self, balance):
        self.balance = balance
    def withdraw(self, amount):
        if amount <= self.balance:
            self.balance -= amount

class Node:
    def __init__(self, left, key, right):
        self.left, self.key, self.right = left, key, right

def largest(tree):
    return largest(tree.right) if tree.right else tree.key

def height(tree):
    return 1 + max(height(tree[0]), height(tree[2])) if tree else 0

def reached(graph, start):
    found = [start]
    for node in found:
        found += [other for other in graph[node] if other not in found]
    return found
"""
TESTS = """
s = Stack()
s.push(3)
s.push(8)
assert s.pop() == 8
t = Stack()
t.push(1)
t.push(5)
assert flipped(t).pop() == 1
a = Account(10)
a.withdraw(4)
assert a.balance == 6
assert largest(Node(Node(None, 1, None), 4, Node(None, 6, None))) == 6
assert height((((), 4, ()), 2, ())) == 2
assert reached({"A": ["B"], "B": ["A", "C"], "C": ["B"], "D": []}, "A") == ["A", "B", "C"]
"""
TOP_FIRST = {"append(item)": "insert(0, item); return 1", "s.pop()": "s.pop(0)", "[-1]": "[0]"}
EVERY_KEY = "max([tree.key, *(largest(side) for side in (tree.left, tree.right) if side)])"
# By task: the worst status, and the changes to the solution that lead to it.
VARIANTS = [
    ("Stack", "passed", TOP_FIRST),
    ("Stack", "passed", {"self.items[-1]": "self.items[-1] if self.items else None"}),
    ("Stack", "pending", {"if self.items:": "if True:"}),
    ("Stack", "failed", {"self.items[-1]": "self.items.pop()"}),
    ("Stack", "failed", {"self.items.pop()": "self.items.pop(self.items.index(max(self.items)))"}),
    ("flipped", "passed", TOP_FIRST),
    ("flipped", "failed", {"other.push(item)": "other.push(1)"}),
    ("Account", "pending", {"if amount <= self.balance:": "if True:"}),
    ("Account", "failed", {"amount <= self": "amount < self"}),
    ("largest", "passed", {"largest(tree.right) if tree.right else tree.key": EVERY_KEY}),
    ("largest", "failed", {"largest(tree.right) if": "tree.right.key if"}),
    ("height", "failed", {"max(height(tree[0]), height(tree[2]))": "height(tree[0])"}),
    ("reached", "pending", {"return found": "return sorted(found)"}),
    ("reached", "failed", {"return found": "return found[:3]"}),
]


@pytest.fixture(scope="module")
def spec(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("objects"), {"solution.py": WORK + TESTS})
    return from_solution(folder / "solution.py", folder / "draft", Wording("en"))


@pytest.fixture(scope="module")
def grade(spec):
    with grading(spec) as grade:
        yield grade


@pytest.mark.parametrize(("task", "status", "changes"), VARIANTS)
def test_the_draft_is_fair(grade, task, status, changes):
    work = WORK
    for old, new in changes.items():
        assert old in work
        work = work.replace(old, new)
    own = {found for key, found in grade(work).statuses.items() if key.startswith(f"{task}/")}
    assert min(own, key=["failed", "pending", "skipped", "passed"].index) == status


def test_a_class_that_only_stores_its_arguments_is_handed_out(spec, grade):
    starter = spec.with_name("starter.py").read_text("utf-8")
    assert "self.left, self.key, self.right = left, key, right" in starter
    assert "Node" not in {task.id for task in grade.outline.tasks}
    assert "passed" not in grade(starter).statuses.values()
