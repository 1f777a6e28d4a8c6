"""Makes one text of a reference that is several files.

Its other files then exist as modules nowhere: no student's code can import one, even while a part
of the reference stands in for theirs, and a student's own module may have the same name.
"""

from __future__ import annotations

import ast
import builtins
import copy
import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath, PureWindowsPath

from grader.model.exercise import Source
from grader.source.syntax import DEFINITIONS, FUNCTIONS

_MARK = "# grader: the lines below come from "


def joined(main: Source, others: Sequence[Source]) -> Source:
    """Raises SyntaxError unless they are all plain Python."""
    if not others:
        return main
    home = PureWindowsPath(main.name).parent
    entry = _File(main, "__main__")
    files = {file.module: file for file in (_File(s, _module_name(s.name, home)) for s in others)}
    everything = [entry, *files.values()]
    for file in files.values():
        file.choose_names([other for other in everything if other is not file])
    ordered: dict[_File, None] = {}

    def add(file: _File, path: set[_File]) -> None:
        for name in imported_modules(file.tree, file.package):
            if name in files and files[name] not in path and files[name] not in ordered:
                add(files[name], path | {files[name]})
        ordered[file] = None

    add(entry, {entry})
    texts = [f"{_MARK}{file.source.name}\n{file.rewritten(files)}\n" for file in ordered]
    future = re.compile(r"(?m)^from __future__ import .*$")
    first = "; ".join(dict.fromkeys(future.findall("".join(texts))))
    return Source(main.name, f"{first}\n{future.sub('', ''.join(texts))}")


def origin(reference: Source, line: int) -> tuple[str, int]:
    """The teacher's file and line for a line of the reference."""
    for number, text in reversed(list(enumerate(reference.text.split("\n")[:line], 1))):
        if text.startswith(_MARK):
            return text.removeprefix(_MARK), line - number
    return reference.name, line


def imported_modules(tree: ast.AST, package: str = "") -> Iterator[str]:
    """All the names that may be modules, each after its packages."""
    for node in ast.walk(tree):
        names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        if isinstance(node, ast.ImportFrom):
            base = _absolute(node, package)
            names = [f"{base}.{alias.name}".lstrip(".") for alias in node.names]
        for parts in (name.split(".") for name in names):
            yield from (".".join(parts[:count]) for count in range(1, len(parts) + 1))


def _absolute(node: ast.ImportFrom, package: str) -> str:
    parents = package.split(".")[: package.count(".") + 2 - node.level] if node.level else []
    return ".".join(filter(None, [*parents, node.module]))


def _module_name(name: str, home: PureWindowsPath) -> str:
    path = PureWindowsPath(name).with_suffix("")
    path = path.relative_to(home) if path.is_relative_to(home) else PureWindowsPath(path.name)
    return ".".join(PurePosixPath(path.as_posix()).parts).removesuffix(".__init__")


def _bound(nodes: Sequence[ast.AST], *, deep: bool) -> Iterator[str]:
    """Imports aside."""
    for node in nodes:
        if isinstance(node, DEFINITIONS):
            yield node.name
        elif isinstance(node, ast.arg):
            yield node.arg
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        if deep or not isinstance(node, (*DEFINITIONS, ast.Lambda)):
            yield from _bound(list(ast.iter_child_nodes(node)), deep=deep)


class _File:
    def __init__(self, source: Source, module: str) -> None:
        self.source, self.module, self.tree = source, module, ast.parse(source.text)
        self.package = module if source.name.endswith("__init__.py") else module.rpartition(".")[0]
        self.names: dict[str, str] = {}  # its globals, and what they are called in the one text
        aliases = (node for node in ast.walk(self.tree) if isinstance(node, ast.alias))
        self._imported = {alias.asname or alias.name for alias in aliases} - {"*"}
        self._defined = set(_bound([self.tree], deep=True))

    def choose_names(self, others: Sequence[_File]) -> None:
        """A name stays as it is unless another file means something else by it."""
        defined = {name for other in others for name in other._defined}
        taken = defined.union(dir(builtins), *(o._imports_not_from(self.module) for o in others))
        own = set(_bound(self.tree.body, deep=False))
        prefix = "_" + re.sub(r"\W", "_", self.module).strip("_") + "_"
        self.names = {name: name for name in own | self._imported}
        self.names |= {name: prefix + name for name in own & taken | self._imported & defined}

    def _imports_not_from(self, module: str) -> set[str]:
        imports = (node for node in ast.walk(self.tree) if isinstance(node, ast.ImportFrom))
        theirs = (node for node in imports if _absolute(node, self.package) == module)
        return self._imported - {a.name for node in theirs for a in node.names if not a.asname}

    def rewritten(self, files: dict[str, _File]) -> str:
        """Each statement starts on the line where it did, as far as there is room."""
        rewriter, lines = _Rewriter(self, files), self.source.text.split("\n")
        written: list[str] = []
        for node in self.tree.body:
            first = min(part.lineno for part in [node, *getattr(node, "decorator_list", ())])
            is_guard = isinstance(node, ast.If) and "__name__" in ast.unparse(node.test)
            if is_guard and self.module != "__main__":
                continue
            new = rewriter.visit(ast.Module([copy.deepcopy(node)], []))
            own = lines[first - 1 : node.end_lineno]
            shares_line = sum(other.lineno == node.end_lineno for other in self.tree.body) > 1
            if shares_line or list(map(ast.dump, new.body)) != [ast.dump(node)]:
                own = ast.unparse(ast.fix_missing_locations(new)).split("\n")
            written += [""] * (first - 1 - len(written)) + own
        return "\n".join(written)


class _Rewriter(ast.NodeTransformer):
    def __init__(self, file: _File, files: dict[str, _File]) -> None:
        self._file, self._files = file, files
        self._names = dict(file.names)
        self._modules: dict[str, str] = {}  # by the name that the file gives them
        self._in_class = False

    def _is_ours(self, module: str) -> bool:
        return any(f"{name}.".startswith(f"{module}.") for name in self._files)

    def visit_Import(self, node: ast.Import) -> ast.stmt:
        for alias in list(node.names):
            if self._is_ours(alias.name):
                top = alias.name.partition(".")[0]
                self._modules[alias.asname or top] = alias.name if alias.asname else top
                node.names.remove(alias)
        self.generic_visit(node)
        return node if node.names else ast.Pass()

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | list[ast.stmt]:
        module = _absolute(node, self._file.package)
        if not self._is_ours(module):
            return self.generic_visit(node)
        theirs = self._files[module].names if module in self._files else {}
        wanted = {alias.asname or alias.name: alias.name for alias in node.names}
        if "*" in wanted:
            wanted = {name: name for name in sorted(theirs) if not name.startswith("_")}
        lines = []
        for local, name in wanted.items():
            if self._is_ours(f"{module}.{name}"):
                self._modules[local] = f"{module}.{name}"
            elif (new := self._names.get(local, local)) != theirs.get(name, name):
                lines.append(f"{new} = {theirs.get(name, name)}")
        return ast.parse("\n".join(lines) or "pass").body

    def visit_alias(self, node: ast.alias) -> ast.alias:
        local = node.asname or node.name
        return (
            node
            if self._names.get(local, local) == local
            else ast.alias(node.name, self._names[local])
        )

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        first, dot, rest = ast.unparse(node.value).partition(".")
        file = self._files.get(self._modules.get(first, "") + dot + rest)
        if file and node.attr in file.names:
            return ast.Name(file.names[node.attr], node.ctx)
        return self.generic_visit(node)

    def visit_Name(self, node: ast.Name) -> ast.Name:
        is_member = self._in_class and isinstance(node.ctx, ast.Store)
        return node if is_member else ast.Name(self._names.get(node.id, node.id), node.ctx)

    def visit_Global(self, node: ast.Global) -> ast.Global:
        return ast.Global([self._names.get(name, name) for name in node.names])

    def _visit_scope(self, node: ast.FunctionDef | ast.ClassDef | ast.Lambda) -> ast.AST:
        outer = self._names, self._in_class
        if not isinstance(node, ast.Lambda) and not self._in_class:
            node.name = self._names.get(node.name, node.name)
        if isinstance(node, (*FUNCTIONS, ast.Lambda)):
            node.args.defaults = [self.visit(default) for default in node.args.defaults]
            parameters = {part.arg for part in ast.walk(node.args) if isinstance(part, ast.arg)}
            self._names = {old: new for old, new in self._names.items() if old not in parameters}
        self._in_class = isinstance(node, ast.ClassDef)
        self.generic_visit(node)
        self._names, self._in_class = outer
        return node

    visit_FunctionDef = visit_ClassDef = visit_Lambda = _visit_scope
