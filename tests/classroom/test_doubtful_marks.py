"""A mark in doubt is never final, and a typo in `teacher.json` loses nothing."""

import json
import shutil
from itertools import permutations

import pytest
from school import AUTOMATIC, DOUBLE, HALF, RIGHT, WHY, QuickSchool, quick_grading, refused
from support import results

from grader.classroom.gradebook import read_gradebook
from grader.classroom.store.folder import RunFolder
from grader.classroom.store.history import read_history
from grader.errors import UsageError
from grader.reports.whole_class.overview import Overview

LIST = "Élève\nROY Léo\nSOL Ana\nLU Tom\nLU Léa\nEZE Max\n"
BY_ANA = "# Private to Ana\n" + RIGHT


@pytest.fixture(scope="module", autouse=True)
def _quick():
    with quick_grading():
        yield


@pytest.fixture
def school(tmp_path):
    return QuickSchool(tmp_path)


def start(school, files, *options):
    school.hand_in(files)
    return school.grade("--class-list", school.file("list.csv", LIST), *options)


def mark_of(school, student):
    found = results(school.run)[student]
    return found["score"], found["final"]


def type_in(school, **sections):
    (school.run / "teacher.json").write_text(json.dumps(school.overrides() | sections))


def points(number):
    return {"checks": {WHY: {"points": number}}}


def undo(school, step, status=200):
    school.enter("undo", status, step=step.number)


def test_undoing_a_choice_of_file_grades_again_or_holds_the_mark(school):
    start(school, {"ana_sol/a.py": HALF, "ana_sol/b.py": RIGHT}, *AUTOMATIC)
    school.enter("student", student="SOL Ana", file="a.py")
    school.enter("student", student="SOL Ana", file="b.py")
    assert mark_of(school, "SOL Ana") == (20, True)
    undo(school, read_history(RunFolder(school.run))[-1])
    assert mark_of(school, "SOL Ana") == (10, True)
    shutil.rmtree(school.work)
    undo(school, read_history(RunFolder(school.run))[-1], status=400)
    assert mark_of(school, "SOL Ana") == (10, False)


def test_a_classmates_file_holds_the_mark_and_is_not_shown(school):
    name = "work.py"
    start(
        school,
        {
            "ana_sol.py": BY_ANA,
            f"leo_roy/{name}": DOUBLE,
            "leo_roy/Ana Sol (1).py": BY_ANA,
            f"tom_lu/{name}": DOUBLE,
            "tom_lu/other.py": BY_ANA.replace("result", "s"),
            f"lea_lu/{name}": RIGHT,
            "lea_lu/ana_sol.py": BY_ANA,
            "max_eze/mine.py": RIGHT,
        },
        *AUTOMATIC,
    )
    finals = {name: found["final"] for name, found in results(school.run).items()}
    assert [name for name, final in finals.items() if not final] == ["ROY Léo", "LU Tom"]
    assert not any("Private" in school.page(name) for name in ("ROY Léo", "LU Tom", "LU Léa"))
    assert "seems to be the work of SOL Ana" in school.view()
    school.enter("student", student="ROY Léo", file=name)
    school.enter("student", student="LU Tom", file="other.py")
    assert (mark_of(school, "ROY Léo"), mark_of(school, "LU Tom")) == ((10, True), (20, True))


def test_a_written_answer_is_not_shown_from_a_classmates_file(school):
    files = {"leo_roy/work.py": RIGHT, "leo_roy/ana_sol.py": "# Question 1: my own secret\n"}
    assert "seems to be the work of SOL Ana" in start(school, files)
    assert "my own secret" not in school.page("ROY Léo")


def test_the_backup_outlives_a_missing_teacher_file(school):
    start(school, {"ana_sol.py": RIGHT})
    school.enter("student", student="SOL Ana", comment="Oral.")
    (school.run / "teacher.json").unlink()
    with refused("stored.entries_gone"):
        school.grade("--round", "1")
    shutil.copy(RunFolder(school.run).backup_file, school.run / "teacher.json")
    school.grade()
    assert "Oral." in school.page("SOL Ana")


def test_typos_in_the_teacher_file_are_named_and_nothing_is_erased(school):
    start(school, {"ana_sol.py": RIGHT, "leo_roy.py": RIGHT})
    type_in(school, students={"SOL Ana": points(2), "ana_sol": points(1)})
    with refused("stored.two_entries"):
        school.grade()
    type_in(school, students={"SOL Ana": points(-2)})
    with pytest.raises(UsageError) as caught:
        school.grade()
    assert f"SOL Ana > checks > {WHY} > points = -2" in repr(caught.value.message)
    type_in(school, students={"SOL Ana": points(2), "Ana Sol": points(1)})
    assert "Ana Sol" in school.grade()
    assert school.overrides()["students"]["Ana Sol"] == points(1)
    type_in(school, students={}, owners={"ana_sol": ["SOL"], "leo_roi": []})
    said = school.grade()
    assert "only part of a name" in said and "Did you mean leo_roy" in said
    assert "SOL" not in results(school.run) and not mark_of(school, "SOL Ana")[1]


def test_a_second_submission_under_part_of_a_name_is_a_rival(school):
    files = {"ana_sol.py": HALF, "sol.py": RIGHT, "tom_lu.py": RIGHT, "lu.py": HALF}
    start(school, files, *AUTOMATIC)
    assert mark_of(school, "SOL Ana") == (None, False)
    assert mark_of(school, "LU Tom") == (20, True)  # `lu` may well be Léa's
    assert school.view("owners").count('id=ana_sol"') == 2
    school.enter("owners", copy="sol", nobody="1")
    assert mark_of(school, "SOL Ana") == (10, True)


def test_two_versions_without_a_class_list_are_pointed_out(school):
    school.hand_in({"td_lea.py": HALF, "td_lea_v2.py": RIGHT, "td_leo.py": RIGHT})
    assert "td_lea + td_lea_v2." in school.grade()
    school.enter("owners", copy="td_lea", nobody="1")
    assert "td_lea_v2" not in school.grade()


def test_exports_that_are_older_than_the_marks_are_set_aside(school):
    start(school, {"ana_sol.py": RIGHT})
    school.export("csv", "--to", "anonymous")
    exports = school.file("run/export/notes.txt", "mine").parent
    school.grade()
    assert (exports / "grades.csv").exists()
    school.enter("points", student="SOL Ana", check=WHY, points="1", comment="")
    school.export("pronote")
    names = {path.name for path in exports.iterdir()}
    assert names == {"notes.txt", "outdated", "pronote.txt", "pronote-names.txt"}
    assert {path.name for path in (exports / "outdated").iterdir()} == {"grades.csv", "anonymous"}


def test_the_class_page_and_the_anonymous_export_treat_hidden_and_written_checks_fairly(school):
    start(school, {"ana_sol.py": HALF, "leo_roy.py": HALF.replace("+=", "-=")})
    for student in ("SOL Ana", "ROY Léo"):
        school.enter("points", student=student, check=WHY, points="1.75", comment="")
    overview = Overview(read_gradebook(RunFolder(school.run)))
    assert WHY not in [rate.check.key for rate in overview.hardest]
    assert overview.hidden_cases[0].title != overview.hidden_cases[1].title
    school.export("anonymous")
    files = [path for path in (school.run / "export").rglob("*") if path.is_file()]
    assert not any(b"31417" in path.read_bytes() for path in files)


@pytest.mark.parametrize(("first", "second"), list(permutations(["ana_sol", "leo_roy"])))
def test_a_swap_of_owners_is_undone_step_by_step(school, first, second):
    names = {"ana_sol": "SOL Ana", "leo_roy": "ROY Léo"}
    start(school, {"ana_sol.py": RIGHT, "leo_roy.py": HALF})
    for student, number in zip(names.values(), "21", strict=True):
        school.enter("points", student=student, check=WHY, points=number, comment="")
    before = results(school.run)
    school.enter("owners", copy=first, nobody="1")
    school.enter("owners", copy=second, owner=names[first])
    school.enter("owners", copy=first, owner=names[second])
    for step in read_history(RunFolder(school.run))[:-4:-1]:
        undo(school, step)
    assert results(school.run) == before
