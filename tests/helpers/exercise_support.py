"""What the tests of the bundled exercises share."""

import doctest
import re
import runpy
from textwrap import dedent

import pytest
from support import ROOT


def reference_text(name):
    return (ROOT / "reference" / name / "solution.py").read_text(encoding="utf-8")


def run_reference(name, exercise, folder):
    """The reference's names, once it has run in `folder` beside what the exercise provides."""
    for path, content in exercise.provides.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.syspath_prepend(folder)
        patch.setenv("MPLBACKEND", "agg")
        return runpy.run_path(str(ROOT / "reference" / name / "solution.py"))


def assert_statement_examples_hold(exercise, names):
    for statement in exercise.statements.values():
        text = "\n".join(re.findall(r"(?s)```pycon\n(.*?)```", statement.text))
        examples = doctest.DocTestParser().get_doctest(text, dict(names), statement.name, None, 0)
        failed, tried = doctest.DocTestRunner(verbose=False).run(examples)
        assert tried and not failed


def failed(result):
    """The checks with points that failed; not those that were skipped or wait for the teacher."""
    return {k for k, c in result.mark.checks.items() if c.status == "failed" and c.max_points}


def mistakes_of(name):
    paths = sorted((ROOT / "reference" / name / "mistakes").glob("*.py"))
    return pytest.mark.parametrize("mistake", paths, ids=lambda path: path.stem)


def assert_costs_its_own_task_and_gets_a_hint(grade, name, mistake):
    task = mistake.stem.partition("--")[0]
    result = grade(f"{reference_text(name)}\n\n{mistake.read_text(encoding='utf-8')}")
    assert {key.partition("/")[0] for key in failed(result)} == {task}
    assert any(v.failure and v.failure.hint for v in result.findings.tasks[task].verdicts.values())


def failed_with(grade, name, code):
    """What is lost once `code` replaces a part of the reference."""
    return failed(grade(f"{reference_text(name)}\n\n{dedent(code)}\n"))


def status_with(grade, name, code, key):
    return grade(f"{reference_text(name)}\n\n{dedent(code)}\n").verdict(key).status
