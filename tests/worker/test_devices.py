"""The grader's own devices never cost a point: printing, chance, files, pauses and stand-ins."""

from contextlib import ExitStack
from textwrap import dedent

import pytest
from support import grading, write, write_exercise

FILES = {
    "solution": """
        def add(name):
            with open("names.txt", "a") as file:
                file.write(name + "\\n")
        def count():
            return len(open("names.txt").readlines())
        def add_and_count(name):
            add(name)
            return count()
        def note(text):
            print(text, file=open("notes/log.txt", "a"))
            return open("notes/log.txt").read()
        class Account:
            opened = 0
            def __init__(self):
                Account.opened += 1
                self.number = Account.opened
        add("the teacher's own test")
        assert Account().number == 1
    """,
    "spec": """
        provides: [names.txt]
        tasks:
          - id: add
            checks:
              - id: e
                examples: ">>> add('c')\\n>>> open('names.txt').read().split()\\n['a', 'b', 'c']"
          - id: count
            checks:
              - {id: e, examples: ">>> count()\\n2"}
          - id: add_and_count
            checks:
              - id: e
                cases: 4
                given: {name: "st.text('xy')"}
                call: add_and_count(name)
                holds: result == 3
          - id: note
            setup: import os; os.makedirs("notes", exist_ok=True)
            checks:
              - {id: e, cases: 3, call: "note('a')", holds: "result == 'a\\\\n'"}
          - id: Account
            checks:
              - {id: e, examples: ">>> Account().number\\n1"}
    """,
}
CHANCE = {
    "solution": """
        import random
        def roll():
            return random.randint(1, 1000)
        random.seed(5)
        a = roll()
        b = roll()
    """,
    "spec": """
        tasks:
          - id: roll
            checks:
              - {id: e, examples: ">>> random.seed(5)\\n>>> roll()\\n638\\n>>> roll()\\n262"}
          - id: b
            checks:
              - {id: e, examples: ">>> b\\n262"}
    """,
}
SCRIPT = {
    "solution": """
        def square(n):
            return n * n
        n = int(input())
        print("square", square(n))
        print("done")
    """,
    "spec": """
        tasks:
          - id: square
            checks:
              - {id: e, examples: ">>> square(3)\\n9"}
          - id: program
            checks:
              - {id: whole, script: [{typed: [3]}, {typed: [4]}]}
              - {id: part, script: [{typed: [3]}], keep_going: true, holds: "'square 9' in result"}
    """,
}
DRAWING = {
    "solution": """
        import matplotlib.pyplot as plt
        def draw(points):
            plt.scatter(*zip(*points))
            plt.xlabel("x")
    """,
    "spec": """
        tasks:
          - id: draw
            checks:
              - id: e
                figures: 1
                cases: 3
                given: {points: "st.lists(st.tuples(st.integers(0, 9), st.just(1)), min_size=2)"}
                call: draw(points)
                holds: >-
                  len(plots) == 1 and sorted(plots[0]["points"]) == sorted(points)
                  and plots[0]["labels"][1] == "x"
    """,
}
SIDE = {
    "solution": "def side(n):\n    return n",
    "spec": """
        tasks:
          - id: side
            checks:
              - {id: e, examples: ">>> side(10)\\n10\\n>>> side(4)\\n4"}
    """,
}
STARS = {
    "solution": "def stars(n):\n    print('*' * n)",
    "spec": "tasks: [{id: stars, checks: [{id: e, examples: '>>> stars(3)'}]}]",
}
EXERCISES = {
    "stars": STARS,
    "files": FILES,
    "chance": CHANCE,
    "script": SCRIPT,
    "drawing": DRAWING,
    "side": SIDE,
}


@pytest.fixture(scope="module")
def grade(tmp_path_factory):
    graders = {}

    def not_passed(name, work):
        if name not in graders:
            folder = write(tmp_path_factory.mktemp(name), {"names.txt": "a\nb\n"})
            graders[name] = stack.enter_context(grading(write_exercise(folder, **EXERCISES[name])))
        statuses = graders[name](work).statuses
        return {key: status for key, status in statuses.items() if status != "passed"}

    with ExitStack() as stack:
        yield not_passed


@pytest.mark.parametrize(
    ("body", "lost"),
    [("print('*' * n); return n", {}), ("print(n); return '*' * n", {"stars/e": "failed"})],
)
def test_a_function_that_must_print_may_also_return(grade, body, lost):
    assert grade("stars", f"def stars(n):\n    {body}") == lost


@pytest.mark.parametrize(
    "own_tests",
    [
        "",
        "add('x'); print(count(), add_and_count('y'))",
        "open('names.txt', 'w').write('1\\n2\\n3\\n4\\n')\nassert count() == 4",
        "import os\nos.mkdir('notes')\nprint(note('mine'))",
        "import os\nos.rename('names.txt', 'old.txt')\nadd('x')",
        "def test():\n    first, second = Account(), Account()\ntest()",
    ],
)
def test_each_case_starts_from_the_provided_files_and_no_own_test(grade, own_tests):
    assert grade("files", dedent(FILES["solution"]) + own_tests) == {}


def test_a_wrong_writer_does_not_spoil_a_right_reader(grade):
    work = dedent(FILES["solution"]).replace('"names.txt", "a"', '"names.txt", "w"')
    assert grade("files", work) == {"add/e": "failed", "add_and_count/e": "failed"}


ROLL = "import random\ndef roll():\n    return random.randrange(1000) + 1\n"


@pytest.mark.parametrize(
    ("statements", "lost"),
    [
        ("random.seed(5)\na = roll()\nb = roll()", {}),
        ("random.seed(5)\nprint(roll())\nb = roll()\nprint(roll())", {}),
        ("from random import *\nseed(5)\na = randint(1, 1000)\nb = randint(1, 1000)", {}),
        ("def start():\n    random.seed(5)\nstart()\nfor _ in 'a': roll()\nb = roll()", {}),
        ("if __name__ == '__main__':\n    random.seed(5)\n    a = roll()\n    b = roll()", {}),
        ("dice = random.Random(5)\na = dice.randint(1, 1000)\nb = dice.randint(1, 1000)", {}),
        ("random.seed(5)\na = roll()\nb = a", {"b/e": "failed"}),
        ("random.seed(5)\na = roll()\nroll()\nb = roll()", {"b/e": "failed"}),
    ],
)
def test_seeded_draws_are_those_of_plain_python(grade, statements, lost):
    imports = "from random import randrange\n" if "*" in statements else ""
    roll = ROLL.replace("random.randrange", "randrange") if imports else ROLL
    assert grade("chance", imports + roll + statements) == lost


SQUARE = "def square(n):\n    return n * n\n"
MAIN = "n = int(input())\nprint('square', square(n))\nprint('done')\n"
PROGRAM_FAILS = {"program/whole": "failed", "program/part": "failed"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("work", "lost"),
    [
        ("def square(n):\n    print('n is', n)\n    return n * n\n" + MAIN, {}),
        ("def square(n):\n    for i in range(10**5): print(i, n)\n    return n * n\n" + MAIN, {}),
        (
            "def told(f):\n    def g(n):\n        print('call', n)\n        return f(n)\n"
            f"    return g\n@told\n{SQUARE}{MAIN}",
            {},
        ),
        (SQUARE + "input('Press Enter to start')\n" + MAIN, {}),
        (SQUARE + MAIN.replace("print('done", "input('Enter')\nprint('done"), {}),
        (SQUARE + MAIN.replace("print('done", "key = input('Enter')\nprint('done"), {}),
        (SQUARE + "import time\ntime.sleep(60)\n" + MAIN, {}),
        (SQUARE + "input('Enter')\n" + MAIN.replace("square(n)", "n"), PROGRAM_FAILS),
        (SQUARE + "while True: print('square', 8)", PROGRAM_FAILS),
        (
            SQUARE + MAIN.replace("square(n)", "'and ' * 10**6, 'square', square(n)"),
            {"program/whole": "failed", "program/part": "pending"},
        ),
        (
            SQUARE + MAIN.replace("print('sq", "if int(input('1: square')) == 1: print('sq"),
            {"program/whole": "failed", "program/part": "pending"},
        ),
    ],
)
def test_tracing_and_pauses_cost_a_script_nothing(grade, work, lost):
    assert grade("script", work) == lost


def drawing(above, *body):
    lines = "".join(f"    {line}\n" for line in body)
    return f"import matplotlib.pyplot as plt\n{above}\ndef draw(points):\n{lines}"


SCATTER = "plt.scatter(*zip(*points)); plt.xlabel('x')"
ON_AXES = "ax.scatter(*zip(*points)); plt.xlabel('x'); plt.show()"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("work", "status"),
    [
        (drawing("fig, ax = plt.subplots()", ON_AXES), None),
        (drawing("fig, ax = plt.subplots()", ON_AXES) + "draw([(7, 7)])", None),
        (drawing("", SCATTER, "plt.show(block=False)", "input('Enter')", "plt.close()"), None),
        (drawing("", "plt.pcolormesh([[1, 2], [3, 4]])", SCATTER), None),
        (drawing("", "plt.scatter(*zip(*points))", "plt.gcf().supxlabel('x')"), None),
        (drawing("", SCATTER, "plt.waitforbuttonpress()"), None),
        (drawing("", SCATTER, "plt.ginput(1)", "plt.savefig('a.png')", "plt.show()"), None),
        (drawing("", "for p in points: plt.scatter(*p); plt.pause(1)", "plt.xlabel('x')"), None),
        (drawing("", "import matplotlib; matplotlib.use('TkAgg')", SCATTER), None),
        (
            drawing(
                "import seaborn",
                "seaborn.scatterplot(x=[p[0] for p in points], y=[p[1] for p in points])",
                "plt.xlabel('x')",
            ),
            None,
        ),
        (drawing("", SCATTER, "plt.axhline(0)", "plt.plot([], [], label='key')"), None),
        (drawing("", "plt.plot(*zip(*points, [float('nan')] * 2))", "plt.xlabel('x')"), None),
        (drawing("", "plt.xlabel('x')", "plt.twinx().scatter(*zip(*points))"), None),
        (drawing("", "plt.errorbar(*zip(*points), yerr=1)", "plt.xlabel('x')"), None),
        (drawing("", "for p in points: plt.gca().add_patch(plt.Circle(p, 1))"), "pending"),
        (drawing("", "plt.scatter(*zip(*points))", "plt.figtext(0.5, 0, 'x')"), "pending"),
        (drawing("", "plt.scatter(*zip(*points))", "plt.suptitle('x')"), "failed"),
        (drawing("import turtle", "for p in points: turtle.goto(p); turtle.dot()"), "pending"),
        (drawing("fig, ax = plt.subplots()", ON_AXES.replace("*points", "*points[1:]")), "failed"),
        (drawing("", "pass") + "    return None\nplt.scatter([1], [1])", "failed"),
    ],
)
def test_a_figure_is_read_however_it_is_shown(grade, work, status):
    assert grade("drawing", work).get("draw/e") == status


@pytest.mark.parametrize(
    ("above", "body", "status"),
    [
        ("from turtle import *", "pencolor('red'); lt(90); fd(n); ht(); return n", None),
        ("from turtle import *", "home(); lt(30); fd(n); return round(distance(0, 0))", None),
        ("import turtle", "t = turtle.Turtle(); t.circle(n / 2, 180); return t.ycor()", None),
        ("import turtle", "t = turtle.Pen(); t.seth(n); t.rt(0); return t.heading()", None),
        (
            "import turtle\nclass T(turtle.Turtle): pass",
            "t = T(); t.bk(n); return -t.pos()[0]",
            None,
        ),
        ("from turtle import *", "forwrd(n); return n", "failed"),
        ("from turtle import *", "fd(n); return 2 * n", "failed"),
        ("from turtle import *", "pensize(n); ht(); return width() + isvisible()", None),
        (
            "from turtle import *",
            "begin_poly(); fd(n); end_poly(); fd(1); a, b = get_poly(); return abs(b - a)",
            None,
        ),
        (
            "from turtle import *",
            "begin_poly(); circle(9, steps=n); return len(get_poly()) - 1",
            None,
        ),
        ("from turtle import *", "shapesize(n); return shapesize()[0]", "pending"),
        ("from tkinter import *", "Spinbox(Tk()); return n", "pending"),
        ("import tkinter", "return tkinter.IntVar(value=n).get()", "pending"),
        ("from matplotlib.pyplot import *", "stem([n]); return n", None),
        ("import matplotlib.pyplot as plt", "return plt.hist([0] * n, 1)[0][0]", None),
        ("import matplotlib.pyplot as plt", "plt.plot([n]); return n + 1", "failed"),
        ("import matplotlib.pyplot as plt", "return plt.hist([0] * n, 2)[0][0]", "failed"),
        ("import pandas", "pandas.Series([n]).plot(); return n", None),
    ],
)
def test_a_stand_in_gives_the_true_answer_or_the_check_waits(grade, above, body, status):
    assert grade("side", f"{above}\ndef side(n):\n    {body}\n").get("side/e") == status
