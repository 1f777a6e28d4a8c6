"""What a student added to their version of a provided module. The teacher's names still win."""

from __future__ import annotations

import ast
import builtins
from collections.abc import Collection
from dataclasses import dataclass

from grader.source.module import Module, Statement
from grader.source.repair import parse
from grader.source.spliced import Line, SplicedModule, lines_of, rows_of
from grader.source.syntax import DEFINITIONS, FUNCTIONS


@dataclass(frozen=True)
class Merged:
    module: Module
    added: frozenset[str]  # the names that the student brought
    overruled: tuple[str, ...]  # the teacher's functions that the student changed


def merge(provided: Module, own: Module, graded: Collection[str]) -> Merged:
    taken = {name for statement in provided.statements for name in statement.binds}
    taken |= {name for s in provided.statements for name in s.reads if hasattr(builtins, name)}
    taken = (taken | {"__all__"}) - {"*", *graded}
    given = {statement.gist for statement in provided.statements}
    originals = provided.definitions()

    teachers, rest = lines_of(provided), lines_of(own)
    imports: list[Line] = []
    methods: dict[int, list[Line]] = {}  # by the last line of the teacher's class
    added, overruled = set[str](), []
    for node in parse(own.text)[0]:
        statement, rows = Statement(own, node), rows_of(node)
        is_new = statement.gist not in given
        if isinstance(node, ast.Import | ast.ImportFrom):
            if is_new:
                imports += rest[rows]  # they come first, so that they replace nothing
                added |= statement.binds - taken
        elif is_new and _is_addition(statement, taken, added):
            added |= statement.binds
            continue
        elif is_new and isinstance(node, DEFINITIONS) and node.name in originals:
            original = originals[node.name].node
            if extra := _new_methods(original, node, own):
                methods.setdefault(original.end_lineno or 0, []).extend(extra)
                added.add(node.name)
            else:
                overruled.append(node.name)
        rest[rows] = [line._replace(text="") for line in rest[rows]]

    lines = list(imports)
    for line in teachers:
        lines += [line, *methods.get(line.number, ())]
    lines += rest
    if provided.binders("__all__"):  # the teacher's list could not foresee them
        public = sorted(name for name in added if name.isidentifier() and name[0] != "_")
        lines.append(Line(f"__all__ = [*__all__, *{public}]", own, 0))
    added |= {broken.name for broken in own.broken if broken.name} - taken
    return Merged(SplicedModule(own.name, lines), frozenset(added), tuple(overruled))


def _is_addition(statement: Statement, taken: set[str], added: set[str]) -> bool:
    """It makes new names, or fills one in, as `MINE.append(1)` does."""
    if statement.binds:
        return statement.binds.isdisjoint(taken)
    return not statement.words.isdisjoint(added)


def _new_methods(original: ast.stmt, changed: ast.stmt, own: Module) -> list[Line]:
    if not isinstance(original, ast.ClassDef) or not isinstance(changed, ast.ClassDef):
        return []
    known = {member.name for member in original.body if isinstance(member, FUNCTIONS)}
    indent, lines = " " * original.body[0].col_offset, lines_of(own)
    return [
        line._replace(text=indent + line.text.removeprefix(margin))
        for member in changed.body
        if isinstance(member, FUNCTIONS) and member.name not in known
        for margin in [own.lines[member.lineno - 1][: member.col_offset]]
        for line in lines[rows_of(member)]
    ]
