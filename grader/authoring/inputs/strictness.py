"""How closely the teacher's tests look at a function's result. A draft looks no closer."""

from __future__ import annotations

import ast
import doctest
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

_CONVERSIONS = frozenset({"dict", "frozenset", "list", "round", "set", "sorted", "str", "tuple"})
_EXACT_USES = (ast.Assert, ast.BoolOp, ast.Tuple, ast.List, ast.UnaryOp)
_APPROXIMATE = re.compile(r"\b(?:abs|approx|isclose|round)\(")
_ROUNDING_ERROR = re.compile(r"approx|isclose|\de-(?:0?[6-9]|\d\d)\b|0\.00000|\*\* *\(?-")
_EXACT, _LOOSE, _DISCARDED, _SHOWN = "exact", "loose", "discarded", "shown"


@dataclass(frozen=True)
class Strictness:
    states_results: bool = False  # as opposed to only showing them
    form: str = "{}"  # what the tests put around the call, such as `sorted({})`
    is_loose: bool = False  # they accept other results than the solution's
    is_close: bool = False  # but only within a rounding error
    ignores_result: bool = False  # they look at the arguments instead


def strictness_of(name: str, lines: Sequence[doctest.Example]) -> Strictness:
    states_results = any(line.want or "assert" in line.source for line in lines)
    text = "".join(line.source for line in lines)
    is_approximate = bool(_APPROXIMATE.search(text))
    uses = {use for line in lines for use in _uses(name, line, is_approximate)} - {_SHOWN}
    if _EXACT in uses or not uses or not states_results:
        return Strictness(states_results)
    if uses == {_DISCARDED}:
        return Strictness(states_results, ignores_result=True)
    forms = uses - {_DISCARDED}
    if len(forms) == 1 and _LOOSE not in forms:
        return Strictness(states_results, form=forms.pop())
    return Strictness(states_results, is_loose=True, is_close=bool(_ROUNDING_ERROR.search(text)))


def _uses(name: str, line: doctest.Example, is_approximate: bool) -> Iterator[str]:
    for parent in ast.walk(ast.parse(line.source)):
        for node in ast.iter_child_nodes(parent):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == name:
                yield _use(parent, bool(line.want), is_approximate)


def _use(parent: ast.AST, has_want: bool, is_approximate: bool) -> str:
    match parent:
        case ast.Expr() | ast.Call(ast.Name("print")):
            return _EXACT if has_want else _SHOWN
        case ast.Call(ast.Name("bool")):
            return _EXACT
        case ast.Assign([ast.Name("_")]):
            return _DISCARDED
        case ast.Assign() | ast.Compare(_, [ast.Eq() | ast.Is()]):
            return _LOOSE if is_approximate and not _is_literal_test(parent) else _EXACT
        case ast.Call(ast.Name(conversion), [_, *options], []) if conversion in _CONVERSIONS:
            if all(isinstance(option, ast.Constant) for option in options):
                return f"{conversion}({', '.join(['{}', *map(ast.unparse, options)])})"
    return _EXACT if isinstance(parent, _EXACT_USES) else _LOOSE


def _is_literal_test(node: ast.AST) -> bool:
    return isinstance(node, ast.Compare) and not _APPROXIMATE.search(ast.unparse(node))
