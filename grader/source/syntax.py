"""Small questions about a syntax tree, which every reader of code asks."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator

Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITIONS = (*FUNCTIONS, ast.ClassDef)
LOOPS = (ast.For, ast.AsyncFor, ast.While)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
BLOCKS = ("body", "orelse", "handlers", "finalbody", "cases")  # the fields that hold statements


def last_name(node: ast.AST) -> str:
    """`sort` in `sort` and in `t.sort`. Empty for any other expression."""
    return getattr(node, "id", getattr(node, "attr", ""))


def called_name(call: ast.Call) -> str:
    return last_name(call.func)


def first_line(node: ast.stmt | ast.expr) -> int:
    """That of its first decorator, if it has any."""
    decorators = getattr(node, "decorator_list", None)
    return decorators[0].lineno if decorators else node.lineno


def parameters(node: ast.AST) -> list[ast.arg]:
    if not isinstance(node, Function):
        return []
    given = node.args
    every = [*given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs, given.kwarg]
    return [parameter for parameter in every if parameter]


def defaults(function: Function) -> list[ast.expr]:
    return [*function.args.defaults, *filter(None, function.args.kw_defaults)]


def statements_in(statements: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """These and the ones inside them: far quicker than a walk through every expression."""
    pending = list(statements)
    while pending:
        node = pending.pop()
        yield node
        for field in BLOCKS:
            pending += getattr(node, field, ())


def names_in(node: ast.AST) -> Iterator[str]:
    return (part.id for part in ast.walk(node) if isinstance(part, ast.Name))


def names_read(node: ast.AST) -> set[str]:
    """The variables that it reads, less those of its own comprehensions."""
    if isinstance(node, ast.Name):
        return set() if isinstance(node.ctx, ast.Store) else {node.id}
    names = {name for child in ast.iter_child_nodes(node) for name in names_read(child)}
    if isinstance(node, COMPREHENSIONS):
        targets = {name for generator in node.generators for name in names_in(generator.target)}
        return names - targets | names_read(node.generators[0].iter)
    if isinstance(node, ast.AugAssign):
        return names.union(names_in(node.target))
    return names


def parts_that_run(node: ast.AST) -> Iterator[ast.AST]:
    """Its children, less annotations, `if False:` and what follows a `return`."""
    skipped = ["annotation"]
    if isinstance(node, ast.If | ast.IfExp | ast.While) and isinstance(node.test, ast.Constant):
        skipped.append("orelse" if node.test.value else "body")
    for field, value in ast.iter_fields(node):
        if field not in skipped:
            children = value if isinstance(value, list) else [value]
            yield from until_jump(child for child in children if isinstance(child, ast.AST))


def until_jump(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    for node in nodes:
        yield node
        if _always_jumps(node):
            break


def _always_jumps(node: ast.AST) -> bool:
    while isinstance(node, ast.If) and node.orelse and _always_jumps(node.body[-1]):
        node = node.orelse[-1]
    return isinstance(node, ast.Return | ast.Raise | ast.Break | ast.Continue)
