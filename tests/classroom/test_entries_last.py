"""No acknowledged entry is ever lost, whatever is edited, renamed, graded again or killed."""

import json
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from unittest.mock import patch
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from school import HALF, RIGHT, SPEC, TOKEN, WHY, QuickSchool, School, csv_rows, quick_grading
from support import results, write_exercise

from grader.app.forms import fields_of
from grader.app.server import create_app
from grader.app.session import ReviewSession
from grader.classroom.store.folder import RunFolder
from grader.classroom.store.history import read_history
from grader.locale import Wording
from grader.reports.whole_class.tables import results_json

pytestmark = pytest.mark.slow

PUPILS = ("ana_sol", "leo_roy")
LISTS = (None, "Nom\nSOL Ana\nROY Léo\nLU Tom\n", "Nom\nLeo Roy\nAna Sol\n")
ENDINGS = ("", "_v2", " (1)")
VALUES = {
    "share": st.sampled_from([0.0, 0.25, 0.5, 1.0]),
    "comment": st.sampled_from(["Good.", "Unclear."]),
    "deadline": st.sampled_from(["2026-10-15 12:00", "2026-10-20 08:00"]),
}
pupils, tabs = st.sampled_from(PUPILS), st.sampled_from([0, 1])
entries = st.one_of([st.tuples(st.just(field), values) for field, values in VALUES.items()])


class Killed(BaseException):
    pass


@contextmanager
def killed_after(writes):
    """Every file is written by a rename, so these are all the states that a kill can leave."""
    replace, left = Path.replace, iter(range(writes))

    def counted(draft, target):
        if next(left, None) is None:
            raise Killed
        return replace(draft, target)

    with patch.object(Path, "replace", counted), suppress(Killed):
        yield


class Teacher(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.school = QuickSchool(Path(tempfile.mkdtemp()))
        self.school.hand_in({f"{pupil}.py": RIGHT for pupil in PUPILS})
        self.school.grade("--no-html")
        self.sessions = [ReviewSession(RunFolder(self.school.run)) for _ in range(2)]
        self.clients = [create_app(session, TOKEN, "en").test_client() for session in self.sessions]
        self.entered = {}  # by pupil and field: the value, and the work that it was given on
        self.before_last = None
        self.options = ["--no-html"]

    def teardown(self):
        shutil.rmtree(self.school.folder)

    def gradebook(self):
        return ReviewSession(RunFolder(self.school.run)).gradebook()

    def student(self, pupil):
        [found] = [
            s for s in self.gradebook().students if (s.record.submission or "").startswith(pupil)
        ]
        return found

    def stored(self, pupil, field):
        gradebook, student = self.gradebook(), self.student(pupil)
        if field == "share":
            mark = student.mark.checks[WHY]
            return None if mark.is_open else mark.points / mark.max_points
        return fields_of(gradebook, "student", {"student": student.id}, Wording("en"))[field]

    def form(self, pupil, field, value):
        """As a page that is drawn now would send it."""
        student = self.student(pupil)
        kind, form = "student", {"student": student.id, "work": student.work}
        typed = {field: value}
        if field == "share":
            kind, form["check"] = "points", WHY
            typed = {"points": f"{value * student.mark.checks[WHY].max_points:g}", "comment": ""}
        seen = json.dumps(fields_of(self.gradebook(), kind, form, Wording("en")))
        return f"/{TOKEN}/save/{kind}", form | typed | {"seen": seen}

    def post(self, tab, address, form):
        return self.clients[tab].post(address, data=form).status_code

    def acknowledge(self, pupil, field, value):
        self.entered[pupil, field] = value, self.student(pupil).work

    @rule(tab=tabs, pupil=pupils, entry=entries)
    def enter(self, tab, pupil, entry):
        before, steps = dict(self.entered), len(read_history(self.sessions[0].folder))
        assert self.post(tab, *self.form(pupil, *entry)) == 200
        self.acknowledge(pupil, *entry)
        if len(history := read_history(self.sessions[0].folder)) > steps:
            self.before_last = history[-1].number, (pupil, entry[0]), before.get((pupil, entry[0]))
        assert (self.school.run / "results.json").read_bytes() == results_json(self.gradebook())

    @rule(pupil=pupils, field=st.sampled_from(list(VALUES)), data=st.data())
    def enter_in_both_tabs(self, pupil, field, data):
        first, second = data.draw(st.lists(VALUES[field], min_size=2, max_size=2, unique=True))
        if self.stored(pupil, field) != first:
            late = self.form(pupil, field, second)
            self.enter(0, pupil, (field, first))
            assert self.post(1, *late) == 409

    @rule(tab=tabs, pupil=pupils, entry=entries, writes=st.integers(0, 3))
    def enter_and_be_killed(self, tab, pupil, entry, writes):
        request, before = self.form(pupil, *entry), self.student(pupil).overrides
        with killed_after(writes):
            self.post(tab, *request)
        if self.student(pupil).overrides != before:  # it was not acknowledged, but it may be there
            self.acknowledge(pupil, *entry)
            self.before_last = None

    @precondition(lambda self: self.before_last)
    @rule(tab=tabs)
    def undo(self, tab):
        (step, key, earlier), self.before_last = self.before_last, None
        assert self.post(tab, f"/{TOKEN}/save/undo", {"step": step}) == 200
        self.entered[key] = earlier
        self.entered = {key: value for key, value in self.entered.items() if value}

    @rule(pupil=pupils, ending=st.sampled_from(ENDINGS), code=st.sampled_from([RIGHT, HALF]))
    def hand_in_again(self, pupil, ending, code):
        next(self.school.work.glob(f"{pupil}*")).unlink()
        self.school.hand_in({f"{pupil}{ending}.py": code})

    @rule(listed=st.sampled_from(LISTS))
    def change_the_list(self, listed):
        path = self.school.file("list.csv", listed) if listed else "none"
        self.options = ["--no-html", "--class-list", path]

    @rule(points=st.sampled_from([1, 2, 4]))
    def edit_the_spec(self, points):
        write_exercise(self.school.spec.parent, RIGHT, SPEC.replace("ts: 2", f"ts: {points}"))

    @rule(tab=tabs, pupil=pupils)
    def set_aside_and_take_back(self, tab, pupil):
        submission = self.student(pupil).record.submission
        for button in ("nobody", "reset"):
            assert self.post(tab, f"/{TOKEN}/save/owners", {"copy": submission, button: 1}) == 200

    @rule(writes=st.integers(0, 8))
    def grade_and_be_killed(self, writes):
        with killed_after(writes):
            self.school.grade(*self.options)

    @rule(meanwhile=st.none() | st.tuples(tabs, pupils, entries))
    def grade(self, meanwhile):
        self.school.grade(*self.options, meanwhile=lambda: meanwhile and self.enter(*meanwhile))
        assert (self.school.run / "results.json").read_bytes() == results_json(self.gradebook())

    @invariant()
    def nothing_is_lost_and_no_doubt_is_final(self):
        for pupil in PUPILS:
            student, in_doubt = self.student(pupil), False
            for field in VALUES:
                value, work = self.entered.get((pupil, field), (None, student.work))
                assert self.stored(pupil, field) in ([value] if value is not None else [None, ""])
                in_doubt |= field != "deadline" and work != student.work
            assert student.mark.final == ((pupil, "share") in self.entered and not in_doubt)


def test_no_acknowledged_entry_is_ever_lost():
    seeded = settings(
        derandomize=True,
        database=None,
        deadline=None,
        max_examples=8,
        stateful_step_count=25,
        suppress_health_check=list(HealthCheck),
    )
    with quick_grading():
        run_state_machine_as_test(Teacher, settings=seeded)


def test_two_reviews_keep_every_save_even_if_they_are_killed(tmp_path):
    school, names = School(tmp_path), [f"sample{number:02}" for number in range(20)]
    school.hand_in({f"{name}.py": RIGHT for name in names})
    school.grade("--no-html")

    def mark(address, names):
        for name in names:
            form = urlencode(
                {"student": name, "check": WHY, "points": 1, "comment": "", "work": ""}
            )
            with closing(
                build_opener(ProxyHandler({})).open(f"{address}save/points", form.encode())
            ):
                pass

    with ExitStack() as stack:
        addresses = []
        for _ in range(2):
            started = [sys.executable, "-m", "grader", "review", school.run, "--no-browser"]
            review = stack.enter_context(
                subprocess.Popen(started, stdout=subprocess.PIPE, text=True)
            )
            stack.callback(review.kill)
            addresses += [word for word in review.stdout.readline().split() if "://" in word]
        with ThreadPoolExecutor() as threads:
            list(threads.map(mark, addresses, [names[::2], names[1::2]]))
    assert [student["score"] for student in results(school.run).values()] == [18] * 20
    assert [row[1] for row in csv_rows((school.run / "grades.csv").read_bytes())[1:]] == ["18"] * 20
