"""What each kind of check runs in a worker, and which of the student's names that needs."""

from __future__ import annotations

import ast
import builtins
from collections.abc import Collection, Iterator
from dataclasses import replace

from grader.execution.cases import LEFT, RIGHT
from grader.execution.holds import names_in
from grader.model.exercise import (
    RESULT,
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
from grader.model.plan import Batch, Probe
from grader.planning.substance import procedures_of, shown_statements
from grader.source.module import Module, shared_module
from grader.source.program import Selection
from grader.values.objects import ANY_CLASS, REPR, Attributes
from grader.worker.protocol import PYTEST, SCRIPT, SHOW

_WORKERS_NAMES = {PYTEST, SCRIPT, SHOW}
_CONTAINERS = ("list", "dict", "set", "deque")
_LOWERED = {ast.Eq: "==", ast.In: "in"}


def empty_batch(
    exercise: Exercise, task: Task, check: Check, native: Collection[int] = ()
) -> Batch:
    """The `==` of an example moves to the judge, where no object can lie about it, unless the
    example's number is in `native`."""
    probes = tuple(_probes(check, native, procedures_of(exercise.reference)))
    kind = check.kind
    given = {*getattr(kind, "given", ()), *getattr(kind, "sized", ())}
    mentioned = names_in([task.setup, *(source for p in probes for _, source in p.calls)]) - given
    graded = mentioned & exercise.graded_names
    reference = shared_module(exercise.reference)
    setup = "\n".join([*_imports(reference, mentioned - graded), task.setup]).strip()
    own = {name for name in mentioned if not hasattr(builtins, name)} - _WORKERS_NAMES
    taught = shared_module(Source("", setup)).statements
    visible = {*task.defines, *graded, *(name for name in own if _defines(reference, name))}
    wanted = () if isinstance(kind, Script) else task.defines
    if isinstance(kind, Examples | Property | Growth) and len(task.defines) > 1:
        wanted = tuple(name for name in task.defines if name in mentioned)
    modules = tuple(name for statement in taught for name in statement.imports)
    imports = (modules, tuple(sorted(own))) if modules else ((), ())
    batch = Batch(probes, b"", 0, wanted, tuple(sorted(visible)), setup, imports)
    return replace(
        batch,
        in_sequence=isinstance(kind, Examples),
        attributes=_attributes_read(exercise, check) | _graded_containers(exercise, check),
    )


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
            for name in sorted(unbound - _WORKERS_NAMES):
                yield f"try: from {statement.imports[0]} import {name}\nexcept ImportError: pass"


def _probes(check: Check, native: Collection[int], procedures: frozenset[str]) -> Iterator[Probe]:
    kind = check.kind
    if isinstance(kind, Examples):
        for number, example in enumerate(kind.examples):
            yield _example(example, number not in native, procedures)
    elif isinstance(kind, Property | Growth):
        lone = len(kind.calls) == 1
        shown = tuple(call if lone else f"{name} = {call}" for name, call in kind.calls.items())
        yield Probe(tuple(kind.calls.items()), shown, kind.holds)
    elif isinstance(kind, Script):
        for run in kind.runs:
            call = f"{SCRIPT}({list(run.typed)!r}, {kind.keep_going}, {_as_dict(kind.given)})"
            yield Probe((("", call),), (), kind.holds, run.typed)
    elif isinstance(kind, Pytest):
        call = f"{PYTEST}({kind.file.name!r}, {kind.test!r})"
        yield Probe(((RESULT, call),), (), f"set(expected) <= set({RESULT})")


def _as_dict(names: dict[str, str]) -> str:
    return "{" + ", ".join(f"{name!r}: {name}" for name in names) + "}"


def _example(example: Example, lower: bool, procedures: frozenset[str]) -> Probe:
    shown = (example.source.rstrip(),)
    tree = ast.parse(example.source)
    body = tree.body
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
    statements = shown_statements(tree, procedures)
    if not statements or statements == body[:1] == body:
        return Probe((("", example.source),), shown)
    for statement in statements:
        statement.value = ast.Call(ast.Name(SHOW, ast.Load()), [statement.value], [])
    return Probe((("", ast.unparse(tree)),), shown)


def _attributes_read(exercise: Exercise, check: Check) -> Attributes:
    """What the check wants of an object, beyond what it stores."""
    kind = check.kind
    if isinstance(kind, Examples):
        shows_objects = not all(_is_literal(example.want) for example in kind.examples)
        return {ANY_CLASS: (REPR,)} if shows_objects else {}
    if not isinstance(kind, Property | Growth):
        return {}
    rules = kind.rules if isinstance(kind, Property) else ()
    sources = [source for source in (kind.holds, *(rule.holds for rule in rules)) if source]
    trees: list[ast.AST] = [ast.parse(source) for source in sources]
    if exercise.helpers:
        helpers = shared_module(exercise.helpers)
        used = Selection(helpers, lambda name: None, names_in(sources)).picked(helpers)
        trees += [statement.node for statement in used]
    nodes = (node for tree in trees for node in ast.walk(tree))
    names = {node.attr for node in nodes if isinstance(node, ast.Attribute)} - {REPR}
    return {ANY_CLASS: tuple(sorted(names))} if names else {}


def _graded_containers(exercise: Exercise, check: Check) -> Attributes:
    """A `class Stack(list)` to be written is an object: a student may build it on something else.

    `holds` still gets the list, since it may read it as one.
    """
    if getattr(check.kind, "holds", None):
        return {}
    nodes = (statement.node for statement in shared_module(exercise.reference).statements)
    return {
        node.name: ()
        for node in nodes
        if isinstance(node, ast.ClassDef)
        and node.name in exercise.graded_names
        and any(ast.unparse(base).rpartition(".")[2] in _CONTAINERS for base in node.bases)
    }


def _is_literal(want: str) -> bool:
    try:
        ast.literal_eval(want.strip() or "None")
    except (ValueError, SyntaxError, TypeError):
        return want.startswith("Traceback")
    return True
