"""Which definitions of a solution are the work, and which only serve to try it."""

from __future__ import annotations

import ast
from collections.abc import Collection, Iterable, Iterator, Sequence

from grader.authoring.material import Definition
from grader.authoring.objects import given_classes
from grader.authoring.plain_tests import called, is_literal, names_in, plain
from grader.source.prompt import own_nodes


def top_level(statements: Iterable[ast.stmt]) -> Iterator[ast.stmt]:
    """With what lies under `if __name__ == "__main__"`, and the imports that a `try` guards."""
    for node in statements:
        match node:
            case ast.If(test, body) if "__name__" in names_in(test):
                yield from top_level(body)
            case ast.Try(body) if all(isinstance(n, ast.Import | ast.ImportFrom) for n in body):
                yield from body
            case _:
                yield node


def is_test(node: Definition, work: Collection[str], *, in_tests: bool = False) -> bool:
    """Whether it runs by itself to try the work. `in_tests`: it lies in a file of tests."""
    if isinstance(node, ast.ClassDef):
        tests = [m for m in node.body if isinstance(m, ast.FunctionDef) and m.name[:4] == "test"]
        is_suite = any(called(base).endswith("TestCase") for base in node.bases)
        return is_suite or (bool(tests) and node.name.startswith("Test"))
    is_collected = node.name.startswith("test")  # as pytest does
    needs_values = len(node.args.args) > len(node.args.defaults)
    if _gives_value(node) or (needs_values and not (is_collected and _takes_cases(node))):
        return False
    if in_tests:
        return is_collected or _ends_on_assertion(node)
    tries_work = bool(names_in(node) & set(work) - {node.name})
    return tries_work and (is_collected or node.name == "main" or _ends_on_assertion(node))


def _takes_cases(node: ast.FunctionDef) -> bool:
    return bool(node.decorator_list) or _ends_on_assertion(node)


def _gives_value(function: ast.FunctionDef) -> bool:
    """A test may well end on `return True` or `return "OK"`."""
    returned = [n.value for n in own_nodes(function) if isinstance(n, ast.Return) and n.value]
    is_one_word = len(returned) == 1 and is_literal(returned[0]) and _ends_on_assertion(function)
    return bool(returned) and not is_one_word


def _ends_on_assertion(function: ast.FunctionDef) -> bool:
    """A precondition comes before the work; a test's assertion comes last."""
    return _last_is_assertion(plain(function.body))


def _last_is_assertion(body: Sequence[ast.stmt]) -> bool:
    for node in reversed(body):
        match node:
            case ast.Expr(ast.Call(ast.Name("print"))) | ast.Return(None | ast.Constant()):
                continue
            case ast.Try():
                return any(isinstance(part, ast.Assert) for part in ast.walk(node))
        return isinstance(node, ast.Assert) or _last_is_assertion(getattr(node, "body", []))
    return False


class Roles:
    def __init__(self, tree: ast.Module) -> None:
        body = list(top_level(tree.body))
        self._defined = {node.name: node for node in body if isinstance(node, Definition)}
        self.tests = {name for name, node in self._defined.items() if self._is_test(node)}
        helpers = {name for name, node in self._defined.items() if self._is_helper(node, tree)}
        trials = [n for n in body if getattr(n, "name", "") in {"", *self.tests, *helpers}]
        self._trials = [part for node in trials for part in ast.walk(_plain_module(node))]
        rest = {name for name in self._defined if name not in self.tests | helpers}
        # Functions that give the expected answer, or that say whether an answer is right.
        self.oracles = {name for name in rest if self._is_oracle(name, rest - {name})}
        helpers |= self.oracles | {name for name in rest if self._draws_inputs(name, rest - {name})}
        work = rest - helpers
        used = self.reached({name for name in work if not name.startswith("_")})
        helpers = (helpers - used) | {name for name in work - used if name.startswith("_")}
        self.tests -= used
        self.oracles -= used
        self.not_tasks = frozenset(self.tests | helpers)
        own = [name for name in self._defined if name not in self.not_tasks]
        self.private = {name for name in own if name.startswith("_") or name == "main"}
        self.given = given_classes(tree) - self.not_tasks
        self.graded = [name for name in own if name not in self.private | self.given]
        # Functions that talk to the user are parts of one program, which is tried as a whole.
        talks = [name for name in self.graded if "input" in names_in(self._defined[name])]
        is_run = any(
            names_in(n) & set(self._defined) for n in body if not isinstance(n, Definition)
        )
        if is_run and talks == self.graded:
            self.private, self.graded = self.private | set(talks), []

    def _is_test(self, node: Definition) -> bool:
        return is_test(node, self._defined)

    def _is_helper(self, node: Definition, tree: ast.Module) -> bool:
        if node not in tree.body or "fixture" in map(called, node.decorator_list):
            return True
        is_function = isinstance(node, ast.FunctionDef)
        if not is_function or node.name in self.tests or len(self._defined) == 1:
            return False
        assert isinstance(node, ast.FunctionDef)
        return not _gives_value(node) and _ends_on_assertion(node) and self._checks_work(node, tree)

    def _checks_work(self, checker: ast.FunctionDef, tree: ast.Module) -> bool:
        """It calls the work or is handed its results, unlike one that validates its input."""
        others = set(self._defined) - {checker.name}
        calls = [n for n in ast.walk(tree) if isinstance(n, ast.Call) and called(n) == checker.name]
        return any(names_in(node) & others for node in (checker, *calls))

    def reached(self, start: set[str]) -> set[str]:
        reached, waiting = set(start), [name for name in start if name in self._defined]
        while waiting:
            new = names_in(self._defined[waiting.pop()]) & set(self._defined) - reached
            reached |= new
            waiting += new
        return reached

    def _is_only(self, name: str, uses: Iterable[ast.AST]) -> bool:
        """Whether these are all the calls that the tests make, and it has no tests of its own."""
        calls = {id(n) for n in self._trials if isinstance(n, ast.Call) and called(n) == name}
        has_doctest = ">>>" in (ast.get_docstring(self._defined[name]) or "")
        return bool(calls) and not has_doctest and calls <= set(map(id, uses))

    def _is_oracle(self, name: str, others: set[str]) -> bool:
        uses: list[ast.AST] = []
        for node in self._trials:
            match node:
                case ast.Assert(ast.Compare(ast.Call() as left, [ast.Eq()], [ast.Call() as right])):
                    is_same_input = list(map(ast.dump, left.args)) == list(
                        map(ast.dump, right.args)
                    )
                    uses += [right] if is_same_input and called(left) in others else []
                case ast.Assert(ast.Call(args=arguments) as call):
                    is_of_result = any(self._is_function(called(a), others) for a in arguments)
                    uses += [call] if is_of_result else []
        return isinstance(self._defined[name], ast.FunctionDef) and self._is_only(name, uses)

    def _is_function(self, name: str, among: set[str]) -> bool:
        return name in among and isinstance(self._defined[name], ast.FunctionDef)

    def _draws_inputs(self, name: str, others: set[str]) -> bool:
        drawing = {"random", "randint", "randrange", "choice", "choices", "sample", "shuffle"}
        if drawing.isdisjoint(names_in(self._defined[name])):
            return False
        claims = [node for node in self._trials if isinstance(node, ast.Assert)]
        calls = (n for claim in claims for n in ast.walk(claim) if isinstance(n, ast.Call))
        inputs = [argument for call in calls if called(call) in others for argument in call.args]
        variables = {argument.id for argument in inputs if isinstance(argument, ast.Name)}
        stored = (n for n in self._trials if isinstance(n, ast.Assign))
        return self._is_only(
            name, inputs + [n.value for n in stored if names_in(n.targets[0]) & variables]
        )


def _plain_module(node: ast.stmt) -> ast.Module:
    members = node.body if isinstance(node, ast.ClassDef) else [node]
    return ast.Module(plain(members), [])
