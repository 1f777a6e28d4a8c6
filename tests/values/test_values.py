import enum
import itertools
import math
from collections import Counter, OrderedDict, defaultdict, deque
from fractions import Fraction

import numpy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.values.compare import Comparison
from grader.values.decode import MalformedError, decode
from grader.values.encode import MAX_DEPTH, MAX_ITEMS, TooBigError, encode, to_json
from grader.values.kinds import Lazy
from grader.values.printed import same_text
from grader.values.show import WIDTH, cut_around_difference, show

ATOMS = st.none() | st.booleans() | st.integers() | st.text(max_size=5) | st.binary(max_size=3)
ATOMS |= st.floats(allow_nan=False, allow_infinity=False)
VALUES = st.recursive(
    ATOMS | st.sets(ATOMS) | st.frozensets(st.tuples(ATOMS)),
    lambda inner: st.lists(inner) | st.lists(inner).map(tuple) | st.dictionaries(ATOMS, inner),
    max_leaves=8,
)


def sent(value):
    return decode(to_json(encode(value)).encode())


def nested(depth, wrap=lambda inner: [inner]):
    value = 0
    for _ in range(depth):
        value = wrap(value)
    return value


def liar(base, *arguments):
    return type("Liar", (base,), {"__eq__": lambda *_: True, "__hash__": None})(*arguments)


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(VALUES)
def test_a_value_arrives_whole_and_is_shown_as_it_would_be_typed(value):
    arrived = sent(value)
    assert (type(arrived), arrived) == (type(value), value)
    assert Comparison(tolerance=0, int_is_float=False).same(value, arrived)
    assert eval(show(arrived)) == value


@pytest.mark.parametrize(
    ("value", "plain"),
    [
        (Counter("aa"), {"a": 2}),
        (defaultdict(list, a=[]), {"a": []}),
        (OrderedDict(a=1), {"a": 1}),
        (type("Queue", (deque,), {})([1]), deque([1])),
        (enum.IntEnum("E", "A").A, 1),
        (Fraction(3**50, 7), Fraction(3**50, 7)),
        (bytearray(b"a"), b"a"),
        (numpy.int8(3), 3),
        (numpy.float32(0.5), 0.5),
        (numpy.bool_(True), True),
        (numpy.str_("é"), "é"),
        (numpy.array(2), 2),
        (range(2), Lazy("range", (0, 1))),
        ({1: 2}.values(), Lazy("dict_values", (2,))),
        (1 + 2j, 1 + 2j),
        ("\ud83d", "\ud83d"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_value_is_worth_what_it_holds(value, plain):
    assert (type(sent(value)), sent(value)) == (type(plain), plain)


@pytest.mark.parametrize("value", [1, 1.5, "a", [1], (1,), {1: 1}, {1}, b"a"], ids=repr)
def test_a_lying_equality_does_not_travel(value):
    assert not Comparison().same(value, sent(liar(type(value))))
    assert not Comparison().same(value, sent(liar(object)))


def test_what_is_too_big_is_refused():
    cycle = []
    cycle.append(cycle)
    shared = nested(50, lambda inner: [inner, inner])
    sizes = [0] * (MAX_ITEMS + 1), "a" * MAX_ITEMS * 20, numpy.zeros(MAX_ITEMS + 1), 1 << 10**7
    for value in (cycle, shared, itertools.count(), nested(MAX_DEPTH + 100), *sizes):
        with pytest.raises(TooBigError):
            encode(value)


@pytest.mark.slow
@pytest.mark.parametrize("wrap", [lambda v: [v], lambda v: {0: v}, lambda v: iter([v])])
def test_the_deepest_value_can_be_compared_and_shown(wrap):
    value = sent(nested(MAX_DEPTH, wrap))
    assert Comparison(ignore_order=True).same(value, value)
    assert not Comparison().same(value, sent(nested(MAX_DEPTH - 1, wrap)))
    assert "…" in show(value)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "é",
        "{}",
        "9" * 5000,
        "[" * 100_000,
        '{"code":"1"}',
        '{"tuple":[],"set":[]}',
        '{"tuple":"ab"}',
        '{"set":[[]]}',
        '{"dict":[1]}',
        '{"complex":[1,2,3]}',
        '{"array":["V",[1],[1]]}',
        '{"array":["f",[2],[1]]}',
        '{"array":["f",[-1],[1]]}',
        '{"tuple":{"array":["f",[9,0],[]]}}',
        "[" + ",".join(['{"array":["f",[500000,0],[]]}'] * 100) + "]",
        '{"set":[' + ",".join(f'{{"int":"{n * (2**61 - 1):x}"}}' for n in range(3000)) + "]}",
    ],
    ids=lambda text: ascii(text[:30]),
)
def test_what_encode_never_writes_is_refused(text):
    with pytest.raises(MalformedError):
        decode(text.encode())


@pytest.mark.parametrize(
    ("expected", "obtained", "options", "same"),
    [
        (3, 3.0, {}, True),
        (3, 3.0, {"int_is_float": False}, False),
        (1, True, {}, False),
        ([0], [False], {"bool_is_int": True}, True),
        ({1: "a"}, {True: "a"}, {}, False),
        ({1}, {True}, {}, False),
        (0.3, 0.1 + 0.2, {}, True),
        (0.3, 0.1 + 0.2, {"tolerance": 0}, False),
        (3.14, 3.1416, {"tolerance": 0.01}, True),
        (10**20, 10**20 + 1, {}, False),
        (10**12, 10.0**12 + 1, {}, False),
        (10**400, 1.0, {}, False),
        (math.nan, math.nan, {}, True),
        (1.0, math.nan, {}, False),
        (math.inf, 1e308, {}, False),
        ([1], (1,), {}, False),
        ([1], (1,), {"tuple_is_list": True}, True),
        (["a"], "a", {"tuple_is_list": True}, False),
        ([0], range(1), {}, False),
        ([1], [1, 1], {}, False),
        ([1, 2], [2, 1], {}, False),
        ([1, "a", None], [None, "a", 1], {"ignore_order": True}, True),
        ([1, 1, 2], [1, 2, 2], {"ignore_order": True}, False),
        ([(1, 2)], [(2, 1)], {"ignore_order": True}, False),
        ({1: 2, 3: 4}, {3: 4, 1: 2}, {}, True),
        ({0.3: 1}, {0.1 + 0.2: 1}, {}, True),
        ({0.3}, frozenset({0.1 + 0.2}), {}, True),
        (None, 0, {}, False),
        (numpy.eye(2), numpy.eye(2, dtype=int), {}, True),
        (numpy.ones(2), numpy.ones((2, 1)), {}, False),
        (1, numpy.ones(1), {}, False),
    ],
)
def test_comparison(expected, obtained, options, same):
    assert Comparison(**options).same(sent(expected), sent(obtained)) is same


def test_an_object_cannot_look_like_a_value():
    assert show(sent(type("A", (), {"__repr__": lambda self: "8"})())) == "A()"
    assert show(sent(10**5000)).startswith("0x")


def test_long_texts_are_cut_around_their_difference():
    left, right = cut_around_difference(*(f"{'a' * 5000}{c}{'a' * 5000}" for c in "XY"))
    assert "X" in left
    assert "Y" in right
    assert len(left) <= WIDTH + 2


@pytest.mark.parametrize(
    ("expected", "obtained", "mode", "same"),
    [
        ("Résultat : 3", "resultat=3.0\n", "words", True),
        ("3.5", "3,5", "words", True),
        ("1, 2", "1,2", "words", True),
        ("12", "1 2", "words", False),
        ("-3", "3", "words", False),
        ("1 < 2", "1 > 2", "words", False),
        ("yes", "", "words", False),
        ("", "a", "words", False),
        ("1" * 20, "1" * 19 + "2", "words", False),
        (" *\n***", "*\n***", "words", False),
        ("Sum: 3", "it makes 3", "numbers", True),
        ("3", "2 then 3", "numbers", False),
        ("is 3", "debug 2\nis 3", "ending", True),
        ("a b", "a b  \r\n", "exact", True),
        ("a b", "a  b", "exact", False),
        ("a", "b", "any", True),
    ],
)
def test_printed_text(expected, obtained, mode, same):
    assert same_text(expected, obtained, mode, 1e-9) is same
