"""An answer goes into the spec, and nothing else there changes."""

import codecs
from pathlib import Path

import pytest
from support import write_exercise

import grader
from grader.authoring.answers import with_answer
from grader.model.outline import QuestionOutline
from grader.model.results import Case

START = "# Écrit à la main\ntasks:\n  - id: mean  # the only one\n    questions:\n"
END = "\n    # The checks\n    checks: []\n"
# `«»` stands where the answer is added or replaced: `«before|after»`.
LAYOUTS = [
    "      - id: empty\n        when: not t  # déjà«|\n        answer: free»\n",
    "    -   when: not t\n        id: empty«|\n        answer: free»\n    - {id: b, when: t}\n",
    "      - id: empty«|\n        answer: free»\n        when: |\n          not t\n\n",
    "      - id: empty\n        about:\n          fr: é 🙂«|\n        answer: free»\n",
    "      - id: empty\n        answer: «open|free»  # or required\n        when: not t\n",
    "      - id: empty\n        'answer':\t«\"required\"|free»\n",
    "      - {id: empty, when: 'not t # }'«|, answer: free»}  # é\n",
    "      - {id: a, about: 🙂 é}\n      - { id: empty, answer: «open|free», when: not t }\n",
    "      [{id: empty,\n        when: not t«|, answer: free»,  # why\n       }]\n",
    "      - &a {id: a, answer: open}\n      - {<<: *a, id: empty«|, answer: free»}\n",
]


def versions(layout):
    head, _, rest = layout.partition("«")
    change, _, tail = rest.partition("»")
    return [head + middle + tail for middle in change.split("|")]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    ("mark", "encoding", "newline"),
    [
        (b"", "utf-8", "\n"),
        (codecs.BOM_UTF8, "utf-8", "\r\n"),
        (codecs.BOM_UTF16_LE, "utf-16-le", "\r\n"),
        (b"", "cp1252", "\r\n"),
    ],
)
def test_only_the_answer_changes(layout, mark, encoding, newline):
    for whole in (START + layout + END, START + layout.rstrip("\n")):
        texts = versions(whole.replace("\n", newline))
        before, after = (mark + text.encode(encoding, "ignore") for text in texts)
        assert with_answer(Path("spec.yaml"), before, "mean/empty", "free") == after


def test_a_question_that_two_tasks_share_is_left_to_the_teacher():
    text = b"tasks:\n- {id: a, questions: &q [{id: empty}]}\n- {id: b, questions: *q}\n"
    with pytest.raises(grader.UsageError, match="line 2 the key answer: free"):
        with_answer(Path("spec.yaml"), text, "a/empty", "free")


SOLUTION = "def mean(t):\n    return sum(t) / len(t) if t else None\n"
SPEC = """
tasks:
  - id: mean
    questions:
      - {id: empty, when: not t}
      - {id: never, when: len(t) > 999}
      - {id: all, when: len(t) >= 0}
    checks:
      - {id: any, cases: 10, given: {t: "st.lists(st.integers(0, 9))"}, call: mean(t)}
"""


def test_an_answer_that_cannot_stand_loses_nothing(tmp_path):
    spec = write_exercise(tmp_path, SOLUTION, SPEC)
    empty, every = grader.open_questions(spec)
    assert empty.text("en") == (
        "mean([]): your solution returns None. "
        "Must students' code do the same, or is this input outside the exercise?"
    )

    def refused(question, answer):
        before = spec.read_bytes()
        with pytest.raises(grader.UsageError) as error:
            grader.answer_question(spec, question, answer)
        assert spec.read_bytes() == before
        return error.value.message.key

    assert refused(every, "free") == "answer.breaks"
    assert refused(empty, "maybe") == "usage.bad_setting"
    assert refused("mean/other", "free") == "answer.changed"
    (tmp_path / "solution.py").write_text(SOLUTION.replace("None", "0"))
    assert refused(empty, "required") == "answer.changed"
    spec.chmod(0o400)
    assert refused("mean/empty", "free") == "answer.read_only"
    spec.chmod(0o600)
    mode = spec.stat().st_mode
    grader.answer_question(spec, "mean/empty", "required")
    assert [question.key for question in grader.open_questions(spec)] == ["mean/all"]
    assert spec.stat().st_mode == mode
    spec.write_text(spec.read_text().replace(">= 0", ">= 1"))
    assert refused(every, "required") == "answer.changed"


def test_a_bundled_exercise_is_never_changed():
    with pytest.raises(grader.UsageError, match="grader new --from knn-tp"):
        grader.answer_question("knn-tp", "distance/empty", "free")


@pytest.mark.parametrize(
    ("lines", "result", "start"),
    [
        (("t = [1]", "k = -2", "f(t, n=k)"), "'Oui'", "f([1], n=-2): your solution returns 'Oui'."),
        (("t = []", "f(t)"), "ValueError: no", "f([]): your solution raises ValueError: no."),
        (("t = []", "f(t, t)"), "True", "t = []; f(t, t): your solution returns True."),
        (("t = [2, 1]", "f(t)"), "t = [1, 2]", "f([2, 1]): your solution ends with t = [1, 2]."),
        (("n = -1", "f(n ** 2)"), "1", "n = -1; f(n ** 2): your solution returns 1."),
    ],
)
def test_the_sample_is_shown_as_one_call(lines, result, start):
    question = grader.OpenQuestion("f", QuestionOutline("q", case=Case(lines, result)))
    assert question.text("en").startswith(start)
