"""What each kind of check runs in a worker, and which of the student's names that needs."""

from __future__ import annotations

import ast
import builtins
from collections.abc import Iterator
from dataclasses import replace

from grader.batches import Batch, Probe
from grader.exercise import (
    Check,
    Example,
    Examples,
    Exercise,
    Growth,
    Property,
    Pytest,
    Script,
    Source,
    Task,
)
from grader.judge.cases import LEFT, RIGHT
from grader.judge.holds import names_in
from grader.loader.module import Module, shared_module
from grader.worker.protocol import PYTEST, SCRIPT

_LOWERED = {ast.Eq: "==", ast.In: "in"}


def empty_batch(exercise: Exercise, task: Task, check: Check, lower: bool = True) -> Batch:
    """`lower` moves the `==` of an example to the judge, where no object can lie about it."""
    probes = tuple(_probes(check, lower))
    kind = check.kind
    given = {*getattr(kind, "given", ()), *getattr(kind, "sized", ())}
    mentioned = names_in([task.setup, *(source for p in probes for _, source in p.calls)]) - given
    graded = mentioned & exercise.graded_names
    reference = shared_module(exercise.reference)
    setup = "\n".join([*_imports(reference, mentioned - graded), task.setup]).strip()
    own = {name for name in mentioned if not hasattr(builtins, name)} - {SCRIPT, PYTEST}
    taught = shared_module(Source("", setup)).statements
    visible = {*task.defines, *graded, *(name for name in own if _defines(reference, name))}
    wanted = () if isinstance(kind, Script) else task.defines
    if isinstance(kind, Examples | Property | Growth) and len(task.defines) > 1:
        wanted = tuple(name for name in task.defines if name in mentioned)
    modules = tuple(name for statement in taught for name in statement.imports)
    imports = (modules, tuple(sorted(own))) if modules else ((), ())
    batch = Batch(probes, b"", 0, wanted, tuple(sorted(visible)), setup, imports)
    return replace(batch, in_sequence=isinstance(kind, Examples))


def _defines(module: Module, name: str) -> bool:
    return any(not (s.inert and s.imports and "def" not in s.words) for s in module.binders(name))


def _imports(reference: Module, names: set[str]) -> Iterator[str]:
    """A check may use what the reference imports, whether or not the student imports it too."""
    unbound = {
        name for name in names if not reference.binders(name) and not hasattr(builtins, name)
    }
    for statement in reference.statements:
        is_import = isinstance(statement.node, ast.Import | ast.ImportFrom)
        if is_import and statement.binds & names:
            yield ast.unparse(statement.node)
        elif is_import and statement.imports_all:
            for name in sorted(unbound - {SCRIPT, PYTEST}):
                yield f"try: from {statement.imports[0]} import {name}\nexcept ImportError: pass"


def _probes(check: Check, lower: bool) -> Iterator[Probe]:
    kind = check.kind
    if isinstance(kind, Examples):
        yield from (_example(example, lower) for example in kind.examples)
    elif isinstance(kind, Property | Growth):
        lone = len(kind.calls) == 1
        shown = tuple(call if lone else f"{name} = {call}" for name, call in kind.calls.items())
        yield Probe(tuple(kind.calls.items()), shown, kind.holds)
    elif isinstance(kind, Script):
        for run in kind.runs:
            call = f"{SCRIPT}({list(run.typed)!r}, {kind.keep_going}, {_as_dict(kind.given)})"
            yield Probe((("", call),), (), kind.holds, run.typed)
    elif isinstance(kind, Pytest):
        yield Probe((("", f"{PYTEST}({kind.file.name!r}, {kind.test!r})"),), ())


def _as_dict(names: dict[str, str]) -> str:
    return "{" + ", ".join(f"{name!r}: {name}" for name in names) + "}"


def _example(example: Example, lower: bool) -> Probe:
    shown = (example.source.rstrip(),)
    body = ast.parse(example.source).body
    claim = None
    if len(body) == 1 and isinstance(body[0], ast.Assert) and not example.raises:
        claim = body[0].test
    elif len(body) == 1 and isinstance(body[0], ast.Expr) and example.want.strip() == "True":
        claim = body[0].value
    if lower and isinstance(claim, ast.Compare) and len(claim.ops) == 1:
        sign = _LOWERED.get(type(claim.ops[0]))
        left, right = ast.unparse(claim.left), ast.unparse(claim.comparators[0])
        if sign == "==":
            return Probe(((LEFT, left), (RIGHT, right)), (left,), f"{LEFT} == {RIGHT}")
        if sign and isinstance(claim.comparators[0], ast.List | ast.Tuple | ast.Set):
            return Probe(((LEFT, left), (RIGHT, right)), (left,), f"{LEFT} in {RIGHT}")
    return Probe((("", example.source),), shown)
