"""The reports and the review page, in Chromium."""

import os
import re
import shutil
from dataclasses import replace

import pytest
from conftest import require
from school import HALF, RIGHT, WHY, School, served
from support import scores

from grader.classroom.gradebook import read_gradebook
from grader.classroom.store.folder import RunFolder
from grader.reports.whole_class.pages import class_page

MARKUP = "<img src=x onerror=document.title='run'></pre></script>"
REVIEW = ["", f"question?check={WHY}", "question?check=total/examples", "student?id=ROY Léo"]
REVIEW += ["owners", "mistakes", "settings", "entries", "history"]
LOOKS = {
    "desktop": {},
    "phone, dark": {"viewport": {"width": 360, "height": 740}, "color_scheme": "dark"},
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    school = School(tmp_path_factory.mktemp("school"))
    answer = f"# Question 1: adding 0 changes nothing. {MARKUP}\n"
    noisy = HALF.replace("result = 0", f'result = 0; print("{MARKUP}")')
    school.hand_in({"ana_sol.py": answer + RIGHT, "leo_roy.py": answer + noisy, "lu.py": HALF})
    school.grade(
        "--class-list", school.file("list.csv", f"Nom\nSOL Ana\nROY Léo\nLU Tom\n{MARKUP}")
    )
    school.export("print")
    return school


@pytest.fixture
def school(graded, tmp_path):
    shutil.copytree(graded.folder, tmp_path, dirs_exist_ok=True)
    return School(tmp_path)


@pytest.fixture
def page(browser, request):
    """Any error of a script, and any request beyond the review itself, fails the test."""
    opened, faults = browser.new_page(**LOOKS[getattr(request, "param", "desktop")]), []
    opened.on("pageerror", lambda error: faults.append(error))
    local = ("file:", "data:", "http://127.0.0.1:")
    opened.on("request", lambda sent: sent.url.startswith(local) or faults.append(sent.url))
    yield opened
    opened.close()
    assert not faults


def every_page(school, page):
    files = ["index.html", "export/print.html", RunFolder(school.run).page("ROY Léo")]
    with served(school.run) as address:
        for url in [*((school.run / f).as_uri() for f in files), *(address + p for p in REVIEW)]:
            page.goto(url)
            page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
            yield url


@pytest.mark.parametrize("page", ["phone, dark"], indirect=True)
def test_pages_fit_a_phone_follow_dark_mode_and_show_text_as_text(school, page):
    for url in every_page(school, page):
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, url
        assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(21, 24, 27)"
        assert page.locator("img").count() == 0, url
        assert not re.search(r"\b(review|page|class|help)\.[a-z_]+\b", page.inner_text("body")), url


@pytest.mark.parametrize("page", LOOKS, indirect=True)
def test_pages_pass_axe(school, page):
    with open(require(os.environ.get("GRADER_AXE"), "GRADER_AXE is not set"), "rb") as file:
        axe = file.read().decode()
    found = {}
    for url in every_page(school, page):
        page.evaluate(axe)
        for fault in page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]:
            found[url, fault["id"]] = fault["nodes"][0]["html"]
    assert not found


@pytest.mark.parametrize("page", ["phone, dark"], indirect=True)
def test_each_student_prints_on_a_page_of_their_own_in_black_on_white(school, page):
    page.goto((school.run / "export" / "print.html").as_uri())
    page.emulate_media(media="print")
    assert page.evaluate("getComputedStyle(document.body).color") == "rgb(29, 33, 37)"
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4"))) == 3


def test_a_question_is_marked_by_keyboard_alone(school, page):
    with served(school.run) as address:
        page.goto(f"{address}question?check={WHY}")
        page.keyboard.type("1,5")
        page.keyboard.press("Tab")
        page.keyboard.type("Name the neutral element.\n")
        page.wait_for_selector("#reusable button")
        page.keyboard.press("Alt+Digit1")
        page.keyboard.press("ArrowDown")
        page.keyboard.type("7\n")
        page.wait_for_selector("form.refused:focus-within")
        page.keyboard.type("0\n")
        page.wait_for_selector(".waiting", state="detached")
        assert page.locator(".copy output").all_inner_texts() == ["Saved."] * 3
    assert [scores(school.run)[name] for name in ("SOL Ana", "ROY Léo", "lu")] == [19, 11, 8]
    assert "Name the neutral element." in school.page("ROY Léo")


def test_the_submissions_that_are_left_get_their_points_at_once(school, page):
    with served(school.run) as address:
        page.goto(f"{address}question?check={WHY}")
        page.keyboard.type("2\n")
        page.locator("#rest").get_by_label("Points").fill("0")
        with page.expect_navigation():
            page.get_by_role("button", name="Give to them all").click()
        assert page.locator(".waiting, #rest").count() == 0
    assert [scores(school.run)[name] for name in ("SOL Ana", "ROY Léo", "lu")] == [20, 8, 8]


def test_a_students_page_follows_the_points_as_they_are_typed(school, page):
    with served(school.run) as address:
        page.goto(f"{address}student?id=SOL Ana")
        task = page.locator("details.card", has_text="reflection")
        assert "… / 2" in task.locator("summary").first.inner_text()
        task.get_by_label("Points").fill("1.5")
        task.get_by_text("marked by you").wait_for()
        assert "1.5 / 2" in task.locator("summary").first.inner_text()
        assert page.inner_text("#mark") == "19 / 20"
        assert page.evaluate("document.activeElement.name") == "points"


def test_typing_is_saved_without_a_button_and_a_stopped_server_is_noticed(school, page):
    with served(school.run) as address:
        page.goto(f"{address}owners")
        with page.expect_navigation():
            page.get_by_role("button", name="LU Tom").click()
        assert school.overrides()["owners"] == {"lu": ["LU Tom"]}
        page.goto(f"{address}student?id=LU Tom")
        page.get_by_text("Replace the whole mark").click()
        page.get_by_label("Points / 20").fill("12")
        page.get_by_label("Reason").first.fill("Oral.")
        page.wait_for_selector("#mark:text-is('12 / 20')")
    page.route("**/save/*", lambda route: route.abort())
    page.get_by_label("Overall comment").fill("Lost?")
    page.get_by_label("Extension").focus()
    page.get_by_text("Not saved: is").wait_for()


def test_the_class_page_stays_small_and_sorts_a_thousand_students(school, page):
    gradebook = read_gradebook(RunFolder(school.run))
    handed_in = gradebook.students[:2] * 500
    crowd = [
        replace(s, record=replace(s.record, id=f"sample-{n}")) for n, s in enumerate(handed_in)
    ]
    content = class_page(replace(gradebook, students=crowd))
    assert len(content) < 400_000
    page.goto(school.file("crowd.html", content).as_uri())
    page.get_by_role("button", name="Mark").click()
    assert page.locator(".heat tbody tr:visible").count() == 100
    page.get_by_label("Show all 1000").check()
    assert page.locator(".heat tbody tr").last.is_visible()
    marks = page.locator(".heat tbody td:nth-child(2)").all_inner_texts()
    assert marks == ["8*"] * 500 + ["16*"] * 500


def with_tasks(gradebook, count):
    """The same class, with long names, on an exercise of that many tasks."""
    outline = gradebook.run.outline
    tasks = [
        replace(outline.tasks[n % 3], id=f"une_fonction_au_long_nom_{n}") for n in range(count)
    ]
    run = replace(gradebook.run, outline=replace(outline, tasks=tuple(tasks)))
    name = "DE LA TOUR-MAUBOURG SAINT-EXEMPLE Marie-Charlotte_tp_version_finale_corrigee_bis_"
    students = [replace(s, record=replace(s.record, id=name + s.id)) for s in gradebook.students]
    return replace(gradebook, run=run, students=students)


HIDDEN_CELLS = """() => [...document.querySelectorAll('.heat tr > :not(:empty)')].filter(cell => {
  const box = cell.getBoundingClientRect();
  return box.width < 20 || box.right > innerWidth || cell.scrollWidth > cell.clientWidth + 1;
}).map(cell => cell.textContent)"""


@pytest.mark.parametrize("tasks", [3, 16, 40])
def test_no_column_of_marks_is_out_of_sight_on_any_screen_or_on_paper(school, page, tasks):
    gradebook = with_tasks(read_gradebook(RunFolder(school.run)), tasks)
    released = replace(gradebook.overrides.settings, answers_released=True)
    gradebook = replace(gradebook, overrides=replace(gradebook.overrides, settings=released))
    page.goto(school.file("wide.html", class_page(gradebook)).as_uri())
    a4 = 718  # pixels between the margins
    for media, width in [("screen", 1920), ("screen", 1024), ("screen", 320), ("print", a4)]:
        page.emulate_media(media=media)
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate(HIDDEN_CELLS) == [], (media, width)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
