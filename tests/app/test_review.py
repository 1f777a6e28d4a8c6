"""What the teacher decides, by option or on the review page, and how it lasts."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import closing
from datetime import datetime
from urllib.request import ProxyHandler, build_opener
from xml.etree import ElementTree

import pytest
from school import (
    AUTOMATIC,
    DOUBLE,
    HALF,
    RIGHT,
    SPEC,
    TOKEN,
    WHY,
    School,
    csv_rows,
    refused,
    text_of,
)
from support import ROOT, command, results, scores, write_exercise

from grader import open_run
from grader.app import views
from grader.app.server import create_app
from grader.app.session import ReviewSession
from grader.classroom.gradebook import read_gradebook
from grader.classroom.store.folder import RunFolder
from grader.cli.jobs import class_junit
from grader.model.marks import mark
from grader.model.overrides import ClassSettings


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    school = School(tmp_path_factory.mktemp("school"))
    school.hand_in({"ana_sol.py": RIGHT, "leo_roy.py": HALF, "zb.py": HALF})
    school.grade()
    return school


@pytest.fixture
def school(graded, tmp_path):
    shutil.copytree(graded.folder, tmp_path, dirs_exist_ok=True)
    return School(tmp_path)


@pytest.mark.slow
def test_entries_survive_a_regrade_and_a_class_list_and_notice_new_work(school):
    school.enter("points", student="leo_roy", check=WHY, points="2", comment="Clear.")
    assert school.overrides()["students"]["leo_roy"]["checks"][WHY]["comment"] == "Clear."
    assert results(school.run)["leo_roy"]["final"] and "Clear." in school.page("leo_roy")
    school.grade(
        "--no-cache", "--class-list", school.file("list.csv", "ROY Léo\nSOL Ana\nLU Tom\n")
    )
    assert scores(school.run) == {"ROY Léo": 12, "SOL Ana": 16, "LU Tom": None, "zb": 8}
    assert "has changed" not in school.view()

    school.hand_in({"leo_roy.py": RIGHT})
    school.grade()
    assert scores(school.run)["ROY Léo"] == 20
    assert "has changed" in school.view() and "has changed" in school.export("csv")
    school.enter("points", student="ROY Léo", check=WHY, points="2", comment="Clear.")
    assert "has changed" not in school.view()

    (school.folder / "list.csv").unlink()
    assert "--class-list none" in school.grade(status=2)
    (school.work / "leo_roy.py").rename(school.work / "lr.py")
    assert "not in this run: ROY Léo" in school.grade("--class-list", "none")
    assert results(school.run)["lr"]["to_confirm"]
    assert "attach_student" in school.view("entries")
    school.enter("attach_student", name="ROY Léo", to="lr")
    assert scores(school.run)["lr"] == 20 and "not counted" not in school.view()


@pytest.mark.slow
def test_entries_follow_a_submission_when_a_namesake_hands_in(school):
    first = {"Léo Roy_41_assignsubmission_file/work.py": RIGHT}
    school.download(first)
    school.grade()
    school.enter("points", student="Léo Roy", check=WHY, points="2", comment="")
    school.download(first | {"Léo Roy_42_assignsubmission_file/work.py": RIGHT})
    school.grade()
    assert scores(school.run) == {"Léo Roy (41)": 20, "Léo Roy (42)": 16}


@pytest.mark.slow
def test_pairs_share_a_mark_and_owners_are_chosen_without_regrading(school):
    listed = "Élève;Binôme\nROY Léo;1\nLU Tom;1\nSOL Ana;\nBRÉVAN Zoé;\nEZE Hélène;\n"
    school.grade("--class-list", school.file("list.csv", listed))
    assert "already has" in school.enter("owners", 400, copy="zb", owner="SOL Ana")
    school.enter("owners", copy="zb", owner=["BRÉVAN Zoé", "EZE Hélène"])
    school.enter("points", student="EZE Hélène", check=WHY, points="1", comment="")
    assert list(scores(school.run).values()) == [8, 8, 16, 10, 10]
    assert "Zoé" not in school.page("EZE Hélène")
    school.enter("owners", copy="zb", nobody="1")
    assert list(scores(school.run).values()) == [8, 8, 16, None, None]
    school.grade()
    school.enter("owners", copy="zb", reset="1")
    assert scores(school.run)["zb"] == 10


def states(run):
    return {row[0]: (row[1], row[3]) for row in csv_rows((run / "grades.csv").read_bytes())[1:]}


@pytest.mark.slow
def test_a_submission_of_doubtful_owner_is_not_final_and_nobody_is_missing_meanwhile(school):
    listed = school.file("list.csv", "ROY Léo\nSOL Ana\nLU Tom\nBRÉVAN Zoé\nEZE Hélène\n")
    said = school.grade(*AUTOMATIC, "--class-list", listed)
    assert "5 students" in said and "so far" in said and "1 mark waits for you." in said
    school.enter("points", student="EZE Hélène", check="mark", points="9", comment="Oral.")
    school.enter("points", student="zb", check="mark", points="11", comment="Generous.")
    assert "among those authors: LU Tom, BRÉVAN Zoé." in school.export(
        "csv", "--to", "print", "--to", "anonymous"
    )
    for run in (school.run, school.run / "export"):
        assert states(run)["zb"] == ("", "author unknown")
        assert states(run)["LU Tom"] == ("", "submission to identify")
        assert states(run)["EZE Hélène"] == ("9", "final")
    for run in (school.run, school.run / "export" / "anonymous"):
        found = results(run).values()
        assert sum(s["final"] for s in found) == sum("unsettled" in s for s in found) == 3
        assert not any("missing" in s and not s["final"] for s in found)
        assert not any("not handed in" in p.read_text("utf-8") for p in run.rglob("*.html"))
    assert "to no student" in school.page("zb") and b"to no student" in school.exported(
        "print.html"
    )
    assert "not handed in" not in school.view()
    report = ElementTree.fromstring(class_junit(open_run(school.run)))
    assert report.find("testsuite[@name='LU Tom']").get("failures") == "0"

    school.enter("owners", copy="zb", owner="zoe brevan")
    assert states(school.run)["BRÉVAN Zoé"] == ("11", "final")
    assert states(school.run)["LU Tom"] == ("", "not handed in")
    assert results(school.run)["LU Tom"]["missing"]
    assert "not handed in" in school.page("LU Tom")
    school.enter("owners", copy="zb", owner="Zoé Brévant", outsider="on")
    assert "not in the class list" in school.view()


@pytest.mark.slow
def test_work_partly_marked_by_hand_is_not_exported_as_missing(school):
    school.grade("--class-list", school.file("list.csv", "ROY Léo\nSOL Ana\nzb\nLU Tom\nLU Léa\n"))
    school.enter("points", student="LU Tom", check=WHY, points="2", comment="")
    assert "LU Tom" in school.export("pronote", "--missing", "0")
    assert school.exported("pronote.txt").split(b"\r\n")[3:5] == [b"", b"0"]


def test_overrides_need_a_reason_and_weights_need_no_run(school):
    override = {"student": "leo_roy", "check": "total/examples"}
    assert "reason" in school.enter("points", 400, **override, points="1", comment=" ")
    assert "0 to 2" in school.enter("points", 400, **override, points="3", comment="Nearly.")
    school.enter("points", **override, points="1", comment="Nearly.")
    school.enter("weight", check=WHY, weight="0")
    assert scores(school.run) == {"ana_sol": 20, "leo_roy": 12.5, "zb": 10}
    school.enter("weight", check="total/examples", weight="4")
    school.enter("points", student="zb", check="mark", points="11", comment="Oral.")
    assert scores(school.run) == {"ana_sol": 20, "leo_roy": 12, "zb": 11}
    assert "Oral." in school.page("zb")
    school.enter("points", **override, points="", comment="")
    assert "leo_roy" not in school.overrides()["students"]


def test_a_whole_mark_keeps_its_share_on_another_scale(school):
    school.enter("points", student="zb", check="mark", points="12", comment="Oral.")
    school.enter("policy", out_of="10")
    assert scores(school.run)["zb"] == 6 and 'value="6"' in school.view("student?id=zb")
    school.enter("policy", out_of="100")
    assert scores(school.run)["zb"] == 60


def gated(folder, points):
    """`total/secret` needs `total/examples`, which is worth these points."""
    school = School(folder)
    spec = SPEC.replace("2\n        needs: []", f"{points}")
    write_exercise(school.spec.parent, RIGHT, spec.replace("hidden: true", "needs: [examples]"))
    school.hand_in({"ana.py": RIGHT, "leo.py": HALF, "tom.py": HALF, "zoe.py": DOUBLE})
    school.grade(*AUTOMATIC)
    return school


def waiting(school):
    return [name for name, student in results(school.run).items() if not student["final"]]


@pytest.mark.slow
@pytest.mark.parametrize("points", [2, 0])
def test_what_a_dropped_check_blocked_is_explained_and_marked_at_once(tmp_path, points):
    school = gated(tmp_path, points)
    school.enter("weight", check="total/examples", weight="0")
    assert waiting(school) == ["leo", "tom"]  # and not who never began the task
    for path in ("", "question?check=total/secret", "student?id=leo"):
        assert "not run, because it needs the check examples" in text_of(school.view(path))
    school.enter("points", student="leo", check="total/secret", points="2", comment="")
    shown = {"student": ["leo", "tom", "zoe"], "work": [""] * 3, "check": "total/secret"}
    assert "0 to 2" in school.enter("waiting", 400, **shown, points="3", comment="")
    school.enter("waiting", **shown, points="0.5", comment="Too early a return.")
    assert scores(school.run) == {"ana": 20, "leo": 20, "tom": 15, "zoe": 13.33}
    assert waiting(school) == [] and "Too early" in school.page("tom")


@pytest.mark.slow
def test_what_an_overruled_check_blocked_is_not_lost_silently(tmp_path):
    school = gated(tmp_path, 2)
    school.enter("points", student="leo", check="total/examples", points="2", comment="Right.")
    school.enter("points", student="tom", check="total/examples", points="1", comment="Nearly.")
    assert waiting(school) == ["leo"]


def test_a_long_question_opens_where_the_marking_stopped(school, monkeypatch):
    monkeypatch.setattr(views, "SUBMISSIONS_A_PAGE", 1)
    school.enter("points", student="ana_sol", check=WHY, points="1", comment="")
    for query, name in (("", "leo_roy"), ("&page=1", "ana_sol"), ("&page=99", "zb")):
        assert f'name="student" value="{name}"' in school.view(f"question?check={WHY}{query}")
    assert "zb" in school.view("owners?page=3") and "zb" not in school.view("owners")


@pytest.mark.slow
def test_an_open_review_agrees_with_the_files_whoever_changes_them(school):
    school.grade("--class-list", school.file("list.csv", "ROY Léo\nSOL Ana\nLU Tom\n"))
    with closing(ReviewSession(RunFolder(school.run))) as session:
        client = create_app(session, TOKEN, "en").test_client()
        for kind, form in (
            ("owners", {"copy": "zb", "nobody": "1"}),
            ("owners", {"copy": "zb", "owner": "LU Tom"}),
            ("points", {"student": "LU Tom", "check": WHY, "points": 1, "comment": "", "work": ""}),
            ("policy", {"deadline": "2026-10-12", "out_of": "10"}),
        ):
            assert client.post(f"/{TOKEN}/save/{kind}", data=form).status_code == 200
            assert session.gradebook() == read_gradebook(session.folder)
        session.publish()
        school.hand_in({"zb.py": RIGHT})
        school.grade()
        assert session.gradebook().students[2].mark.score == 9
        school.file("run/teacher.json", '{"format": 1}')
        assert session.gradebook().names("unsettled") == ["zb"]


def test_a_group_comment_reaches_only_its_group_and_hidden_cases_can_be_withheld(school):
    group = school.view("mistakes").partition('name="group" value="')[2].partition('"')[0]
    school.enter("group", group=group, comment="Mind the indentation.")
    told = [name for name in scores(school.run) if "Mind the" in school.page(name)]
    assert told == ["leo_roy", "zb"]
    school.enter("group", group=group, student="zb")
    assert "Mind the" in school.page("leo_roy") and "Mind the" not in school.page("zb")
    assert "31417" not in school.page("zb")
    school.enter("policy", answers_released="on")
    assert "31417" in school.page("zb")
    school.enter("policy", answers_released="on", withhold="on")
    assert "31417" not in school.page("zb") and "31417" in school.view("student?id=zb")


@pytest.mark.slow
def test_files_that_were_not_graded_are_named(school):
    school.hand_in({"tom_lu.html": "<p>My answers</p>"})
    school.grade()
    assert "tom_lu.html" in school.view() and "tom_lu.html" in school.view("report/index.html")


@pytest.mark.slow
def test_the_teacher_chooses_between_two_files(tmp_path):
    school = School(tmp_path)
    school.hand_in({"ana/first.py": HALF.replace("+=", "-="), "ana/second.py": RIGHT})
    school.grade(*AUTOMATIC)
    assert not results(school.run)["ana"]["final"]
    assert '<option value="second.py"' in school.view("student?id=ana")
    school.enter("student", student="ana", file="second.py", regrade="1")
    assert scores(school.run) == {"ana": 20} and results(school.run)["ana"]["final"]


@pytest.mark.slow
def test_dates_of_files_cost_nothing_unless_trusted(school):
    for name, day in (("ana_sol", 14), ("leo_roy", 14), ("zb", 11)):
        os.utime(school.work / f"{name}.py", (datetime(2026, 10, day, 12).timestamp(),) * 2)
    said = school.grade("--deadline", "2026-10-12", "--late", "0,8", "--round", "0,5")
    assert "ana_sol, leo_roy are dated after the deadline." in said
    assert scores(school.run) == {"ana_sol": 16, "leo_roy": 8, "zb": 8}
    school.grade("--file-dates", "--extension", "Léo Roy=13/10/2026")
    assert scores(school.run) == {"ana_sol": 14.5, "leo_roy": 7, "zb": 8}
    school.enter("student", student="ana_sol", deadline="", handed_in="2026-10-12")
    assert scores(school.run)["ana_sol"] == 16
    kept = school.overrides()
    assert "closest: leo_roy" in school.grade("--late=5", "--extension=Roy=2026-10-20", status=2)
    assert "not a date" in school.grade("--deadline", "soon", status=2)
    assert school.overrides() == kept
    school.grade("--deadline", "none")
    assert scores(school.run)["leo_roy"] == 8


def test_a_fault_of_the_grader_is_no_mark_and_halves_round_up(school):
    outline = RunFolder(school.run).run().outline
    passed = {check.key: "passed" for _, check in outline.checks()}
    assert mark(outline, passed | {"total/secret": "error"}).score is None
    assert mark(outline, passed, ClassSettings(weights=dict.fromkeys(passed, 0))).score is None
    policy = ClassSettings(deadline="2026-10-12T00:00", late_penalty=7.75, rounding=0.5)
    assert mark(outline, passed, policy, None, "2026-10-12T00:01").score == 12.5
    assert mark(outline, passed, policy, None, "2026-11-12T00:00").score == 0


@pytest.mark.parametrize(
    "text",
    [
        '{"format": 1, "policy": {',
        '{"format": 1, "polcy": {}}',
        '{"format": 1, "policy": {"rounding": 0}}',
        '{"format": 1, "policy": {"deadline": "soon"}}',
        "[]",
    ],
)
def test_a_damaged_teacher_file_is_never_written_over(school, text):
    (school.run / "teacher.json").write_text(text)
    client = create_app(ReviewSession(RunFolder(school.run)), TOKEN, "en").test_client()
    answer = client.post(f"/{TOKEN}/save/weight", data={"check": WHY, "weight": "0"})
    assert "left as it is" in answer.json["said"]
    assert (school.run / "teacher.json").read_text() == text


def test_a_teacher_file_edited_in_notepad(school):
    typed = {"format": 1, "policy": {"deadline": "2026-10-12"}, "owners": {"zb": ["Zoé"]}}
    (school.run / "teacher.json").write_bytes(
        json.dumps(typed, ensure_ascii=False).encode("cp1252")
    )
    assert "Zoé" in school.view() and "2026-10-12 23:59" in school.view("settings")
    (school.run / "teacher.json").write_text('{"format": 3}')
    with refused("stored.too_new"):
        RunFolder(school.run).overrides()


def test_only_the_reviews_own_pages_are_answered(school):
    client = create_app(ReviewSession(RunFolder(school.run)), TOKEN, "en").test_client()
    form, save = {"check": WHY, "weight": "0"}, f"/{TOKEN}/save/weight"
    for path in ("/", "/wrong/", "/é/", "/static/review.js"):
        assert client.get(path).status_code == 403
    assert client.get(f"/{TOKEN}/", headers={"Host": "example.org"}).status_code == 403
    for origin in ("http://example.org", "http://localhost:81", "null"):
        assert client.post(save, data=form, headers={"Origin": origin}).status_code == 403
    assert client.get(save, query_string=form).status_code == 405
    assert not (school.run / "teacher.json").exists()
    school.file("outside.html", "")
    for file in ("../outside.html", ".grader/run.json"):
        assert client.get(f"/{TOKEN}/report/{file}").status_code == 404
    assert "frame-ancestors 'none'" in client.get(f"/{TOKEN}/").headers["Content-Security-Policy"]
    assert "has changed" in text_of(client.get(f"/{TOKEN}/student?id=nobody").text)


@pytest.mark.parametrize("guide", ["teacher.md", "teacher.fr.md"])
def test_the_guides_teacher_file_is_understood(school, guide):
    example = (ROOT / "docs" / guide).read_text("utf-8").split("```json")[-1].partition("```")[0]
    school.file("run/teacher.json", example)
    assert RunFolder(school.run).overrides().about("LU Tom").mark.points == 12


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
def test_the_command_serves_until_ctrl_c_and_leaves_the_reports_up_to_date(school):
    with subprocess.Popen(
        [sys.executable, "-m", "grader", "review", school.run, "--no-browser"],
        stdout=subprocess.PIPE,
        text=True,
        # A test run in the background inherits an order to ignore Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as review:
        try:
            address = next(w for w in review.stdout.readline().split() if "://127.0.0.1:" in w)
            form = f"check={WHY}&weight=0".encode()
            build_opener(ProxyHandler({})).open(f"{address}save/weight", form).close()
        finally:
            review.send_signal(signal.SIGINT)
        assert "Everything is saved" in review.stdout.read()
    assert review.returncode == 0 and scores(school.run)["ana_sol"] == 20


def test_the_command_says_why_it_cannot_start(school):
    assert "complete folder of results" in command(
        "review", school.work, "--no-browser", "--lang=en", status=2
    )
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert "--port" in command("review", school.run, "--no-browser", "--port", port, status=2)
