"""A small exercise with every kind of secret in it, and ways to run its pack."""

import os
import subprocess
import sys

from support import write, write_exercise

from grader.checks.script import Script
from grader.pack.folder import write_pack
from grader.planning.store import load_plan
from grader.spec.locate import find_spec

SOLUTION = """
    from tools import FACTOR

    def double(n):
        secret_local = n * FACTOR
        return secret_local

    def quadruple(n):
        return double(double(n))

    guess = 987654321
"""
RIGHT = """
from tools import FACTOR
def double(n):
    return n * FACTOR
def quadruple(n):
    return double(double(n))
"""
WRONG = RIGHT.replace("n * FACTOR", "n + FACTOR")
SPEC = """
    starter: starter.py
    also_right: [other.py]
    provides: [tools.py, datas/table.csv]
    helpers: checks.py
    out_of: 20
    seed: secret_seed
    mistakes:
      - {file: wrong.py, hint: secret_hint}
    tasks:
      - id: double
        setup: |
          def same(n):
              return n
          def secret_setup(n):
              return -n
        checks:
          - id: examples
            examples: |
              >>> double(same(4))
              8
          - id: secret_check
            hidden: true
            needs: [examples]
            given: &numbers {n: secret_strategy()}
            call: double(secret_setup(n))
            holds: secret_rule(result)
          - id: any
            needs: [secret_check]
            given: *numbers
            call: double(n)
            holds: result == expected and is_even(result)
      - id: quadruple
        uses: [double]
        checks:
          - id: any
            given: *numbers
            call: quadruple(n)
      - id: guess
        checks:
          - id: value
            examples: |
              >>> guess
"""
HELPERS = """
    from hypothesis import strategies as st

    def secret_strategy():
        return st.integers(10**4, 10**7)

    def secret_rule(n):
        return n < 0

    def is_even(n):
        return n % 2 == 0
"""


def small_spec(folder):
    write(folder, {"datas/table.csv": "a,b\n1,2\n"})
    return write_exercise(
        folder,
        SOLUTION,
        SPEC,
        starter_py="def double(n):\n    pass\n\ndef quadruple(n):\n    pass\n",
        other_py="def double(secret_other):\n    return secret_other + secret_other\n",
        wrong_py="def double(secret_wrong):\n    return secret_wrong\n",
        tools_py="FACTOR = 2\n",
        checks_py=HELPERS,
    )


def small_pack(folder, language="en", **options):
    write_pack(load_plan(small_spec(folder / "exercise")), folder / "pack", language, **options)
    return folder / "pack"


def bare(*arguments, cwd=None, status=0, python=(sys.executable,), encoding="utf-8", **variables):
    """With `-S`, nothing that is installed can be imported."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    done = subprocess.run(
        [*python, "-S", *map(str, arguments)],
        input="",
        capture_output=True,
        encoding=encoding,
        cwd=cwd,
        env=inherited | {"PYTHONIOENCODING": encoding} | variables,
        timeout=600,
    )
    said = done.stdout + done.stderr
    assert done.returncode == status, said
    assert "Traceback" not in said
    return said


def knn_functions():
    """The practical, less its drawings and whole-file runs, which are slow."""
    plan = load_plan(find_spec("knn-tp"))
    quick = (
        task.id
        for task in plan.exercise.tasks
        if not any(check.figures or isinstance(check.kind, Script) for check in task.checks)
    )
    return plan.keeping(",".join(quick))
