"""One file as top-level statements, each compiled alone, so that one error spares the rest."""

from __future__ import annotations
import __future__

import ast
import re
import unicodedata
import warnings
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from types import CodeType

from grader.model.exercise import Source
from grader.model.results import Place
from grader.source.effects import Effects
from grader.source.metering import metered
from grader.source.notebook import CELL_START
from grader.source.repair import Broken, parse, stand_in
from grader.source.syntax import DEFINITIONS, FUNCTIONS, called_name, defaults, first_line, names_in
from grader.source.ticks import add_ticks, is_tick

# Annotations are never evaluated: Python 3.14 forgives a wrong one, so every version must.
_FLAGS = __future__.annotations.compiler_flag | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
_WORD = re.compile(r"[^\W\d]\w*")
_ATTRIBUTE_SET = re.compile(r"\.(\w+) *[-+*/]{0,2}=(?!=)")
_CODE_LINE = re.compile(r"^[^\S\n]*[^\s#](?:.*\S)?", re.MULTILINE)
_LONG_LINE = 1000
_MAX_IN_A_ROW = 100  # of imports or decorators
_SETTINGS = re.compile("setrecursionlimit|getcontext|seterr|set_int_max_str_digits|setlocale")
_FROZEN_RESULTS = ("itemgetter", "attrgetter", "float", "range")


class Statement:
    """If it is `broken`, its node and its code raise `SyntaxError` when they are used."""

    def __init__(
        self, module: Module, node: ast.stmt, guarded: bool = False, broken: Broken | None = None
    ) -> None:
        self.module, self.node, self.broken = module, node, broken
        self.guarded = guarded  # under `if __name__ == "__main__":`
        self.line = first_line(node)
        self.text = _text_of(node, module.lines[self.line - 1 : node.end_lineno])
        self.inert = _is_inert(node)
        try:
            if len(getattr(node, "decorator_list", ())) > _MAX_IN_A_ROW:
                raise RecursionError  # they would take minutes to compile
            add_ticks(node, self.text)
            self.code = self._compile(node)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            # Only the compiler finds some errors, such as `break` outside a loop.
            name = node.name if isinstance(node, DEFINITIONS) else None
            line = getattr(error, "lineno", None) or self.line
            self.broken = Broken(self.line, line, getattr(error, "msg", "too complex"), name)
            self.node = _stand_in_node(self.broken)
            self.code = self._compile(self.node)

    @cached_property
    def metered_code(self) -> CodeType:
        try:
            return self._compile(metered(self.node, self.module.name, self.module.effects))
        except RecursionError:
            return self.code

    def _compile(self, node: ast.stmt) -> CodeType:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = ast.Module([node], [])
            code: CodeType = compile(tree, self.module.name, "exec", _FLAGS, True, 0)
            return code

    @cached_property
    def words(self) -> frozenset[str]:
        """A quick superset of the names in it."""
        return frozenset(_WORD.findall(unicodedata.normalize("NFKC", self.text)))

    @cached_property
    def reads(self) -> frozenset[str]:
        """The global names and the attributes that it mentions."""
        names = frozenset(name for code in _nested(self.code) for name in code.co_names)
        if "getattr" in names or "vars" in names:  # these reach a name that is written as text
            names |= self.words
        # A decorator may evaluate annotations, as `dataclass` and `singledispatch` do.
        return names.union(_annotation_names(self.node)) if "@" in self.text else names

    @cached_property
    def binds(self) -> frozenset[str]:
        if isinstance(self.node, DEFINITIONS):
            if ":=" not in self.text:
                return frozenset([self.node.name])
            header = [getattr(self.node, "args", ast.Pass()), *self.node.decorator_list]
            return frozenset([self.node.name]).union(*map(_bound_names, header))
        return frozenset(_bound_names(self.node))

    @cached_property
    def assigned_attributes(self) -> frozenset[str]:
        return frozenset(_ATTRIBUTE_SET.findall(self.text))

    @cached_property
    def imports(self) -> tuple[str, ...]:
        """Every dotted name that may be a module that it imports; relative ones start with dots."""
        if "import" not in self.text:
            return ()
        names: list[str] = []
        for node in ast.walk(self.node):
            if isinstance(node, ast.Import):
                names += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                base = "." * node.level + (node.module or "")
                dot = "." if node.module else ""
                names += [base, *(base + dot + alias.name for alias in node.names)]
        return tuple(names)

    @cached_property
    def imports_all(self) -> bool:
        return any(name.endswith("*") for name in self.imports)

    @property
    def changes_settings(self) -> bool:
        """Python's own, such as the limit on recursion."""
        may_change = not self.inert and isinstance(self.node, ast.Expr | ast.Assign)
        return may_change and bool(_SETTINGS.search(self.text))

    @property
    def acts(self) -> bool:
        """Whether it does more than define something."""
        return not self.inert and not isinstance(self.node, DEFINITIONS)

    @property
    def is_placeholder(self) -> bool:
        """A definition whose body does nothing yet."""
        return not self.broken and _is_placeholder(self.node)

    @cached_property
    def gist(self) -> str:
        """Its text without blank lines and comment lines, to tell its duplicates."""
        return "\n".join(_CODE_LINE.findall(self.text.expandtabs(4)))


class Module:
    def __init__(self, source: Source) -> None:
        self.name = source.name
        self.text = source.text
        self.lines = source.text.split("\n")
        self.is_notebook = bool(CELL_START.match(source.text))
        nodes, self.broken = parse(source.text)
        self.statements = [statement for node in nodes for statement in self._split(node)]
        if self.is_notebook:
            self._drop_blank_duplicates()
        late_errors = [statement.broken for statement in self.statements if statement.broken]
        self._add_stand_ins()
        self.broken += late_errors
        self._binders: dict[str, list[Statement]] = {}
        self._may_bind: defaultdict[str, list[Statement]] = defaultdict(list)
        for statement in self.statements:
            for name in statement.binds if statement.inert else statement.words:
                self._may_bind[name].append(statement)

    def _split(self, node: ast.stmt, guarded: bool = False) -> Iterator[Statement]:
        if isinstance(node, ast.Import) and 1 < len(node.names) <= _MAX_IN_A_ROW:
            for alias in node.names:  # each alone, since one may be missing
                yield Statement(self, ast.copy_location(ast.Import([alias]), node), guarded)
        elif isinstance(node, ast.If) and _is_main_guard(node, self.lines[node.lineno - 1]):
            for inner in node.body:
                yield from self._split(inner, guarded=True)
        elif isinstance(node, ast.Return):
            self.broken.append(Broken(node.lineno, node.lineno, "'return' outside function", None))
        elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
            yield Statement(self, node, guarded)

    def _drop_blank_duplicates(self) -> None:
        """In a notebook, a spare copy of a cell that is yet to be filled was never the one run."""
        written = {s.binds for s in self.statements if s.inert and not s.is_placeholder}
        self.statements = [
            s for s in self.statements if not (s.is_placeholder and s.binds in written)
        ]

    def _add_stand_ins(self) -> None:
        if not self.broken:
            return
        sound = {
            statement.node.name
            for statement in self.statements
            if isinstance(statement.node, DEFINITIONS) and not statement.is_placeholder
        }
        for broken in self.broken:
            if broken.name and (broken.name not in sound or broken.needs_python):
                node = _stand_in_node(broken)
                self.statements.append(Statement(self, node, broken=broken))
        self.statements.sort(key=lambda statement: statement.line)

    def binders(self, name: str) -> list[Statement]:
        """The statements that give the name a value, in order."""
        if name not in self._binders:
            self._binders[name] = [s for s in self._may_bind.get(name, ()) if name in s.binds]
        return self._binders[name]

    @cached_property
    def effects(self) -> Effects:
        return Effects(statement.node for statement in self.statements)

    @cached_property
    def by_word(self) -> dict[str, list[Statement]]:
        by_word: dict[str, list[Statement]] = {}
        for statement in self.statements:
            for word in statement.words:
                by_word.setdefault(word, []).append(statement)
        return by_word

    @cached_property
    def assigned_globally(self) -> frozenset[str]:
        nodes = (node for s in self.statements if "global" in s.text for node in ast.walk(s.node))
        return frozenset(n for node in nodes if isinstance(node, ast.Global) for n in node.names)

    @cached_property
    def assigned_attributes(self) -> frozenset[str]:
        return frozenset(_ATTRIBUTE_SET.findall(self.text))

    @cached_property
    def settable(self) -> frozenset[str]:
        """A superset of the names that it may bind or change."""
        return self.assigned_globally.union(self._may_bind, self.assigned_attributes)

    @cached_property
    def groundwork(self) -> list[Statement]:
        """The statements that any name may depend on: `import *`, and Python's own settings."""
        return [s for s in self.statements if s.imports_all or s.changes_settings]

    def definitions(self) -> dict[str, Statement]:
        """The last `def` or `class` of each name."""
        return {s.node.name: s for s in self.statements if isinstance(s.node, DEFINITIONS)}

    def is_blank(self, names: Collection[str]) -> bool:
        """Whether the names are all there, each with nothing in it yet."""
        binders = [self.binders(name) for name in names]
        return bool(names) and all(found and found[-1].is_placeholder for found in binders)

    def place(self, line: int) -> Place:
        code = self.lines[line - 1] if 0 < line <= len(self.lines) else ""
        return Place(self.name, line, code.strip()[:200])


@lru_cache(maxsize=256)
def shared_module(source: Source) -> Module:
    """For the teacher's files, which every student's run needs again."""
    return Module(source)


def _text_of(node: ast.stmt, lines: list[str]) -> str:
    # Thousands of statements may share one line, and must not each be given all of it.
    if lines and len(lines[0]) > _LONG_LINE and (node.col_offset or isinstance(node, ast.Import)):
        with suppress(RecursionError, ValueError):
            return ast.unparse(node)
    return "\n".join(lines)


def _annotation_names(statement: ast.stmt) -> Iterator[str]:
    for node in ast.walk(statement):
        if isinstance(node, ast.arg | ast.AnnAssign) and node.annotation:
            yield from names_in(node.annotation)


def _stand_in_node(broken: Broken) -> ast.stmt:
    nodes, _ = parse(stand_in(broken) if broken.name else "")
    return ast.increment_lineno((nodes or ast.parse("raise SyntaxError").body)[0], broken.line - 1)


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


def _is_main_guard(node: ast.If, line: str) -> bool:
    if node.orelse or "__main__" not in line:
        return False
    match node.test:
        case ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]):
            return True
        case ast.Compare(ast.Constant("__main__"), [ast.Eq()], [ast.Name("__name__")]):
            return True
    return False


def _is_inert(node: ast.stmt) -> bool:
    """Whether running it calls nothing, and binds only what cannot change afterwards."""
    if isinstance(node, FUNCTIONS):
        return all(map(_is_frozen, defaults(node))) and not node.decorator_list
    if isinstance(node, ast.Assign):
        named = all(isinstance(target, ast.Name) for target in node.targets)
        return named and _is_frozen(node.value)
    return isinstance(node, ast.Import | ast.ImportFrom)


def _is_frozen(value: ast.expr) -> bool:
    """A name counts: what it stands for is examined when it is needed in turn."""
    if isinstance(value, ast.Call):
        is_literal = all(isinstance(argument, ast.Constant) for argument in value.args)
        return is_literal and called_name(value) in _FROZEN_RESULTS
    if isinstance(value, ast.Tuple):
        return all(isinstance(item, ast.Constant) for item in value.elts)
    if isinstance(value, ast.UnaryOp):
        return isinstance(value.operand, ast.Constant)
    if isinstance(value, ast.Lambda):
        return not value.args.defaults
    return isinstance(value, ast.Constant | ast.Name)


def _bound_names(statement: ast.AST) -> Iterator[str]:
    pending: list[ast.AST] = [statement]
    while pending:
        node = pending.pop()
        if isinstance(node, DEFINITIONS):
            yield node.name
        elif isinstance(node, ast.alias):
            yield node.asname or node.name.partition(".")[0]
        elif isinstance(node, ast.pattern | ast.ExceptHandler):
            yield from filter(None, [getattr(node, "name", None), getattr(node, "rest", None)])
            pending += ast.iter_child_nodes(node)
        elif isinstance(node, ast.comprehension):
            pending += [node.iter, *node.ifs]
        elif isinstance(node, ast.Name | ast.Attribute | ast.Subscript) and not isinstance(
            node.ctx, ast.Load
        ):
            while isinstance(node, ast.Attribute | ast.Subscript):  # `f.cache = {}` changes f
                node = node.value
            if isinstance(node, ast.Name):
                yield node.id
        else:
            pending += ast.iter_child_nodes(node)


def _is_placeholder(node: ast.stmt) -> bool:
    def does_nothing(line: ast.stmt) -> bool:
        if isinstance(line, ast.Raise):
            return any("NotImplemented" in getattr(n, "id", "") for n in ast.walk(line))
        if isinstance(line, ast.Return):
            return isinstance(line.value, ast.Constant) and line.value.value is ...
        idle = isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant)
        return idle or isinstance(line, ast.Pass) or is_tick(line) or _is_placeholder(line)

    if isinstance(node, ast.Assign):
        return isinstance(node.value, ast.Constant) and node.value.value is ...
    if isinstance(node, ast.ClassDef) and not any(isinstance(m, FUNCTIONS) for m in node.body):
        return False  # an exception class is complete without a body
    return isinstance(node, DEFINITIONS) and all(map(does_nothing, node.body))
