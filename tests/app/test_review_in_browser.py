"""Marking in Chromium: two tabs, refusals, and keyboards other than QWERTY."""

import shutil

import pytest
from school import HALF, RIGHT, WHY, School, served
from support import scores

from grader.classroom.store.folder import RunFolder

ALT, CONTROL, SHIFT = 1, 2, 8


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    school = School(tmp_path_factory.mktemp("school"))
    school.hand_in({"ana.py": RIGHT, "leo.py": HALF, "tom.py": HALF, "zoe.py": HALF})
    school.grade("--deadline", "2026-10-12")
    return school


@pytest.fixture
def school(graded, tmp_path):
    shutil.copytree(graded.folder, tmp_path, dirs_exist_ok=True)
    return School(tmp_path)


@pytest.fixture
def tab(browser, school):
    """Opens a page of the review. Any error of a script fails the test."""
    faults = []
    with served(school.run) as address, browser.new_context() as context:

        def opened(path=f"question?check={WHY}", platform="Win32"):
            page = context.new_page()
            page.on("pageerror", lambda error: faults.append(error))
            page.add_init_script(
                f"Object.defineProperty(navigator, 'platform', {{value: '{platform}'}})"
            )
            page.goto(address + path)
            return page

        yield opened
    assert not faults


def form_of(page, student):
    return page.locator(f"form.marking:has([name=student][value={student}])")


def enter(page, student, points, comment="", answer="Saved."):
    form = form_of(page, student)
    form.locator("[name=points]").fill(points)
    form.locator("[name=comment]").fill(comment)
    with page.expect_response("**/save/points"):
        form.locator("[name=comment]").press("Enter")
    form.get_by_text(answer).wait_for()


def test_a_second_tab_neither_erases_nor_replaces_a_mark_unasked(school, tab):
    first, second = tab(), tab()
    for student in ("ana", "leo", "tom"):
        enter(first, student, "1")
    form_of(second, "ana").locator("[name=points]").press("Enter")
    second.get_by_text("Nothing was changed").wait_for()
    assert form_of(second, "ana").locator("[name=points]").input_value() == "1"
    for student, choice in (("leo", "Keep it"), ("tom", "Replace it with mine")):
        enter(second, student, "2", answer="It now says: 1")
        assert scores(school.run)[student] == 10
        second.get_by_role("button", name=choice).click()
    form_of(second, "tom").get_by_text("Saved.", exact=True).wait_for()
    assert form_of(second, "leo").locator("[name=points]").input_value() == "1"
    assert list(scores(school.run).values()) == [18, 10, 12, 8]

    history = tab("history")
    with history.expect_navigation():
        history.get_by_role("button", name="Undo").first.click()
    assert scores(school.run)["tom"] == 10


def test_old_settings_do_not_come_back(school, tab):
    first, second = tab("settings"), tab("settings")
    for page, label, value in ((first, "Deadline", "2026-10-19"), (second, "per day", "2")):
        page.get_by_label(label).first.fill(value)
        page.get_by_text("Saved.").wait_for()
    assert second.get_by_label("Deadline").first.input_value() == "2026-10-19 23:59"
    with first.expect_response("**/save/policy"):
        first.get_by_label("Round to").fill("0.5")
    policy = RunFolder(school.run).overrides().settings
    assert (policy.deadline[:10], policy.late_penalty, policy.rounding) == ("2026-10-19", 2, 0.5)


def test_a_refusal_shows_without_leaving_the_box_and_quick_changes_never_clash(school, tab):
    page = tab()
    page.keyboard.type("15")
    page.get_by_text("0 to 2").wait_for()
    assert page.evaluate("document.activeElement.value") == "15"
    box = form_of(page, "ana").locator("[name=points]")
    for points in ("1,50", "2", "", "0.5"):
        box.fill(points)
        box.press("Enter")
    page.get_by_role("link", name="History").click()
    page.wait_for_url("**/history")
    assert scores(school.run)["ana"] == 17


def press(page, digit, key, modifiers, types=False):
    """A key of the top row, as the system reports it under another layout."""
    event = {"code": f"Digit{digit}", "key": key, "modifiers": modifiers}
    keyboard = page.context.new_cdp_session(page)
    keyboard.send(
        "Input.dispatchKeyEvent", {"type": "keyDown", **event, "text": key if types else ""}
    )
    keyboard.send("Input.dispatchKeyEvent", {"type": "keyUp", **event})


@pytest.mark.parametrize(
    ("platform", "shortcut", "bracket"),
    [("Win32", ALT, CONTROL | ALT), ("Linux x86_64", ALT, 0), ("MacIntel", CONTROL, ALT | SHIFT)],
)
def test_shortcuts_leave_an_azerty_keyboard_its_brackets(tab, platform, shortcut, bracket):
    page = tab(platform=platform)
    enter(page, "ana", "1", "Unclear.")
    page.evaluate(
        "taken = []; addEventListener('keydown', e => e.defaultPrevented && taken.push(e.key))"
    )
    comment = form_of(page, "leo").locator("[name=comment]")
    comment.focus()
    for digit, key in ((5, "["), (4, "{"), (3, "#"), (6, "|")):
        press(page, digit, key, bracket, types=True)
        press(page, digit, key, ALT)
    press(page, 1, "&", shortcut)
    assert page.evaluate("taken") == ["&"]
    assert comment.input_value() == "Unclear."


def test_a_comment_keeps_its_number(tab):
    def numbers(page):
        buttons = page.locator("#reusable button:visible").all()
        return {button.inner_text(): button.get_attribute("data-key") for button in buttons}

    page = tab()
    for student, comment in (
        ("zoe", "One."),
        ("tom", "Two."),
        ("leo", "Three."),
        ("ana", "Three."),
    ):
        enter(page, student, "1", comment)
    assert numbers(page) == numbers(tab()) == {"One.": "1", "Two.": "2", "Three.": "3"}
    enter(page, "zoe", "1")
    assert numbers(page) == numbers(tab()) == {"Two.": "2", "Three.": "3"}
