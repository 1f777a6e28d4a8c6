"""What a teacher wrote to try a solution becomes examples."""

import doctest
from textwrap import dedent

import pytest

from grader.authoring.teacher_tests import read_solution

WORK = """
def double(n):
    if n < 0:
        raise ValueError("negative")
    return 2 * n

def tidy(t):
    t.sort()

class Stack:
    def __init__(self):
        self.items = []
    def push(self, x):
        self.items.append(x)
    def pop(self):
        return self.items.pop()
"""
RAISES = ">>> double(-1)\nTraceback (most recent call last):\nValueError\n"


def examples(tests, work=WORK):
    """By task and check."""
    material, _ = read_solution(work + dedent(tests))
    found = {(t.task, t.keys["id"]): "".join(t.pieces) for t in material.tests}
    for text in found.values():
        assert doctest.DocTestParser().get_examples(text)
    return found


@pytest.mark.parametrize(
    "tests",
    [
        "assert double(2) == 4, 'oops'",
        "assert 4 == double(2)",
        "if __name__ == '__main__':\n    n = 2\n    unused = 5\n    assert double(n) == 4",
        "for n, wanted in [(2, 4)]:\n    assert double(n) == wanted",
        "def trial():\n    got = double(2)\n    assert got == 4\n    print('ok')\ntrial()",
        """
        import unittest
        class Doubling(unittest.TestCase):
            def setUp(self):
                self.n = 2
            def test_it(self):
                with self.subTest(1):
                    self.assertEqual(double(self.n), 4, msg="no")
            @unittest.skip("later")
            def test_not_yet(self):
                self.assertEqual(double(3), 7)
        unittest.main()
        """,
        """
        import pytest
        CASES = [(2, 4)]
        @pytest.mark.parametrize("n, wanted", CASES)
        def test_it(n, wanted):
            assert double(n) == wanted
        """,
        """
        import pytest
        @pytest.fixture
        def two():
            return 2
        def test_it(two):
            assert double(two) == 4
        """,
    ],
)
def test_every_spelling_gives_the_same_line(tests):
    assert examples(tests) == {("double", "examples"): ">>> double(2)\n4\n"}


@pytest.mark.parametrize(
    "tests",
    [
        "def test_it():\n    with pytest.raises(ValueError):\n        double(-1)",
        "class T(TestCase):\n  def test(self):\n    self.assertRaises(ValueError, double, -1)",
    ],
)
def test_expected_exceptions(tests):
    assert examples(tests) == {("double", "examples"): RAISES}


def test_calls_under_print_and_variables_that_change():
    found = examples("""
        print("double:", double(3), f"and {double(4)}")
        print(double(int(input())))
        t = [2, 1]
        tidy(t)
        assert t == [1, 2]
        s = Stack()
        s.push(1)
        assert s.pop() == 1
    """)
    assert found == {
        ("double", "examples"): ">>> double(3)\n>>> double(4)\n",
        ("tidy", "examples"): ">>> t = [2, 1]\n>>> _ = tidy(t)\n>>> t\n[1, 2]\n",
        ("Stack", "examples"): ">>> s = Stack()\n>>> _ = s.push(1)\n>>> s.pop()\n1\n",
    }


def test_a_long_loop_also_shows_its_values_to_the_graders_side():
    (text,) = examples("for n in range(99):\n    assert double(n) == n + n").values()
    assert text.endswith("...     assert _value == n + n\n...     _value\n")


def test_approximations_set_the_tolerance():
    material, _ = read_solution(WORK + "def test_it():\n    assert double(1.) == approx(2.0)")
    assert material.tests[0].keys["compare"] == {"tolerance": 2e-6}


def test_tests_and_their_helpers_are_not_tasks():
    source = WORK + dedent("""
        def test_parity(n):
            return n % 2 == 0
        def insert(t, x):
            assert test_parity(x)
            t.append(x)
        def slow_double(n):
            return n + n
        def any_number():
            return randint(0, 9)
        def check(n, wanted):
            assert double(n) == wanted
        def try_all():
            check(1, 2)
            n = any_number()
            assert double(n) == slow_double(n)
    """)
    material, _ = read_solution(source)
    assert material.not_tasks == {"slow_double", "any_number", "check", "try_all"}
    public = [piece for t in material.tests if not t.keys.get("hidden") for piece in t.pieces]
    assert "slow_double" not in "".join(public)


def test_a_broken_doctest_is_left_out_with_a_word():
    material, notes = read_solution(
        '"""\n>>> f(3)\n3\n"""\ndef f(n):\n  """\n  >>>f(1)\n  1\n  >>> f(2)\n  2\n  """\n'
    )
    assert material.tests[0].pieces == (">>> f(3)\n3\n", ">>> f(2)\n2\n")
    assert [note.values["line"] for note in notes] == [">>>f(1)"]


@pytest.mark.parametrize(
    "tests",
    [
        "assert abs(double(1.5) - 3.0) < 1e-6",
        "def near(a, b):\n    return abs(a - b) < 10 ** -6\nassert near(double(1.5), 3.0)",
    ],
)
def test_a_margin_written_by_hand_is_a_tolerance_too(tests):
    (found,) = read_solution(WORK + tests)[0].tests
    assert (found.pieces, found.keys["compare"]) == (
        (">>> double(1.5)\n3.0\n",),
        {"tolerance": 1e-6},
    )


def test_two_results_that_must_only_agree_are_not_held_to_the_solutions():
    loop = "for n in range(99):\n    one = double(n)\n    assert one == double(n)"
    assert examples(loop)["double", "examples"].endswith("assert one == double(n)\n")


def test_an_import_never_replaces_the_students_function():
    work = "from math import *\ndef gcd(a, b):\n    return gcd(b, a % b) if b else a\n"
    found = examples("assert gcd(floor(4.5), 6) == 2", work)
    assert found["gcd", "examples"] == ">>> from math import floor\n>>> gcd(floor(4.5), 6)\n2\n"
