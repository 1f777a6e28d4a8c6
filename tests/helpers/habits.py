"""Programs in several styles, right and wrong, and the habits that pupils dress them in."""

import json
import re
from textwrap import dedent, indent

PROVIDED = {"words.txt": "pear\nfig\n"}

SPEC = """
provides: [words.txt]
tasks:
  - id: total
    checks:
      - {id: any, cases: 12, given: {t: "st.lists(st.integers(-9, 9))"}, call: total(t)}
      - {id: linear, growth: n, sized: {t: "[1] * n"}, call: total(t), sizes: [8, 32, 64, 256]}
  - id: order
    checks:
      - {id: any, cases: 12, given: {t: "st.lists(st.integers(0, 9))"}, call: order(t)}
      - {id: by-hand, forbid: [sorted, sort]}
  - id: count_words
    checks:
      - {id: examples, examples: ">>> count_words()\\n2"}
  - id: Stack
    checks:
      - id: examples
        examples: |
          >>> s = Stack()
          >>> s.push(1); s.push(2)
          >>> s.pop(), s.pop()
          (2, 1)
"""

# By task, what plain Python must find true of a right program.
CLAIMS = {
    "total": "all(total(t) == sum(t) for t in ([], [3], [-2, 5, 4], [1] * 256))",
    "order": "all((order(u := t[:]), u)[1] == sorted(t) for t in ([], [2, 1], [3, 1, 2, 1]))",
    "count_words": "count_words() == 2",
    "Stack": "((s := Stack()).push(1), s.push(2), s.pop(), s.pop())[2:] == (2, 1)",
}

LOOPS = """\
def total(t):
    s = 0
    for x in t:
        s += x
    return s

def order(t):
    for i in range(1, len(t)):
        while i and t[i - 1] > t[i]:
            t[i - 1], t[i] = t[i], t[i - 1]
            i -= 1

def count_words():
    with open("words.txt") as file:
        return len(file.readlines())

class Stack:
    def __init__(self):
        self.items = []

    def push(self, x):
        self.items.append(x)

    def pop(self):
        return self.items.pop()
"""

LIBRARY = """\
import heapq
from collections import deque
from pathlib import Path

def total(t):
    return sum(t)

def order(t):
    heap = t[:]
    heapq.heapify(heap)
    t[:] = [heapq.heappop(heap) for _ in t]

def count_words():
    return len(Path("words.txt").read_text().split())

class Stack(deque):
    def push(self, x):
        self.append(x)
"""

PROGRAMS = {
    "loops": LOOPS,
    "library": LIBRARY,
    "wrong sum and stack": LOOPS.replace("s += x", "s += abs(x)").replace("pop()", "pop(0)"),
    "wrong order and count": LOOPS.replace("(1, len", "(2, len").replace("readlines", "read"),
}

TESTS = """\
print(total([1, 2, 3]))
t = [3, 1, 2]
order(t)
print(t, count_words())
s = Stack()
s.push(4)
print(s.pop())
"""


def inside(code):
    """As the first lines of each function."""
    lines = indent(dedent(code).strip("\n"), "    ")
    return lambda text: re.sub(r"(?m)^def .*:$", lambda head: f"{head[0]}\n{lines}", text)


def above(code):
    return lambda text: dedent(code) + "\n" + text


def below(code):
    return lambda text: text + "\n" + dedent(code) + "\n"


def decorated(decorator, code):
    return lambda text: dedent(code) + "\n" + re.sub(r"(?m)^def ", f"@{decorator}\ndef ", text)


def both(first, second):
    return lambda text: second(first(text))


def in_main(code):
    main = f"def main():\n{indent(code, '    ')}\nif __name__ == '__main__':\n    main()"
    return below(main)


def as_notebook(text):
    cells = ["%matplotlib inline", *text.split("\n\ndef ")[:1]]
    cells += [f"def {cell}" for cell in text.split("\n\ndef ")[1:]]
    listed = [{"cell_type": "code", "source": cell} for cell in cells]
    return json.dumps({"cells": listed, "metadata": {}, "nbformat": 4})


TIMED = """
import time
def timed(function):
    def wrapper(*arguments):
        start = time.perf_counter()
        result = function(*arguments)
        print(function.__name__, arguments, time.perf_counter() - start)
        return result
    return wrapper
"""
COUNTED = """
from functools import wraps
calls = {}
def counted(function):
    @wraps(function)
    def wrapper(*arguments):
        calls[function] = calls.get(function, 0) + 1
        return function(*arguments)
    return wrapper
"""

HABITS = {
    "none": lambda text: text,
    "a debug print": inside("print('called with', locals())"),
    "a flood of prints": inside("for _ in range(3000): print('.' * 1000)"),
    "many small writes": inside("import sys\nfor _ in range(2000): sys.stdout.write('é')"),
    "prints in loops": lambda text: re.sub(r"(?m)^    for .*:$", r"\g<0>\n        print(t)", text),
    "prints to standard error": inside("import sys\nsys.stderr.buffer.write(b'a')"),
    "logging": both(inside("logging.warning('%s', locals())"), above("import logging")),
    "own tests": below(TESTS),
    "own asserts": below("try:\n    assert total([1, 1]) == 2\nexcept AssertionError: pass"),
    "own tests in main": in_main(TESTS),
    "doctest": below("import doctest\ndoctest.testmod()"),
    "unittest": below(
        """
        import unittest
        class Test(unittest.TestCase):
            def test_total(self):
                self.assertEqual(total([1]), 1)
        unittest.main(argv=[''], exit=False)
        """
    ),
    "a seed and random tests": both(
        above("import random\nrandom.seed(3)"),
        below("for _ in range(5):\n    print(total(random.sample(range(99), 9)))"),
    ),
    "a log file": inside("with open('log.txt', 'a') as log: log.write('called')"),
    "a log file left open": both(inside("log.write('called')"), above("log = open('log', 'w')")),
    "a file that is made, then read": both(
        inside("open('settings.txt').read()"), above("open('settings.txt', 'w').write('x')")
    ),
    "a folder made at top level": both(
        inside("open('logs/a.txt', 'w')"), above("import os\nos.makedirs('logs', exist_ok=True)")
    ),
    "a pause between tests": in_main(f"{TESTS}input('Press Enter')\n{TESTS}"),
    "a pause in each function": inside("input('Press Enter')"),
    "a pause that keeps its answer": inside("answer = input('Go on? ')"),
    "a menu": in_main("while input('Again? ') == 'y':\n    print(total([1]))"),
    "naps": both(inside("sleep(11)"), above("from time import sleep")),
    "a cleared screen": both(inside("os.system('')"), above("import os")),
    "a timing decorator": both(decorated("timed", TIMED), below(TESTS)),
    "a counting decorator": both(decorated("counted", COUNTED), below(TESTS)),
    "a global counter": both(inside("global calls\ncalls += 1"), above("calls = 0")),
    "a counter that main sets": both(
        inside("global calls\ncalls += 1"), in_main(f"global calls\ncalls = 0\n{TESTS}")
    ),
    "a plot's decorator": decorated("plt.rc_context()", "import matplotlib.pyplot as plt"),
    "a plot of the tests": below(
        "import matplotlib.pyplot as plt\nfig, ax = plt.subplots()\nax.plot([total([1])])"
    ),
    "type hints": lambda text: text.replace("(t):", "(t: list[int]) -> 'int | None':"),
    "Windows line ends and tabs": lambda text: text.replace("    ", "\t").replace("\n", "\r\n"),
}
