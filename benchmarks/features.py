"""Times each other feature through the interface that users call. Linux only.

python benchmarks/features.py
"""

import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from run import PYTHON, Bench
from workload import SOLUTIONS

from grader.review.desk import Desk
from grader.review.server import create_app
from grader.run.folder import RunFolder

GRADER = [*PYTHON, "grader"]


def one_file(bench: Bench) -> Iterator[tuple[str, float]]:
    def warm(*command: object) -> float:
        return [bench.timed(*command) for _ in range(2)][-1]

    student, pack = bench.students(30) / "sample_00000.py", bench.folder / "pack"
    yield "`grader demo`, first run", bench.timed(*GRADER, "demo", "--out", "first")
    yield "`grader demo`", bench.timed(*GRADER, "demo", "--out", "second")
    yield "`grader pack`", bench.timed(*GRADER, "pack", bench.full, "--out", pack)
    yield "`python check.pyz`", warm(sys.executable, pack / "check.pyz", student)
    yield "`pytest --exercise`", warm(*PYTHON, "pytest", "--exercise", bench.full, student)
    yield "`grader validate knn-rugby`", bench.timed(*GRADER, "validate", "knn-rugby")
    for name in ("knn-tp", "kmeans"):
        solution = SOLUTIONS.with_name(name) / "solution.py"
        yield f"`grader check {name}`, figures included", warm(*GRADER, "check", name, solution)


def whole_class(bench: Bench, count: int) -> Iterator[tuple[str, float]]:
    run = bench.folder / "out"
    yield "`grader grade`, similarity included", bench.grade(bench.full, count, cores=2)
    for target in ("xlsx", "print", "anonymous"):
        yield f"`grader export --to {target}`", bench.timed(*GRADER, "export", run, "--to", target)
    started = time.perf_counter()
    desk = Desk(RunFolder(run))
    client = create_app(desk, "token", "en").test_client()
    assert client.get("/token/").status_code == 200
    yield "review: first page", time.perf_counter() - started
    started = time.perf_counter()
    student = desk.standing().students[0]
    entry = {
        "student": student.row.id,
        "work": student.digest.work,
        "check": "distance_manhattan/examples",
    }
    saved = client.post("/token/save/points", data=entry | {"points": "0", "comment": "Sample."})
    assert saved.status_code < 400
    yield "review: saving one mark", time.perf_counter() - started
    desk.close()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        print("| Feature | Seconds |\n| --- | --- |")
        for name, seconds in one_file(bench):
            print(f"| {name} | {seconds:.2f} |", flush=True)
        print("\n| Feature | 30 students | 300 students |\n| --- | --- | --- |")
        small, large = (dict(whole_class(bench, count)) for count in (30, 300))
        for name, seconds in small.items():
            print(f"| {name} | {seconds:.2f} | {large[name]:.2f} |")


if __name__ == "__main__":
    main()
