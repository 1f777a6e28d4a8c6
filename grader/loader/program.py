"""Picks the statements that some names may depend on. When in doubt, a statement is picked."""

from __future__ import annotations

import ast
import builtins
import marshal
from collections.abc import Callable, Collection, Iterable
from functools import cached_property
from typing import Any

from grader.loader.module import Module, Statement

Importer = Callable[[str], Module | None]

# Code that uses these may reach any name.
_DYNAMIC = frozenset({"globals", "eval", "exec", "vars", "locals", "modules", "__dict__"})
_SETTINGS = ("setrecursionlimit", "getcontext", "seterr", "set_int_max_str_digits", "setlocale")
_CHANCE = frozenset({"random", "numpy", "pylab", "scipy", "sklearn", "pandas", "secrets"})


class Selection:
    def __init__(
        self,
        entry: Module,
        find: Importer,
        roots: Iterable[str],
        given: Collection[str] = (),
        harmless: Collection[Statement] = (),
    ) -> None:
        """`given` names come from elsewhere; `harmless` statements change nothing they read."""
        self.entry = entry
        self.names: set[str] = set()
        self.imported: dict[str, Module] = {}
        self.packages: set[str] = set()
        self._find, self._given, self._harmless = find, given, harmless
        self._picked: set[Statement] = set()
        self._modules: list[Module] = []
        self._pending: list[tuple[Module, str]] = []
        self._open(entry)
        self.add(roots)

    def add(self, names: Iterable[str]) -> None:
        self._need(names)
        while self._pending:
            self._resolve(*self._pending.pop())

    def add_imports(self, modules: Iterable[str], names: Iterable[str]) -> None:
        """For a check's own code, which may import what the exercise provides."""
        for module in modules:
            self._import(module)
        self.add(names)

    def add_everything(self, with_guarded: bool) -> None:
        for statement in self.entry.statements:
            if with_guarded or not statement.guarded:
                self._pick(statement)
        self.add(())

    def picked(self, module: Module) -> list[Statement]:
        return [statement for statement in module.statements if statement in self._picked]

    def _need(self, names: Iterable[str]) -> None:
        new = set(names) - self.names
        self.names |= new
        self._pending += [(module, name) for module in self._modules for name in new]

    def _open(self, module: Module) -> None:
        self._modules.append(module)
        self._pending += [(module, name) for name in {*self.names, "__all__"}]
        for statement in module.statements:
            sets_up = not statement.inert and any(word in statement.text for word in _SETTINGS)
            if statement.imports_all or (
                sets_up and isinstance(statement.node, ast.Expr | ast.Assign)
            ):
                self._pick(statement)

    def _pick(self, statement: Statement) -> None:
        if statement in self._picked:
            return
        self._picked.add(statement)
        self._need(statement.reads)
        for name in statement.imports:
            self._import(name)

    def _import(self, name: str) -> None:
        module = self._find(name)
        if module is None:
            self.packages.add(name.partition(".")[0])
        elif name not in self.imported:
            self.imported[name] = module
            if module not in self._modules:
                self._open(module)
            if "." in name:
                self._import(name.rpartition(".")[0])

    def _resolve(self, module: Module, name: str) -> None:
        if name in self._given:
            return
        binders = module.binders(name)
        if name in _DYNAMIC and not binders:
            binders = [statement for statement in module.statements if not statement.guarded]
        unguarded = [statement for statement in binders if not statement.guarded]
        # A plain import skips the `__main__` block, but the student's own runs do not.
        with_guarded = module is self.entry and not unguarded and not hasattr(builtins, name)
        for statement in binders if with_guarded else unguarded:
            self._pick(statement)
        if name in module.assigned_globally or not all(s.inert for s in binders):
            self._pick_what_may_change(module, name, with_guarded)

    def _pick_what_may_change(self, module: Module, name: str, with_guarded: bool) -> None:
        ways_in, pending = {name}, [name]
        while pending:
            reached = pending.pop()
            for statement in module.mentions.get(reached, ()):
                if reached not in statement.reads or (statement.guarded and not with_guarded):
                    continue
                if statement.inert:  # a function that uses it, and so any caller of that
                    pending += statement.binds - ways_in
                    ways_in |= statement.binds
                elif statement not in self._harmless:
                    self._pick(statement)
                    self._need(statement.binds)  # they may be other names for the same object


class Program:
    """A selection, as a worker receives it."""

    def __init__(
        self,
        selection: Selection,
        own_files: Collection[str],
        *,
        lent: Selection | None = None,
        lent_names: Collection[str] = (),
        as_script: bool = False,
        aliases: Collection[str] = (),
    ) -> None:
        self.selection, self.lent_names = selection, sorted(lent_names)
        self._lent, self._own_files = lent, own_files
        self._as_script, self._aliases = as_script, aliases

    @cached_property
    def plain(self) -> bytes:
        return self._pack(metered=False)

    @cached_property
    def metered(self) -> bytes:
        return self._pack(metered=True)

    def _pack(self, metered: bool) -> bytes:
        def listed(module: Module, *selections: Selection) -> list[Any]:
            picked = {statement for chosen in selections for statement in chosen.picked(module)}
            return [
                (module.name, s.line, s.metered_code if metered else s.code, _only_defines(s))
                for s in module.statements
                if s in picked
            ]

        own, lent = self.selection, self._lent
        both = [own, lent] if lent else [own]
        imported = {name: module for chosen in both for name, module in chosen.imported.items()}
        packages = {package for chosen in both for package in chosen.packages}
        entry = listed(own.entry, own)
        return marshal.dumps(
            {
                "entry": [] if self._as_script else entry,
                "script": entry if self._as_script else [],
                "modules": {name: listed(module, *both) for name, module in imported.items()},
                "lent": listed(lent.entry, lent) if lent else [],
                "lent_names": self.lent_names,
                "aliases": list(self._aliases),
                "files": list(self._own_files),
                "imports": sorted(packages),
                "chance": not _CHANCE.isdisjoint(packages),
            }
        )


def _only_defines(statement: Statement) -> bool:
    return statement.inert and not isinstance(statement.node, ast.Import | ast.ImportFrom)
