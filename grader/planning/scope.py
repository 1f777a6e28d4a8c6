"""Which of the student's names a check needs, and what is read of the objects that it gets."""

from __future__ import annotations

import ast
import builtins
import re
from collections.abc import Iterable, Iterator

from grader.execution.holds import names_in
from grader.model.exercise import Exercise, Kind, Source, Task
from grader.model.plan import Batch, Probe
from grader.source.module import Module, shared_module
from grader.source.program import Selection
from grader.values.objects import ANY_CLASS, REPR, Attributes
from grader.worker.protocol import PYTEST, SCRIPT, SHOW

_WORKERS_NAMES = {PYTEST, SCRIPT, SHOW}
_CONTAINERS = ("list", "dict", "set", "deque")


def empty_batch(
    exercise: Exercise,
    task: Task,
    kind: Kind,
    probes: tuple[Probe, ...],
    building: Iterable[str] = (),
) -> Batch:
    """A batch that lacks only its cases. `building` is the code that makes their objects."""
    calls = [source for probe in probes for _, source in probe.calls]
    mentioned = names_in([task.setup, *calls, *building]).difference(kind.input_names())
    graded = mentioned & exercise.graded_names
    reference = shared_module(exercise.reference)
    setup = "\n".join([*_imports(reference, mentioned - graded), task.setup]).strip()
    own = {name for name in mentioned if not hasattr(builtins, name)} - _WORKERS_NAMES
    visible = {*task.defines, *graded, *(name for name in own if _defines(reference, name))}
    wanted = () if kind.runs_whole_file else task.defines
    if kind.student_side() and len(task.defines) > 1:
        wanted = tuple(name for name in task.defines if name in mentioned)
    importing = [setup, *(source for source in calls if "import" in source)]
    statements = (s for code in importing for s in shared_module(Source("", code)).statements)
    modules = tuple(name for statement in statements for name in statement.imports)
    if modules:  # what the check takes from them, by name or as an attribute
        own |= {word for code in (setup, *calls) for word in re.findall(r"[^\W\d]\w*", code)}
    return Batch(
        probes,
        cases=b"",
        count=0,
        wanted=wanted,
        visible=tuple(sorted(visible)),
        setup=setup,
        imports=(modules, tuple(sorted(own))) if modules else ((), ()),
        test_file=kind.test_file(),
        attributes=_attributes_read(exercise, kind) | _graded_containers(exercise, kind),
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


def _attributes_read(exercise: Exercise, kind: Kind) -> Attributes:
    """What the check wants of an object, beyond what it stores."""
    sources = kind.conditions()
    trees: list[ast.AST] = [ast.parse(source) for source in sources]
    if exercise.helpers and sources:
        helpers = shared_module(exercise.helpers)
        used = Selection(helpers, lambda name: None, names_in(sources)).picked(helpers)
        trees += [statement.node for statement in used]
    nodes = (node for tree in trees for node in ast.walk(tree))
    names = {node.attr for node in nodes if isinstance(node, ast.Attribute)} - {REPR}
    return {ANY_CLASS: tuple(sorted(names))} if names else {}


def _graded_containers(exercise: Exercise, kind: Kind) -> Attributes:
    """A `class Stack(list)` to be written is an object: a student may build it on something else.

    `holds` still gets the list, since it may read it as one.
    """
    if kind.conditions():
        return {}
    nodes = (statement.node for statement in shared_module(exercise.reference).statements)
    return {
        node.name: ()
        for node in nodes
        if isinstance(node, ast.ClassDef)
        and node.name in exercise.graded_names
        and any(ast.unparse(base).rpartition(".")[2] in _CONTAINERS for base in node.bases)
    }
