"""Calls that are not written `f(x)`: through syntax, a table, a decorator or a quoted name."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from grader.source.syntax import called_name, last_name, parameters

_BY_NAME = ("getattr", "eval", "exec", "__import__", "import_module", "methodcaller")
_SPECIAL_METHODS = {"len": "__len__", "str": "__str__", "repr": "__repr__", "iter": "__iter__"}


def dispatchers(node: ast.AST) -> Iterator[str]:
    """The `f` of each `@f.register` above it."""
    for decorator in getattr(node, "decorator_list", ()):
        match getattr(decorator, "func", decorator):
            case ast.Attribute(ast.Name(name), "register"):
                yield name


def called_arguments(call: ast.Call, function: ast.AST) -> list[ast.expr]:
    """Those that the function calls in turn."""
    given = zip(parameters(function), call.args, strict=False)
    named = [(parameter.arg, argument) for parameter, argument in given if callables_in(argument)]
    calls = (node for node in ast.walk(function) if isinstance(node, ast.Call))
    called = {getattr(inner.func, "id", "") for inner in calls} if named else set()
    return [argument for name, argument in named if name in called]


def callables_in(value: ast.expr | None) -> list[ast.expr]:
    """The names and lambdas that it is, or holds."""
    held = value.values if isinstance(value, ast.Dict) else getattr(value, "elts", [value])
    return [item for item in held if isinstance(item, ast.Name | ast.Lambda)]


def special_method(node: ast.AST) -> tuple[ast.expr, str] | None:
    """The receiver and the method that syntax calls, as `len(x)` calls `x.__len__`."""
    match node:
        case ast.Call(ast.Name(name), [receiver]) if name in _SPECIAL_METHODS:
            return receiver, _SPECIAL_METHODS[name]
        case ast.FormattedValue(receiver):
            return receiver, "__str__"
        case ast.Compare(_, [ast.In() | ast.NotIn()], [receiver]):
            return receiver, "__contains__"
        case ast.Subscript(receiver, _, ast.Load()):
            return receiver, "__getitem__"
        case ast.For(_, receiver) | ast.YieldFrom(receiver):
            return receiver, "__iter__"
        case ast.Call(
            ast.Call(ast.Name("type"), [receiver]) | ast.Attribute(receiver, "__class__")
        ):
            return receiver, "__init__"
        case ast.Call(receiver):
            return receiver, "__call__"
    return None


def quoted_names(node: ast.AST) -> list[str]:
    """The names in `getattr(t, "sort")`, `eval("sorted(t)")` or `globals()["f"]`."""
    if isinstance(node, ast.Call):
        by_name = called_name(node) in _BY_NAME
        arguments = node.args
    elif isinstance(node, ast.Subscript):
        name = last_name(getattr(node.value, "func", node.value))
        by_name, arguments = name in ("__builtins__", "__dict__", "globals", "vars"), [node.slice]
    else:
        return []
    texts = [a.value for a in arguments if isinstance(a, ast.Constant) and isinstance(a.value, str)]
    return re.findall(r"[^\W\d]\w*", " ".join(texts)) if by_name else []
