"""The teacher is warned when the class agrees against the reference, and only then."""

from dataclasses import replace

import pytest
from school import text_of
from support import write, write_exercise

import grader
from grader.locale import Wording
from grader.reports.whole_class.consensus import consensuses
from grader.reports.whole_class.pages import class_page

SPEC = """
tasks:
  - id: adult
    checks:
      - {id: any, cases: 20, given: {age: "st.integers(14, 22)"}, call: adult(age)}
  - id: double
    checks:
      - {id: any, cases: 10, given: {n: "st.integers(1, 50)"}, call: double(n)}
"""
KINDS = {  # the reference is wrong at 18
    "like": ("age > 18", "2 * n"),
    "right": ("age >= 18", "2 * n"),
    "weak": ("age > 20", "0"),
    "own": ("age > 14 + NUMBER % 3 if NUMBER < 3 else age < 15 + NUMBER", "2 * n"),
}


def code(kind, number=0):
    adult, double = KINDS[kind]
    text = f"def adult(age):\n    return {adult}\ndef double(n):\n    return {double}\n"
    return text.replace("NUMBER", str(number))


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("consensus")
    counts = {"like": 4, "right": 5, "weak": 3, "own": 7}
    files = {f"{kind}-{n}.py": code(kind, n) for kind in counts for n in range(counts[kind])}
    spec = write_exercise(folder / "ages", code("like"), SPEC)
    return grader.grade_class(spec, write(folder / "class", files), folder / "run", jobs=1)


def part_of(run, **counts):
    kept = {f"{kind}-{n}" for kind, count in counts.items() for n in range(count)}
    return replace(run.gradebook, students=[s for s in run.gradebook.students if s.id in kept])


@pytest.mark.parametrize(
    ("counts", "warns"),
    [
        ({"right": 3}, True),
        ({"right": 5, "like": 4}, True),
        ({"right": 4, "like": 1, "weak": 3, "own": 3}, True),
        ({"right": 2}, False),
        ({"right": 3, "like": 4}, False),
        ({"right": 4, "like": 4}, False),
        ({"right": 3, "like": 1, "own": 7}, False),
        ({"weak": 3, "like": 3}, False),
    ],
)
def test_it_takes_most_of_those_who_are_otherwise_right(run, counts, warns):
    assert [agreed.task for agreed in consensuses(part_of(run, **counts))] == ["adult"][:warns]


def test_the_warning_shows_the_case_and_both_results(run):
    gradebook = part_of(run, right=5, like=1)
    said = " ".join(map(Wording("en").plain, grader.Run(gradebook).messages))
    assert "On adult(18), yours gives False and theirs give True." in said
    page = text_of(class_page(gradebook).decode())
    assert "5 submissions that are otherwise right" in page and "age = 18" in page
