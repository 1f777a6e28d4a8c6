"""Rewrites `unittest` and pytest tests, and loops over tables of cases, as plain statements."""

from __future__ import annotations

import ast
import copy
import itertools
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress

from grader.source.prompt import own_nodes

MAX_UNROLLED = 40  # turns of one loop

_CLAIMS = {
    "assertEqual": "A == B",
    "assertEquals": "A == B",
    "assertListEqual": "A == B",
    "assertTupleEqual": "A == B",
    "assertSetEqual": "A == B",
    "assertDictEqual": "A == B",
    "assertMultiLineEqual": "A == B",
    "assertSequenceEqual": "list(A) == list(B)",
    "assertCountEqual": "sorted(A, key=repr) == sorted(B, key=repr)",
    "assertNotEqual": "A != B",
    "assertTrue": "A",
    "assertFalse": "not A",
    "assertIs": "A is B",
    "assertIsNot": "A is not B",
    "assertIsNone": "A is None",
    "assertIsNotNone": "A is not None",
    "assertIn": "A in B",
    "assertNotIn": "A not in B",
    "assertIsInstance": "isinstance(A, B)",
    "assertNotIsInstance": "not isinstance(A, B)",
    "assertGreater": "A > B",
    "assertGreaterEqual": "A >= B",
    "assertLess": "A < B",
    "assertLessEqual": "A <= B",
    "assertRegex": "__import__('re').search(B, A)",
    "fail": "False",
}
_SMALL_NUMBER = re.compile(r"0\.\d+|\d(?:\.\d+)?e-\d+|10 \*\* \(?-\d+\)?")
_IS_CLOSE = ("isclose", "math.isclose")
_RAISES = ("assertRaises", "assertRaisesRegex", "raises")
_SKIPS = ("skip", "skipIf", "skipUnless", "skipif", "xfail", "expectedFailure")


class Near(ast.Assert):
    """`assert a == b`, give or take `tolerance`."""

    tolerance: float


def called(node: ast.AST) -> str:
    """The last name of what is called, or of a decorator."""
    function = node.func if isinstance(node, ast.Call) else node
    return getattr(function, "id", "") or getattr(function, "attr", "")


def names_in(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def is_literal(node: ast.expr) -> bool:
    try:
        ast.literal_eval(node)
    except (ValueError, TypeError, SyntaxError):
        return False
    return True


class _Substituter(ast.NodeTransformer):
    def __init__(self, values: dict[str, ast.expr]) -> None:
        self._values = values

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return copy.deepcopy(self._values.get(node.id, node))


def substituted(statement: ast.stmt, values: dict[str, ast.expr]) -> ast.stmt:
    result: ast.stmt = _Substituter(values).visit(copy.deepcopy(statement))
    return result


def filled(template: str, **values: ast.expr) -> ast.stmt:
    return substituted(ast.parse(template).body[0], values)


def is_skipped(test: ast.FunctionDef | ast.ClassDef) -> bool:
    return any(called(decorator) in _SKIPS for decorator in test.decorator_list)


def bodies_of(
    test: ast.FunctionDef, fixtures: dict[str, ast.FunctionDef]
) -> Iterator[list[ast.stmt]]:
    """One for each set of parameters. Raises `LookupError` for a parameter that has no value."""
    tables = [_parameter_rows(d) for d in test.decorator_list if called(d) == "parametrize"]
    parameters = [parameter.arg for parameter in test.args.args if parameter.arg != "self"]
    defaults = dict(zip(parameters[::-1], test.args.defaults[::-1], strict=False))
    for rows in itertools.product(*tables):
        start = [statement for row in rows for statement in row]
        given = {name for statement in start for name in names_in(statement)}
        for name in (name for name in parameters if name not in given):
            if name in defaults:
                start.append(filled(f"{name} = VALUE", VALUE=defaults[name]))
            else:
                start += _fixture(name, fixtures)
        yield start + _inlined(test)


def _parameter_rows(decorator: ast.expr) -> list[list[ast.stmt]]:
    match decorator:
        case ast.Call(args=[names, table, *_]) if is_literal(names):
            written = ast.literal_eval(names)
            listed = written if isinstance(written, str) else ", ".join(written)
            target = ast.parse(listed.strip(), mode="eval").body
            if (rows := _items(table, {})) is not None:
                return [_bound(target, _without_marks(row, target)) for row in rows]
    raise LookupError(ast.unparse(decorator))


def _without_marks(row: ast.expr, target: ast.expr) -> ast.expr:
    if isinstance(row, ast.Call) and called(row) == "param":
        return ast.Tuple(row.args, ast.Load()) if isinstance(target, ast.Tuple) else row.args[0]
    return row


def _fixture(name: str, fixtures: dict[str, ast.FunctionDef]) -> list[ast.stmt]:
    others = {other: node for other, node in fixtures.items() if other != name}
    fixture = fixtures[name]
    start = [line for needed in fixture.args.args for line in _fixture(needed.arg, others)]
    for index, statement in enumerate(fixture.body):
        match statement:
            case ast.Return(ast.expr() as value) | ast.Expr(ast.Yield(ast.expr() as value)):
                return [*start, *fixture.body[:index], filled(f"{name} = VALUE", VALUE=value)]
    raise LookupError(name)


def _inlined(test: ast.FunctionDef) -> list[ast.stmt]:
    body = list(itertools.takewhile(lambda line: not isinstance(line, ast.Return), test.body))
    if any(
        isinstance(node, ast.Return) for line in body for node in own_nodes(ast.Module([line], []))
    ):
        whole = ast.parse(f"def {test.name}(): pass\n{test.name}()").body
        whole[0].body = test.body  # type: ignore[attr-defined]
        return whole
    return body


class _Lowerer(ast.NodeTransformer):
    """Turns the frameworks' assertions into `assert` and `try`."""

    def __init__(self, modules: Collection[str]) -> None:
        self._modules = modules
        self._caught: set[str] = set()
        self._formulas: dict[str, tuple[list[str], ast.expr]] = {}  # functions of one expression

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        match node.body[bool(ast.get_docstring(node)) :]:
            case [ast.Return(ast.expr() as value)]:
                self._formulas[node.name] = [parameter.arg for parameter in node.args.args], value
        return self.generic_visit(node)

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        return node  # its `self` is its own

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        owner = getattr(node.value, "id", "")
        if owner in self._modules:
            return ast.Name(node.attr, node.ctx)
        if owner in ("self", "cls"):
            return ast.Name(f"the_{node.attr}", node.ctx)
        if owner in self._caught and node.attr in ("exception", "value"):
            return node.value
        return self.generic_visit(node)

    def visit_Assert(self, node: ast.Assert) -> ast.AST:
        self.generic_visit(node)
        claim = node.test
        if isinstance(claim, ast.Call) and called(claim) in self._formulas:
            parameters, value = self._formulas[called(claim)]
            if len(parameters) == len(claim.args):
                claim = _Substituter(dict(zip(parameters, claim.args, strict=True))).visit(
                    copy.deepcopy(value)
                )
        match claim:
            case ast.Compare(
                ast.Call(ast.Name("abs"), [ast.BinOp(one, ast.Sub(), other)]),
                [ast.Lt() | ast.LtE()],
                [limit],
            ) if _SMALL_NUMBER.fullmatch(written := ast.unparse(limit)):
                return _near(one, other, float(re.sub(r"10 \*\* \(?(-\d+)\)?", r"1e\1", written)))
            case ast.Call(args=[one, other], keywords=[]) if ast.unparse(claim.func) in _IS_CLOSE:
                return _near(one, other, 1e-9)
            case ast.Compare(one, [ast.Eq()], [other]):
                for obtained, wanted in ((one, other), (other, one)):
                    if isinstance(wanted, ast.Call) and called(wanted) == "approx":
                        return _approximately(obtained, wanted) or node
        return node

    def visit_Expr(self, node: ast.Expr) -> ast.AST | list[ast.stmt]:
        call, name = node.value, _camel_case(called(node.value))
        if not isinstance(call, ast.Call):
            return self.generic_visit(node)
        if name in _RAISES and len(call.args) > (first := 1 + name.endswith("Regex")):
            attempt = ast.Call(call.args[first], call.args[first + 1 :], call.keywords)
            expectation = ast.Call(call.func, call.args[:first], [])
            return self.visit_With(ast.With([ast.withitem(expectation)], [ast.Expr(attempt)]))
        arguments = [self.visit(copy.deepcopy(argument)) for argument in call.args]
        sides = dict(zip("AB", arguments, strict=False))
        if name == "assertAlmostEqual" and len(sides) == 2:
            with suppress(ValueError):
                options = {
                    k.arg: ast.literal_eval(k.value) for k in call.keywords if k.arg != "msg"
                }
                places = (
                    ast.literal_eval(call.args[2]) if call.args[2:] else options.get("places", 7)
                )
                return _near(sides["A"], sides["B"], options.get("delta", 0.5 * 10**-places))
        if name in _CLAIMS and (name != "fail" or isinstance(call.func, ast.Attribute)):
            return filled(f"assert {_CLAIMS[name]}", **sides)
        return self.generic_visit(node)

    def visit_With(self, node: ast.With) -> ast.AST | list[ast.stmt]:
        context, alias = node.items[0].context_expr, node.items[0].optional_vars
        name = _camel_case(called(context))
        if name == "subTest":
            return self.lowered(node.body)
        if name not in _RAISES or not isinstance(context, ast.Call) or not context.args:
            return self.generic_visit(node)
        patterns = context.args[1:2] + [k.value for k in context.keywords if k.arg == "match"]
        kind = self.visit(context.args[0])
        handling = [
            filled("assert __import__('re').search(P, str(error))", P=self.visit(pattern))
            for pattern in patterns
        ]
        if isinstance(alias, ast.Name):
            self._caught.add(alias.id)
            handling.append(filled(f"{alias.id} = raised"))
        handling = [substituted(line, {"error": ast.Name("raised")}) for line in handling]
        handler = ast.ExceptHandler(kind, "raised" if handling else None, handling or [ast.Pass()])
        missing = filled("assert False, TEXT", TEXT=ast.Constant(ast.unparse(kind)))
        return ast.Try(self.lowered(node.body), [handler], [missing], [])

    def lowered(self, statements: Sequence[ast.stmt]) -> list[ast.stmt]:
        module = ast.Module(copy.deepcopy(list(statements)), [])
        self.generic_visit(module)
        return ast.fix_missing_locations(module).body


def _camel_case(name: str) -> str:
    """nose spells `assertEqual` as `assert_equal`."""
    first, *others = name.split("_")
    return first + "".join(map(str.title, others)) if first == "assert" else name


def _near(obtained: ast.expr, wanted: ast.expr, tolerance: float) -> ast.stmt:
    claim = Near(ast.Compare(obtained, [ast.Eq()], [wanted]))
    claim.tolerance = float(f"{tolerance:.3g}")
    return claim


def _approximately(obtained: ast.expr, approx: ast.Call) -> ast.stmt | None:
    try:
        options = {keyword.arg: ast.literal_eval(keyword.value) for keyword in approx.keywords}
        (wanted,) = approx.args
        ast.literal_eval(wanted)
        constants = (n.value for n in ast.walk(wanted) if isinstance(n, ast.Constant))
        largest = max(abs(number) for number in constants if isinstance(number, int | float))
    except ValueError:
        return None
    relative = options.get("rel", 0 if "abs" in options else 1e-6)
    return _near(obtained, wanted, max(relative * largest, options.get("abs", 1e-12)))


def plain(statements: Sequence[ast.stmt], modules: Collection[str] = ()) -> list[ast.stmt]:
    """`modules` are the names under which the tests import the work."""
    return list(_unrolled(_Lowerer(modules).lowered(statements), {}))


def _unrolled(statements: Sequence[ast.stmt], tables: dict[str, ast.expr]) -> Iterator[ast.stmt]:
    for statement in statements:
        rows = _items(statement.iter, tables) if isinstance(statement, ast.For) else None
        if isinstance(statement, ast.For) and rows and _can_unroll(statement, len(rows)):
            for row in rows:
                turn = _bound(statement.target, row) + copy.deepcopy(statement.body)
                yield from _unrolled(turn, tables)
            continue
        for name in names_in(statement) & set(tables):  # it may change them
            del tables[name]
        match statement:
            case ast.Assign([ast.Name(name)], value):
                tables[name] = value
        yield statement


def _can_unroll(loop: ast.For, turns: int) -> bool:
    inside = list(own_nodes(loop))
    if loop.orelse or any(isinstance(node, ast.Break | ast.Continue | ast.For) for node in inside):
        return False
    observes = (isinstance(n, ast.Assert) or called(n) == "print" for n in inside)
    return turns <= MAX_UNROLLED and any(observes)


def _items(node: ast.expr, tables: dict[str, ast.expr]) -> list[ast.expr] | None:
    """The items of a table that is written out in the code."""
    match node:
        case ast.List(items) | ast.Tuple(items):
            return None if any(isinstance(item, ast.Starred) for item in items) else items
        case ast.Name(name) if name in tables:
            return _items(tables[name], {})
        case ast.Call(ast.Attribute(ast.Name(name), "items"), []):
            table = tables.get(name)
            if isinstance(table, ast.Dict) and all(table.keys):
                return _rows([[key for key in table.keys if key], table.values])
        case ast.Call(ast.Name("zip"), columns):
            return _rows([_items(column, tables) for column in columns])
        case ast.Call(ast.Name("enumerate"), [column, *start], keywords):
            first = [*start, *(keyword.value for keyword in keywords), ast.Constant(0)][0]
            if (listed := _items(column, tables)) and is_literal(first):
                numbers = itertools.islice(itertools.count(ast.literal_eval(first)), len(listed))
                return _rows([[ast.Constant(number) for number in numbers], listed])
        case ast.Call(ast.Name("range"), bounds) if all(map(is_literal, bounds)):
            with suppress(TypeError, ValueError):
                counted = range(*map(ast.literal_eval, bounds))
                if not counted[MAX_UNROLLED:]:
                    return [ast.parse(str(number), mode="eval").body for number in counted]
    return None


def _rows(columns: list[list[ast.expr] | None]) -> list[ast.expr] | None:
    known = [column for column in columns if column is not None]
    if len(known) < len(columns):
        return None
    return [ast.Tuple(list(row), ast.Load()) for row in zip(*known, strict=False)]


def _bound(target: ast.expr, value: ast.expr) -> list[ast.stmt]:
    if isinstance(target, ast.Tuple | ast.List):
        targets, values = _items(target, {}), _items(value, {})
        if targets and values and len(targets) == len(values):
            return [line for pair in zip(targets, values, strict=True) for line in _bound(*pair)]
    return [filled(f"{ast.unparse(target)} = __value__", __value__=value)]
