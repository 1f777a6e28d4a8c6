"""Code that reaches another file without `import`: `%run`, `exec`, `runpy`, `importlib`.

Such a line becomes the file's own lines, or a plain import of it. What it reaches is then picked,
counted and examined like the rest of the student's code.
"""

from __future__ import annotations

import ast
import posixpath
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property

from grader.source.module import Module
from grader.source.repair import parse
from grader.source.spliced import Line, SplicedModule, lines_of, rows_of
from grader.source.syntax import DEFINITIONS
from grader.source.variables import Variables

Locate = Callable[[str, str], str | None]  # a path as one file writes it, and that file

_BY_MODULE_NAME = frozenset({"import_module", "__import__", "run_module"})
_GIVE_MODULES = frozenset(
    {"import_module", "__import__", "module_from_spec", "load_module", "load_source", "load_file"}
)
_GIVE_NAMES = frozenset({"run_path", "run_module"})
_RUN_HERE = frozenset({"exec", "execfile", "runfile"})
_LOADERS = _GIVE_MODULES | _GIVE_NAMES | _RUN_HERE
_LIBRARY = re.compile(r"\b(?:importlib|runpy|importnb|imp)\b")
_READERS = ("open", "read", "read_text", "read_bytes")
_MAGIC = re.compile(r"^[ \t]*(%?run|%?load|%loadpy|!python3?|!py) +([^=\n].*)", re.M)
_LOADER_WORD = re.compile(rf"\b(?:{'|'.join(sorted(_LOADERS))})\b")
_MAGIC_WORD = re.compile(r"\"([^\"]*)\"|'([^']*)'|((?:\\ |\S)+)")
_MAX_CHARACTERS = 5_000_000  # examined in all, for one student


class _TooMuch(Exception):
    """More text was examined than one student is allowed."""


def loads_code(text: str) -> bool:
    """Whether it may. Most files hold none of these words, which is quick to tell."""
    if not any(word in text for word in ("exec", "run", "load", "import_", "module", "!py")):
        return False
    return bool(_LOADER_WORD.search(text) or _MAGIC.search(text))


class Linker:
    def __init__(
        self, files: Mapping[str, Module], locate: Locate, graded: Collection[str]
    ) -> None:
        self.files, self.locate, self.graded = files, locate, graded
        self.aliases: dict[str, str] = {}  # the file behind each name that is now imported
        self.reached: defaultdict[str, set[str]] = defaultdict(set)  # by file, those that it loads
        self.included: defaultdict[str, set[str]] = defaultdict(set)  # by file, where its lines are
        self.dependent: set[str] = set()  # of these, the ones that use names set by the other
        self.unsure: set[str] = set()  # those that load code in a way that is not understood
        self._room = _MAX_CHARACTERS

    def spend(self, module: Module) -> None:
        """Files that each run the next one twice would otherwise never end."""
        self._room -= len(module.text) + 1000
        if self._room < 0:
            raise _TooMuch

    def link(self, module: Module) -> Module:
        try:
            lines = self.lines(module, ())
        except (_TooMuch, RecursionError, SyntaxError, ValueError):
            self.unsure.add(module.name)
            return module
        return module if lines is None else SplicedModule(module.name, lines)

    def lines(self, module: Module, above: tuple[str, ...]) -> list[Line] | None:
        """None if it needs no change. `above` are the files that are including it."""
        if not loads_code(module.text) and not self._may_shadow(module):
            return None
        rewriter = _Rewriter(self, module, (*above, module.name))
        own, lines, done = lines_of(module), list[Line](), 0
        for group in _by_line(rewriter.nodes):
            rows = slice(rows_of(group[0]).start, group[-1].end_lineno)
            rewritten = rewriter.rewrite(group)
            if rewritten is not None:
                lines += own[done : rows.start] + rewritten
                done = rows.stop
        return lines + own[done:] if done else None

    def _may_shadow(self, module: Module) -> bool:
        return any(name in module.text for name in self._standard_names)

    @cached_property
    def _standard_names(self) -> set[str]:
        stems = {posixpath.basename(file).removesuffix(".py") for file in self.files}
        return stems & sys.stdlib_module_names

    def alias(self, file: str) -> str:
        """A name to import it by, whatever it is called: `tp-1.py` can be run, but not imported."""
        name = "_" + re.sub(r"[^A-Za-z0-9]", "_", file)
        while self.aliases.setdefault(name, file) != file:
            name += "_"
        return name


class _Rewriter(ast.NodeTransformer):
    def __init__(self, linker: Linker, module: Module, chain: tuple[str, ...]) -> None:
        self._linker, self._module, self.chain = linker, module, chain
        self.nodes = parse(module.text)[0]
        self._variables = Variables(self.nodes)
        self._before: list[Line] = []  # what must come before the statement at hand
        self._changed = self._in_function = self._is_conditional = False

    def rewrite(self, nodes: list[ast.stmt]) -> list[Line] | None:
        self._before, self._changed = [], False
        tree = self.visit(ast.Module(nodes, []))
        return self._before + _unparsed(tree, self._module) if self._changed else None

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        return self._visit_inside(node, in_function=True, always=node.name in self._called)

    def visit_If(self, node: ast.If) -> ast.AST:
        return self._visit_inside(node, self._in_function, "__main__" in ast.unparse(node.test))

    def _visit_inside(self, node: ast.stmt, in_function: bool, always: bool) -> ast.AST:
        outside = self._in_function, self._is_conditional
        self._in_function, self._is_conditional = in_function, self._is_conditional or not always
        self.generic_visit(node)
        self._in_function, self._is_conditional = outside
        return node

    def visit_Pass(self, node: ast.Pass) -> ast.AST:
        """A notebook's command has been parsed as `pass`."""
        if magic := _MAGIC.fullmatch(self._module.lines[node.lineno - 1]):
            words = ["".join(word).replace("\\ ", " ") for word in _MAGIC_WORD.findall(magic[2])]
            paths = [*words, *(word.replace(".", "/") for word in words if "-m" in words)]
            files = self._located(path for path in paths if not path.startswith("-"))[:1]
            if "$" in magic[2] or "{" in magic[2]:
                files = self._files_in(*map(ast.Name, re.findall(r"[${](\w+)", magic[2])))
                if len(files) != 1:
                    self._doubt()
            for file in files:
                if magic[1].startswith("!"):
                    self._launch(file, node)
                else:
                    self._run(file, node, apart="run" in magic[1] and "-i" not in words)
        return node

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        match node.value:
            case ast.Call(ast.Attribute(space, "update"), [ast.Call() as call]) if (
                self._is_own(space) and self._loader(call) in _GIVE_NAMES
            ):
                files = self._files_in(call)
                for file in files:
                    self._run(file, node, apart=True)
            case ast.Call() as call if self._loader(call) in _GIVE_NAMES:
                files = self._files_in(call)
                for file in files:
                    self._launch(file, node)
            case ast.Call(args=[module]) as call if self._loader(call) == "exec_module":
                files = self._files_in(module)
                self._changed |= bool(files)
            case ast.Call(args=[code, *spaces]) as call if self._loader(call) in _RUN_HERE:
                apart = self._loader(call) == "runfile"
                return self._exec(node, self._files_in(code), spaces, apart)
            case _:
                files = []
        return _statement("pass", node) if files else self.generic_visit(node)

    def _exec(
        self, node: ast.Expr, files: list[str], spaces: list[ast.expr], apart: bool
    ) -> ast.AST:
        if not files or (self._in_function and not spaces):
            return self.generic_visit(node)
        if all(map(self._is_own, spaces)):
            for file in files:
                self._run(file, node, apart)
            return _statement("pass", node)
        space = ast.unparse(spaces[-1])
        names = {key: value for file in files for key, value in self._names(file, node).items()}
        targets = "".join(f"({space})[{name!r}], " for name in names)
        return _statement(f"({targets}) = [{', '.join(names.values())}]", node)

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        self.generic_visit(node)
        match node:  # as an import, method checks see which function `tools.f` is
            case ast.Assign([ast.Name(name)], ast.Name(alias)) if alias in self._linker.aliases:
                return _statement(f"import {alias} as {name}", node)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        called = self._loader(node)
        files = self._files_in(node) if called in _LOADERS else []
        if len(files) == 1 and called in _GIVE_MODULES:
            return _expression(self._import(files[0], node), node)
        if len(files) == 1 and called in _GIVE_NAMES:
            items = (f"{name!r}: {value}" for name, value in self._names(files[0], node).items())
            return _expression(f"{{{', '.join(items)}}}", node)
        if files or (called in _LOADERS and not self._names_what_is_absent(node)):
            self._doubt()
        return self.generic_visit(node)

    def visit_Import(self, node: ast.Import) -> ast.AST:
        for alias in node.names:
            local = alias.asname or alias.name
            used = re.findall(rf"\b{re.escape(local)}\.(?!py\b)(\w+)", self._module.text)
            if own := self._own_version(alias.name, used):
                alias.name, alias.asname = own, local
        return node

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST:
        names = [alias.name for alias in node.names]
        node.module = self._own_version(node.module or "", names) or node.module
        return node

    def _own_version(self, name: str, used: list[str]) -> str | None:
        """The student's `queue.py` comes before Python's, unless it plainly is not meant to."""
        file = posixpath.join(posixpath.dirname(self._module.name), f"{name}.py")
        own = self._linker.files.get(file)
        if name not in sys.stdlib_module_names or own is None or file in self.chain:
            return None
        wanted = self._wanted(file) & self._free if used == ["*"] else used
        if not wanted or not all(map(own.binders, wanted)):
            return None
        self._changed = True
        return self._linker.alias(file)

    def _run(self, file: str, at: ast.stmt, apart: bool) -> None:
        """`apart`, it runs in a namespace of its own, whose names are then copied."""
        self._changed = True
        self._linker.reached[self.chain[0]].add(file)
        if file in self.chain:
            return
        part = self._linker.files[file]
        self._linker.spend(part)
        functions = (s for s in part.statements if isinstance(s.node, DEFINITIONS))
        shared = {name for s in functions for name in s.reads - s.binds} & self._defined
        if apart and shared:
            names = ", ".join(sorted(self._wanted(file))) or "*"
            self._add(f"from {self._linker.alias(file)} import {names}", at)
        else:
            self._linker.included[file].update(self.chain)
            if not _free_names(part).isdisjoint(self._bound):
                self._linker.dependent.add(file)
            if self._is_conditional:  # its lines are put where they always run
                self._doubt()
            self._before += self._linker.lines(part, self.chain) or lines_of(part)

    def _launch(self, file: str, at: ast.stmt) -> None:
        """As a program of its own: what it prints counts, but its names are not to be had."""
        self._changed = True
        if self._wanted(file).isdisjoint(self._free | self._defined):
            self._run(file, at, apart=False)
        elif not self._linker.graded:  # a script, whose output would be lost
            self._doubt()

    def _import(self, file: str, at: ast.stmt | ast.expr) -> str:
        self._changed = True
        self._linker.reached[self.chain[0]].add(file)
        alias = self._linker.alias(file)
        self._add(f"import {alias}", at)
        return alias

    def _names(self, file: str, at: ast.stmt | ast.expr) -> dict[str, str]:
        """The code that gives each of the file's names."""
        alias = self._import(file, at)
        return {name: f"{alias}.{name}" for name in sorted(self._wanted(file))}

    def _add(self, text: str, at: ast.stmt | ast.expr) -> None:
        self._before.append(Line(text, self._module, at.lineno))

    def _names_what_is_absent(self, call: ast.Call) -> bool:
        is_literal = bool(call.args) and isinstance(call.args[0], ast.Constant)
        texts = self._variables.texts(call)
        return is_literal or any(re.fullmatch(r"[^*]*\w\.py", text) for text in texts)

    def _doubt(self) -> None:
        self._linker.unsure.update(self.chain)

    def _wanted(self, file: str) -> set[str]:
        """The file's names that this one may use."""
        words = {word for statement in self._module.statements for word in statement.words}
        statements = self._linker.files[file].statements
        offered = {name for s in statements if not s.guarded for name in s.binds}
        return offered & words.union(self._linker.graded)

    @cached_property
    def _called(self) -> set[str]:
        return {*map(self._variables.called, self._variables.calls), *self._linker.graded}

    @cached_property
    def _free(self) -> set[str]:
        return _free_names(self._module)

    @cached_property
    def _bound(self) -> set[str]:
        return {name for statement in self._module.statements for name in statement.binds}

    @cached_property
    def _defined(self) -> set[str]:
        statements = self._module.statements
        return {name for s in statements if not (s.inert and s.imports) for name in s.binds}

    def _loader(self, call: ast.Call) -> str:
        """The name that is called, unless it is a namesake or runs text that is in no file."""
        name = self._variables.called(call)
        if name in self._defined:
            return ""
        if name == "exec":
            origins = self._variables.origins(*call.args[:1])
            calls = (node for node in origins if isinstance(node, ast.Call))
            return name if any(self._variables.called(inner) in _READERS for inner in calls) else ""
        return name if name in (*_RUN_HERE, "__import__") or self._has_library else ""

    @cached_property
    def _has_library(self) -> bool:
        return bool(_LIBRARY.search(self._module.text))

    def _is_own(self, space: ast.expr) -> bool:
        """Whether it is this module's namespace."""
        own = ("globals",) if self._in_function else ("globals", "locals", "vars")
        if not isinstance(space, ast.Call) or space.args:
            return False
        return self._variables.called(space) in own

    def _files_in(self, *roots: ast.expr) -> list[str]:
        """The files that the expressions may stand for."""
        self._linker.spend(self._module)
        texts = self._variables.texts(*roots)
        calls = (root for root in roots if isinstance(root, ast.Call))
        if any(self._variables.called(call) in _BY_MODULE_NAME for call in calls):
            # `__import__("math")` is Python's.
            texts = [t.replace(".", "/") for t in texts if t not in sys.stdlib_module_names]
        return self._located(text for text in texts if "." in text) or self._located(texts)

    def _located(self, paths: Iterable[str]) -> list[str]:
        found = (self._linker.locate(path, self._module.name) for path in paths)
        return list(dict.fromkeys(filter(None, found)))


def _free_names(module: Module) -> set[str]:
    """The names that it uses and does not set."""
    used = {name for statement in module.statements for name in statement.reads}
    return {name for name in used if not module.binders(name)}


def _by_line(nodes: list[ast.stmt]) -> list[list[ast.stmt]]:
    """Statements that share a line stay together."""
    groups: list[list[ast.stmt]] = []
    for node in nodes:
        if groups and node.lineno == groups[-1][-1].end_lineno:
            groups[-1].append(node)
        else:
            groups.append([node])
    return groups


def _unparsed(tree: ast.Module, origin: Module) -> list[Line]:
    text, numbers = ast.unparse(tree), {}
    with suppress(SyntaxError):
        for old, new in zip(_statements(tree), _statements(ast.parse(text)), strict=False):
            numbers[new.lineno] = old.lineno
    lines, number = [], tree.body[0].lineno
    for row, line in enumerate(text.split("\n"), 1):
        number = numbers.get(row, number)
        lines.append(Line(line, origin, number))
    return lines


def _statements(tree: ast.AST) -> Iterator[ast.stmt]:
    return (node for node in ast.walk(tree) if isinstance(node, ast.stmt))


def _statement(text: str, at: ast.stmt) -> ast.AST:
    return ast.increment_lineno(ast.parse(text).body[0], at.lineno - 1)


def _expression(text: str, at: ast.expr) -> ast.AST:
    return ast.increment_lineno(ast.parse(text, mode="eval").body, at.lineno - 1)
