"""Results that may be open: another order, another container, or one answer among several."""

from __future__ import annotations

import ast
import copy
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from grader.authoring.inputs.clues import names_of
from grader.authoring.inputs.experiments import Run
from grader.authoring.inputs.strictness import Strictness

_OTHER_STRICTNESS = {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt}


def open_results(
    function: ast.FunctionDef, shown: Sequence[Run], drawn: Sequence[Run], strictness: Strictness
) -> Iterator[tuple[str, str]]:
    """Each kind of doubt, with its `when`. `shown` are the teacher's own calls."""
    are_floats = any(type(run.value) is float for run in drawn)
    if strictness.is_close and are_floats:
        yield "close", "abs(result - expected) <= 1e-5 * max(1, abs(expected))"
        return
    if strictness.is_loose or (are_floats and _converges(function)):
        yield "inexact", "result != expected"
        return
    if strictness.ignores_result or strictness.form.startswith(("set", "sorted", "frozenset")):
        return
    if _is_a_collection(function, drawn):
        same = "sorted(map(repr, result)) == sorted(map(repr, expected))"
        yield "order", f"type(result) is type(expected) and {same}"
    if not strictness.states_results and function.returns is None:
        values = [run.value for run in drawn if run.value is not None]
        rows = [row for value in values if type(value) is list for row in value]
        if values and all(_is_a_group(value, function) for value in values):
            yield "container", "list(result) == list(expected)"
        elif rows and all(type(row) is tuple for row in rows):
            yield "container", "list(map(list, result)) == list(map(list, expected))"
    for name in _indexed(function, drawn):
        if not any(_has_twin(run, name) for run in shown):
            is_index = "type(result) is int and min(result, expected) >= 0"
            yield "several", f"{is_index} and {name}[result] == {name}[expected]"
            return


def _converges(function: ast.FunctionDef) -> bool:
    """A loop that goes on until a gap is small enough ends elsewhere with another method."""
    tests = (node.test for node in ast.walk(function) if isinstance(node, ast.While))
    return any(
        isinstance(node, ast.Compare)
        and isinstance(node.ops[0], ast.Gt | ast.GtE)
        and any(isinstance(part, ast.Sub) for part in ast.walk(node.left))
        for test in tests
        for node in ast.walk(test)
    )


def _is_a_group(value: Any, function: ast.FunctionDef) -> bool:
    """A tuple, or a list that the code writes out item by item."""
    returned = (node.value for node in ast.walk(function) if isinstance(node, ast.Return))
    is_written_out = any(isinstance(node, ast.List) and len(node.elts) > 1 for node in returned)
    return type(value) is tuple or (type(value) is list and is_written_out)


def _is_a_collection(function: ast.FunctionDef, runs: Sequence[Run]) -> bool:
    """Distinct items that were picked out, as opposed to sorted, or made one for one."""
    lists = [run for run in runs if type(run.value) is list and len(run.value) > 1]
    words = {
        getattr(node, "id", None) or getattr(node, "attr", None) for node in ast.walk(function)
    }
    if not lists or words & {"sort", "sorted"}:
        return False
    if any(len(set(map(repr, run.value))) < len(run.value) for run in lists):
        return False
    picks = any(
        isinstance(node, ast.If) or (isinstance(node, ast.comprehension) and node.ifs)
        for loop in ast.walk(function)
        if isinstance(loop, ast.For | ast.While | ast.ListComp)
        for node in ast.walk(loop)
    )
    is_unordered = "set" in words or any(type(v) in (dict, set) for v in lists[0].case.values())
    return (picks or is_unordered) and not all(map(_rearranges, lists))


def follows_a_set(function: ast.FunctionDef, runs: Sequence[Run]) -> bool:
    """Whether it gives a list in the order in which it goes through a set."""
    nodes = list(ast.walk(function))
    words = {getattr(node, "id", None) or getattr(node, "attr", None) for node in nodes}
    if words & {"sort", "sorted"} or not any(type(run.value) is list for run in runs):
        return False
    sets = {name for run in runs[:1] for name, value in run.case.items() if type(value) is set}
    for node in nodes:
        if isinstance(node, ast.Assign) and _is_a_set(node.value, sets):
            sets |= names_of(node.targets[0])
    for node in nodes:
        match node:
            case (
                ast.For(_, source)
                | ast.comprehension(_, source)
                | ast.Call(ast.Name("list"), [source])
            ) if _is_a_set(source, sets):
                return True
    return False


def _is_a_set(node: ast.expr, sets: set[str]) -> bool:
    match node:
        case ast.Name(name):
            return name in sets
        case ast.BinOp(inner) | ast.Call(ast.Attribute(inner)):
            return _is_a_set(inner, sets)
        case ast.Call(ast.Name(name)):
            return name in ("set", "frozenset")
    return isinstance(node, ast.Set | ast.SetComp)


def _rearranges(run: Run) -> bool:
    sequences = (value for value in run.case.values() if type(value) in (list, tuple))
    given = Counter(repr(item) for sequence in sequences for item in sequence)
    return given == Counter(map(repr, run.value))


def _indexed(function: ast.FunctionDef, runs: Sequence[Run]) -> Iterator[str]:
    """The sequences of which the result is an index, and where another would hold the same."""
    nodes = list(ast.walk(function))
    indices = {n for node in nodes if isinstance(node, ast.Subscript) for n in names_of(node.slice)}
    for node in nodes:
        match node:
            case ast.For(ast.Tuple([ast.Name(index), _]), ast.Call(ast.Name("enumerate"))):
                indices.add(index)
    for node in nodes:
        match node:
            case ast.Assign([ast.Name(kept)], ast.Name(index)) if index in indices:
                indices.add(kept)
    returned = [node.value for node in nodes if isinstance(node, ast.Return) and node.value]
    if not any(
        getattr(value, "id", "") in indices or ".index(" in ast.unparse(value) for value in returned
    ):
        return
    found = [run for run in runs if type(run.value) is int and run.value >= 0]
    for name, value in found[0].case.items() if found else []:
        is_index = type(value) in (list, tuple, str) and all(
            run.value <= len(run.case[name]) for run in found
        )
        if is_index and any(_has_twin(run, name) for run in found):
            yield name


def _has_twin(run: Run, name: str) -> bool:
    items = run.case[name]
    is_index = type(run.value) is int and 0 <= run.value < len(items)
    return is_index and items.count(items[run.value]) > 1


def other_tie_breaks(function: ast.FunctionDef) -> Iterator[str]:
    """The function, keeping the last of the best items where it keeps the first, and conversely."""
    for position, node in enumerate(ast.walk(function)):
        match node:
            case ast.If(ast.Compare(_, [sign]) as test, body) if type(sign) in _OTHER_STRICTNESS:
                assigned = (part.targets for part in body if isinstance(part, ast.Assign))
                if any(names_of(test) & names_of(targets[0]) for targets in assigned):
                    changed = copy.deepcopy(function)
                    twin: Any = list(ast.walk(changed))[position]
                    twin.test.ops = [_OTHER_STRICTNESS[type(sign)]()]
                    yield ast.unparse(changed)
            case ast.For(_, items) if _returns_first_found(node):
                changed = copy.deepcopy(function)
                twin = list(ast.walk(changed))[position]
                twin.iter = _backwards(items)
                yield ast.unparse(changed)
            case ast.Call(ast.Name("max" | "min" | "sorted"), [items], [_, *_]):
                changed = copy.deepcopy(function)
                twin = list(ast.walk(changed))[position]
                twin.args = [_backwards(items)]
                yield ast.unparse(changed)


def _backwards(items: ast.expr) -> ast.expr:
    return ast.parse(f"list({ast.unparse(items)})[::-1]", mode="eval").body


def _returns_first_found(loop: ast.For) -> bool:
    """It only looks for what equals something, so from the other end it would find the last."""
    nodes = list(ast.walk(loop))
    statements = [node for node in nodes if isinstance(node, ast.stmt)]
    return (
        all(isinstance(node, ast.For | ast.If | ast.Return) for node in statements)
        and any(isinstance(node, ast.Eq) for node in nodes)
        and any(isinstance(node, ast.Return) and names_of(node) for node in statements)
    )
