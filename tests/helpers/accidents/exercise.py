"""Four functions worth 5 points each: 2 for the examples, 3 for a property."""

import json
from dataclasses import dataclass
from textwrap import dedent

TOTAL = "def total(t):\n    s = 0\n    for x in t:\n        s += x\n    return s\n"
DOUBLE = "def double(n):\n    return 2 * n\n"
EVENS = "def evens(t):\n    return [x for x in t if x % 2 == 0]\n"
GREET = "def greet(name):\n    return 'Hé ' + name\n"
SOLUTION = "\n".join([TOTAL, DOUBLE, EVENS, GREET])
PROVIDED = {"table.csv": "factor\n2\n", "tools.py": "def twice(n):\n    return n + n\n"}

SPEC = """
provides: [table.csv, tools.py]
tasks:
  - id: total
    checks:
      - {id: examples, points: 2, examples: ">>> total([1, 2, 3])\\n6\\n>>> total([])\\n0"}
      - id: any
        points: 3
        cases: 15
        given: {t: "st.lists(st.integers(-9, 9))"}
        call: total(t)
  - id: double
    checks:
      - id: examples
        points: 2
        examples: ">>> double(4)\\n8\\n>>> double(1)\\n2"
      - {id: any, points: 3, cases: 15, given: {n: "st.integers(-50, 50)"}, call: double(n)}
  - id: evens
    checks:
      - {id: examples, points: 2, examples: ">>> evens([1, 2, 4])\\n[2, 4]"}
      - id: any
        points: 3
        cases: 15
        given: {t: "st.lists(st.integers(-9, 9))"}
        call: evens(t)
  - id: greet
    checks:
      - {id: examples, points: 2, examples: ">>> greet('Zoé')\\n'Hé Zoé'"}
      - {id: any, points: 3, cases: 15, given: {name: "st.text('abé')"}, call: greet(name)}
"""

HERE = "# here"


@dataclass(frozen=True)
class Accident:
    """The message `says` must name the line that ends in `# here`, if there is one."""

    name: str
    work: object  # the text or bytes of work.py, or files by name
    mark: float | None
    says: str | None = None
    pending: int = 0  # checks that wait for the teacher

    @property
    def line(self):
        lines = self.work.split("\n") if isinstance(self.work, str) else ()
        return next((n for n, line in enumerate(lines, 1) if line.endswith(HERE)), None)


def block(text):
    return dedent(text).strip("\n") + "\n"


def instead(text):
    """The solution, with this in the place of `double`: sound code stands on both sides."""
    return SOLUTION.replace(DOUBLE, block(text))


def body(text):
    """The solution, with this as the body of `double`."""
    return instead("def double(n):\n" + "".join(f"    {x}\n" for x in block(text).splitlines()))


def before(text):
    return block(text) + SOLUTION


def after(text):
    return SOLUTION + block(text)


def notebook(*cells, as_lines=True, **options):
    """A cell is its code, or a whole cell."""

    def whole(cell):
        source = cell.splitlines(True) if as_lines else cell
        return {"cell_type": "code", "metadata": {}, "outputs": [], "source": source}

    listed = [whole(cell) if isinstance(cell, str) else cell for cell in cells]
    return json.dumps({"cells": listed, "metadata": {}, "nbformat": 4}, **options).encode()
