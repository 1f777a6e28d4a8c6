"""Picks the statements that some names may depend on. When in doubt, a statement is picked."""

from __future__ import annotations

import ast
import builtins
import marshal
import re
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import cached_property
from importlib.util import resolve_name
from typing import Any

from grader.source.module import Module, Statement
from grader.source.syntax import DEFINITIONS

Importer = Callable[[str], Module | None]

# Code that uses these may reach any name.
_DYNAMIC = frozenset({"globals", "eval", "exec", "vars", "locals", "modules", "__dict__"})
# Code that uses these may set any name.
_SETTERS = ("globals", "exec", "vars", "locals", "setattr")
# State kept outside the namespace: the names that read it, and those that change it.
_OUTSIDE_STATE = (
    (
        ("open", "read_text", "loadtxt", "genfromtxt", "read_csv"),
        ("write", "writelines", "writerow", "writerows", "write_text", "dump", "savetxt", "to_csv"),
    ),
    (("random", "randint", "randrange", "uniform", "choice", "sample", "shuffle"), ("seed",)),
)
_CHANGERS = {name: changers for readers, changers in _OUTSIDE_STATE for name in readers}
_FAR_REACHING = _DYNAMIC.union(_CHANGERS)
_CHANCE = frozenset({"random", "numpy", "pylab", "scipy", "sklearn", "pandas", "secrets"})


class Selection:
    def __init__(
        self,
        entry: Module,
        find: Importer,
        roots: Iterable[str],
        given: Collection[str] = (),
        harmless: Collection[Statement] = (),
        tested: Collection[str] = (),
    ) -> None:
        """`given` names come from elsewhere; `harmless` statements change nothing they read.

        A call to a `tested` function or class is the student's own test, not a part of the answer.
        """
        self.entry, self._tested = entry, tested
        self.leaves_tests_out = False
        self.names: set[str] = set()
        self.imported: dict[str, Module] = {}
        self.packages: set[str] = set()
        self._find, self._given, self._harmless = find, given, harmless
        self._picked: set[Statement] = set()
        self._modules: list[Module] = []
        self._package_of: dict[Module, str] = {}
        self._searched: set[tuple[Module, str, bool]] = set()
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

    def add_everything(self) -> None:
        self._add_statements(self.entry.statements)

    def add_actions(self) -> None:
        """What the file does when it is run, which leaves out the functions that it never calls."""
        self._add_statements(s for s in self.entry.statements if s.guarded or not s.inert)

    def add_what_an_import_runs(self) -> None:
        self._add_statements(s for s in self.entry.statements if not s.guarded)

    def add_earlier_draws(self) -> None:
        """After a seed, what a statement draws depends on all that was drawn before it."""
        seeding = [module for module in self._modules if "seed" in module.text]
        if not seeding or _CHANCE.isdisjoint(self.packages):
            return
        for module in seeding:
            self._pick_users(module, ["seed"])
        self.add(())
        acting = [s for s in self.entry.statements if s.acts]
        last = max((i for i, s in enumerate(acting) if s in self._picked), default=0)
        self._add_statements(s for s in acting[:last] if acting[last].guarded or not s.guarded)

    def _add_statements(self, statements: Iterable[Statement]) -> None:
        for statement in statements:
            self._pick(statement)
        self.add(())

    def picked(self, module: Module) -> list[Statement]:
        return [statement for statement in module.statements if statement in self._picked]

    def _need(self, names: Iterable[str]) -> None:
        new = set(names) - self.names
        self.names |= new
        for module in self._modules:
            self._look_for(module, new)

    def _look_for(self, module: Module, names: set[str]) -> None:
        """Most names are built in, or are attributes: no statement can have a bearing on them."""
        self._pending += [(module, n) for n in names if n in module.settable or n in _FAR_REACHING]

    def _open(self, module: Module) -> None:
        self._modules.append(module)
        self._look_for(module, {*self.names, "__all__"})
        for statement in module.groundwork:
            self._pick(statement)
        self._pick_users(module, _SETTERS)

    def _pick_users(self, module: Module, names: Iterable[str]) -> None:
        for name in names:
            if name in module.text:
                self._pick_what_may_change(module, name, with_guarded=False)

    def _pick(self, statement: Statement) -> None:
        if statement in self._picked:
            return
        self._picked.add(statement)
        self._need(statement.reads)
        for name in statement.imports:
            with suppress(ImportError):  # relative, and in no package
                self._import(resolve_name(name, self._package_of.get(statement.module)))

    def _import(self, name: str) -> None:
        module = self._find(name)
        if module is None:
            self.packages |= {name.partition(".")[0], name.removesuffix(".*")}
        elif name not in self.imported:
            self.imported[name] = module
            is_package = module.name.endswith("__init__.py")
            self._package_of[module] = name if is_package else name.rpartition(".")[0]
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
        set_again = len(binders) > len(unguarded) or name in module.assigned_globally
        unset = not unguarded or (set_again and all(s.is_placeholder for s in unguarded))
        with_guarded = module is self.entry and unset and not hasattr(builtins, name)
        for statement in binders if with_guarded else unguarded:
            self._pick(statement)
        if name in module.assigned_globally or not all(s.inert for s in binders):
            self._pick_what_may_change(module, name, with_guarded)
        elif name in module.assigned_attributes:
            self._pick_what_may_change(module, name, with_guarded=False)
        self._pick_users(module, _CHANGERS.get(name, ()))

    def _pick_what_may_change(self, module: Module, name: str, with_guarded: bool) -> None:
        pending = [name]
        while pending:
            reached = pending.pop()
            if (module, reached, with_guarded) in self._searched:
                continue
            self._searched.add((module, reached, with_guarded))
            for statement in module.by_word.get(reached, ()):
                if reached not in statement.reads or (statement.guarded and not with_guarded):
                    continue
                if self._is_own_test(statement, reached):
                    self.leaves_tests_out = True
                    continue
                if statement.inert:  # a function that uses it, and so any caller of that
                    pending += statement.binds
                elif statement not in self._harmless:
                    self._pick(statement)
                    self._need(statement.binds)  # they may be other names for the same object

    def _is_own_test(self, statement: Statement, name: str) -> bool:
        """Whether it only calls what is tested, or only reads an attribute of that name."""
        module = statement.module
        if f"{name}.register" in statement.text:  # a branch of a `singledispatch` function
            return False
        if name in self._tested and name in self.entry.definitions():
            return re.search(rf"(?<![\w.]){name} *\(", statement.text) is not None
        is_attribute = name in module.assigned_attributes and not (
            module.binders(name) or name in module.assigned_globally
        )
        return bool(self._tested) and is_attribute and name not in statement.assigned_attributes


class Program:
    """A selection, as a worker receives it."""

    def __init__(
        self,
        selection: Selection,
        own_files: Collection[str],
        *,
        substituted: Selection | None = None,
        substituted_names: Collection[str] = (),
        as_script: bool = False,
        aliases: Collection[str] = (),
    ) -> None:
        self.selection, self.substituted_names = selection, sorted(substituted_names)
        self._substituted, self._own_files = substituted, own_files
        self._as_script, self._aliases = as_script, aliases

    @cached_property
    def plain(self) -> bytes:
        return marshal.dumps(self._contents(metered=False))

    @cached_property
    def metered(self) -> bytes:
        return marshal.dumps(self._contents(metered=True))

    def finding_recursion(self, functions: Collection[tuple[str, int]]) -> bytes:
        """The worker then reports whether one of these functions calls itself."""
        return marshal.dumps(self._contents(metered=False) | {"may_recurse": set(functions)})

    def _contents(self, metered: bool) -> dict[str, Any]:
        def listed(module: Module, *selections: Selection) -> list[Any]:
            picked = {statement for chosen in selections for statement in chosen.picked(module)}
            return [
                (module.name, s.line, s.metered_code if metered else s.code, *_traits(s))
                for s in module.statements
                if s in picked
            ]

        own, substituted = self.selection, self._substituted
        both = [own, substituted] if substituted else [own]
        imported = {name: module for chosen in both for name, module in chosen.imported.items()}
        packages = {package for chosen in both for package in chosen.packages}
        entry = listed(own.entry, own)
        return {
            "entry": [] if self._as_script else entry,
            "script": entry if self._as_script else [],
            "modules": {name: listed(module, *both) for name, module in imported.items()},
            "substituted": listed(substituted.entry, substituted) if substituted else [],
            "substituted_names": self.substituted_names,
            "aliases": list(self._aliases),
            "files": list(self._own_files),
            "imports": sorted(packages),
            "chance": not _CHANCE.isdisjoint(packages),
            "may_recurse": (),
        }


def _traits(statement: Statement) -> tuple[bool, bool]:
    """Whether it only defines something, and whether it may wait for a name defined below."""
    module, node = statement.module, statement.node
    only_defines = statement.inert and not isinstance(node, ast.Import | ast.ImportFrom)
    may_wait = only_defines or (module.is_notebook and isinstance(node, (*DEFINITIONS, ast.Assign)))
    # Run last, a draft would replace the version that follows it.
    is_last = (module.binders(name)[-1:] == [statement] for name in statement.binds)
    return only_defines, may_wait and all(is_last)
