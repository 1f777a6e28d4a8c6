"""The engine's tests on Windows Python, under Wine.

`.ci/install-windows` makes the python.exe that GRADER_WINDOWS_PYTHON names. Starting a process is
slow there, so only the tests that reach what differs on Windows are run.
"""

import os
import shutil
import subprocess
import sys

import pytest
from conftest import require
from support import ROOT, command, scores

pytestmark = pytest.mark.slow

# No prompt to install Mono or Gecko, no crash dialog, and no WMI, on which Wine 8 aborts.
WINE = {"WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe,wbemprox="}

# Test files, each with the words that choose among its tests.
CHOSEN = {
    "sandbox/test_containment.py": "not (cheating or substituting)",
    "execution/test_libraries.py": "right_code or outside or pool or program or ctypes or system",
    "sandbox/test_systems.py": "",
    "checks/test_checks.py": "pytest_file or 3d_plot",
    "worker/test_devices.py": "provided_files or wrong_writer",
    "classroom/test_intake.py": "not links",  # Wine only pretends to make them
    "classroom/test_class_list.py": "",
    "app/test_review.py": "notepad or damaged or group_comment or own_pages",
    "classroom/test_round_trips.py": "spreadsheets",
}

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


@pytest.mark.parametrize("name", CHOSEN)
def test_the_engine(windows, name):
    plugins = ("-pno:cacheprovider", "-ptests.helpers.under_wine")
    options = ("-q", "--tb=short", *plugins, "-k", CHOSEN[name])
    said = windows("pytest", f"tests/{name}", *options)
    assert " skipped" not in said.splitlines()[-1]


def test_the_doctor(windows):
    """Wine does not enforce a limit on memory: the grader must see it passed, as on macOS."""
    assert "isolation: guard" in (said := windows("grader", "doctor"))
    assert "NOT blocked" not in said


def test_sample_students_get_the_same_marks(windows, tmp_path):
    for name in ("sample-01", "sample-05"):
        shutil.copytree(ROOT / "datas/samples/knn-tp" / name, tmp_path / "class" / name)
    grade = ("grade", "knn-tp", tmp_path / "class", "--jobs", "2", "--out")
    windows("grader", *grade, tmp_path / "windows")
    command(*grade, tmp_path / "here")
    assert scores(tmp_path / "windows") == scores(tmp_path / "here")
