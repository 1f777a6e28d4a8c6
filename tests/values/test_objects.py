"""Objects, tables and other values of the standard library, compared by what they hold."""

import datetime
import enum
import io
import json
import uuid
from collections import UserList, deque, namedtuple
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from pathlib import Path, PureWindowsPath
from types import SimpleNamespace

import numpy
import pytest
from support import grading, write_exercise

from grader.locale import Wording
from grader.values.compare import Comparison
from grader.values.decode import MalformedError, decode
from grader.values.encode import encode, to_json
from grader.values.show import laid_out, show, show_path


def sent(value):
    return decode(to_json(encode(value)).encode())


def verdict(expected, obtained, **options):
    found = Comparison(**options).difference(sent(expected), sent(obtained))
    return "same" if found is None else found.doubt or "different"


class Node:
    def __init__(self, value, left=None, right=None):
        self.value, self.left, self.right = value, left, right


class Cell:
    def __init__(self, value, after=None):
        self.value, self.after = value, after


class Circle:
    def __init__(self, size):
        self.size = size


class Square(SimpleNamespace):
    pass


@dataclass(frozen=True, slots=True)
class Point:
    x: float
    y: float


@dataclass
class Marked:
    value: int
    seen: bool = field(default=False, compare=False)


Colour = enum.Enum("Colour", "RED BLUE")
Pair = namedtuple("Pair", "x y")


def other(kind, **attributes):
    """An object of another author's class."""
    made = type(kind, (), {"__module__": "another_file"})()
    vars(made).update(attributes)
    return made


def chain(values, *, ring=False):
    cells = [Cell(value) for value in values]
    for cell, after in zip(cells, [*cells[1:], cells[0] if ring else None], strict=True):
        cell.after = after
    return cells[0]


def network(edges):
    vertices = [other("Vertex", name=name, near=set()) for name in range(5)]
    for one, two in edges:
        vertices[one].near.add(vertices[two])
        vertices[two].near.add(vertices[one])
    return vertices


def doubled(depth):
    tree = Node(0)
    for _ in range(depth):
        tree = Node(0, tree, tree)
    return tree


LEAF = Node(1)
RING = [(0, 1), (1, 2), (2, 3), (3, 4), (4, 0)]
DAY = datetime.date(2024, 2, 29)
PAIRS = {
    "tolerance": (Point(0.3, 1), Point(0.1 + 0.2, 1.0), "same"),
    "slots": (Point(1, 2), Point(2, 1), "different"),
    "slots or not": (Point(1, 2), other("Point", y=2, x=1, seen=print), "same"),
    "named tuple for a class": (Point(1, 2), namedtuple("Point", "x y")(1, 2), "same"),
    "named tuple": (Pair(1, 2), (1, 2), "same"),
    "tuple for a class": (Point(1, 2), (1, 2), "different"),
    "other attributes": (Point(1, 2), other("Point", xy=(1, 2)), "attribute"),
    "sure after a doubt": ([Point(1, 2), 3], [other("Point"), 4], "different"),
    "private": (other("A", _A__n=1), other("A", _n=1), "same"),
    "private and wrong": (other("A", _A__n=1), other("A", _A__n=2), "different"),
    "private form": (other("A", _items=[1]), other("A", _items=Cell(1)), "form"),
    "private order": (other("A", _items=[1, 2]), other("A", _items=[2, 1]), "form"),
    "public order": (other("A", items=[1, 2]), other("A", items=[2, 1]), "different"),
    "other container": (other("A", items=[1, 2]), other("A", items=deque([1, 2])), "form"),
    "other items": (other("A", _items=[1, 2]), other("A", _items=deque([1])), "different"),
    "field left out": (Marked(1, seen=True), Marked(1), "same"),
    "other name": (Cell(1), other("Link", value=1, after=None), "same"),
    "other class": (Circle(1), Square(size=1), "different"),
    "nothing to compare": (other("A"), other("B"), "class"),
    "shared or copied": (Node(0, LEAF, LEAF), Node(0, Node(1), Node(1)), "same"),
    "much shared": (doubled(200), doubled(200), "same"),
    "long": (chain(range(20_000)), chain(range(20_000)), "same"),
    "long and wrong": (chain(range(3000)), chain([*range(2999), 0]), "different"),
    "ring": (chain([1, 2], ring=True), chain([1, 2], ring=True), "same"),
    "open ring": (chain([1, 2], ring=True), chain([1, 2]), "different"),
    "longer ring": (chain([7], ring=True), chain([7, 7], ring=True), "different"),
    "in a set": ({Point(1, 2), Point(3, 4)}, {Point(3, 4), Point(1.0, 2)}, "same"),
    "as a key": ({Point(1, 2): 1}, {Point(1, 3): 1}, "different"),
    "network": (network(RING), network(RING[::-1]), "same"),
    "other network": (
        network(RING),
        network([(0, 2), (2, 1), (1, 3), (3, 4), (4, 0)]),
        "different",
    ),
    "enum": (Colour.RED, enum.Enum("Colour", "BLUE RED").RED, "same"),
    "other member": (Colour.RED, Colour.BLUE, "different"),
    "exception": (ValueError("a"), KeyError("a"), "different"),
    "date": (DAY, DAY + datetime.timedelta(1), "different"),
    "date as text": (DAY, str(DAY), "different"),
    "duration": (datetime.timedelta(1), datetime.timedelta(hours=24), "same"),
    "fraction": (Fraction(1, 3), 1 / 3, "same"),
    "close fractions": (Fraction(1, 10**12), Fraction(1, 10**13), "different"),
    "decimal": (Decimal(1) / 3 * 2, Decimal(2) / 3, "same"),
    "one cent": (Decimal("12345678901234.56"), Decimal("12345678901234.57"), "different"),
    "path": (Path("a/b"), PureWindowsPath("a\\b"), "same"),
    "uuid": (uuid.UUID(int=1), uuid.UUID(int=2), "different"),
    "class": (int, float, "different"),
    "wrapped list": ([1], UserList([1]), "same"),
    "array of objects": (numpy.array([0.5]), numpy.array([0.5], dtype=object), "same"),
    "array of nodes": (numpy.array([Node(1)]), numpy.array([Node(2)]), "different"),
    "complex array": (numpy.array([1j]), [1j], "different"),
    "function": (print, print, "opaque"),
    "file": (io.StringIO("a"), io.StringIO("a"), "opaque"),
    "bare object": (object(), object(), "opaque"),
}


@pytest.mark.parametrize(
    "name",
    [pytest.param(name, marks=pytest.mark.slow) if name == "long" else name for name in PAIRS],
)
def test_values_compare_by_what_they_hold(name):
    expected, obtained, wanted = PAIRS[name]
    assert verdict(expected, obtained) == wanted
    assert len(laid_out(sent(obtained))) < 1_000_000


def test_tables_compare_by_content():
    pandas = pytest.importorskip("pandas")
    table = pandas.DataFrame({"a": range(100), "b": [0.5, None] * 50, "c": "text"})
    wrong = table.assign(a=table.a.where(table.a != 50, 0))
    kept = table[table.a > 9]
    assert verdict(table, table.astype({"a": float, "b": "Float64"})) == "same"
    assert verdict(table, table.rename(columns={"a": "z"})) == "different"
    assert verdict(table, table[["c", "a", "b"]]) == "labels"
    assert verdict(table, wrong[["c", "a", "b"]]) == "different"
    assert verdict(kept, kept.reset_index(drop=True)) == "labels"
    assert verdict(table, table[::-1]) == "different"
    assert verdict(table, table[::-1][["c", "a", "b"]], ignore_order=True) == "same"
    assert verdict(table.a, table.a.rename("z")) == "same"
    assert verdict(table.a, table[["a"]]) == "different"
    assert verdict(pandas.Series({"x": 1}), pandas.Series({"y": 1})) == "different"
    days = pandas.Series(pandas.date_range("2024-01-01", periods=2))
    assert verdict(days, days + pandas.Timedelta(1, "s")) == "different"
    assert show_path(Comparison().difference(sent(table), sent(wrong)).outward) == "['a'][50]"


def test_lists_and_trees_are_shown_readably():
    assert show(sent(chain([1, 2, 3], ring=True))) == (
        "Cell(value=1) → Cell(value=2) → Cell(value=3, after=Cell(value=1, …))"
    )
    assert laid_out(sent(Node(5, Node(2), Node(8)))).splitlines() == [
        "Node(value=5,",
        "  left=Node(value=2, left=None, right=None),",
        "  right=Node(value=8, left=None, right=None))",
    ]
    found = Comparison().difference(sent(chain(range(300))), sent(chain([*range(299), 0])))
    assert show_path(found.outward) == "(.after \N{MULTIPLICATION SIGN} 299).value"


def test_a_tree_that_leans_to_one_side_is_still_a_tree():
    for bottom in (Node(3), Node(3, Node(4), Node(5))):
        assert show(sent(Node(1, None, Node(2, None, bottom)))).startswith(
            "Node(value=1, left=None, right=Node(value=2, left=None, right=Node(value=3, left="
        )


def test_a_helper_that_follows_a_ring_is_stopped():
    cell = sent(chain([1, 2], ring=True))
    with pytest.raises(RecursionError):
        while cell:
            cell = cell.after


def parts(count, content):
    table = [{"part": [n + 1, content({"use": [n]})]} for n in range(count)]
    return {"graph": [[], [{"part": [0, 0]}, *table], [], {"use": [count]}]}


@pytest.mark.parametrize(
    "forged",
    [
        {"object": [0]},
        {"graph": [[], [], [], {"object": [0]}]},
        {"graph": [[[[], None, False]], [], [], 0]},
        parts(60, lambda inner: [inner, inner]),
        parts(5000, lambda inner: {"tuple": [inner]}),
        {"decimal": ["1e999999999"]},
        {"decimal": ["sNaN"]},
        {"fraction": [1, 0]},
        {"table": ["DataFrame", "", [0], ["a"], [[]]]},
    ],
    ids=lambda forged: next(iter(forged)),
)
def test_a_forged_reply_is_refused(forged):
    with pytest.raises(MalformedError):
        decode(json.dumps(forged).encode())


def test_an_object_gives_libraries_nothing_to_act_on():
    stored = {"dict": ["__array_interface__", 1, "x", 2]}
    forged = {"graph": [[[["A"], [], False]], [], [[0, stored, {"dict": []}, ""]], {"object": [0]}]}
    made = decode(json.dumps(forged).encode())
    assert (made.x, hasattr(made, "__array_interface__")) == (2, False)


VECTOR = """
class Vec:
    def __init__(self, x, y): self.x, self.y = x, y
    def __repr__(self): return f"Vec({self.x}, {self.y})"
    @property
    def size(self): return abs(self.x) + abs(self.y)
def twice(v): return Vec(2 * v.x, 2 * v.y)
"""
SPEC = """
    tasks:
      - id: twice
        checks:
          - id: same
            given: {p: points()}
            call: twice(Vec(*p))
          - id: mirrored
            call: twice(Vec(1, 2))
            cases: 1
            holds: expected == result
          - id: read
            call: twice(Vec(1, -2))
            cases: 1
            holds: result.size == 6 and result.y == -4
          - id: written
            examples: |
              >>> twice(Vec(1, 2))
              Vec(2, 4)
            needs: []
      - id: Vec
        checks:
          - id: text
            examples: |
              >>> Vec(1, 2)
              Vec(1, 2)
    """.replace("cases: 1", "cases: 1\n            needs: []")
STORED = "self.x, self.y = x, y"
BEHIND_PROPERTIES = """self.__xy = [x, y]
    x = property(lambda self: self.__xy[0])
    y = property(lambda self: self.__xy[1])"""
WORKS = {
    "extra attributes": (STORED, f"{STORED}; self.all = iter(int, 1); self.f = print", "ppppp"),
    "properties": (STORED, BEHIND_PROPERTIES, "ppppp"),
    "a list too": ("class Vec:", "class Vec(list):", "ppppp"),
    "slots": ("class Vec:", "class Vec:\n    __slots__ = 'y', 'x'", "ppppp"),
    "a costly property": ("    @p", "    again = property(lambda s: twice(s))\n    @p", "ppppp"),
    "another repr": ('f"Vec({self.x}, {self.y})"', "1 / 0", "ppppf"),
    "wrong": ("2 * v.y", "v.y", "ffffp"),
    "other attributes": (".x", ".a", "wwppp"),
    "no property": ("size", "length", "ppwpp"),
}


@pytest.fixture(scope="module")
def vectors(tmp_path_factory):
    with grading(write_exercise(tmp_path_factory.mktemp("vectors"), VECTOR, SPEC)) as grade:
        yield grade


@pytest.mark.parametrize("name", WORKS)
def test_a_student_may_keep_an_object_in_their_own_way(vectors, name):
    old, new, wanted = WORKS[name]
    letters = {"passed": "p", "failed": "f", "pending": "w"}
    statuses = vectors(VECTOR.replace(old, new)).statuses.values()
    assert "".join(letters[status] for status in statuses) == wanted


def test_the_report_says_where_an_object_differs_or_why_it_waits(vectors):
    said = Wording("en").plain
    wrong = vectors(VECTOR.replace("2 * v.y", "v.y")).verdict("twice/written").failure
    assert "result.y, which is 2 instead of 4" in said(wrong.reason)
    assert (wrong.case.expected, wrong.case.obtained) == ("Vec(x=2, y=4)", "Vec(x=2, y=2)")
    waiting = vectors(VECTOR.replace(".x", ".a")).verdict("twice/same").failure
    assert "no attribute x" in said(waiting.reason)


def test_equality_in_an_example_is_not_the_students_to_define(tmp_path):
    solution = """
        class Vec:
            def __init__(self, x): self.x = x
            def __eq__(self, other): return self.x == other.x
        def twice(v): return Vec(2 * v.x)
        """
    examples = json.dumps(">>> twice(Vec(1)) == Vec(2)\nTrue")
    spec = f"tasks: [{{id: twice, checks: [{{id: c, examples: {examples}}}]}}]"
    with grading(write_exercise(tmp_path, solution, spec)) as grade:
        assert grade(solution.replace("__eq__", "equals")).score == 1
        assert grade(solution.replace("self.x == other.x", "True").replace("2 *", "")).score == 0


def test_a_graded_class_built_on_a_list_is_an_object(tmp_path):
    solution = """
        class Stack(list):
            def __init__(self, size): self.size = size
            def push(self, item): self.append(item)
        """
    examples = json.dumps(">>> s = Stack(3)\n>>> s.push(1)\n>>> s")
    spec = f"tasks: [{{id: Stack, checks: [{{id: c, examples: {examples}}}]}}]"
    apart = solution.replace("(list)", "").replace("self.append(item)", "self.top = item")
    works = solution, solution.replace("= size", "= 0"), solution.replace("(item)", "(0)"), apart
    with grading(write_exercise(tmp_path, solution, spec)) as grade:
        statuses = [grade(work).verdict("Stack/c").status for work in works]
    assert statuses == ["passed", "failed", "failed", "pending"]
