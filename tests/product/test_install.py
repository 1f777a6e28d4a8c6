"""The wheel works on its own, outside the checkout."""

import os
import subprocess
import sys
import zipfile

import pytest
from hatchling.builders.wheel import WheelBuilder
from support import ROOT, results

pytestmark = pytest.mark.slow


def test_the_wheel_carries_the_exercises_inside_its_package(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    tops = sorted(path.name.partition("-")[0] for path in (tmp_path / "site").iterdir())
    assert tops == ["exercise_grader", "grader"]
    samples = tmp_path / "site" / "grader" / "bundled" / "datas" / "samples" / "knn-tp"
    lock = samples.parents[2] / "exercises" / "knn-tp" / "cases.lock"
    drawn = lock.read_bytes()
    code = "import grader.cli as cli; assert 'site' in cli.__file__; cli.main()"
    arguments = ["grade", "knn-tp", samples, "--tasks", "distance_manhattan", "--out", "out"]
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    subprocess.run(
        [sys.executable, "-c", code, *arguments], cwd=tmp_path, env=environment, check=True
    )
    assert results(tmp_path / "out")["sample-01"]["score"] == 20
    assert (tmp_path / "out" / "index.html").exists()
    assert lock.read_bytes() == drawn
