"""What a file's expressions are made of, as far as reading it can tell."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Iterator

from grader.source.syntax import FUNCTIONS, called_name


class Variables:
    def __init__(self, nodes: list[ast.stmt]) -> None:
        self._values: defaultdict[str, list[ast.expr]] = defaultdict(list)
        everything = list(ast.walk(ast.Module(nodes, [])))
        self.calls = [node for node in everything if isinstance(node, ast.Call)]
        self._imported = {n.asname: n.name for n in everything if isinstance(n, ast.alias)}
        parameters = {n.name: n.args.args for n in everything if isinstance(n, FUNCTIONS)}
        for node in everything:
            match node:
                case (
                    ast.Assign([ast.Name(name), *_], value)
                    | ast.AnnAssign(ast.Name(name), _, ast.expr() as value)
                    | ast.For(ast.Name(name), value)
                    | ast.comprehension(ast.Name(name), value)
                    | ast.withitem(value, ast.Name(name))
                ):
                    self._values[name].append(value)
                case ast.Call(ast.Name(function), arguments) if function in parameters:
                    for parameter, argument in zip(parameters[function], arguments, strict=False):
                        self._values[parameter.arg].append(argument)

    def called(self, call: ast.Call) -> str:
        """The name of the function or method, through `import ... as`."""
        name = called_name(call)
        return self._imported.get(name, name)

    def origins(self, *roots: ast.expr) -> Iterator[ast.AST]:
        """Their nodes, and those of the values that their variables were given."""
        seen, pending = set[str](), list(roots)
        for root in pending:
            for node in ast.walk(root):
                yield node
                if isinstance(node, ast.Name) and node.id not in seen:
                    seen.add(node.id)
                    pending += self._in_force(node.id, root)

    def texts(self, *roots: ast.expr) -> list[str]:
        values = (node.value for node in self.origins(*roots) if isinstance(node, ast.Constant))
        return [value for value in values if isinstance(value, str)]

    def _in_force(self, name: str, use: ast.expr) -> list[ast.expr]:
        """The last value given above; or else any, as for a function that is called below."""
        values, line = self._values.get(name, []), getattr(use, "lineno", 0)
        above = [value for value in values if value.lineno <= line and value is not use]
        return [max(above, key=lambda value: value.lineno)] if above else values
