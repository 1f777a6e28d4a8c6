"""Entries stay with their student, and one that no longer fits holds the mark open."""

import html
import json
import os
import re
import shutil
from datetime import datetime

import pytest
from school import (
    AUTOMATIC,
    HALF,
    RIGHT,
    SPEC,
    TOKEN,
    WHY,
    QuickSchool,
    csv_rows,
    quick_grading,
    refused,
    text_of,
)
from support import DATA, results, scores, write, write_exercise

from grader.app.server import create_app
from grader.app.session import ReviewSession
from grader.classroom.gradebook import read_gradebook
from grader.classroom.store.folder import RunFolder
from grader.classroom.store.history import read_history
from grader.errors import UsageError

pytestmark = pytest.mark.slow

LIST = "Élève;Binôme\nROY Léo;\nSOL Ana;\nLU Tom;1\nEZE Hélène;1\nLU Léa;\n"
LATE = ("--deadline", "2020-10-12", "--late", "2", "--file-dates")


@pytest.fixture(scope="module", autouse=True)
def _quick():
    with quick_grading():
        yield


@pytest.fixture
def school(tmp_path):
    return QuickSchool(tmp_path)


def start(school, files, *options, listed=True):
    school.hand_in(files)
    listing = ("--class-list", school.file("list.csv", LIST)) if listed else ()
    school.grade(*listing, *options)


def give(school, student, points, check=WHY, comment=""):
    school.enter("points", student=student, check=check, points=points, comment=comment)


def mark_of(school, student):
    found = results(school.run)[student]
    return found["score"], found["final"]


def confirm(school, name):
    [student] = [s for s in read_gradebook(RunFolder(school.run)).students if s.id == name]
    school.enter("confirm", student=name, work=student.work)


def seen_on(page, after):
    """What the first form after that text was drawn with."""
    return html.unescape(re.search(r'name="seen" value="([^"]*)"', page.partition(after)[2])[1])


@pytest.mark.parametrize("listed", [True, False])
@pytest.mark.parametrize("new", ["td_leo_v2.py", "td_leo (1).py", "TD-Leo2.py", "td_leo/final.py"])
def test_points_and_an_extension_outlast_a_new_file(school, listed, new):
    start(school, {"td_leo.py": HALF}, *LATE, listed=listed)
    if listed:
        school.enter("owners", copy="td_leo", owner="Roy")
    name = "ROY Léo" if listed else "td_leo"
    give(school, name, "1")
    school.enter("student", student=name, deadline="2099-01-01")
    (school.work / "td_leo.py").unlink()
    school.hand_in({new: RIGHT})
    name = name if listed else re.split("[./]", new)[0]
    assert f"commented on it: {name}." in school.grade()
    assert mark_of(school, name) == (18, False)
    assert "confirm your entries" in school.export("csv")
    assert "confirm your entries" in school.view() and name in school.view("entries")
    assert [name, ""] in [row[:2] for row in csv_rows(school.exported("grades.csv"))]
    confirm(school, name)
    assert mark_of(school, name) == (18, True)


def test_a_new_download_may_hold_a_students_work_under_another_name(school):
    school.download({"leo_roy.py": HALF, "ana_sol.py": RIGHT})
    school.grade("--class-list", school.file("list.csv", LIST))
    give(school, "ROY Léo", "1")
    school.work = write(school.folder / "again", {"tp Roy Léo.py": RIGHT})
    with refused("usage.copies_gone"):
        school.grade()
    school.hand_in({"ana_sol.py": RIGHT})
    school.grade()
    assert mark_of(school, "ROY Léo") == (18, False)


def test_entries_are_not_given_to_a_student_with_the_next_number(school):
    start(school, {"group1.py": RIGHT, "group3.py": RIGHT}, *AUTOMATIC, listed=False)
    give(school, "group1", "9", "mark", "Copied.")
    (school.work / "group1.py").rename(school.work / "group12.py")
    assert "not in this run: group1" in school.grade(*AUTOMATIC)
    school.grade(*AUTOMATIC)
    assert [mark_of(school, name) for name in ("group12", "group3")] == [(20, False), (20, True)]
    assert "Copied." in school.view("entries")
    school.enter("attach_student", name="group1", discard="1")
    assert mark_of(school, "group12") == (20, True)


@pytest.mark.parametrize("both_at_first", [True, False])
@pytest.mark.parametrize("second", ["Roy Léo (1)", "leo_roy_final"])
def test_setting_a_first_submission_aside_keeps_what_it_was_given(school, both_at_first, second):
    start(school, {"leo_roy.py": HALF} | ({f"{second}.py": RIGHT} if both_at_first else {}))
    [first] = [
        row.id for row in RunFolder(school.run).run().students if row.submission == "leo_roy"
    ]
    give(school, first, "13", "mark", "Oral.")
    school.hand_in({f"{second}.py": RIGHT})
    school.grade()
    school.enter("owners", copy="leo_roy", nobody="1")
    school.enter("owners", copy=second, owner="ROY Léo")
    assert mark_of(school, "ROY Léo") == (13, False)
    give(school, "ROY Léo", "17", "mark", "Better.")
    school.enter("owners", copy="leo_roy", alone="ROY Léo", instead="1")
    assert mark_of(school, "ROY Léo") == (13, True)


def test_points_leave_with_a_submission_that_was_anothers_and_an_extension_stays(school):
    start(school, {"tp.py": RIGHT}, *LATE)
    school.enter("owners", copy="tp", owner="ROY Léo")
    give(school, "ROY Léo", "1")
    school.enter("student", student="ROY Léo", deadline="2099-01-01")
    school.enter("owners", copy="tp", owner="SOL Ana")
    students = school.overrides()["students"]
    assert (list(students["ROY Léo"]), list(students["SOL Ana"])) == (["deadline"], ["checks"])
    assert results(school.run)["ROY Léo"]["missing"] and results(school.run)["SOL Ana"]["final"]


def test_partners_who_split_each_keep_the_entries(school):
    start(school, {"leo_roy_et_ana_sol.py": HALF})
    give(school, "SOL Ana", "1")
    (school.work / "leo_roy_et_ana_sol.py").unlink()
    school.hand_in({"leo_roy.py": RIGHT, "ana_sol.py": HALF})
    school.grade()
    give(school, "SOL Ana", "2")
    assert [mark_of(school, name) for name in ("ROY Léo", "SOL Ana")] == [(18, False), (12, True)]


def test_a_comment_or_points_on_another_file_wait_and_answers_come_from_the_chosen_one(school):
    versions = {"a.py": f"# Question 1: first go\n{HALF}", "b.py": f"# Question 1: again\n{RIGHT}"}
    start(school, {f"leo_roy/{name}": text for name, text in versions.items()}, listed=False)

    def choose(file):
        school.enter("student", student="leo_roy", file=file)
        school.grade()
        [row] = RunFolder(school.run).run().students
        return RunFolder(school.run).findings_of(row).tasks["reflection"].verdicts["why"].answer

    assert choose("a.py") == "Question 1: first go"
    give(school, "leo_roy", "1")
    school.enter("student", student="leo_roy", comment="Mind the return.")
    assert choose("b.py") == "Question 1: again"
    give(school, "leo_roy", "2")
    assert mark_of(school, "leo_roy") == (20, False)
    school.enter("student", student="leo_roy", comment="Mind the return.")
    assert mark_of(school, "leo_roy") == (20, True)
    (school.work / "leo_roy" / "b.py").rename(school.work / "leo_roy" / "work.py")
    assert "chooses b.py for leo_roy" in school.grade()
    confirm(school, "leo_roy")
    assert not results(school.run)["leo_roy"]["final"]


def respecify(school, spec):
    write_exercise(school.spec.parent, RIGHT, spec)
    return school.grade()


def test_points_and_weights_keep_their_share_when_the_spec_is_scaled(school):
    start(school, {"leo_roy.py": HALF}, listed=False)
    give(school, "leo_roy", "1.5")
    school.enter("weight", check="double/examples", weight="6")
    before = mark_of(school, "leo_roy")
    for factor in (2, 0.25):
        respecify(school, re.sub(r"(?<=points: )\d", lambda n, f=factor: f"{int(n[0]) * f}", SPEC))
        assert mark_of(school, "leo_roy") == before == (12.5, True)
    respecify(school, SPEC)
    assert 'name="points" value="1.5"' in school.view(f"question?check={WHY}")
    assert "changed the points of double" in respecify(school, SPEC.replace("ts: 4", "ts: 5"))
    assert mark_of(school, "leo_roy") == (12.5, False)
    school.enter("weight", check="double/examples", weight="6")
    assert mark_of(school, "leo_roy") == before


def test_entries_of_a_renamed_check_wait_to_be_attached(school):
    start(school, {"leo_roy.py": HALF, "ana_sol.py": RIGHT}, *AUTOMATIC, listed=False)
    give(school, "leo_roy", "2", "total/secret", "Fair enough.")
    school.grade("--tasks", "double")
    assert mark_of(school, "leo_roy") == (20, True)  # a task that is left out is not lost
    write_exercise(school.spec.parent, RIGHT, SPEC.replace("id: secret", "id: large"))
    assert "total/secret" in school.grade(*AUTOMATIC)
    assert [mark_of(school, name) for name in ("leo_roy", "ana_sol")] == [(10, False), (20, True)]
    assert "Fair enough." in school.view("entries")
    school.enter("attach_check", check="total/secret", to="total/large")
    assert mark_of(school, "leo_roy") == (15, True)


@pytest.mark.parametrize(
    ("entered", "named"),
    [
        ('"students": {"ana": {"checks": {"total/secret": {"points": 15}}}}', "total/secret"),
        ('"students": {"ana": {"checks": {"total/secert": {"points": 1}}}}', "total/secert"),
        ('"students": {"ana": {"mark": {"points": 120}}}', "more points for mark"),
        ('"policy": {"weights": {"totl/secret": 0}}', "totl/secret"),
    ],
)
def test_a_mistake_in_the_teachers_file_is_named_and_never_final(school, entered, named):
    start(school, {"ana.py": RIGHT}, *AUTOMATIC, listed=False)
    school.file("run/teacher.json", f'{{"format": 1, {entered}}}')
    for said in (school.export("csv"), text_of(school.view()), school.grade(*AUTOMATIC)):
        assert named in said and "teacher.json" in said
        assert not results(school.run)["ana"]["final"]
    assert "Nothing waits" not in school.view("entries")


def test_a_repeated_key_is_named_and_a_spoilt_file_has_a_backup(school):
    start(school, {"ana.py": RIGHT}, listed=False)
    give(school, "ana", "1")
    saved = (school.run / "teacher.json").read_bytes()
    school.file("run/teacher.json", '{"format": 1, "students": {"ana": {}, "ana": {}}}')
    with pytest.raises(UsageError) as caught:
        school.grade()
    said = caught.value.message.values
    assert said["fault"].values["name"] == "ana"
    assert (school.folder / said["file"]).read_bytes() == saved


def test_a_page_left_open_saves_only_what_was_changed_on_it(school):
    start(school, {"ana.py": RIGHT}, "--deadline", "2026-10-12", listed=False)
    old = {"deadline": "2026-10-12 23:59", "late": "", "out_of": "", "rounding": "0.01"}
    old["seen"] = seen_on(school.view("settings"), "save/policy")
    empty = {"student": "ana", "check": WHY, "points": "", "comment": ""}
    empty["seen"] = seen_on(school.view(f"question?check={WHY}"), "save/points")
    school.enter("policy", deadline="2026-10-19", withhold="on")
    give(school, "ana", "1")

    school.enter("policy", **old | {"late": "2"})
    assert "2026-10-19" in school.enter("policy", 409, **old | {"deadline": "2026-10-13"})
    policy = RunFolder(school.run).overrides().settings
    assert (policy.deadline[:10], policy.late_penalty, policy.withhold) == ("2026-10-19", 2, True)
    school.enter("points", 409, **empty)
    school.enter("points", 409, **empty | {"points": "2"})
    school.enter("points", **empty | {"comment": "Short."})
    assert "Reload" in school.enter("points", 400, **empty | {"comment": "Short.", "scale": "4"})
    assert mark_of(school, "ana") == (18, True) and "Short." in school.page("ana")


def test_a_table_that_cannot_be_rewritten_is_reported_and_caught_up(school):
    start(school, {"ana.py": RIGHT}, listed=False)
    table, session = school.run / "grades.csv", ReviewSession(RunFolder(school.run))
    table.unlink()
    table.mkdir()  # as hard to replace as a file that a spreadsheet holds on Windows
    form = {"student": "ana", "check": WHY, "points": "1", "comment": ""}
    answer = create_app(session, TOKEN, "en").test_client().post(f"/{TOKEN}/save/points", data=form)
    assert answer.json["said"] == "Saved." and "grades.csv" in answer.json["warning"]
    table.rmdir()
    school.export("xlsx")
    assert csv_rows(table.read_bytes())[1][:2] == ["ana", "18"]


def test_changes_are_undone_latest_first(school):
    start(school, {"ana.py": RIGHT}, listed=False)
    for points in ("1", "2", ""):
        give(school, "ana", points)
    with (school.run / ".grader" / "history.jsonl").open("a") as history:
        history.write('\n["2026-10-12T10:00:00", "poi')  # as a kill leaves it
    _, changed, cleared = (step.number for step in read_history(RunFolder(school.run)))
    assert "2 / 2 → removed" in text_of(school.view("history"))
    assert "later change" in school.enter("undo", 400, step=changed)
    school.enter("undo", step=cleared)
    school.enter("undo", step=changed)
    assert mark_of(school, "ana") == (18, True)
    assert len(read_history(RunFolder(school.run))) == 5


def cut_short(path):
    path.write_bytes(path.read_bytes()[:-200])


DAMAGE = {
    "run emptied": lambda run: (run / ".grader/run.json").write_bytes(b""),
    "run of another shape": lambda run: (run / ".grader/run.json").write_text('{"format": 1}'),
    "hidden folder gone": lambda run: shutil.rmtree(run / ".grader"),
    "findings gone": lambda run: shutil.rmtree(run / ".grader/findings"),
    "findings cut": lambda run: cut_short(next(run.glob(".grader/findings/*"))),
    "findings altered": lambda run: (path := next(run.glob(".grader/findings/*"))).write_bytes(
        path.read_bytes().replace(b'"failed"', b'"passed"')
    ),
    "reports gone": lambda run: [shutil.rmtree(run / "students"), (run / "grades.csv").unlink()],
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_grading_rebuilds_a_damaged_run(school, damage):
    start(school, {"leo_roy.py": HALF})
    give(school, "ROY Léo", "1", comment="Short.")
    DAMAGE[damage](school.run)
    school.grade()
    school.export("print")
    assert mark_of(school, "ROY Léo") == (10, True) and "Short." in school.page("ROY Léo")


def test_a_family_name_finds_its_student_and_never_makes_a_new_one(school):
    start(school, {"tp.py": RIGHT})
    assert "LU Tom, LU Léa" in school.enter("owners", 400, copy="tp", owner="Lu")
    assert "closest: ROY Léo" in school.enter("owners", 400, copy="tp", owner="Léo Roi")
    school.enter("owners", copy="tp", owner="sol")
    assert len(scores(school.run)) == 5 and scores(school.run)["SOL Ana"] == 16


def test_one_click_names_a_whole_pair(school):
    start(school, {"roy_et_sol.py": RIGHT, "helene.py": HALF})
    page = text_of(school.view("owners"))
    assert "ROY Léo + SOL Ana" in page and "EZE Hélène + LU Tom" in page
    school.enter("owners", copy="helene", suggested="EZE Hélène")
    school.enter("owners", copy="roy_et_sol", alone="ROY Léo")
    assert "Add SOL Ana" in school.view("owners")
    school.enter("owners", copy="roy_et_sol", suggested="ROY Léo")
    assert list(scores(school.run).values()) == [16, 16, 8, 8, None]


def test_two_submissions_of_a_student_show_their_dates_and_marks_and_count_once(school):
    school.hand_in({"leo_roy.py": HALF, "leo_roy_final.py": RIGHT, "ana_sol.py": RIGHT})
    for name, day in (("leo_roy", 10), ("leo_roy_final", 11)):
        os.utime(school.work / f"{name}.py", (datetime(2026, 10, day, 12).timestamp(),) * 2)
    said = school.grade(*AUTOMATIC, "--class-list", school.file("list.csv", LIST))
    assert "a mean of 20 and a median of 20 so far" in said
    page = " ".join(text_of(school.view("owners")).split())
    assert "2026-10-10 12:00 · 10 / 20" in page and "2026-10-11 12:00 · 20 / 20" in page


@pytest.fixture
def released(school):
    """A run that version 8f6aa14 graded, and that was marked in its review."""
    files = json.loads((DATA / "released_run.json").read_bytes())
    here = json.dumps(school.folder.resolve().as_posix())[1:-1]
    write(school.folder, {name: text.replace("SCHOOL", here) for name, text in files.items()})
    school.file("run/index.html", "")
    return school


def assert_whole(school, marks):
    assert {name: mark_of(school, name) for name in marks} == marks
    school.export("print", "--to", "pronote", "--to", "xlsx", "--to", "anonymous")
    assert school.exported("pronote.txt").split() == b"19,25 11,75 16,25 7,5 7,5 12".split()
    printed = school.exported("print.html").decode()
    for comment in ("Nearly.", "Good work.", "One indent off.", "Marked orally.", "Too short."):
        assert comment in printed
    assert printed.count("Mind the indentation.") == 3
    assert "Nothing waits" in school.view("entries")


def test_a_released_run_opens_and_exports_without_its_submissions(released):
    marks = {name: mark_of(released, name) for name in scores(released.run)}
    entered = (released.run / "teacher.json").read_bytes()
    shutil.rmtree(released.work)
    for page in ("", "owners", "mistakes", "settings", "history", f"question?check={WHY}"):
        assert "Review" in released.view(page)
    for name in marks:
        assert name in released.view(f"student?id={name}")
    assert_whole(released, marks)
    assert (released.run / "teacher.json").read_bytes() == entered
    released.enter("student", student="KA Lou", deadline="2026-11-01")
    assert_whole(released, marks)


def test_a_released_run_is_graded_again_whole(released):
    marks = {name: mark_of(released, name) for name in scores(released.run)}
    released.grade()
    assert_whole(released, marks)


def test_a_released_run_keeps_its_entries_through_new_files_and_new_points(released):
    (released.work / "ana_sol.py").rename(released.work / "Sol Ana.py")
    respecify(released, re.sub(r"(?<=points: )\d", lambda n: f"{int(n[0]) * 2}", SPEC))
    assert mark_of(released, "SOL Ana")[0] == 19.25
    assert mark_of(released, "ROY Léo") == (11.75, True)
