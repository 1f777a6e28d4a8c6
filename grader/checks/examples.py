"""`examples`: doctest text, compared by value."""

from __future__ import annotations

import ast
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from grader.checks.base import RUNNING_OPTIONS, CheckKind, Planner, WrittenCheck
from grader.execution.cases import LEFT, RIGHT
from grader.execution.outcome import read_outcome
from grader.model.exercise import Check
from grader.model.plan import Batch, Probe
from grader.source.prompt import procedures_of, shown_statements
from grader.values.decode import has_opaque, objects_in
from grader.values.objects import ANY_CLASS, REPR
from grader.worker.protocol import SHOW


@dataclass(frozen=True)
class Example:
    source: str
    want: str
    raises: str | None
    line: int


@dataclass(frozen=True)
class Examples(CheckKind):
    examples: tuple[Example, ...]

    name = "examples"
    keys = ("examples",)
    options = RUNNING_OPTIONS | {"figures"}
    checks_results = gives_examples = True

    @classmethod
    def read(cls, written: WrittenCheck) -> list[Check]:
        return [written.check(cls(tuple(_read_examples(written))))]

    def public(self) -> Examples:
        return self

    def student_side(self) -> list[str]:
        return [example.source for example in self.examples]

    def is_written_out(self) -> bool:
        return True

    def batches(self, planner: Planner) -> tuple[Batch, ...]:
        return (self._batch(planner, ()),)

    def _batch(self, planner: Planner, own_equality: Collection[int]) -> Batch:
        """An example's `==` moves to the grader's side, where no object can lie about it.

        The examples whose numbers are in `own_equality` keep theirs.
        """
        procedures = procedures_of(planner.exercise.reference)
        batch = planner.batch(
            _probe(example, number in own_equality, procedures)
            for number, example in enumerate(self.examples)
        )
        shows_objects = not all(_is_literal(example.want) for example in self.examples)
        attributes = {ANY_CLASS: (REPR,)} if shows_objects else {}
        batch = replace(batch, in_sequence=True, attributes=attributes | batch.attributes)
        batch, reply = planner.run_reference(batch)
        answered = enumerate(zip(batch.probes, reply.lines, strict=False))
        if more := [number for number, pair in answered if _needs_own_equality(planner, *pair)]:
            return self._batch(planner, [*own_equality, *more])
        return planner.answered(batch, reply)


def _read_examples(written: WrittenCheck) -> Iterator[Example]:
    import doctest  # slow to import, and of no use once the spec is read

    first = written.text_line("examples")
    try:
        examples = doctest.DocTestParser().get_examples(written.value("examples"))
    except ValueError as error:
        number = re.match(r"line (\d+)", str(error))
        written.complain(first + int(number[1]) - 1 if number else first, "spec.doctest")
        return
    if not examples:
        written.complain(written.line("examples"), "spec.no_examples")
    for example in examples:
        line = first + example.lineno
        raises = example.exc_msg and re.split(r"[:\s]", example.exc_msg)[0].rpartition(".")[2]
        if written.is_python(example.source, line):
            yield Example(example.source, example.want.replace("<BLANKLINE>", ""), raises, line)


def _probe(example: Example, keeps_equality: bool, procedures: frozenset[str]) -> Probe:
    tree = ast.parse(example.source)
    probe = Probe(
        (("", example.source),),
        (example.source.rstrip(),),
        want=example.want,
        raises=example.raises,
        must_not_raise=any(isinstance(node, ast.Assert) for node in tree.body),
        line=example.line,
    )
    if not keeps_equality and (comparison := _claimed_comparison(example, tree)):
        left, sign, right = comparison
        calls = (LEFT, left), (RIGHT, right)
        return replace(probe, calls=calls, shown=(left,), holds=f"{LEFT} {sign} {RIGHT}")
    statements = shown_statements(tree, procedures)
    if not statements or statements == tree.body[:1] == tree.body:
        return probe
    for statement in statements:
        statement.value = ast.Call(ast.Name(SHOW, ast.Load()), [statement.value], [])
    return replace(probe, calls=(("", ast.unparse(tree)),))


def _claimed_comparison(example: Example, tree: ast.Module) -> tuple[str, str, str] | None:
    """The two sides and the sign of `assert a == b`, or of `a in (b, c)` with `True` under it."""
    match tree.body:
        case [ast.Assert(claim)] if not example.raises:
            pass
        case [ast.Expr(claim)] if example.want.strip() == "True":
            pass
        case _:
            return None
    match claim:
        case ast.Compare(left, [ast.Eq()], [right]):
            return ast.unparse(left), "==", ast.unparse(right)
        case ast.Compare(left, [ast.In()], [ast.List() | ast.Tuple() | ast.Set() as right]):
            return ast.unparse(left), "in", ast.unparse(right)
    return None


def _needs_own_equality(planner: Planner, probe: Probe, line: bytes) -> bool:
    """Whether an example's `==` tests `__eq__`, or is true only thanks to it."""
    if not probe.holds or not (objects_in(line) or has_opaque(line)):
        return False
    if any(content.kind in planner.exercise.graded_names for content in objects_in(line)):
        return True
    obtained, written = read_outcome(line).values[:2]
    choices = [written] if "==" in probe.holds else written
    return not any(planner.check.comparison.same(choice, obtained) for choice in choices)


def _is_literal(want: str) -> bool:
    try:
        ast.literal_eval(want.strip() or "None")
    except (ValueError, SyntaxError, TypeError):
        return want.startswith("Traceback")
    return True
