"""From an exercise as the teacher has it to what a draft is made from."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from grader.authoring.banks import siblings
from grader.authoring.banks.original import Original, TestCode, read_code, words_in
from grader.authoring.example_lines import Piece, binds, prompt
from grader.authoring.material import Definition, Keys, Material, TeacherTests
from grader.authoring.plain_tests import names_in
from grader.authoring.roles import Roles, top_level
from grader.authoring.teacher_tests import Secret, TestReader, checks_of, read_solution
from grader.message import Message
from grader.model.exercise import Source
from grader.source.module import Module
from grader.spec.joining import joined

# A task keeps its points. The checks that a draft adds weigh about 3, so they take a quarter.
_TEACHERS_WEIGHT = 9
_TESTING = {"assert", "print", "raise", "self"}
_DEFINED = re.compile(r"(?m)^(?:def|class) +(\w+)")


class Conversion:
    def __init__(self, original: Original) -> None:
        """Raises SyntaxError unless the solution is Python."""
        self._original, self.notes = original, list(original.notes)
        self._starter = _statements(original.starter_code)
        original.solution = _with_what_is_given(original.solution, self._starter)
        self._tree = ast.parse(original.solution)
        self._roles = Roles(self._tree)
        self.graded, self.given = self._graded_names(), self._roles.given
        self.provides = dict(original.provides)
        self.modules: dict[str, Path] = {}  # that only the solution may import
        self._share_files()
        self._secret = self._secret_of(self.modules)

    @property
    def has_solution(self) -> bool:
        """Not if it is only the starter again, or solves something else."""
        if not self._tree.body or _dumped(self._tree.body) == _dumped(self._starter):
            return False
        asked = _DEFINED.search(self._original.starter_code)
        return bool(self.graded or self._original.checks or not asked or self._acts())

    def _acts(self) -> bool:
        own = {_dumped([node]) for node in self._tree.body} - {_dumped([n]) for n in self._starter}
        return any(n for n in self._tree.body if _dumped([n]) in own and "print" in names_in(n))

    def _graded_names(self) -> list[str]:
        original, roles = self._original, self._roles
        tested = {name for test in original.tests for name in _free_names(test.code)}
        last = {name: node for node in self._tree.body for name in _made_by(node)}
        if original.starter is None:
            return roles.graded or [name for name in last if name in tested - roles.not_tasks]
        given = {_dumped([node]) for node in self._starter}
        changed = [name for name, node in last.items() if _dumped([node]) not in given]
        if original.out_of is None or original.checks:  # the points say what is graded
            return [name for name in changed if name in tested]
        asked = words_in(original.starter_code, original.statement_text) & set(roles.graded)
        asked |= set(_DEFINED.findall(original.starter_code))
        holes = set(re.findall(r"(?m)^(\w+) *=.*\.\.\.", original.starter_code))
        shown = (node for node in self._starter if isinstance(node, ast.Assert | ast.Expr))
        asked |= holes & {name for node in shown for name in names_in(node)}
        if not (original.tests or original.statement_text):
            # What only the solution's other functions call may be the teacher's own helper.
            called = (names_in(last[name]) - {name} for name in roles.graded if name in last)
            asked |= set(roles.graded).difference(*called)
        if any(test.prints is not None for test in original.tests):
            asked = set()  # its statement may name a function that no case calls
        return [name for name in changed if name in (tested | asked) - roles.tests]

    def _share_files(self) -> None:
        """Students get what their own files and the public tests name. The rest is secret."""
        original = self._original
        public = [test.code for test in original.tests if not test.keys.get("hidden")]
        given = [
            code.decode(errors="replace") for n, code in self.provides.items() if n[-3:] == ".py"
        ]
        shared: dict[str, Path] = {}
        for code in (original.starter_code, *public, *given):
            shared |= siblings.modules_imported(code, original)
        own = siblings.modules_imported(original.solution, original)
        if original.starter is None:  # nothing was handed out yet, not even the tests
            shared = {name: path for name, path in shared.items() if name not in own}
            for name in self._with_classes_that_tests_use(own):
                shared[name] = own[name]
                shared |= siblings.modules_imported(read_code(own[name]), original)
        self.modules = {name: path for name, path in own.items() if name not in shared}
        texts = [original.solution, original.starter_code, original.statement_text, *public, *given]
        texts += map(read_code, (shared | self.modules).values())
        shared |= siblings.data_named("\n".join(texts), original)
        self.provides |= {name: path.read_bytes() for name, path in shared.items()}
        self.notes += [Message.of("new.secret_module", file=name) for name in self.modules]
        self.notes += [Message.of("new.shared_module", file=name) for name in own if name in shared]
        for test in original.tests:
            named = siblings.data_named(test.code, original)
            named |= siblings.modules_imported(test.code, original)
            for name in sorted(named.keys() - {*self.provides, *self.modules}):
                self.notes.append(Message.of("new.hidden_file", file=name))

    def _with_classes_that_tests_use(self, modules: dict[str, Path]) -> list[str]:
        """Students cannot write a function of such objects without their class."""
        if not modules:
            return []
        material, _ = read_solution(self._original.solution)
        used = words_in(*(piece for tests in material.tests for piece in tests.pieces))
        used |= words_in(*(test.code for test in self._original.tests))
        needed = []
        for name, path in modules.items():
            classes = [n for n in _statements(read_code(path)) if isinstance(n, ast.ClassDef)]
            if any(c.name in used or self._takes(c) for c in classes):
                needed.append(name)
        return needed

    def _takes(self, kind: ast.ClassDef) -> bool:
        """Whether a parameter of the work is used as one of its objects."""
        members = set(re.findall(r"(?:def |self\.)(\w+)", ast.unparse(kind)))
        for function in (n for n in self._tree.body if isinstance(n, ast.FunctionDef)):
            parameters = {parameter.arg for parameter in function.args.args}
            reads = (n for n in ast.walk(function) if isinstance(n, ast.Attribute))
            own = {n.attr for n in reads if getattr(n.value, "id", "") in parameters}
            is_work = function.name in self.graded
            if is_work and (own & members - set(dir(list) + dir(dict) + dir(str))):
                return True
        return False

    def _secret_of(self, modules: dict[str, Path]) -> Secret:
        trees = [ast.parse(read_code(path), name) for name, path in modules.items()]
        nodes = [node for tree in trees for node in top_level(tree.body)]
        names = {name for node in nodes for name in _made_by(node)}
        own = {name for node in top_level(self._tree.body) for name in _made_by(node)}
        dotted = (
            n.removesuffix(".py").removesuffix("/__init__").replace("/", ".") for n in modules
        )
        return Secret(frozenset(dotted), frozenset(names - own))

    def without_secret_imports(self, starter: str) -> str:
        lines = starter.split("\n")
        packages = {module.partition(".")[0] for module in self._secret.modules}
        for node in reversed(ast.parse(starter).body):
            is_import = isinstance(node, ast.Import | ast.ImportFrom)
            used = words_in(ast.unparse(node)) if is_import else set()
            used |= names_in(node) if not isinstance(node, Definition) else set()
            if used & packages or (not is_import and used & self._secret.names):
                del lines[node.lineno - 1 : node.end_lineno]
        return "\n".join(lines).lstrip("\n")

    def material(self) -> Material:
        original = self._original
        reader = self._reader()
        checks = {task: list(own) for task, own in original.checks.items()}
        tests = [*self._public_tests(reader), *self._listed_tests(reader, checks)]
        own, notes = read_solution(original.solution, self.graded, self._secret)
        self.notes += notes + reader.notes
        if original.starter is None:
            tests[:0] = own.tests
        elif not original.tests:  # the solution's own tests were not handed out
            public = {(check.task, check.pieces) for check in tests}
            tests += [
                replace(check, keys=check.keys | {"id": f"own-{check.keys['id']}", "hidden": True})
                for check in own.tests
                if (check.task, check.pieces) not in public
            ]
        for name in self.graded if original.forbid else []:
            checks.setdefault(name, []).append({"id": "method", "forbid": original.forbid})
        solved = {name for node in self._tree.body for name in binds(node)} | self._roles.tests
        for node in self._starter:
            if isinstance(node, Definition) and node.name not in solved and _has_hole(node):
                self.notes.append(Message.of("new.not_solved", name=node.name))
        totals = _totals(tests, checks) if any("points" in t.keys for t in tests) else {}
        tests = [replace(t, keys=_weighted(t.keys, totals.get(t.task))) for t in tests]
        checks = {t: [_weighted(c, totals.get(t)) for c in own] for t, own in checks.items()}
        others = [Source(name, read_code(path)) for name, path in self.modules.items()]
        return Material(
            joined(Source("solution.py", original.solution), others).text,
            tuple(tests),
            tuple(self.graded),
            own.not_tasks | self._secret.names,
            provides=self.provides,
            checks=checks,
            points=totals,
        )

    def _reader(self) -> TestReader:
        modules = {*self._original.module_names, *self._secret.modules}
        private = (self._roles.private | self._secret.names) - set(self.graded)
        private -= {name for node in self._starter for name in _made_by(node)}
        return TestReader(self._tree, self.graded, modules, private.isdisjoint)

    def _starters_tests(self) -> list[ast.stmt]:
        """With their helpers, so that no test relies on what the student did to those."""
        classes = {node.name for node in self._tree.body if isinstance(node, ast.ClassDef)}
        work = self._roles.reached(set(self.graded))
        solving = (classes - self._roles.not_tasks) | work
        return [n for n in self._starter if not _has_hole(n) and not _made_by(n) & solving]

    def _public_tests(self, reader: TestReader) -> tuple[TeacherTests, ...]:
        """Those of the starter, or else of the statement, unless the tests come with points."""
        original = self._original
        if any("points" in test.keys for test in original.tests):
            return ()
        pieces = list(reader.statements(self._starters_tests()))
        pieces += reader.doctests(ast.Module(self._starter, []))
        if all(test.keys.get("hidden") for test in original.tests):
            tried = {piece.task for piece in pieces}
            page = re.sub(r"(?m)^\s*(?:```|~~~).*", "", original.statement_text)
            pieces += [piece for piece in reader.doctests_in(page) if piece.task not in tried]
        return checks_of(pieces, {"id": "examples"})

    def _listed_tests(
        self, reader: TestReader, checks: dict[str, list[Keys]]
    ) -> Iterator[TeacherTests]:
        """Tests with the same id make one check. Other kinds of check go into `checks`."""
        by_id: dict[str, list[TestCode]] = {}
        for test in self._original.tests:
            by_id.setdefault(test.keys["id"], []).append(test)
        for name, group in by_id.items():
            keys = dict(group[0].keys)
            if "points" in keys:
                keys["points"] = sum(test.keys["points"] for test in group)
            if required := self._required_call(group[0]):
                task, callee = required
                checks.setdefault(task, []).append(keys | {"require": [callee]})
                continue
            pieces = [piece for test in group for piece in self._pieces(reader, test)]
            tasks = {piece.task for piece in pieces}
            if "points" in keys and tasks:
                keys["points"] /= len(tasks)
            yield from checks_of(pieces, keys)
            if not pieces and (keys.get("points") or words_in(group[0].code) & _TESTING):
                self.notes.append(Message.of("new.test_left", name=name))
            if not pieces and keys.get("points") and self._original.out_of is None:
                checks[name] = [{"id": "by-hand", "points": keys["points"], "manual": name}]

    def _required_call(self, test: TestCode) -> tuple[str, str] | None:
        """To see that one function calls another, nbgrader's manual deletes the other."""
        deleted = re.search(r"(?m)^del +(\w+)", test.code)
        callers = [name for name in self.graded if re.search(rf"\b{name}\(", test.code)]
        if deleted and deleted[1] in self.graded and callers and "NameError" in test.code:
            return callers[-1], deleted[1]
        return None

    def _pieces(self, reader: TestReader, test: TestCode) -> Iterable[Piece]:
        statements = _statements(test.code)
        if test.prints is not None:
            return self._printing(statements, test.prints)
        for broken in Module(Source("", test.code)).broken:
            line = test.code.split("\n")[broken.line - 1].strip()
            self.notes.append(Message.of("new.broken_test", line=line))
        imports = [n for n in self._tree.body if isinstance(n, ast.Import | ast.ImportFrom)]
        earlier = self._starters_tests() if self._original.out_of else []
        return reader.statements(statements, before=imports + earlier + _statements(test.before))

    def _printing(self, statements: list[ast.stmt], expected: str) -> list[Piece]:
        used = [n.id for s in reversed(statements) for n in ast.walk(s) if isinstance(n, ast.Name)]
        task = next((name for name in used if name in self.graded), None)
        if task is None:
            return []
        code = "\n".join(map(ast.unparse, statements))
        if len(statements) > 1:  # only what is printed counts
            code = ast.unparse(_Quiet().visit(ast.parse(code)))
        lines = [line.rstrip() or "<BLANKLINE>" for line in expected.split("\n")]
        return [Piece(task, prompt(code, "\n".join(lines) if expected else ""))]


class _Quiet(ast.NodeTransformer):
    def visit_Expr(self, node: ast.Expr) -> ast.stmt:
        text = ast.unparse(node)
        return node if text.startswith("print(") else ast.parse(f"_ = {text}").body[0]


def _statements(code: str) -> list[ast.stmt]:
    """Those that can be read: a starter's holes are often not Python."""
    with suppress(SyntaxError, ValueError):
        return list(top_level(ast.parse(code).body))
    found = []
    for statement in Module(Source("", code)).statements:
        with suppress(SyntaxError, ValueError):
            found += [] if statement.broken else ast.parse(statement.text.lstrip()).body
    return found


def _with_what_is_given(solution: str, starter: list[ast.stmt]) -> str:
    """A solution may hold only what students write, and rely on the rest of the starter."""
    body = list(top_level(ast.parse(solution).body))
    bound = {name for node in body for name in binds(node)}
    lacking, added = _free_names(solution) - bound, list[str]()
    for node in reversed(starter):
        if binds(node) & lacking and not binds(node) & bound and not _has_hole(node):
            added.insert(0, f"{ast.unparse(node)}\n")
            lacking |= names_in(node) - bound
    return "".join(added) + solution


def _made_by(node: ast.stmt) -> set[str]:
    return set() if isinstance(node, ast.Import | ast.ImportFrom) else binds(node)


def _has_hole(node: ast.stmt) -> bool:
    return any(isinstance(part, ast.Constant) and part.value is ... for part in ast.walk(node))


def _free_names(code: str) -> set[str]:
    nodes = [part for node in _statements(code) for part in ast.walk(node)]
    names = [node for node in nodes if isinstance(node, ast.Name)]
    bound = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    bound |= {node.name for node in nodes if isinstance(node, Definition)}
    bound |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    modules = {n for node in nodes if isinstance(node, ast.Import) for n in binds(node)}
    members = (n for n in nodes if isinstance(n, ast.Attribute) and names_in(n.value) & modules)
    return ({node.id for node in names} | {node.attr for node in members}) - bound


def _dumped(statements: Iterable[ast.stmt]) -> str:
    """Docstrings aside."""
    text = "\n".join(ast.dump(statement) for statement in statements)
    return re.sub(
        r"""Expr\(value=Constant\(value=(['"])(?:\\.|(?!\1).)*\1\)\)(?:, |\n)?""", "", text
    )


def _weighted(keys: Keys, total: float | None) -> Keys:
    return keys | {"points": keys.get("points", 1) * _TEACHERS_WEIGHT / total} if total else keys


def _totals(tests: list[TeacherTests], checks: dict[str, list[Keys]]) -> dict[str, float]:
    worth = [(check.task, check.keys) for check in tests]
    worth += [(task, keys) for task, own in checks.items() for keys in own]
    totals: dict[str, float] = {}
    for task, keys in worth:
        totals[task] = totals.get(task, 0) + keys.get("points", 1)
    return totals
