"""Drafts of functions: right code loses nothing, wrong code is caught, and guesses are asked."""

import pytest
import yaml
from support import grading, write

from grader.authoring.mutants import mutants
from grader.authoring.scaffold import from_solution
from grader.locale import Wording

pytestmark = pytest.mark.slow

EXERCISES = {
    "boundaries": """
        def leap(year):
            return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)

        def adult(age):
            return age >= 18

        def grade(mark: float) -> str:
            assert 0 <= mark <= 20
            return "good" if mark >= 14 else "fair"

        assert leap(2024) and not leap(2023)
        print(adult(3), adult(4), adult(8))
        """,
    "invariants": """
        def merge(a, b):
            out, i, j = [], 0, 0
            while i < len(a) and j < len(b):
                if a[i] <= b[j]:
                    out.append(a[i])
                    i += 1
                else:
                    out.append(b[j])
                    j += 1
            return out + a[i:] + b[j:]

        def digits(n, base):
            found = []
            while n != 0:
                found.append(n % base)
                n //= base
            return found[::-1]

        def dot(u, v):
            return sum(a * b for a, b in zip(u, v))

        def row_sum(grid, i):
            return sum(grid[i])

        def oldest(people):
            return max(people, key=lambda person: person["age"])["name"]

        def change(amount, coins):
            count = 0
            for coin in coins:
                count, amount = count + amount // coin, amount % coin
            return count

        assert merge([1, 4], [2, 3]) == [1, 2, 3, 4]
        assert digits(5, 2) == [1, 0, 1]
        assert digits(255, 16) == [15, 15]
        assert dot([2, 1], [3, 4]) == 10
        assert dot([1, 0, 2], [5, 1, 1]) == 7
        assert row_sum([[1, 2, 3], [4, 5, 7]], 0) == 6
        assert oldest([{"name": "Ann", "age": 30}, {"name": "Bob", "age": 41}]) == "Bob"
        assert change(13, [10, 5, 2, 1]) == 3
        """,
    "questions": """
        def mean(marks):
            return sum(marks) / len(marks) if marks else None

        def divisors(n):
            return [d for d in range(1, n + 1) if n % d == 0]

        def position(t, x):
            for i in range(len(t)):
                if t[i] == x:
                    return i
            return -1

        assert mean([10, 15, 11]) == 12
        assert position([4, 2, 7], 7) == 2
        assert position([4, 2, 7], 5) == -1
        print(divisors(12))
        """,
    "leniency": """
        import random

        def root(x):
            guess = x
            while abs(guess * guess - x) > 0.001:
                guess = (guess + x / guess) / 2
            return guess

        def evens(n):
            yield from range(0, n, 2)

        def flip(t):
            t.reverse()
            return t

        def roll(count):
            return [random.randint(1, 6) for _ in range(count)]

        def common(a, b):
            return list(set(a) & set(b))

        def check_root():
            assert abs(root(2) - 1.414) < 0.01

        check_root()
        assert list(evens(5)) == [0, 2, 4]
        assert list(evens(2)) == [9]
        sample = [3, 1, 2]
        flip(sample)
        assert sample == [2, 1, 3]
        print(roll(3))
        print(common(["ant", "bee", "cat"], ["cat", "dog", "ant"]))
        """,
}


@pytest.fixture(scope="module")
def drafts(tmp_path_factory):
    folders = {}

    def folder_of(name):
        if name not in folders:
            folders[name] = write(tmp_path_factory.mktemp(name), {"solution.py": EXERCISES[name]})
            from_solution(folders[name] / "solution.py", folders[name], Wording("en"))
        return folders[name]

    return folder_of


def tasks_in(folder):
    spec = yaml.safe_load((folder / "spec.yaml").read_text(encoding="utf-8"))
    return {task["id"]: task for task in spec["tasks"]}


def outcome(verdicts):
    for status in ("failed", "pending"):
        for verdict in verdicts:
            if verdict.status == status:
                return verdict.question or status
    return "passed"


WORKS = {
    "boundaries": [
        ("import calendar\nleap = calendar.isleap", "leap", "passed"),
        ("def leap(y): return y % 4 == 0 and y % 100 != 0", "leap", "failed"),
        ("def leap(y): return y % 4 == 0", "leap", "failed"),
        ("def adult(age): return age > 17", "adult", "passed"),
        ("def adult(age): return age > 18", "adult", "failed"),
        ("def adult(age): return False", "adult", "failed"),
        ("def grade(m): return 'fair' if m < 14 else 'good'", "grade", "passed"),
        ("def grade(m): return 'fair' if m <= 14 else 'good'", "grade", "failed"),
    ],
    "invariants": [
        ("def merge(a, b): return sorted(a + b)", "merge", "passed"),
        ("def merge(a, b): return [x for p in zip(a, b) for x in sorted(p)]", "merge", "failed"),
        ("def digits(n, b): return digits(n // b, b) + [n % b] if n else []", "digits", "passed"),
        ("def dot(u, v): return sum(u[i] * v[i] for i in range(len(u)))", "dot", "passed"),
        ("def row_sum(g, i): return sum(g[i][:len(g[0])])", "row_sum", "passed"),
        ("def row_sum(g, i): return sum(g[0])", "row_sum", "failed"),
        ("def oldest(people): return people[-1]['name']", "oldest", "failed"),
        (
            "def change(a, c): return a and a // c[0] + change(a % c[0], c[1:])",
            "change",
            "empty",
        ),
    ],
    "questions": [
        ("def mean(t): return sum(t) / len(t)", "mean", "empty"),
        ("def mean(t): return sum(t) // len(t)", "mean", "failed"),
        ("def divisors(n): return [d for d in range(n, 0, -1) if n % d == 0]", "divisors", "order"),
        ("def divisors(n): return [d for d in range(1, n) if n % d == 0]", "divisors", "failed"),
        (
            "def position(t, x): return max([-1] + [i for i, v in enumerate(t) if v == x])",
            "position",
            "ties",
        ),
    ],
    "leniency": [
        ("def root(x): return x ** 0.5", "root", "inexact"),
        ("def evens(n): return [i for i in range(n) if i % 2 == 0]", "evens", "passed"),
        ("def common(a, b): return sorted({x for x in a if x in b})", "common", "passed"),
        ("def flip(t): t[:] = t[::-1]", "flip", "passed"),
        ("def flip(t): t[0], t[-1] = t[-1], t[0]", "flip", "failed"),
        ("import random\ndef roll(n): return random.choices(range(1, 7), k=n)", "roll", "passed"),
        ("import random\ndef roll(n): return random.choices(range(1, 6), k=n)", "roll", "failed"),
        ("import random\ndef roll(n): return [random.randint(1, 6)] * n", "roll", "failed"),
    ],
}


@pytest.mark.parametrize("name", WORKS)
def test_a_draft_is_fair_as_it_is(drafts, name):
    with grading(drafts(name) / "spec.yaml") as grade:
        assert grade((drafts(name) / "solution.py").read_text()).score == 20
        assert grade((drafts(name) / "starter.py").read_text()).score == 0
        found = [
            (code, task, outcome(grade(code).findings.tasks[task].verdicts.values()))
            for code, task, _ in WORKS[name]
        ]
    assert found == WORKS[name]


@pytest.mark.parametrize("name", EXERCISES)
def test_a_draft_asks_a_handful_of_questions_at_most(drafts, name):
    questions = [q for task in tasks_in(drafts(name)).values() for q in task.get("questions", [])]
    assert 0 < len(questions) <= 5
    assert not any(question["about"].startswith("about.") for question in questions)


def test_examples_hold_only_what_the_teacher_wrote(drafts):
    tasks = tasks_in(drafts("boundaries"))
    written = [c["examples"] for task in tasks.values() for c in task["checks"] if "examples" in c]
    assert written[1:] == [">>> adult(3)\n>>> adult(4)\n>>> adult(8)\n"]


def test_tests_and_wrong_examples_stay_out(drafts):
    folder = drafts("leniency")
    assert list(tasks_in(folder)) == ["root", "evens", "flip", "roll", "common"]
    assert "[9]" not in (folder / "spec.yaml").read_text(encoding="utf-8")
    starter = (folder / "starter.py").read_text()
    assert "check_root" not in starter
    assert "sample" not in starter


def test_the_teachers_trials_are_not_mutated():
    source = "LIMIT = 3\ndef f(x):\n    return x < LIMIT\nsample = 7\nassert not f(sample)\nf(2)\n"
    assert {mutant.line for mutant in mutants(source, ["f"])} == {1, 3}


def test_a_script_is_tried_at_its_boundaries(tmp_path):
    script = "age = int(input())\nprint('adult' if age >= 18 else 'minor')\n"
    write(tmp_path, {"solution.py": script})
    with grading(from_solution(tmp_path / "solution.py", tmp_path, Wording("en"))) as grade:
        assert grade(script.replace(">= 18", "> 17")).score == 20
        assert grade(script.replace(">=", ">")).score == 0
