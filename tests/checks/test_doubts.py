"""A spec may send a check to the teacher: `unsure` in `holds`, and `review_if`."""

import pytest
from support import command, grading, write_exercise

SOLUTION = "def sign(x):\n    return 'minus' if x < 0 else 'plus'\n\nanswer = 42\n"
SPEC = """
starter: starter.py
tasks:
  - id: sign
    checks:
      - id: word
        given: {x: "st.integers(-3, 3)"}
        call: sign(x)
        holds: result == expected or (result == '0' and unsure(en='A digit.', fr='Un chiffre.'))
  - id: answer
    checks:
      - id: value
        review_if: '#.*forty'
        examples: ">>> answer"
      - id: small
        call: answer
        holds: result < 50
"""
STARTER = "# Not forty.\nanswer = ...\n"


@pytest.fixture(scope="module")
def grade(tmp_path_factory):
    spec = write_exercise(tmp_path_factory.mktemp("doubts"), SOLUTION, SPEC, starter_py=STARTER)
    with grading(spec) as grader:
        yield grader


def test_unsure_waits_with_its_reason(grade):
    result = grade("def sign(x):\n    return '0' if x == 0 else 'minus' if x < 0 else 'plus'\n")
    verdict = result.verdict("sign/word")
    assert verdict.status == "pending"
    assert verdict.failure.hint == {"en": "A digit.", "fr": "Un chiffre."}


def test_one_sure_mismatch_outweighs_any_doubt(grade):
    result = grade("def sign(x):\n    return 'minus' if x == 3 else '0'\n")
    assert result.verdict("sign/word").status == "failed"


@pytest.mark.parametrize(
    ("work", "statuses"),
    [
        (STARTER, ["failed", "skipped"]),
        (STARTER + "# Forty-two\n", ["pending", "pending"]),
        ("answer = 42  # forty-two\n", ["passed", "passed"]),
    ],
)
def test_review_if_looks_at_the_students_own_lines_after_a_failure(grade, work, statuses):
    result = grade(work)
    assert [result.verdict(f"answer/{check}").status for check in ("value", "small")] == statuses


def test_a_faulty_pattern_is_refused(tmp_path):
    spec = write_exercise(tmp_path, SOLUTION, SPEC.replace("#.*", "("), starter_py=STARTER)
    assert "regular expression" in command("--lang", "en", "validate", spec, status=2)
