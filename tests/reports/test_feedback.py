"""What a student is told, and what is kept from them, on a page, on paper and in a terminal."""

import html
import json
import re
from dataclasses import replace

import pytest
from school import School, text_of
from support import command, write_exercise

from grader.classroom.gradebook import read_gradebook
from grader.classroom.store.folder import RunFolder
from grader.grading.disclosure import is_complete
from grader.locale import Wording
from grader.model.exercise import Source
from grader.model.overrides import ClassSettings, ManualPoints, StudentOverrides
from grader.reports.ci.rows import rows_of
from grader.reports.student.feedback import feedback_of
from grader.reports.student.terminal import Terminal
from grader.reports.whole_class.overview import Overview, summary
from grader.reports.whole_class.pages import class_page, student_page
from grader.reports.whole_class.summaries import republish
from grader.source.module import Module

pytestmark = pytest.mark.slow

SQUARES = "def squares(n):\n    return [k * k for k in range(1, n + 1)]\n\n"
LAST = 'def last(n):\n    """Provided."""\n    return squares(n)[-1]\n\n'
REPORT = 'for k in range(1, 21):\n    print("k =", k, "gives", k * k)\n'
RIGHT = f'{SQUARES}{LAST}by_hand = 86421\n{REPORT}print("by hand", by_hand)\n'
STARTER = f"def squares(n):\n    ...\n\n{LAST}by_hand = ...\n"
LONG_CALL = f"squares(len({list(range(100, 160))}) - 40)"
SPEC = f"""
starter: starter.py
out_of: 20
tasks:
  - id: squares
    checks:
      - id: examples
        title: A first example
        examples: |
          >>> {LONG_CALL}
      - id: length
        title: One square for each number
        needs: []
        given: {{n: "st.integers(20, 60)"}}
        call: squares(n)
        holds: type(result) is list and len(result) == n
      - {{id: after, title: Later, needs: [examples], examples: ">>> squares(1)"}}
      - {{id: last, title: Latest, needs: [after], examples: ">>> squares(2)"}}
  - id: last
    uses: [squares]
    checks:
      - {{id: works, points: 0, examples: ">>> last(3)"}}
  - id: report
    defines: []
    checks:
      - id: twenty
        title: Twenty lines
        script: [{{}}]
        keep_going: true
        holds: all(k * k in numbers_in(result) for k in range(1, 21)) and 'k = 1 ' in result
  - id: by_hand
    setup: |
      ANSWER = 86421
      def digits(number):
          return len(str(number))
    checks:
      - {{id: size, points: 0, examples: ">>> digits(by_hand)"}}
      - {{id: few, points: 0, hidden: true, needs: [], call: by_hand + n,
          given: {{n: "st.sampled_from([0, 1, 2])"}}}}
      - {{id: value, hidden: true, needs: [], examples: ">>> by_hand"}}
      - id: claim
        hidden: true
        needs: []
        examples: |
          >>> abs(by_hand - 86421) < 1
          True
      - {{id: rule, hidden: true, needs: [], call: by_hand, holds: result == 86421}}
      - {{id: test, hidden: true, needs: [], pytest: test_hand.py}}
  - id: secrets
    defines: [squares]
    checks:
      - {{id: run, hidden: true, needs: [], script: [{{}}]}}
      - id: drawn
        hidden: true
        needs: []
        given: {{n: "st.integers(777, 999)"}}
        call: squares(n)[-1]
"""
TEST = "from work import by_hand\n\ndef test_it():\n    assert by_hand == 86421\n"
SHORT = RIGHT.replace("n + 1", "n").replace("21):", "20):").replace("86421", "5")
FLOOD = f"{SQUARES}{LAST}by_hand = 5\nk = 1\nwhile k <= 20:\n    print(k, k * k)\n"
CLASSMATE = "# written by a classmate\ndef unrelated(:\n    return 'their secret'\n"
CLASS = {
    "right.py": RIGHT,
    "short.py": SHORT,
    "flood.py": FLOOD,
    "starter.py": STARTER,
    "folder/work.py": "from tools import squares\n" + SHORT.partition("\n\n")[2],
    "folder/tools.py": "# my own tools\n" + SQUARES,
    "folder/other.py": CLASSMATE,
}


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    school = School(tmp_path_factory.mktemp("school"))
    folder = school.folder / "squares"
    school.spec = write_exercise(folder, RIGHT, SPEC, starter_py=STARTER, test_hand_py=TEST)
    school.hand_in(CLASS)
    school.grade()
    school.export("print")
    return school


@pytest.fixture(scope="module")
def gradebook(school):
    return read_gradebook(RunFolder(school.run))


def plain(page):
    return " ".join(html.unescape(text_of(page)).split())


def named(gradebook, name):
    return next(student for student in gradebook.students if student.id == name)


def feedback(gradebook, name, policy=None):
    student = named(gradebook, name)
    found = gradebook.folder.findings_of(student.record)
    return feedback_of(gradebook.run.outline, found, student.mark, policy)


def page_under(gradebook, name, policy, student_overrides=None, language="en"):
    overrides = replace(
        gradebook.overrides,
        settings=policy,
        students={name: student_overrides or StudentOverrides()},
    )
    student = named(gradebook.under(overrides), name)
    found = gradebook.folder.findings_of(student.record)
    return plain(student_page(gradebook.run.outline, policy, language, student, found).decode())


@pytest.fixture(params=["page", "paper", "terminal"])
def told(request, school, gradebook):
    def on_paper(name):
        sheets = school.exported("print.html").decode().split("<article")
        return plain("<body>" + next(sheet for sheet in sheets if f"<h1>{name}</h1>" in sheet))

    return {
        "page": lambda name: plain(school.page(name)),
        "paper": on_paper,
        "terminal": lambda name: Terminal(Wording("en")).text(
            feedback(gradebook, name, ClassSettings())
        ),
    }[request.param]


def test_a_skipped_check_names_the_failure_at_its_root(told):
    assert re.search(r"Latest.{0,40}this must pass first: A first example", told("short"))


def test_one_item_or_line_too_few_is_counted(told):
    said = told("short")
    assert "The result has 19 items, and a right answer has 20." in said
    assert re.search(r"len\(result\) == n\. Here, len\(result\) is \d+", said)
    assert "count from 1 to 19, where a right answer counts from 1 to 20" in said


def test_only_the_part_of_the_right_output_that_the_rule_asks_for_is_shown(gradebook):
    case = feedback(gradebook, "short").findings.tasks["report"].verdicts["twenty"].failure.case
    assert case.expected.splitlines() == [f"k = {k} gives {k * k}" for k in range(1, 21)]


def test_an_endless_loop_that_prints_is_named_with_its_line(told):
    said = told("flood")
    assert re.search(
        r"(?s)Twenty lines.{0,50}prints without end.{0,600}(Line |flood.py:)1[01]", said
    )
    assert "prints nothing" not in said


def test_provided_code_is_not_still_to_be_written(gradebook, school):
    view = next(task for task in feedback(gradebook, "starter").tasks if task.outline.id == "last")
    assert [notice.message.key for notice in view.notices] == ["page.as_given", "page.relies_on"]
    assert view.checks[0].failure.reason.key != "task.not_started"
    assert "This is still to be written" in school.page("starter")  # of `squares`


def test_only_the_files_that_were_graded_are_shown(told, school):
    assert not re.search("classmate|their secret|unrelated", told("folder"))
    assert "my own tools" in school.page("folder")
    assert "their secret" in school.view("student?id=folder")


def test_an_older_run_shows_no_file_that_may_not_have_counted(gradebook):
    shown = feedback(gradebook, "folder")
    older = replace(shown, findings=replace(shown.findings, graded=None))
    assert "work.py" in older.sources and "other.py" not in older.sources


def test_the_printout_holds_the_whole_call(school):
    assert LONG_CALL in plain(school.exported("print.html").decode())


@pytest.mark.parametrize("name", ["short", "flood", "starter", "folder"])
def test_a_hidden_answer_is_kept_from_students(told, name):
    assert "86421" not in told(name)


def test_a_hidden_answer_is_in_no_test_viewer_until_it_is_released(gradebook):
    def holding_it(policy):
        entries = rows_of(feedback(gradebook, "short", policy), Wording("en"))
        return {entry.check.id for entry in entries if "86421" in entry.reason + entry.details}

    assert holding_it(ClassSettings()) == set()
    assert len(holding_it(ClassSettings(answers_released=True))) == 7
    assert holding_it(ClassSettings(answers_released=True, withhold=True)) == set()


def test_a_public_check_shows_only_the_setup_that_it_needs(school):
    assert "def digits" in school.page("short") and "ANSWER" not in school.page("short")


@pytest.mark.parametrize(
    ("code", "is_whole"),
    [
        ("def f(t: tuple[int, ...]):\n    return t[..., 0]", True),
        ("def f():\n    try:\n        g()\n    except OSError:\n        pass", True),
        ("f = load('iris.csv')", True),
        ("def f(t):\n    for x in ...:\n        print(x)", False),
        ("def f(t):\n    t.sort()\n    raise NotImplementedError", False),
        ("def f(t):\n    pass", False),
        ("f = None", False),
        ("g = 1", False),
    ],
)
def test_provided_code_is_told_from_code_with_blanks(code, is_whole):
    assert is_complete(Module(Source("work.py", code)), ["f"]) == is_whole


def test_a_page_that_was_cut_short_is_written_again(school, gradebook):
    path = gradebook.folder.page("right")
    whole = path.read_bytes()
    path.write_bytes(whole[:5000])
    republish(gradebook)
    assert path.read_bytes() == whole


def test_one_hidden_case_among_many_is_shown(school):
    assert str(777**2) in school.page("short")


def test_the_teacher_always_sees_hidden_answers(school):
    assert "86421" in (school.run / "index.html").read_text("utf-8").partition("Hidden checks")[2]
    assert "86421" in school.view("student?id=short")
    assert "86421" in command("check", school.spec, school.work / "short.py", status=1)


def test_each_step_from_the_points_to_the_mark_is_told(gradebook):
    policy = ClassSettings(deadline="2030-01-10T12:00", late_penalty=1, rounding=0.5)
    late = StudentOverrides(deadline="2030-01-12T12:00", handed_in="2030-01-13T08:00")
    said = page_under(gradebook, "folder", policy, late)
    assert "The checks give 5 points out of 11, which makes 9.09 / 20." in said
    assert "This was handed in 1 day late, which costs 1 point." in said
    assert "rounded to the nearest 0.5: 8.091 becomes 8." in said
    assert "extension, until 2030-01-12 12:00" in said
    moot = StudentOverrides(deadline="2030-01-01T12:00", mark=ManualPoints(13))
    assert not re.search(
        "extension|rounded|which makes", page_under(gradebook, "folder", policy, moot)
    )


def test_a_check_that_was_dropped_is_not_said_to_pass(gradebook):
    dropped = {
        key: 0
        for key, status in named(gradebook, "folder").summary.statuses.items()
        if status != "passed"
    }
    said = page_under(gradebook, "folder", ClassSettings(weights=dropped))
    assert "No point is lost" in said and "Every automatic check passes" not in said
    assert "Every automatic check passes" in page_under(gradebook, "right", ClassSettings())


def test_hardest_checks_count_everyone_as_the_results_do(gradebook, school):
    view, students = Overview(gradebook), json.loads((school.run / "results.json").read_bytes())
    assert view.hardest
    for rate in view.hardest:
        statuses = [
            check["status"]
            for student in students["students"]
            for task in student["tasks"]
            for check in task["checks"]
            if f"{task['id']}/{check['id']}" == rate.check.key
        ]
        assert (rate.count, rate.passed) == (5, statuses.count("passed"))
    idle = {task.id: [student.id for student in who] for task, who in view.not_started}
    assert idle["squares"] == ["starter"] and "last" not in idle
    assert "1 did not start" in class_page(gradebook).decode()


def test_a_second_submission_is_not_in_the_mean(gradebook):
    right = named(gradebook, "right")
    second = replace(right, mark=replace(right.mark, final=False, owner_in_doubt=True))
    doubled = replace(gradebook, students=[*gradebook.students, second])
    assert summary(doubled).values == summary(gradebook).values
    assert Overview(doubled).spread == Overview(gradebook).spread
    assert Overview(doubled).hardest == Overview(gradebook).hardest
