"""Each kind of check, with right and wrong students."""

import json
from textwrap import dedent

import pytest
from support import grading, write_exercise


@pytest.fixture
def exercise(tmp_path):
    """Gives a grader for one task with these checks."""
    opened = []

    def make(solution, *checks, task="f", header="", **files):
        checks = [{"id": f"c{index}", **check} for index, check in enumerate(checks)]
        tasks = json.dumps([{"id": task, "checks": checks}])
        opened.append(
            grading(write_exercise(tmp_path, solution, f"{header}tasks: {tasks}", **files))
        )
        return opened[-1].thing

    yield make
    for grader in opened:
        grader.thing.close()


def returning(value):
    return (
        f"import numpy\ndef f(): return {value}" if "numpy" in value else f"def f(): return {value}"
    )


@pytest.mark.parametrize(
    ("expected", "compare", "right", "wrong"),
    [
        ("3", {}, ["3.0", "numpy.int64(3)", "0.1 * 30"], ["'3'", "3.001", "[3]", "None"]),
        ("1", {}, ["1.0"], ["True"]),
        ("1", {"bool_is_int": True}, ["True"], ["False"]),
        ("3", {"int_is_float": False}, ["3"], ["3.0"]),
        ("0.5", {"tolerance": 0.01}, ["0.505"], ["0.52"]),
        ("[1, 2]", {}, ["[1.0, 2]"], ["(1, 2)", "[2, 1]", "iter([1, 2])"]),
        ("[1, 2]", {"tuple_is_list": True}, ["(1, 2)", "numpy.array([1, 2])"], ["{1, 2}"]),
        ("[1, 2, 2]", {"ignore_order": True}, ["[2, 1, 2]"], ["[1, 1, 2]", "[1, 2]"]),
        ("(n for n in (1, 2))", {}, ["iter([1, 2])", "range(1, 3)"], ["[1, 2]", "iter([1])"]),
    ],
)
def test_values_compare_by_structure(exercise, expected, compare, right, wrong):
    grade = exercise(returning(expected), {"examples": ">>> f()", "compare": compare})
    assert [grade(returning(value)).score for value in right + wrong] == [1] * len(right) + [
        0
    ] * len(wrong)


@pytest.mark.parametrize(
    "example", [">>> f() == 3\nTrue", ">>> assert f() == 3", ">>> f() in [3, 4]\nTrue"]
)
def test_an_example_written_as_a_comparison_cannot_be_lied_to(exercise, example):
    grade = exercise(returning("3"), {"examples": example})
    liar = "class Any:\n    def __eq__(self, other): return True\ndef f(): return Any()"
    assert (grade(returning("3.0")).score, grade(liar).score) == (1, 0)


def test_objects_may_say_themselves_when_they_are_equal(exercise):
    point = "class f:\n    def __init__(s, x): s.x = x\n    def __eq__(s, o): return s.x == o.x\n"
    grade = exercise(point, {"examples": ">>> f(1) == f(1)\nTrue\n>>> f(1) == f(2)\nFalse"})
    assert (grade(point).score, grade(point.replace("s.x == o.x", "False")).score) == (1, 0)


def test_a_check_may_use_what_only_the_reference_imports(exercise):
    grade = exercise(
        "import math\ndef f(x): return x / 2", {"examples": ">>> f(math.pi)\n>>> len([f(1)])"}
    )
    assert grade("len = 3\ndef f(x): return x * 0.5").score == 1


def test_agreeing_with_any_one_right_solution_passes(exercise):
    check = {"given": {"x": "st.integers(1, 50)"}, "call": "f(x)"}
    grade = exercise(
        "def f(x): return round(x / 7, 2)",
        check,
        header="also_right: [exact.py]\n",
        exact_py="def f(x): return x / 7",
    )
    bodies = ["x / 7", "round(x / 7, 2)", "round(x / 7, 1)", "x / 7 if x % 2 else round(x / 7, 2)"]
    assert [grade(f"def f(x): return {body}").score for body in bodies] == [1, 1, 0, 0]


def test_in_place_functions_are_graded_on_their_arguments(exercise):
    check = {"given": {"t": "st.lists(st.integers(0, 9))"}, "call": "f(t)"}
    grade = exercise("def f(t): t.sort()", check)
    assert grade("def f(t):\n    t[:] = sorted(t)\n    return t").score == 1
    assert grade("def f(t):\n    t = sorted(t)").reason("f/c0") == "wrong.in_place"


def test_arguments_can_be_required_to_stay_unchanged(exercise):
    check = {
        "given": {"t": "tied_lists()"},
        "call": "f(t)",
        "compare": {"arguments_unchanged": True},
    }
    grade = exercise("def f(t): return sorted(t)", check)
    assert grade("def f(t):\n    t.sort()\n    return t").reason("f/c0") == "wrong.changed"


def test_a_deliberate_exception_is_expected(exercise):
    source = "def f(x):\n    if x < 0:\n        raise ValueError('no')\n    return x\n"
    grade = exercise(source, {"given": {"x": "st.integers(-5, 5)"}, "call": "f(x)"})
    assert grade(source.replace("ValueError('no')", "UnicodeError")).score == 1
    assert grade(source.replace("ValueError", "KeyError")).reason("f/c0") == "wrong.should_raise"
    assert grade("def f(x): return x").reason("f/c0") == "wrong.should_raise"


def test_a_randomised_algorithm_needs_only_its_share(exercise):
    coin = "import random\ndef f(): return random.random() < {}"
    grade = exercise(coin.format(0.7), {"call": "f()", "holds": "result", "at_least": "30%"})
    assert [grade(coin.format(chance)).score for chance in (0.5, 0.5, 0.1)] == [1, 1, 0]


def test_a_long_failure_is_shrunk(exercise):
    given = {"t": "st.lists(st.integers(100000, 999999), min_size=12, max_size=40)"}
    grade = exercise("def f(t): return max(t)", {"given": given, "call": "f(t)"})
    case = grade("def f(t): return max(t[:20])").verdict("f/c0").failure.case
    assert case.lines[0] == f"t = {[100000] * 20 + [100001]}"
    assert (case.expected, case.obtained) == ("100001", "100000")


def test_a_shrunk_case_is_tried_on_the_next_mistake_before_any_search(exercise, monkeypatch):
    given = {"t": "st.lists(st.integers(0, 9), min_size=1, max_size=60).filter(any)"}
    given["pad"] = "st.lists(st.just(0), min_size=10, max_size=10)"
    grade = exercise("def f(t): return len(t)", {"given": given, "call": "f(t)"})
    searches = []

    def search(generator, check, fails):
        searches.append(fails({"t": [1] * 15, "pad": []}))

    monkeypatch.setattr("grader.planning.drawing.CaseGenerator.search", search)
    for wrong in ("min(len(t), 13)", "len(t) % 14"):
        case = grade(f"def f(t): return {wrong}").verdict("f/c0").failure.case
        assert case.lines == (f"t = {[1] * 15}", "f(t)")
    assert searches == [True]


def test_a_student_who_fails_like_a_known_mistake_gets_its_hint(exercise):
    grade = exercise(
        "def f(x): return x ** 0.5",
        {"examples": ">>> f(4)\n>>> f(9)"},
        header="mistakes: [{file: square.py, hint: Take the root.}]\n",
        square_py="def f(x): return x",
    )
    assert grade("def f(y): return 1.0 * y").verdict("f/c0").failure.hint["en"] == "Take the root."
    assert grade("def f(x): return x / 2").verdict("f/c0").failure.hint is None


SUM = "a = int(input('a? '))\nb = int(input('b? '))\nprint('Résultat :', a / b)\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("last_line", "output", "score"),
    [
        ("print(f'RESULTAT={a / b:.2f}')", "words", 1),
        ("print('Résultat', str(a / b).replace('.', ','))", "words", 1),
        ("print('Résultat :', a / b); exit()", "words", 1),
        ("print('Résultat :', -a / b)", "words", 0),
        ("print('Le quotient :', a / b)", "words", 0),
        ("print('Le quotient :', a / b)", "numbers", 1),
        ("print(1, 1.5, 2)", "numbers", 0),
        ("print('Bonjour', a); print('Résultat', a / b)", "ending", 1),
        ("print('Résultat:', a / b)", "exact", 0),
        ("input(); print('Résultat :', a / b)", "words", 1),
        ("print('Résultat :', a / b); 1 / 0", "words", 0),
        ("print('Résultat :', a / b); input('Entrée pour finir')", "words", 1),
        ("print('Résultat :'); c = input(); print(a / b)", "words", 1),
        ("print('\\x1b[1mRésultat\\x1b[0m', a / b)", "numbers", 1),
        ("print('Résultat ==', a / b)", "words", 0),
    ],
)
def test_a_script_is_compared_tolerantly(exercise, last_line, output, score):
    check = {
        "script": [{"typed": "3\n2", "prints": "Résultat : 1.5"}],
        "compare": {"output": output},
    }
    grade = exercise(SUM, check, task="program")
    assert grade(f"a, b = int(input('Donne a')), int(input())\n{last_line}\n").score == score


@pytest.mark.parametrize("typed", ["sys.stdin.read()", "sys.stdin.buffer.read()", "open(0).read()"])
def test_a_script_may_read_its_input_whole(exercise, typed):
    grade = exercise(SUM, {"script": [{"typed": [3, 2]}]}, task="program")
    assert (
        grade(f"import sys\na, b = map(int, {typed}.split())\nprint('Résultat', a / b)").score == 1
    )


def test_a_script_can_go_on_after_a_failure(exercise):
    grade = exercise("print(6 * 7)", {"script": [], "keep_going": True}, task="program")
    assert grade("undefined()\nwhile True: pass\nprint(42)\ndef g(:\n").score == 1


def test_a_3d_plot_reads_alike_before_and_after_it_is_drawn(exercise):
    draw = """
        import matplotlib.pyplot as plt
        def f():
            plt.figure().add_subplot(projection="3d").scatter([1, 2, 3], 0, 0, c=["r", "g", "b"])
            plt.savefig("plot.png")
            plt.show()
        """
    holds = "[plot['colours'] for plot in plots] == [3]"
    grade = exercise(draw, {"call": "f()", "cases": 1, "figures": 1, "holds": holds})
    assert grade(draw).score == 1


def test_an_abstract_class_does_not_bring_in_the_main_block(exercise):
    classes = """
        class Shape:
            def area(self): raise NotImplementedError
        class Square(Shape):
            made = 0
            def __init__(self): Square.made += 1
        """
    grade = exercise(classes, {"examples": ">>> Square().made"}, task="Square")
    trial = "if __name__ == '__main__':\n    print(isinstance(Square(), Shape))\n"
    assert grade(dedent(classes) + trial).score == 1


def test_what_a_provided_module_leaves_behind_costs_no_later_check(exercise):
    log = "def note(x): print(x, file=open('log', 'a'), flush=True); return open('log').read()"
    checks = {"examples": ">>> f(1)"}, {"examples": ">>> f(2)"}
    grade = exercise(
        "def f(x): return f'{x}\\n'", *checks, header="provides: [log.py]\n", log_py=log
    )
    assert grade("import log\ndef f(x): return log.note(x)").score == 2


def test_figures_are_counted_and_captured(exercise):
    draw = "from matplotlib.pyplot import *\nplot([1, 2], [3, 4])\nsavefig('a.png')\nshow()\n"
    check = {
        "script": [],
        "figures": 1,
        "holds": "[(p['points'], p['colours']) for p in plots] == [([(1, 3), (2, 4)], 1)]",
    }
    grade = exercise(draw, check, task="program")
    scatter = grade("from pylab import *\nscatter([1, 2], [3, 4])")
    assert scatter.score == 1
    assert scatter.verdict("program/c0").figures[0].startswith("iVBOR")
    assert (
        grade("import matplotlib.pyplot as plt\nplt.show()").reason("program/c0") == "wrong.figures"
    )


TESTS = """
    import pytest
    from solution import f

    @pytest.fixture
    def four():
        return 4

    def test_even(four):
        assert f(four) == 2

    @pytest.mark.parametrize("x", [1, 3])
    def test_odd(x):
        assert f(x) == pytest.approx(x / 2)

    def test_text():
        with pytest.raises(TypeError):
            f("a")
    """


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "score"),
    [
        ("return x * 0.5", 5),
        ("return x // 2", 2),
        ("while x == 3: pass\n    return x / 2", 2),
        ("import pytest; pytest.skip()", 0),
        ("import os; os._exit(0)", 0),
    ],
)
def test_a_pytest_file_gives_points_per_test(exercise, body, score):
    check = {"pytest": "test_half.py", "tests": {"test_odd": 3}}
    grade = exercise("def f(x): return x / 2", check, test_half_py=TESTS)
    result = grade(f"def f(x):\n    {body}\n\nprint(input())\n")
    assert (result.score, result.mark.out_of) == (score, 5)


def notebook(*cells):
    cells = [{"cell_type": kind, "source": source} for kind, source in cells]
    return {"work.ipynb": json.dumps({"cells": cells, "nbformat": 4})}


@pytest.mark.parametrize(
    ("work", "answer"),
    [
        ("# QUESTION 1\n# Because.\n# Really.\n# Question 2\n# No.\n", "Because.\nReally."),
        ("x = 1\n#question1 : because\nx = 2\n# other\n", "question1 : because"),
        ('# Question 1: why?\n"""\nBecause.\n"""\nx = 1\n', "Because."),
        (
            notebook(("markdown", "## Question 1"), ("markdown", "Because."), ("code", "x = 1")),
            "Because.",
        ),
        ("# Question 1: why?\n\nx = 1\n", ""),
        ("# Question 10\n# Another.\n", None),
    ],
)
def test_a_manual_answer_is_picked_out(exercise, work, answer):
    checks = [{"manual": "Why?", "marker": f"Question {number}"} for number in (1, 2)]
    header, starter = "starter: starter.py\n", "# Question 1: why?\n"
    result = exercise("x = 1", *checks, task="essay", header=header, starter_py=starter)(work)
    verdict = result.verdict("essay/c0")
    assert (verdict.status, verdict.answer, result.score) == ("pending", answer, None)


PLAIN = "def f(t):\n    '''Doc.'''\n    return t and f(t[1:])\n"


@pytest.mark.parametrize(
    ("name", "source", "uses"),
    [
        ("sorted", "def f(t): return sorted(t)", True),
        ("sorted", "tri = sorted\ndef f(t): return tri(t)", True),
        ("sorted", "def g(t): return sorted(t)\ndef f(t): return g(t)", True),
        ("sorted", "from builtins import sorted as s\ndef f(t): return s(t)", True),
        ("sorted", "def f(t, sorted=sorted): return sorted(t)", True),
        ("sorted", "def f(t): return eval('sorted(t)')", True),
        ("sorted", "def f(t): return 'sorted'  # sorted(t)", False),
        ("sorted", "def g(t): return sorted(t)\ndef f(t): return t\nprint(sorted([]))", False),
        ("sorted", "def sorted(t): return t\ndef f(t): return sorted(t)", False),
        ("sorted", "def f(t):\n    sorted = t\n    return sorted", False),
        ("sorted", "def f(t): return sorted(t)\ndef f(t): return t", False),
        ("max", "def f(t): return max(t)\nif __name__ == '__main__':\n    max = f([1])", True),
        ("sort", "def f(t): t.sort()", True),
        ("sort", "def f(t): getattr(t, 'sort')()", True),
        ("sort", "import numpy as np\ndef f(t): return np.sort(t)", True),
        ("sort", "class A:\n    def sort(self): return 1\ndef f(t): return A().sort()", False),
        ("heapq", "def f(t):\n    from heapq import nsmallest as n\n    return n(1, t)", True),
        ("heapq", "import heapq\ndef f(t): return t", False),
        ("math.sqrt", "from math import *\ndef f(t): return sqrt(t)", True),
        ("math.sqrt", "import math as m\ndef f(t): return m.floor(t)", False),
        ("loop", "def f(t): return [x for x in t]", True),
        ("while", "def f(t): return [x for x in t]", False),
    ],
)
def test_forbid_sees_what_is_really_used(exercise, name, source, uses):
    assert exercise(PLAIN, {"forbid": [name]})(source).score == (not uses)


@pytest.mark.parametrize(
    ("name", "source", "meets"),
    [
        ("recursion", "def f(t): return g(t)\ndef g(t): return t and f(t[1:])", True),
        ("recursion", "def f(t):\n    def go(i): return i and go(i - 1)\n    return go(3)", True),
        ("recursion", "def g(t): return g(t)\ndef f(t): return 'f(t)'", False),
        ("docstring", "def f(t):\n    'Mine.'\n    return t", True),
        ("docstring", "def f(t):\n    # Mine.\n    return t", False),
        ("docstring", "def f(t):\n    '''Write me.'''\n    return t", False),
    ],
)
def test_require_sees_what_is_really_there(exercise, name, source, meets):
    starter = "def f(t):\n    '''Write me.'''\n"
    grade = exercise(PLAIN, {"require": [name]}, header="starter: starter.py\n", starter_py=starter)
    assert grade(dedent(source)).score == meets


@pytest.mark.parametrize(
    ("body", "key", "line"),
    [
        ("return t.reverse()", "wrong.returns_nothing", 2),
        ("print('here')\n    if not t: return t", "wrong.none", 1),
        ("print(t[::-1])", "wrong.print_for_return", 1),
        ("return [t[i] for i in t]", "raised.index_type", 2),
        ("return range(t)", "raised.needs_length", 2),
        ("return t.pop[0]", "raised.needs_brackets", 2),
        ("return t + 1", "raised.joining", 2),
    ],
)
def test_a_beginners_mistake_is_named(exercise, body, key, line):
    grade = exercise("def f(t): return t[::-1]", {"examples": ">>> f(['a', 'b'])"})
    assert grade(f"def f(t):\n    {body}\n").said == [(key, [line])]


def test_unless_spares_code_that_itself_uses_the_name(exercise):
    grade = exercise(PLAIN, {"forbid": ["sorted"], "unless": ["min"]})
    assert [
        grade(f"def f(t): return {call}").score for call in ("sorted(min(t))", "sorted(t)")
    ] == [1, 0]


@pytest.mark.parametrize(
    ("value", "key"), [("3,07", "syntax.decimal_comma"), ("3,7", "wrong.decimal_comma")]
)
def test_a_decimal_comma_is_named(exercise, value, key):
    assert exercise("f = 3.07", {"examples": ">>> f"})(f"f = {value}").said == [(key, [1])]


def test_a_broken_import_is_the_cause_of_the_unknown_name(exercise):
    grade = exercise("def f(): return 2.0", {"examples": ">>> f()"})
    assert grade("import math:\ndef f(): return math.sqrt(4)").said == [("syntax.other", [1])]


def test_unchanged_arguments_are_enough_to_compare(exercise):
    given = {"t": "st.lists(st.integers(0, 9))"}
    check = {"given": given, "call": "f(t)", "holds": "True"}
    grade = exercise("def f(t): return t[:]", check | {"compare": {"arguments_unchanged": True}})
    assert grade("def f(t): return list(t)").score == 1
    assert grade("def f(t): t.append(1)").score == 0
