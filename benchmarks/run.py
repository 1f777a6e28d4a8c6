"""Times the grader beside its peers, on the same work, in one run. Linux only.

pip install -e . pedal
python benchmarks/run.py [pedal] [hypothesis] [regrade] [cores] [cohort]
"""

import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

import workload

PYTHON = [sys.executable, "-m"]
ONE_CORE = ["taskset", "--cpu-list", str(min(os.sched_getaffinity(0)))]

Row = tuple[str, str, float, float]  # work, beside what, our seconds, their seconds


class Bench:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.examples = workload.write_spec(folder / "examples", with_properties=False)
        self.full = workload.write_spec(folder / "full", with_properties=True)
        self.peak_megabytes = 0
        self._environment = os.environ | {"GRADER_CACHE": str(folder / "cache")}
        self._environment.pop("PYTHONDONTWRITEBYTECODE", None)  # or pytest is slower than it is

    def students(self, count: int) -> Path:
        folder = self.folder / f"class-{count}"
        return folder if folder.exists() else workload.write_class(folder, count)

    def timed(self, *command: object, allowed: tuple[int, ...] = (0,), **variables: str) -> float:
        started = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)),
            stdout=subprocess.DEVNULL,
            cwd=self.folder,
            env=self._environment | variables,
        )
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in allowed:
            raise subprocess.CalledProcessError(process.returncode, process.args)
        self.peak_megabytes = usage.ru_maxrss // 1024
        return time.perf_counter() - started

    def grade(
        self, spec: Path, count: int, *options: str, cores: int = 1, afresh: bool = True
    ) -> float:
        out = self.folder / "out"
        if afresh:
            shutil.rmtree(out, ignore_errors=True)
        command = [*PYTHON, "grader", "grade", spec, self.students(count), "--out", out, *options]
        seconds = self.timed(*(ONE_CORE if cores == 1 else []), *command, "--jobs", cores)
        results = json.loads((out / "results.json").read_bytes())
        assert results["isolation"] == "kernel"
        assert sum(student["score"] == 20 for student in results["students"]) >= 0.6 * count
        return seconds


def thrice(measure: Callable[[], float]) -> float:
    return median(measure() for _ in range(3))


def pedal(bench: Bench) -> Iterator[Row]:
    script = workload.write_pedal_script(bench.examples)
    command = [*ONE_CORE, *PYTHON, "pedal", "grade", script, bench.students(300)]
    # In turns, since a shared machine's speed drifts.
    runs = [
        (bench.grade(bench.examples, 300, "--no-html"), bench.timed(*command)) for _ in range(5)
    ]
    ours, theirs = map(median, zip(*runs, strict=True))
    yield "300 students, examples, no HTML", "pedal", ours, theirs


def hypothesis(bench: Bench) -> Iterator[Row]:
    suite, students = (
        workload.write_pytest_suite(bench.full),
        sorted(bench.students(30).glob("*.py")),
    )

    def pytest(student: Path) -> float:
        command = [*ONE_CORE, *PYTHON, "pytest", "-q", "-pno:cacheprovider", suite]
        where = {"STUDENT": student.stem, "PYTHONPATH": str(student.parent)}
        # Only the plugin that this work needs, whatever else is installed.
        only = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_PLUGINS": "_hypothesis_pytestplugin"}
        return bench.timed(
            *command, allowed=(0,) if student == students[0] else (0, 1), **where, **only
        )

    def first_run() -> float:
        bench.full.with_name("cases.lock").unlink(missing_ok=True)
        shutil.rmtree(bench.folder / "cache", ignore_errors=True)
        return bench.grade(bench.full, 30)

    one_right = thrice(lambda: pytest(students[0]))
    each, peer = list(map(pytest, students)), "pytest + Hypothesis"
    theirs = sum(each)
    yield "30 students, properties, HTML, no lock yet", peer, thrice(first_run), theirs
    yield "30 students, properties, HTML", peer, thrice(lambda: bench.grade(bench.full, 30)), theirs
    check = [*ONE_CORE, *PYTHON, "grader", "check", bench.full, students[0]]
    yield "`grader check`, one right file", peer, thrice(lambda: bench.timed(*check)), one_right
    workload.write_long_failure(students[7])
    theirs += pytest(students[7]) - each[7]
    yield "30 students, one long failure", peer, thrice(lambda: bench.grade(bench.full, 30)), theirs


def regrade(bench: Bench) -> Iterator[Row]:
    first = bench.grade(bench.full, 1000, cores=2)
    with (bench.students(1000) / "sample_00500.py").open("a", encoding="utf-8") as file:
        file.write("# changed\n")
    again = bench.grade(bench.full, 1000, cores=2, afresh=False)
    yield "1,000 students, one file changed", "the first run", again, first


def cores(bench: Bench) -> Iterator[Row]:
    two, one = (bench.grade(bench.full, 1000, cores=count) for count in (2, 1))
    yield "1,000 students, 2 cores", "1 core", two, one


def cohort(bench: Bench) -> Iterator[Row]:
    small, large = (bench.grade(bench.full, count, cores=2) for count in (1000, 10_000))
    yield "1,000 students", f"10,000 (largest process: {bench.peak_megabytes} MB)", small, large


def main() -> None:
    known = {part.__name__: part for part in (pedal, hypothesis, regrade, cores, cohort)}
    print(f"Python {platform.python_version()}, {len(os.sched_getaffinity(0))} cores\n")
    print("| Work | Beside | Ours (s) | Theirs (s) | Ratio |\n| --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        for spec in (bench.examples, bench.full):  # draws the cases, and compiles the grader
            bench.grade(spec, 10)
        for name in sys.argv[1:] or known:
            for work, beside, ours, theirs in known[name](bench):
                row = f"| {work} | {beside} | {ours:.2f} | {theirs:.2f} | {theirs / ours:.1f} |"
                print(row, flush=True)


if __name__ == "__main__":
    main()
