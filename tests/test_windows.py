"""The engine's tests on Windows Python, under Wine.

GRADER_WINDOWS_PYTHON names a python.exe that has the dependencies installed. Wine 8 cannot load
recent builds of pydantic-core and NumPy: pydantic 2.7.1 and NumPy 1.26.4 work.
"""

import os
import shutil
import subprocess
import sys

import pytest
from conftest import require
from support import ROOT, command, scores

# No prompt to install Mono or Gecko, no crash dialog, and no WMI, on which Wine 8 aborts.
WINE = {"WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe,wbemprox="}

__test__ = sys.platform == "linux"


@pytest.fixture(scope="module")
def windows():
    wine = require(shutil.which("wine"), "Wine is not installed")
    python = os.environ.get("GRADER_WINDOWS_PYTHON", "")
    require(os.path.isfile(python), "GRADER_WINDOWS_PYTHON does not name a python.exe")

    def run(*arguments, statuses=(0,)):
        done = subprocess.run(
            [wine, python, "-m", *map(str, arguments)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,  # under Wine, Python refuses a file here
            stderr=subprocess.STDOUT,
            cwd=ROOT,
            env=os.environ | WINE,
            timeout=900,
        )
        said = done.stdout.decode(errors="replace")
        assert done.returncode in statuses, said
        return said

    return run


@pytest.mark.parametrize("name", ["values", "containment", "accidents"])
def test_the_engine(windows, name):
    said = windows("pytest", f"tests/test_{name}.py", "-q", "--tb=short", "-pno:cacheprovider")
    assert " skipped" not in said.splitlines()[-1]


def test_the_doctor(windows):
    said = windows("grader", "doctor", statuses=(0, 1))
    assert "isolation: guard" in said
    # Wine accepts a Job Object's limit on memory, and does not enforce it.
    assert all("memory" in line for line in said.splitlines() if "NOT blocked" in line)


def test_the_demo_gives_the_same_marks(windows, tmp_path):
    windows("grader", "demo", "--out", tmp_path / "windows")
    command("demo", "--out", tmp_path / "here")
    assert scores(tmp_path / "windows") == scores(tmp_path / "here")
