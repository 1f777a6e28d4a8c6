"""The review asks once about each case that a spec leaves open, and the answer settles everyone."""

import os
import re
import shutil

import pytest
from conftest import require
from school import TOKEN, served, text_of
from support import results, write, write_exercise

import grader
from grader.app.server import create_app
from grader.app.session import ReviewSession
from grader.classroom.store.folder import RunFolder
from grader.locale import Wording

EVENS = "[x for x in t if x % 2 == 0]"
SPEC = """
tasks:
  - id: evens
    questions:  # guesses
      - id: empty
        when: not t
        about: {en: an empty list, fr: une liste vide}
      - id: order
        when: sorted(result) == sorted(expected)
        about: {en: the same items in another order, fr: les mêmes éléments dans un autre ordre}
      - {id: quiet, when: "t == [0]", about: nobody differs here}
    checks:
      - {id: any, hidden: true, cases: 30, given: {t: "st.lists(st.integers(0, 9))"},
         call: evens(t)}
      - {id: by-hand, forbid: [filter]}
"""
BODIES = {
    "same": f"return {EVENS} if t else 'sample-answer'",
    "ana": f"return {EVENS}",
    "bob": f"return {EVENS}",
    "eva": f"return {EVENS} if t else '<img src=x>'",
    "leo": f"t[0]; return {EVENS}",
    "zoe": f"return sorted({EVENS}) if t else 'sample-answer'",
    "wrong": "return t",
}


class Review:
    def __init__(self, folder):
        self.spec, self.run = folder / "evens" / "spec.yaml", folder / "run"
        self.graded = grader.grade_class(self.spec, folder / "class", self.run, jobs=1)
        self.session = ReviewSession(RunFolder(self.run))
        self.client = create_app(self.session, TOKEN, "en").test_client()

    def page(self, name=""):
        response = self.client.get(f"/{TOKEN}/{name}")
        assert response.status_code == 200
        return response.text

    def answer(self, question, answer, status=200):
        form = {"question": f"evens/{question}", "answer": answer}
        response = self.client.post(f"/{TOKEN}/answer", data=form)
        assert response.status_code == status, response.text
        return response.json["said"]

    def marks(self):
        return {
            name: s["score"] if s["final"] else "waits" for name, s in results(self.run).items()
        }


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("questions")
    files = {f"{name}.py": f"def evens(t):\n    {body}\n" for name, body in BODIES.items()}
    write_exercise(folder / "evens", files["same.py"], SPEC)
    write(folder / "class", files)
    return Review(folder)


@pytest.fixture
def review(graded, tmp_path):
    shutil.copytree(graded.run.parent, tmp_path, dirs_exist_ok=True)
    return Review(tmp_path)


def test_only_disputed_questions_are_raised_and_each_once(graded):
    said = "2 open questions hold up the marks of 5 students."
    assert said in " ".join(map(Wording("en").plain, graded.graded.messages))
    for page in ((graded.run / "index.html").read_text("utf-8"), graded.page()):
        assert (
            said in text_of(page) and "the teacher will decide" not in page.partition("<details")[0]
        )
    assert "question?check=" not in graded.page()
    page = graded.page("questions")
    assert page.count("outside the exercise?") == page.count("another order?") == 1
    assert "nobody differs" not in page and "<img" not in page
    shown = " ".join(text_of(page).split())
    assert re.search(r"ana ?, bob .*? Their code ?\[\] .* leo .*? Their code ?IndexError", shown)


def test_no_student_and_no_shared_export_gets_a_hidden_sample(graded, tmp_path):
    grader.export_run(graded.run, "anonymous", out=tmp_path)
    pages = [RunFolder(graded.run).page(name) for name in ("ana", "eva", "leo")]
    for file in (*pages, *tmp_path.rglob("run.json"), *tmp_path.rglob("index.html")):
        assert "sample-answer" not in file.read_text("utf-8"), file
    assert "the teacher will decide" in pages[0].read_text("utf-8")


@pytest.mark.slow
def test_an_answer_settles_everyone_keeps_entries_and_can_be_changed(review):
    work = next(s.work for s in review.session.gradebook().students if s.id == "bob")
    form = {"student": "bob", "check": "mark", "points": "1.5", "comment": "Oral", "work": work}
    assert review.client.post(f"/{TOKEN}/save/points", data=form).status_code == 200
    written = review.spec.read_bytes()
    fixed = {"same": 2, "bob": 1.5, "wrong": 0}

    review.answer("empty", "free")
    assert review.spec.read_bytes().replace(b"        answer: free\n", b"") == written
    assert review.marks() == fixed | {"ana": 2, "eva": 2, "leo": 2, "zoe": "waits"}
    review.answer("order", "required")
    assert "open question" not in (review.run / "index.html").read_text("utf-8")
    assert 'value="free" aria-pressed="true"' in review.page("questions")
    review.answer("empty", "required")
    assert review.marks() == fixed | dict.fromkeys(("ana", "eva", "leo", "zoe"), 0)
    review.answer("empty", "open")
    assert review.marks() == fixed | dict.fromkeys(("ana", "eva", "leo"), "waits") | {"zoe": 0}


def test_a_spec_that_changed_or_went_gives_a_reason(review):
    marks = review.marks()
    review.spec.write_bytes(review.spec.read_bytes().replace(b"when: not t", b"when: len(t) < 2"))
    assert "has changed since" in review.answer("empty", "free", 400)
    assert b"answer" not in review.spec.read_bytes()
    review.spec.unlink()
    assert "no longer at" in review.answer("empty", "free", 400)
    assert "no longer at" in review.page("questions")
    assert review.marks() == marks


@pytest.mark.slow
def test_in_a_browser(review, browser):
    with open(require(os.environ.get("GRADER_AXE"), "GRADER_AXE is not set"), "rb") as file:
        axe = file.read().decode()
    with served(review.run) as address, browser.new_page() as page:
        page.goto(address + "questions")
        with page.expect_navigation(timeout=120_000):
            page.get_by_role("button", name="It is outside the exercise").click()
        assert review.marks()["ana"] == 2
        for name, scheme in (("questions", "light"), ("questions", "dark"), ("", "light")):
            page.emulate_media(color_scheme=scheme)
            page.goto(address + name)
            page.evaluate(axe)
            assert page.evaluate("axe.run({resultTypes: ['violations']})")["violations"] == []
