"""Evaluates a spec's expressions on the grader's side, with the teacher's helpers."""

from __future__ import annotations

import ast
import csv
import math
import operator
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, partial
from itertools import pairwise
from types import CodeType, GeneratorType
from typing import Any

from grader.execution.doubts import unsure
from grader.model.exercise import Exercise, Source
from grader.source.module import shared_module
from grader.source.program import Selection
from grader.text import decode
from grader.values.compare import Comparison, Difference
from grader.values.kinds import Amount, Described, Instance, Opaque, Record, Table
from grader.values.printed import numbers_in, words_in

_COMPARE = "__compare__"
_DRAWING_MODULES = ("hypothesis", "grader.strategies")
_NATIVE: dict[str, Callable[[Any, Any], Any]] = {
    "Eq": operator.eq,
    "NotEq": operator.ne,
    "Lt": operator.lt,
    "LtE": operator.le,
    "Gt": operator.gt,
    "GtE": operator.ge,
    "Is": operator.is_,
    "IsNot": operator.is_not,
    "In": lambda item, items: item in items,
    "NotIn": lambda item, items: item not in items,
}
_PLAIN = frozenset({bool, int, float, complex, str, list, tuple, set, frozenset, dict, type(None)})
_COMPARED = _PLAIN | {Amount, Decimal, Described, Fraction, Instance, Opaque, Record, Table}


class UndecidedError(Exception):
    """Two values of a `holds` expression are neither equal nor different for certain."""

    def __init__(self, difference: Difference) -> None:
        super().__init__(difference.doubt)
        self.difference = difference


def names_in(sources: Iterable[str]) -> set[str]:
    trees = (ast.parse(source) for source in sources)
    return {node.id for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Name)}


def base_names(exercise: Exercise) -> dict[str, Any]:
    """What every expression may use without importing it."""

    def rows(path: str, separator: str = ",") -> list[dict[str, str]]:
        text = decode(exercise.provides[path]) or ""
        return list(csv.DictReader(text.split("\n"), delimiter=separator))

    return {
        "math": math,
        "Counter": Counter,
        "numbers_in": numbers_in,
        "words_in": words_in,
        "rows": rows,
        "unsure": unsure,
    }


def run_helpers(exercise: Exercise, helpers: Source | None) -> dict[str, Any]:
    names = base_names(exercise) | {"__name__": "helpers"}
    if helpers:
        exec(compile(helpers.text, helpers.name, "exec", dont_inherit=True), names)
    return names


def grading_helpers(exercise: Exercise) -> Source | None:
    """The part of the helpers that verdicts need. What only draws cases is blanked out,
    so that Hypothesis is not imported, and stays out of packs."""
    if exercise.helpers is None:
        return None
    module = shared_module(exercise.helpers)
    drawing = {
        name
        for statement in module.statements
        if statement.inert and any(name.startswith(_DRAWING_MODULES) for name in statement.imports)
        for name in statement.binds
    }
    harmless = [statement for statement in module.statements if statement.reads & drawing]
    roots = names_in(grading_expressions(exercise))
    selection = Selection(module, lambda name: None, roots | {"annotations"}, harmless=harmless)
    lines = [""] * len(module.lines)
    for statement in selection.picked(module):
        if not (statement.imports_all and statement.imports[0].startswith(_DRAWING_MODULES)):
            own = statement.text.split("\n")
            lines[statement.line - 1 : statement.line - 1 + len(own)] = own
    return Source(exercise.helpers.name, "\n".join(lines))


def grading_expressions(exercise: Exercise) -> Iterator[str]:
    for _, check in exercise.checks():
        yield from check.kind.grader_side()
    yield from (question.when for task in exercise.tasks for question in task.questions)


def holds(source: str, names: dict[str, Any], comparison: Comparison) -> bool:
    """Raises whatever the expression raises."""
    value = eval(_tolerant(source), names | {_COMPARE: partial(_compare, comparison)})
    if isinstance(value, GeneratorType) or callable(value):
        raise TypeError(f"a {type(value).__name__} is always true")
    return bool(value)


@lru_cache(maxsize=1024)
def _tolerant(source: str) -> CodeType:
    tree = _Tolerant().visit(ast.parse(source, mode="eval"))
    code: CodeType = compile(ast.fix_missing_locations(tree), "<holds>", "eval", dont_inherit=True)
    return code


class _Tolerant(ast.NodeTransformer):
    """Makes `==`, `<=` and `in` compare as the check does, with its tolerance."""

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        if len(node.ops) == 1 and isinstance(node.ops[0], ast.Eq | ast.NotEq):
            # The right side is the one whose attributes are looked for in the other.
            sides = sorted((node.left, *node.comparators), key=_mentions_expected)
            node.left, node.comparators = sides[0], sides[1:]
        self.generic_visit(node)
        operators = ast.Constant(" ".join(type(op).__name__ for op in node.ops))
        return ast.Call(
            ast.Name(_COMPARE, ast.Load()), [operators, node.left, *node.comparators], []
        )


def _mentions_expected(node: ast.expr) -> bool:
    return any(isinstance(name, ast.Name) and name.id == "expected" for name in ast.walk(node))


def _is_among(comparison: Comparison, obtained: Any, choices: Iterable[Any]) -> bool:
    doubt = None
    for choice in choices:
        found = comparison.difference(choice, obtained)
        if found is None:
            return True
        doubt = doubt or (found if found.doubt else None)
    if doubt:
        raise UndecidedError(doubt)
    return False


def _compare(comparison: Comparison, operators: str, *operands: Any) -> Any:
    result = True
    for name, (left, right) in zip(operators.split(), pairwise(operands), strict=True):
        if result is not True and not result:
            break
        result = _one(comparison, name, left, right)
    return result


def _one(comparison: Comparison, name: str, left: Any, right: Any) -> Any:
    kinds = {type(left), type(right)}
    if name in ("Eq", "NotEq") and kinds <= _COMPARED:
        return _is_among(comparison, left, [right]) == (name == "Eq")
    if name in ("Eq", "NotEq") and {kind.__name__ for kind in kinds} == {"ndarray"}:
        return sys.modules["numpy"].bool_(comparison.same(right, left) == (name == "Eq"))
    if name in ("In", "NotIn") and type(right) in (list, tuple, set) and type(left) in _COMPARED:
        return _is_among(comparison, left, right) == (name == "In")
    inexact = kinds != {int} and all(
        issubclass(kind, int | float | Decimal | Fraction) for kind in kinds
    )
    if (
        inexact
        and name in ("Eq", "NotEq", "LtE", "GtE")
        and comparison.same(float(right), float(left))
    ):
        return name != "NotEq"
    return _NATIVE[name](left, right)
