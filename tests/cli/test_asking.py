"""`new` and `validate` ask open questions in a terminal, and nowhere else."""

import pytest
from support import command, write_exercise

import grader
from grader.cli import questions

SOLUTION = "def sign(n):\n    return 1 if n > 0 else -1\n"
SPEC = """
tasks:
  - id: sign
    questions:
QUESTIONS
    checks:
      - {id: any, cases: 20, given: {n: "st.integers(-9, 9)"}, call: sign(n)}
""".replace("QUESTIONS", "\n".join(f"      - {{id: q{n}, when: n == {n}}}" for n in range(7)))


@pytest.fixture
def spec(tmp_path):
    return write_exercise(tmp_path, SOLUTION, SPEC)


def typing(monkeypatch, *lines):
    left = list(lines)

    def read(prompt):
        if not left:
            raise EOFError
        return left.pop(0)

    monkeypatch.setattr(questions, "_has_terminal", lambda: True)
    monkeypatch.setattr("builtins.input", read)
    return left


def test_a_draft_asks_a_handful_and_each_can_be_skipped(spec, monkeypatch, capsys):
    left = typing(monkeypatch, "what?", " 1 ", "", "2", "", "", "one too many")
    questions.ask_about_draft(spec)
    assert left == ["one too many"]
    assert "n == 0, answer: required}" in spec.read_text()
    assert "n == 2, answer: free}" in spec.read_text()
    assert "5 questions are still open" in capsys.readouterr().out


@pytest.mark.parametrize("end", [(), ("Q", "1")])
def test_stopping_keeps_what_was_answered(spec, monkeypatch, end):
    typing(monkeypatch, "2", *end)
    assert questions.ask(spec, grader.open_questions(spec)) == 1
    assert spec.read_text().count("answer:") == 1


def test_validate_lists_them_instead_of_calling_the_spec_sound(spec):
    said = command("validate", spec, "--no-mutants", "--jobs", "1")
    assert "[sign/q0] sign(0): your solution returns -1. Must students' code" in said
    assert "7 questions are open" in said
    assert "is sound" not in said and "Type 1" not in said
