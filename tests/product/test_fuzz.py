"""Whatever the bytes, neither a file nor a worker's reply may break the grader."""

import json
import marshal
from contextlib import suppress

import pytest
from accidents.exercise import DOUBLE, EVENS, GREET, SOLUTION, TOTAL, notebook
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from grader.execution.cases import exception_text
from grader.execution.exceptions import explain, lacking
from grader.execution.outcome import LIMITS, read_outcome
from grader.execution.worker_client import WorkerClient
from grader.model.exercise import Source
from grader.model.plan import Batch, Probe
from grader.sandbox.process import Process, ResourceUse, Sandbox
from grader.source.contents import code_text
from grader.source.module import Module
from grader.source.program import Program, Selection
from grader.values.compare import Comparison
from grader.values.decode import MalformedError, decode
from grader.values.show import show

pytestmark = pytest.mark.slow

quick = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=200,
    suppress_health_check=list(HealthCheck),
)

PIECES = (
    *"()[]{}:=,.;@#%!?*\\'\"\t\n\r\0\x0c\ufeff\xa0é1x ",
    *("\n    ", "\n  ", '"""', 'f"{', "def ", "def f(x):", "class A:", "if x:", "else:", "try:"),
    *("except:", "return ", "break", "yield", "await ", "lambda:", "global x", "nonlocal x"),
    *("import ", "from . import *", "from __future__ import x", "for x in x", "%time ", "x := "),
    *("if __name__ == '__main__':", "match x:\n case ", "# %% [1]\n", "def None():", "del "),
)
JUNK = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


def load(data):
    """As far as a worker's request. Returns the functions that are whole."""
    module = Module(Source("work.py", code_text(data) or ""))
    selection = Selection(module, lambda name: None, ["total", "double", "x", "f", "A"])
    selection.add_everything()
    program = Program(selection, ["work.py"])
    assert marshal.loads(program.plain).keys() == marshal.loads(program.metered).keys()
    for broken in module.broken:
        assert 1 <= broken.line <= len(module.lines)
    return {name for name, statement in module.definitions().items() if not statement.broken}


@quick
@given(st.binary() | JUNK.map(str.encode) | st.lists(JUNK, max_size=3).map(lambda c: notebook(*c)))
def test_the_loader_takes_any_bytes(data):
    load(data)


@quick
@given(st.data(), JUNK)
def test_damage_costs_only_the_function_that_holds_it(data, junk):
    start = data.draw(st.integers(len("def "), len(DOUBLE) - 1))
    end = data.draw(st.integers(start, len(DOUBLE) - 1))
    damaged = DOUBLE[:start] + junk + DOUBLE[end:]
    assert load("\n".join([TOTAL, damaged, EVENS, GREET]).encode()) >= {"total", "evens", "greet"}


@quick
@given(st.data(), JUNK)
def test_damage_to_a_notebook_spares_the_cells_around(data, junk):
    whole = notebook(TOTAL, DOUBLE, "", EVENS)
    at = data.draw(st.integers(whole.index(b"def double"), whole.index(b"2 * n")))
    assert load(whole[:at] + junk.encode() + whole[at:]) >= {"total", "evens"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("head", "unit"),
    [
        *(("", unit) for unit in ("(", "x = (\n", "$\n", "@a\n", " ", 'x = $ f"{{f"{{\n')),
        *(("x = a", unit) for unit in ("+a", ".a", "()", "[0]", " if a else a")),
        ("x = ", "lambda:"),
        ("import a", ",a"),
        ("if a: 1\n", "elif a: 1\n"),
        ("class A:\n", " def f(:\n"),
        ("def f():\n", " !ls\n"),
    ],
    ids=ascii,
)
def test_a_monstrous_statement_spares_the_rest(head, unit):
    text = head + unit * (200_000 // len(unit)) + "1\n\n" + SOLUTION
    assert load(text.encode()) >= {"double", "evens", "greet"}


TAGS = "tuple dict set frozenset deque int bytes complex array lazy object other"
TAGS += " graph part use record table fraction decimal date timedelta path described opaque"
WORDS = st.sampled_from(["", "f", "U", "b", "ff", "é", "work.py", "NameError", "'x'", *LIMITS])
JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 3) | st.integers() | st.floats() | WORDS,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.builds(lambda tag, value: {tag: value}, st.sampled_from(TAGS.split()), inner)
    ),
    max_leaves=8,
)
ARRAYS = st.tuples(WORDS, st.lists(st.integers(-1, 2), max_size=2), st.lists(JSON, max_size=2))
LISTS = st.lists(JSON | ARRAYS.map(lambda payload: {"array": payload}), max_size=3)
FRAMES = st.lists(st.tuples(WORDS, st.integers()) | JSON, max_size=2)
OUTCOMES = (
    st.tuples(st.just("value"), LISTS, WORDS, JSON, JSON)
    | st.tuples(st.just("raised"), st.lists(WORDS | JSON, max_size=2), WORDS, FRAMES)
    | st.tuples(st.just("stopped"), WORDS | JSON, FRAMES)
)
PROBLEMS = st.lists(st.tuples(WORDS, st.integers(), OUTCOMES), max_size=2)
LOADED = st.tuples(st.just("loaded"), LISTS, st.booleans())
END = st.tuples(st.just("end"), st.integers(), st.floats(), FRAMES, PROBLEMS, st.booleans())
LOADING = st.tuples(st.just("loading"), WORDS, st.integers())


def line_of(data):
    return json.dumps(data, separators=(",", ":")).encode()


def use(outcome):
    """What the grader does with an outcome."""
    assert outcome.limit in (None, *LIMITS)
    for value in (*outcome.values, outcome.after):
        show(value)
        for expected in (value, 1.5, [1], {1: 2}, {1}):
            Comparison(ignore_order=True, tuple_is_list=True).same(expected, value)
    if outcome.raised:
        assert exception_text(outcome) is not None
        assert lacking(outcome) or explain(outcome)


@quick
@given(st.binary() | JUNK.map(str.encode) | LISTS.map(line_of))
def test_the_decoder_gives_a_value_or_refuses(data):
    with suppress(MalformedError):
        show(decode(data))


@quick
@given(OUTCOMES | JSON)
def test_any_line_reads_as_an_outcome(data):
    use(read_outcome(line_of(data)))


class Forger(Process, Sandbox):
    """Starts properly, says what it is told to, and dies."""

    scratch = None

    def __init__(self, said):
        self._said, self.starts = said, 0

    def start(self):
        self.starts += 1
        self._chunks = iter([b'["ready",[]]\n', self._said])
        return self

    def receive(self, timeout):
        return next(self._chunks, b"")

    def usage(self):
        return ResourceUse(0, asleep=False)

    def send(self, data):
        pass

    def end(self):
        pass


@quick
@given(LOADED | JSON, st.lists(OUTCOMES | LOADING | LOADED | END | JSON, max_size=4), END | JSON)
def test_any_reply_gives_at_most_one_outcome_per_case(first, middle, last):
    forger = Forger(b"".join(line_of(data) + b"\n" for data in (first, *middle, last)))
    batch = Batch((Probe((("", "f()"),), ()),), b"", 0, ("f",), ()).with_cases([(0, {})] * 2)
    reply = WorkerClient(forger, {}).run(b"", batch)
    assert reply.lines or reply.missing
    assert len(reply.lines) <= batch.count
    assert 0 <= reply.seconds < 1e6
    assert reply.steps >= 0
    assert forger.starts <= 3
    for outcome in (*map(read_outcome, reply.lines), *reply.problems.values()):
        use(outcome)
