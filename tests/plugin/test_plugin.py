"""`pytest --exercise`."""

import os
import re
import subprocess
import sys
from importlib.util import find_spec
from xml.etree import ElementTree

import pytest
from ci_exercise import NOISY, PUBLIC_ONLY, RIGHT, WRONG, write_doubling
from conftest import require
from support import command, write


@pytest.fixture(scope="module")
def spec(tmp_path_factory):
    return write_doubling(tmp_path_factory.mktemp("spec"))


def run_pytest(folder, *arguments, status, **environment):
    done = subprocess.run(
        [sys.executable, "-I", "-X", "utf8", "-m", "pytest", "-v", *map(str, arguments)],
        cwd=folder,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | environment,
    )
    said = done.stdout + done.stderr
    assert done.returncode == status, said
    assert "Traceback" not in said
    return said


def outcomes(said):
    return dict(re.findall(r"(?m)^\S+\.py::(\S+) ([A-Z]+)", said))


@pytest.mark.slow
def test_each_check_is_a_test(spec, tmp_path):
    write(tmp_path, {"work.py": WRONG})
    said = run_pytest(tmp_path, "--exercise", spec, "work.py", "--junitxml", "out.xml", status=1)
    assert outcomes(said) == {
        "double::examples": "FAILED",
        "double::any": "SKIPPED",
        "double::negative": "FAILED",
        "half::examples": "PASSED",
        "half::style": "XFAIL",
    }
    assert "work.py:3  return x / y" in said
    assert "work.py: Mark 6/20" in said
    suite = ElementTree.parse(tmp_path / "out.xml").find("testsuite")
    assert [suite.get(key) for key in ("tests", "failures", "skipped")] == ["5", "2", "2"]
    assert ">>> double(2)" in suite.find(".//failure").text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "status", "expected"),
    [
        (["-k", "half and examples"], 0, ["half::examples"]),
        (["-x"], 1, ["double::examples"]),
        (["work.py::half"], 0, ["half::examples", "half::style"]),
        (["work.py::double::negative"], 1, ["double::negative"]),
    ],
)
def test_the_usual_options_choose_checks(arguments, status, expected, spec, tmp_path):
    write(tmp_path, {"work.py": WRONG})
    said = run_pytest(tmp_path, "--exercise", spec, *arguments, status=status)
    assert list(outcomes(said)) == expected


@pytest.mark.slow
def test_it_works_with_xdist(spec, tmp_path):
    require(find_spec("xdist"), "pytest-xdist is not installed")
    said = run_pytest(write(tmp_path, {"work.py": WRONG}), "--exercise", spec, "-n", 1, status=1)
    assert "2 failed, 1 passed" in said


@pytest.mark.slow
def test_a_pack_serves_as_the_exercise(spec, tmp_path):
    command("pack", spec, "--out", tmp_path)
    write(tmp_path, {"work.py": PUBLIC_ONLY, "other.py": WRONG})
    said = run_pytest(tmp_path, "--exercise", "check.pyz", "work.py", status=0)
    assert list(outcomes(said)) == [
        "double::examples",
        "double::any",
        "half::examples",
        "half::style",
    ]
    said = run_pytest(tmp_path, "--exercise", "check.pyz", "work.py", "other.py", status=1)
    assert "1 failed, 4 passed" in said


@pytest.mark.slow
def test_pytest_imports_nothing_of_the_students(spec, tmp_path):
    leave_a_trace = f"open({str(tmp_path / 'trace')!r}, 'w').close()\n"
    files = dict.fromkeys(["conftest.py", "own/conftest.py", "own/__init__.py"], leave_a_trace)
    write(tmp_path, files | {"own/test_work.py": RIGHT + leave_a_trace})
    said = run_pytest(
        tmp_path, "--exercise", spec, "--doctest-modules", "own/test_work.py", status=0
    )
    assert "4 passed" in said
    assert not (tmp_path / "trace").exists()


def test_what_a_student_prints_stays_text(spec, tmp_path):
    write(tmp_path, {"work.py": NOISY})
    said = run_pytest(tmp_path, "--exercise", spec, "-rA", status=1, CI="true", GRADER_LANG="fr")
    assert "forged" in said
    assert "Python dit" in said
    assert not re.search(r"(?m)^\s*::|##\[|\x1b", said)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("exercise", "file", "cause"),
    [
        ("nothing", "work.py", "neither a spec"),
        ("work.pyz", "work.py", "work.pyz"),
        ("bad.yaml", "work.py", "bad.yaml:1"),
        (None, "absent.py", "absent.py does not exist"),
        (None, "work.py::triple", "not known"),
    ],
)
def test_bad_usage_names_its_cause(exercise, file, cause, spec, tmp_path):
    write(tmp_path, {"work.py": RIGHT, "work.pyz": "not a zip", "bad.yaml": "format: 1"})
    assert cause in run_pytest(tmp_path, "--exercise", exercise or spec, file, status=4)


def test_unused_it_loads_nothing_of_the_engine(tmp_path):
    test = """
        import sys

        def test_modules():
            loaded = {name for name in sys.modules if name.split(".")[0] == "grader"}
            assert loaded == {"grader", "grader.pytest_plugin"}
    """
    assert "1 passed" in run_pytest(write(tmp_path, {"test_own.py": test}), status=0)
