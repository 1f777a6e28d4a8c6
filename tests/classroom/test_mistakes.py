"""Who is told to have made the same mistake, and who gets the comment on it."""

import re
import shutil
from dataclasses import replace

import pytest
from school import School, text_of
from support import command, write, write_exercise

from grader.classroom.gradebook import read_gradebook
from grader.classroom.store.folder import RunFolder
from grader.classroom.store.records import summary_of
from grader.locale import LANGUAGES, Wording
from grader.reports.whole_class.mistakes import mistake_groups
from grader.reports.whole_class.summaries import republish
from grader.source.fingerprints import Starter

WEIGHT = "def weight(d):\n    return 1 / d**2\n\n"
VOTE = """def vote(pairs):
    totals = {}
    for d, label in pairs:
        if d == 0:
            return label
        totals[label] = totals.get(label, 0) + weight(d)
    return max(sorted(totals), key=totals.get)
"""
OVERWRITES = VOTE.replace("totals.get(label, 0) + ", "")
DIVIDES = VOTE.replace("        if d == 0:\n            return label\n", "")
NOT_SQUARED = VOTE.replace("weight(d)", "1 / (d or 1)")
ANSWERS = "first = 1\nsecond = 2\n"
STARTER = (
    "def weight(d):\n    ...\n\ndef vote(pairs):\n    return 'a'\n\nfirst = ...\nsecond = ...\n"
)
SPEC = """
starter: starter.py
mistakes:
  - {file: overwrites.py, hint: Add the weights up.}
  - {file: divides.py, hint: Mind a distance of zero.}
  - {file: flat.py, hint: Square the distance.}
  - {file: swapped.py, hint: Count again.}
tasks:
  - id: weight
    checks:
      - {id: examples, examples: ">>> weight(2)\\n0.25"}
  - id: vote
    uses: [weight]
    checks:
      - id: examples
        examples: |
          >>> vote([(2, 'a'), (2.5, 'b'), (2.5, 'b')])
          'b'
      - id: any
        needs: [examples]
        cases: 60
        given:
          pairs: st.lists(st.tuples(st.integers(1, 4), st.sampled_from('ab')), min_size=4)
        call: vote(pairs)
      - id: zero
        needs: []
        examples: |
          >>> vote([(0, 'b'), (1, 'a')])
          'b'
      - {id: told, points: 0, require: [docstring]}
  - id: answers
    defines: [first, second]
    checks:
      - {id: first, examples: ">>> first\\n1"}
      - {id: second, needs: [], examples: ">>> second\\n2"}
"""
DOCUMENTED = '(pairs):\n    """Votes."""\n'
CLASS = {
    "overwrites": WEIGHT + OVERWRITES + ANSWERS,
    "overwrites-too": WEIGHT + OVERWRITES.replace("totals", "t").replace("(pairs):\n", DOCUMENTED),
    "overwrites-bad-helper": WEIGHT.replace("**2", "") + OVERWRITES,
    "nearest": WEIGHT + "def vote(pairs):\n    return pairs[0][1]  # the nearest\n",
    "smallest": WEIGHT + "def vote(pairs):\n    return min(pairs)[1]\n",
    "two-mistakes": WEIGHT + DIVIDES.replace("weight(d)", "1 / d**2").replace("1 / d**2", "1 / d"),
    "divides": WEIGHT + DIVIDES,
    "colon": WEIGHT + VOTE.replace("in pairs:", "in pairs"),
    "bracket": WEIGHT + VOTE.replace("weight(d)", "weight(d))"),
    "untouched": STARTER,
    "commented": STARTER.replace("'a'", "'a'  # to do").replace("    ...", "    return None"),
    "half-answered": STARTER.replace("second = ...", "second = 2"),
    "one-wrong": STARTER.replace("second = ...", "second = 3"),
    "both-wrong": STARTER.replace("first = ...", "first = 7").replace("second = ...", "second = 3"),
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mistakes")
    spec = write_exercise(
        folder / "votes",
        WEIGHT + VOTE.replace("(pairs):\n", DOCUMENTED) + ANSWERS,
        SPEC,
        starter_py=STARTER,
        overwrites_py=OVERWRITES,
        divides_py=DIVIDES.replace("weight(d)", "1 / d**2"),
        flat_py=NOT_SQUARED,
        swapped_py="second = 3\n",
    )
    write(folder / "class", {f"{name}.py": code for name, code in CLASS.items()})
    command("grade", spec, folder / "class", "--out", folder / "run", "--lang", "en", "--jobs", 1)
    return folder


@pytest.fixture
def school(graded, tmp_path):
    shutil.copytree(graded, tmp_path, dirs_exist_ok=True)
    school = School(tmp_path)
    school.spec = tmp_path / "votes" / "spec.yaml"
    return school


def groups(run, task=None):
    gradebook = read_gradebook(RunFolder(run))
    found = mistake_groups(gradebook.students, gradebook.run.outline)
    return [group for group in found if task in (None, group.task)]


def names(group):
    return sorted(student.id for student in group.students)


def hints(run, name, task):
    gradebook = read_gradebook(RunFolder(run))
    (row,) = (row for row in gradebook.run.students if row.id == name)
    verdicts = gradebook.folder.findings_of(row).tasks[task].verdicts
    return {c: v.failure.hint["en"] for c, v in verdicts.items() if v.failure and v.failure.hint}


def told(school, comment):
    return sorted(name for name in CLASS if comment in school.page(name))


def test_only_the_same_behaviour_on_every_case_makes_a_group(graded):
    assert sorted(map(names, groups(graded / "run", "vote"))) == [
        ["bracket"],
        ["colon"],
        ["divides"],
        ["nearest"],
        ["overwrites", "overwrites-bad-helper", "overwrites-too"],
        ["smallest"],
        ["two-mistakes"],
    ]


def test_a_hint_needs_every_wrong_result_to_be_explained(graded):
    run = graded / "run"
    for name in ("overwrites", "overwrites-too", "overwrites-bad-helper"):
        assert hints(run, name, "vote") == {"examples": "Add the weights up."}
    assert hints(run, "nearest", "vote") == hints(run, "smallest", "vote") == {}
    assert hints(run, "two-mistakes", "vote") == {
        "any": "Square the distance.",
        "zero": "Mind a distance of zero.",
    }
    assert hints(run, "both-wrong", "answers") == {"second": "Count again."}


def test_what_was_not_started_is_no_mistake(graded):
    grouped = {name for group in groups(graded / "run") for name in names(group)}
    assert grouped.isdisjoint({"untouched", "commented", "half-answered"})
    answers = {names(group)[0]: group.check for group in groups(graded / "run", "answers")}
    assert answers == {"one-wrong": "answers/second", "both-wrong": "answers/first"}


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_two_groups_share_a_title(graded, language):
    found = groups(graded / "run")
    titles = {(group.task, *map(Wording(language).plain, group.title)) for group in found}
    assert len(titles) == len(found)


def test_the_review_lists_those_who_get_the_comment_with_their_code(school):
    key = groups(school.run, "vote")[0].key
    card = next(part for part in school.view("mistakes").split("<section") if key in part)
    listed = re.findall(r'name="student" value="([^"]*)"', card)
    code = text_of("<body>" + card)
    assert "t[label] = weight(d)" in code and "return 1 / d\n" not in code.partition(listed[1])[0]
    assert "first = 1" not in code
    school.enter("group", group=key, comment="Use a sum.")
    assert told(school, "Use a sum.") == sorted(listed) and len(listed) == 3
    school.enter("group", group=key, student="overwrites-too")
    assert told(school, "Use a sum.") == ["overwrites", "overwrites-bad-helper"]


def test_a_comment_follows_its_students_when_the_cases_change(school):
    key = groups(school.run, "vote")[0].key
    school.enter("group", group=key, comment="Use a sum.")
    school.enter("group", group=key, student="overwrites-too")
    school.spec.write_text(school.spec.read_text().replace("cases: 60", "cases: 80"))
    school.grade()
    assert groups(school.run, "vote")[0].key != key
    assert told(school, "Use a sum.") == ["overwrites", "overwrites-bad-helper"]
    assert list(school.overrides()["policy"]["group_comments"].values()) == ["Use a sum."]


def store_without_behaviours(run):
    """As runs were stored when a mistake was known by its failure on one check."""
    folder = RunFolder(run)
    gradebook = read_gradebook(folder)
    for student in gradebook.students:
        found = folder.findings_of(student.record)
        for task in found.tasks.values():
            for name, verdict in task.verdicts.items():
                if verdict.failure:
                    failure = replace(verdict.failure, behaviour="")
                    task.verdicts[name] = replace(verdict, failure=failure)
        old = student.summary
        summary = summary_of(found, gradebook.run.outline, old.key, old.work, Starter([]), None)
        folder.save_findings(student.record.submission, summary, found)
    return read_gradebook(folder)


def test_a_comment_stored_by_failure_reaches_the_same_students_before_and_after_a_regrade(school):
    gradebook = store_without_behaviours(school.run)
    firsts = {
        s.id: s.summary.first_failures[0] for s in gradebook.students if s.summary.first_failures
    }
    expected = {"nearest": ["nearest", "smallest"], "divides": ["divides", "two-mistakes"]}
    for name in expected:
        key = firsts[name].failure.group(firsts[name].check)
        school.enter("group", group=key, comment=f"Like {name}!")
    republish(read_gradebook(RunFolder(school.run)))
    before = {name: told(school, f"Like {name}!") for name in expected}
    assert all(set(expected[name]) <= set(before[name]) for name in expected)
    assert school.view("mistakes").count('value="two-mistakes"') == 2
    school.grade()
    for name in expected:
        assert set(expected[name]) <= set(told(school, f"Like {name}!")) <= set(before[name])


def test_a_comment_that_reaches_nobody_any_more_is_kept_and_said(school):
    (group,) = (group for group in groups(school.run, "vote") if names(group) == ["nearest"])
    school.enter("group", group=group.key, comment="All of them vote.")
    school.hand_in({"nearest.py": CLASS["smallest"]})
    assert "All of them vote." in school.grade("--lang", "en")
    assert told(school, "All of them vote.") == []
    assert "All of them vote." in school.view("mistakes")
