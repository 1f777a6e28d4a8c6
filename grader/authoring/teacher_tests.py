"""Finds all that a teacher wrote to try a solution, and turns it into examples."""

from __future__ import annotations

import ast
import copy
import doctest
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from grader.authoring.example_lines import ExampleWriter, Piece, Step, binds, prompt
from grader.authoring.material import Definition, Keys, Material, TeacherTests
from grader.authoring.plain_tests import bodies_of, called, is_skipped, names_in, plain
from grader.authoring.roles import Roles, is_test, top_level
from grader.message import Message

_EXAMPLE_START = re.compile(r"(?m)^(?=[ \t]*>>>)")
_SET_UP = ("setUpClass", "setup_class", "setUp", "setup_method")


@dataclass(frozen=True)
class Secret:
    """The solution's own modules, and what they define. No test may rely on them."""

    modules: frozenset[str] = frozenset()
    names: frozenset[str] = frozenset()


def material_of(source: str) -> Material:
    """For a solution that holds its own tests."""
    return read_solution(source)[0]


def read_solution(
    source: str, graded: Collection[str] | None = None, secret: Secret | None = None
) -> tuple[Material, list[Message]]:
    """The messages tell what was left out."""
    tree, secret = ast.parse(source), secret or Secret()
    roles = Roles(tree)
    graded = roles.graded if graded is None else graded
    solving = {*roles.graded, *roles.private, *roles.given, *graded}
    trials = [node for node in top_level(tree.body) if getattr(node, "name", "") not in solving]
    private = (roles.private | secret.names) - set(graded)
    shown = TestReader(tree, graded, secret.modules, (private | roles.oracles).isdisjoint)
    # A second solution, written to check the first, must not reach the students.
    hidden = TestReader(
        tree, graded, secret.modules, lambda used: not used & private and bool(used & roles.oracles)
    )
    examples = [*shown.doctests(tree), *shown.statements(trials, roles.tests)]
    tests = checks_of(examples, {"id": "examples"})
    if roles.oracles:
        tests += checks_of(hidden.statements(trials, roles.tests), {"id": "more", "hidden": True})
    return Material(source, tests, not_tasks=roles.not_tasks), shown.notes


def checks_of(pieces: Iterable[Piece], keys: Keys) -> tuple[TeacherTests, ...]:
    """One check for each task."""
    by_task: dict[str, list[Piece]] = {}
    for piece in pieces:
        by_task.setdefault(piece.task, []).append(piece)
    checks = []
    for task, own in by_task.items():
        tolerance = max(piece.tolerance for piece in own)
        compare = {"compare": keys.get("compare", {}) | {"tolerance": tolerance}}
        texts = tuple(piece.text for piece in own)
        checks.append(TeacherTests(task, texts, keys | compare if tolerance > 1e-9 else dict(keys)))
    return tuple(checks)


class TestReader:
    __test__ = False  # for pytest

    def __init__(
        self,
        solution: ast.Module,
        graded: Collection[str],
        modules: Collection[str],
        accepts: Callable[[set[str]], bool],
    ) -> None:
        """`modules` are the names by which tests may import the solution. A test is kept if
        `accepts` is true of the names that it relies on."""
        self._graded, self._modules, self._accepts = graded, set(modules), accepts
        self._writer = ExampleWriter(solution, graded, accepts)
        self.notes: list[Message] = []

    def doctests(self, tree: ast.Module) -> Iterator[Piece]:
        yield from self.doctests_in(ast.get_docstring(tree) or "")
        for top in tree.body:
            if isinstance(top, Definition) and top.name in self._graded:
                for node in (node for node in ast.walk(top) if isinstance(node, Definition)):
                    for step in self._doctest_steps(ast.get_docstring(node) or ""):
                        if self._accepts(step.reads):
                            yield Piece(top.name, step.written or "")

    def doctests_in(self, text: str, task: str | None = None) -> Iterator[Piece]:
        return self._writer.pieces(list(self._doctest_steps(text)), task)

    def _doctest_steps(self, text: str) -> Iterator[Step]:
        for part in _EXAMPLE_START.split(text)[1:]:
            try:
                examples = doctest.DocTestParser().get_examples(part)
                trees = [ast.parse(example.source) for example in examples]
            except (ValueError, SyntaxError):
                line = part.strip().split("\n")[0]
                self.notes.append(Message.of("new.broken_doctest", line=line))
                continue
            for example, tree in zip(examples, trees, strict=True):
                if tree.body and not example.options.get(doctest.SKIP):
                    yield from self._doctest_step(example, tree.body)

    def _doctest_step(self, example: doctest.Example, body: list[ast.stmt]) -> Iterator[Step]:
        if self._imports_solution(body[0]):
            return
        node = body[0] if len(body) == 1 else ast.If(ast.Constant(True), body, [])
        observes = bool(example.want) or isinstance(body[-1], ast.Expr | ast.Assert)
        yield Step(node, observes, prompt(example.source, example.want.rstrip("\n")))

    def statements(
        self,
        statements: Sequence[ast.stmt],
        tests: Collection[str] | None = None,
        *,
        before: Sequence[ast.stmt] = (),
        task: str | None = None,
    ) -> Iterator[Piece]:
        """`tests` names the test functions and classes among the statements. `before` is code that
        they may rely on, and `task` takes the tests that name no task."""
        body = list(self._without_solution(top_level(statements)))
        defined = [node for node in body if isinstance(node, Definition)]
        if tests is None:
            tests = {node.name for node in defined if is_test(node, self._graded, in_tests=True)}
        fixtures = {
            node.name: node
            for node in defined
            if isinstance(node, ast.FunctionDef) and "fixture" in map(called, node.decorator_list)
        }
        apart = {*tests, *fixtures}
        loose = [n for n in body if getattr(n, "name", "") not in apart and not names_in(n) & apart]
        earlier = self._steps(list(self._without_solution(top_level(before))))
        start, steps = [Step(step.node) for step in earlier], self._steps(loose)
        yield from self._writer.pieces(start + steps, task)
        start += [step for step in steps if not step.observes]
        for node in (node for node in defined if node.name in tests):
            for test in self._tests_in(node, fixtures, loose):
                yield from self._writer.pieces(start + self._steps(test), task)

    def _steps(self, statements: Sequence[ast.stmt]) -> list[Step]:
        return self._writer.steps(plain(statements, self._modules))

    def _tests_in(
        self, node: Definition, fixtures: dict[str, ast.FunctionDef], loose: Sequence[ast.stmt]
    ) -> Iterator[list[ast.stmt]]:
        if is_skipped(node):
            return
        start, tests = _members(node) if isinstance(node, ast.ClassDef) else ([], [node])
        for test in tests:
            try:
                if any(map(_is_patch, test.decorator_list)):
                    raise LookupError(test.name)
                bodies = list(bodies_of(_with_tables(test, loose), fixtures))
            except LookupError:
                self.notes.append(Message.of("new.needs_framework", name=test.name))
                continue
            for body in bodies:
                yield [*start, *self._without_solution(body)]

    def _without_solution(self, statements: Iterable[ast.stmt]) -> Iterator[ast.stmt]:
        for node in statements:
            if not self._imports_solution(node):
                yield node
            elif isinstance(node, ast.Import):
                self._modules |= binds(node)
            elif isinstance(node, ast.ImportFrom):
                renamed = (alias for alias in node.names if alias.asname)
                yield from (ast.parse(f"{a.asname} = {a.name}").body[0] for a in renamed)

    def _imports_solution(self, node: ast.stmt) -> bool:
        if isinstance(node, ast.ImportFrom):
            return node.module in self._modules
        return isinstance(node, ast.Import) and node.names[0].name in self._modules


def _is_patch(decorator: ast.expr) -> bool:
    return "patch" in re.findall(r"\w+", ast.unparse(decorator).partition("(")[0])


def _with_tables(test: ast.FunctionDef, loose: Sequence[ast.stmt]) -> ast.FunctionDef:
    """With each table that `parametrize` names written out."""
    tables = {ast.unparse(n.targets[0]): n.value for n in loose if isinstance(n, ast.Assign)}
    test = copy.deepcopy(test)
    for decorator in test.decorator_list:
        if isinstance(decorator, ast.Call):
            decorator.args = [tables.get(getattr(a, "id", ""), a) for a in decorator.args]
    return test


def _members(suite: ast.ClassDef) -> tuple[list[ast.stmt], list[ast.FunctionDef]]:
    """What runs before each test of a class, and its tests. `self.x` will be `the_x`."""
    helpers: list[ast.stmt] = []
    set_up: list[ast.stmt] = []
    tests = []
    for member in copy.deepcopy(suite.body):
        match member:
            case ast.FunctionDef(name) if name in _SET_UP:
                set_up += member.body
            case ast.FunctionDef(name) if name.startswith("test"):
                tests += [] if is_skipped(member) else [member]
            case ast.FunctionDef(name):
                member.name, member.decorator_list = f"the_{name}", []
                member.args.args = [a for a in member.args.args if a.arg not in ("self", "cls")]
                helpers.append(member)
            case ast.Assign([ast.Name() as target]):
                target.id = f"the_{target.id}"
                helpers.append(member)
    return helpers + set_up, tests
