"""Measure drafts on three public sets, with no edit and no answer given.

    python benchmarks/drafts.py DATA [--part first|rest] [--sets exam,school,refactory] [--keep DIR]

DATA holds, each in a folder of its repository's name:

- the 2023 NSI practical exam, solved by three authors: github.com/4strium/Exos-BAC-NSI-2023,
  Mathys3005/Sujet-EPPS-NSI-2023 and TartareSalade/TP-BAC-NSI-2023. A solution counts as right if
  plain Python gives the subject's own examples with it, unless `KNOWN_WRONG` names it;
- github.com/GCleuziou/code2aes2vec;
- and `question_1` to `question_3` of `data.zip` in github.com/githubhuyang/refactory.

`--part first` is two thirds of the exercises, and `rest` the third that rules are not tuned on.
Labelling runs the sets' code in plain Python, with caps (POSIX only) but no sandbox: do not point
this at code that you do not trust.
"""

from __future__ import annotations

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from drafts_sets import Problem, Work, exam, refactory, school, school_entries

from grader.authoring.scaffold import from_solution
from grader.classroom.teachers_grader import teachers_grader
from grader.errors import GraderError
from grader.locale import Wording
from grader.model.results import Findings, Verdict
from grader.model.submission import Submission
from grader.planning.store import load_plan

# Model-labelled: solutions that pass their set's own examples, and that plain Python shows to be
# wrong on an input that the statement allows. They are left out as teachers, and count as wrong.
KNOWN_WRONG = {
    "exam 19-Ex/recherche": "recherche([1, 2], 2) gives -1",
    "exam 3-TP/affiche": "prints '*' where the statement says ' *'",
    "exam 15-TP/mini": "mini([12.5], [2013]) gives the year 0",
}


def problems(data: Path, sets: list[str], part: str | None, only: list[int]) -> Iterator[Problem]:
    def wanted(numbers: range, shift: int = 0) -> list[int]:
        kept = (n for n in numbers if not part or ((n + shift) % 3 == 0) == (part == "rest"))
        return [number for number in kept if not only or number in only]

    for number in wanted(range(1, 46)) if "exam" in sets else []:
        yield from exam(data, number)
    entries = school_entries(data) if "school" in sets else []
    for number in wanted(range(len(entries))):
        yield from school(entries, number)
    for number in wanted(range(1, 4), 1) if "refactory" in sets else []:
        yield from refactory(data, number)


def outcome(findings: Findings, work: Work) -> tuple[str, Verdict | None]:
    tasks = (found for name, found in findings.tasks.items() if name in (work.tasks or [name]))
    verdicts = [verdict for found in tasks for verdict in found.verdicts.values()]
    for status in ("failed", "error", "pending", "skipped"):
        for verdict in verdicts:
            if verdict.status == status:
                return status, verdict
    return "passed", None


def described(verdict: Verdict | None) -> str:
    failure = verdict and verdict.failure
    if not verdict or not failure:
        return ""
    case = failure.case
    shown = f"{'; '.join(case.lines)}: {case.expected} / {case.obtained}" if case else ""
    return f"{verdict.question or failure.reason.key} {shown} {failure.exception}"[:260]


def measure(problem: Problem, folder: Path, counts: Counter[str], times: list[float]) -> None:
    label = f"{problem.set} {problem.name}"
    folder.mkdir(parents=True)
    (folder / "solution.py").write_text(problem.solution, "utf-8")
    started = time.perf_counter()
    spec = from_solution(folder / "solution.py", folder, Wording("en"))
    times.append(time.perf_counter() - started)
    if times[-1] > 8:
        print(f"{label}: {times[-1]:.0f} s")
    functions = [name for name in problem.functions if f"{label}/{name}" not in KNOWN_WRONG]
    counts["exercises"] += len(functions)
    try:
        plan = load_plan(spec)
    except GraderError as error:
        print(f"{label}: DOES NOT LOAD {error!r}")
        return
    checks = list(plan.exercise.checks())
    automatic = {t.id for t, check in checks if check.kind.is_automatic and not check.unsteady}
    counts["automatic"] += len(automatic.intersection(functions))
    drawn = {task.id for task, check in checks if check.kind.input_names()}
    counts["drawn"] += len(drawn.intersection(functions))
    for name in set(functions) - (automatic & drawn):
        print(f"{label}/{name}: {'nothing drawn' if name in automatic else 'no automatic check'}")
    graded: dict[str, Findings] = {}
    with closing(teachers_grader(plan)) as grader:
        for work in problem.works:
            if not set(work.tasks) <= automatic.intersection(functions):
                continue
            if work.source not in graded:
                files = {plan.exercise.file: work.source.encode()}
                graded[work.source] = grader.grade(Submission(work.name, files))
            status, verdict = outcome(graded[work.source], work)
            key = f"{problem.set} {problem.name.partition('-')[0]}-{work.name}"
            side = "right" if work.is_right and key not in KNOWN_WRONG else "wrong"
            counts.update([side, f"{side} {status}"])
            if (status == "passed") != (side == "right") and (side, status) != ("wrong", "failed"):
                print(f"{label} {work.name}: {side} {status} {described(verdict)}", flush=True)


def start_up_seconds() -> float:
    started = time.perf_counter()
    subprocess.run([sys.executable, "-c", "import grader.cli, grader.authoring.draft"], check=True)
    return time.perf_counter() - started


def print_table(by_set: dict[str, Counter[str]], times: list[float]) -> None:
    columns = by_set | {"all": sum(by_set.values(), Counter[str]())}
    rows = (
        ("Exercises with automatic checks", "automatic", "exercises", "97%"),
        ("... on more inputs than the teacher's", "drawn", "exercises", ""),
        ("Right solutions that lose a point", "right failed", "right", "none"),
        ("Right solutions that wait", "right pending", "right", "at most 10%"),
        ("Wrong solutions with a final full mark", "wrong passed", "wrong", "at most 10%"),
        ("Wrong solutions caught unasked", "wrong failed", "wrong", "at least 70%"),
    )
    print(f"\n| | {' | '.join(columns)} | Target |\n|{' --- |' * (len(columns) + 2)}")
    for title, part, whole, target in rows:
        cells = (
            f"{c[part]}/{c[whole]} ({c[part] / max(c[whole], 1):.1%})" for c in columns.values()
        )
        print(f"| {title} | {' | '.join(cells)} | {target} |")
    start_up = start_up_seconds()
    median, most = statistics.median(times) + start_up, max(times) + start_up
    print(f"\n`grader new`: {median:.1f} s as a median, {most:.1f} s at most (3 s and 20 s),")
    print(f"of which {start_up:.1f} s to start Python and import, over {len(times)} drafts.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--part", choices=["first", "rest"])
    parser.add_argument("--sets", default="exam,school,refactory")
    parser.add_argument("--only", type=int, nargs="*", default=[], help="exercises, by number")
    parser.add_argument("--keep", type=Path, help="a new folder, to keep the drafts in")
    options = parser.parse_args()
    by_set: dict[str, Counter[str]] = {}
    times: list[float] = []
    with tempfile.TemporaryDirectory() as scratch:
        for problem in problems(options.data, options.sets.split(","), options.part, options.only):
            folder = (options.keep or Path(scratch)) / problem.set / problem.name
            measure(problem, folder, by_set.setdefault(problem.set, Counter()), times)
    print_table(by_set, times)


if __name__ == "__main__":
    main()
