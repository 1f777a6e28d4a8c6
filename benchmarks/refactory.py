"""Compare the grader's verdicts with the labels of the Refactory data set, questions 1 to 3.

    python benchmarks/refactory.py DATA [--jobs N] [--keep DIR]

DATA holds `question_1`, `question_2` and `question_3`, from `data.zip` in
github.com/githubhuyang/refactory. No other question is read: 4 and 5 are an outside check.

The first pass grades every program on the set's own examples. The second grades the programs
labelled correct on our properties. Every failure reported is run again in plain Python, with caps
on time and memory (POSIX only) but no sandbox: do not point this at code that you do not trust.
"""

from __future__ import annotations

import argparse
import ast
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import yaml

from grader.classroom.store.folder import RunFolder
from grader.model.results import Failure

SECONDS = 2
MEMORY = 512 * 2**20

Check = dict[str, Any]
# "type only": the value is equal for Python's `==`, but not for the grader, as `1` is to `True`.
Finding = Literal["wrong", "type only", "NOT CONFIRMED"]


def _property(name: str, call: str, **given: str) -> Check:
    return {"id": name, "given": given, "call": call, "cases": 200}


def _list_or_tuple(lists: str) -> str:
    return f"{lists}.flatmap(lambda items: st.sampled_from([items, tuple(items)]))"


_MONTHS = "st.sampled_from(['March', 'April', 'May', 'June'])"
_DAYS = "st.sampled_from(['1', '2', '3', '12', '21'])"
_DATES = f"st.lists(st.tuples({_MONTHS}, {_DAYS}), min_size=1, max_size=8, unique=True).map(tuple)"
_INTEGERS = "st.lists(st.integers(-3, 9), max_size=10) | tied_lists()"

# The statements are terse, so no input has an answer that is open to debate: no unsorted sequence,
# no search for a repeated value, no date given twice, no empty table of dates.
PROPERTIES: dict[int, dict[str, list[Check]]] = {
    1: {
        "search": [
            _property(
                "increasing",
                "search(x, seq)",
                seq=_list_or_tuple("sorted_lists(st.integers(-9, 9), max_size=8, unique=True)"),
                x="st.integers(-10, 10)",
            ),
            _property(
                "repeats",
                "search(x, seq)",
                seq=_list_or_tuple("tied_lists(max_size=8).map(sorted)"),
                x="st.sampled_from([x for x in range(-6, 11) if seq.count(x) < 2])",
            ),
        ]
    },
    2: {
        name: [_property("dates", f"{name}(wanted, dates)", dates=_DATES, wanted=wanted)]
        for name, wanted in (
            ("unique_day", _DAYS),
            ("unique_month", _MONTHS),
            ("contains_unique_day", _MONTHS),
        )
    },
    3: {
        "remove_extras": [
            _property("integers", "remove_extras(items)", items=_INTEGERS),
            _property("words", "remove_extras(items)", items="tied_lists(words(2))"),
            _property("argument-kept", "remove_extras(items)", items=_INTEGERS)
            | {"holds": "True", "compare": {"arguments_unchanged": True}},
        ]
    },
}

# Runs a program, then the lines of one case. Shares nothing with the grader.
_PLAIN = """
import ast, copy, json, os, resource, sys
job = json.load(sys.stdin)
resource.setrlimit(resource.RLIMIT_AS, (job["memory"],) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (job["seconds"],) * 2)
reply, sys.stdout = sys.stdout, open(os.devnull, "w")
names, answer = {"__name__": "program"}, {}
try:
    exec(job["source"], names)
except BaseException as error:
    answer["load"] = type(error).__name__
try:
    *before, last = job["lines"]
    exec("\\n".join(before), names)
    call = ast.parse(last, mode="eval").body
    arguments = [eval(ast.unparse(argument), names) for argument in call.args]
    copies = copy.deepcopy(arguments)
    answer["value"] = repr(eval(ast.unparse(call.func), names)(*arguments))
    answer["changed"] = arguments != copies
except BaseException as error:
    answer["raised"] = type(error).__name__
json.dump(answer, reply)
"""


@dataclass(frozen=True)
class Question:
    number: int
    path: Path

    @property
    def reference(self) -> Path:
        return self.path / "code" / "reference" / "reference.py"

    @property
    def global_code(self) -> str:
        file = self.path / "code" / "global.py"
        return file.read_text("utf-8") if file.exists() else ""

    def source(self, program: Path) -> str:
        """The global code comes first: a spec's `setup` reaches the checks, not the program."""
        return f"{self.global_code}\n{program.read_text('utf-8')}"

    def programs(self, label: str) -> dict[str, Path]:
        return {file.stem: file for file in sorted((self.path / "code" / label).glob("*.py"))}

    def pairs(self) -> list[tuple[str, str]]:
        """The set's calls, each with its output."""
        inputs = sorted((self.path / "ans").glob("input_*.txt"))
        outputs = [file.with_name(file.name.replace("input", "output")) for file in inputs]
        return [
            (call.read_text("utf-8").strip(), output.read_text("utf-8").strip())
            for call, output in zip(inputs, outputs, strict=True)
        ]

    def examples(self) -> dict[str, list[Check]]:
        """One check per function."""
        texts = dict.fromkeys(PROPERTIES[self.number], "")
        for call, output in self.pairs():
            texts[call.partition("(")[0]] += f">>> {call}\n{output}\n"
        return {name: [{"id": "examples", "examples": text}] for name, text in texts.items()}


@dataclass(frozen=True)
class Graded:
    failures: dict[str, dict[str, Failure]]  # by program, then by `task/check`
    full_marks: set[str]
    errors: set[str]
    seconds: float


def write_spec(question: Question, checks: dict[str, list[Check]], folder: Path) -> None:
    names = list(checks)
    spec = {
        "format": 1,
        "title": f"Refactory, question {question.number}",
        "file": "program.py",
        "reference": "reference.py",
        "tasks": [
            {"id": name, "uses": names[:rank], "setup": question.global_code, "checks": own}
            for rank, (name, own) in enumerate(checks.items())
        ],
    }
    folder.mkdir(parents=True)
    (folder / "reference.py").write_text(question.source(question.reference), "utf-8")
    (folder / "spec.yaml").write_text(yaml.safe_dump(spec, sort_keys=False), "utf-8")


def grade(
    question: Question,
    checks: dict[str, list[Check]],
    programs: dict[str, Path],
    folder: Path,
    jobs: int,
) -> Graded:
    spec, work, out = folder / "spec", folder / "class", folder / "run"
    write_spec(question, checks, spec)
    work.mkdir()
    for file in programs.values():
        (work / file.name).write_text(question.source(file), "utf-8")
    command = [sys.executable, "-m", "grader", "grade", str(spec), str(work), "--out", str(out)]
    started = time.perf_counter()
    done = subprocess.run(
        [*command, "--no-html", "--no-cache", "--jobs", str(jobs), "--lang", "en"],
        cwd=folder,
        env=os.environ | {"GRADER_CACHE": str(folder / "cache")},
        capture_output=True,
        text=True,
    )
    seconds = time.perf_counter() - started
    if not (out / "results.json").exists():
        sys.exit(f"grader grade exited with {done.returncode}:\n{done.stderr}")
    students = json.loads((out / "results.json").read_bytes())["students"]
    if {student["id"] for student in students} != set(programs):
        sys.exit(f"question {question.number}: the results do not have one row per program")
    full_marks = {student["id"] for student in students if student["score"] == student["out_of"]}
    errors = {
        student["id"]
        for student in students
        if any(c["status"] == "error" for task in student["tasks"] for c in task["checks"])
    }
    run = RunFolder(out)
    failures = {
        row.id: {
            f"{name}/{check}": verdict.failure
            for name, task in run.findings_of(row).tasks.items()
            for check, verdict in task.verdicts.items()
            if verdict.status == "failed" and verdict.failure
        }
        for row in run.run().students
        if row.id not in full_marks
    }
    return Graded(failures, full_marks, errors, seconds)


def run_plainly(question: Question, program: Path, lines: tuple[str, ...]) -> dict[str, Any]:
    job = {
        "source": question.source(program),
        "lines": lines,
        "seconds": SECONDS,
        "memory": MEMORY,
    }
    with tempfile.TemporaryDirectory() as scratch:
        try:
            done = subprocess.run(
                [sys.executable, "-S", "-c", _PLAIN],
                input=json.dumps(job),
                cwd=scratch,
                env={"PYTHONHASHSEED": "0"},
                capture_output=True,
                text=True,
                timeout=10 * SECONDS,
            )
        except subprocess.TimeoutExpired:
            return {"raised": "no end"}
    answer: dict[str, Any] = (
        {"raised": "no end"} if done.returncode < 0 else json.loads(done.stdout)
    )
    return answer


def _equal(ours: str, theirs: str) -> bool:
    try:
        return bool(ast.literal_eval(ours) == ast.literal_eval(theirs))
    except (ValueError, SyntaxError):
        return False


def replay(question: Question, program: Path, check: str, failure: Failure) -> tuple[Finding, str]:
    """What plain Python makes of the case that the grader shows."""
    if failure.case is None:
        return "NOT CONFIRMED", f"no case to run ({failure.reason.key})"
    lines = failure.case.lines
    shown = "; ".join(lines)
    right = run_plainly(question, question.reference, lines)
    got = run_plainly(question, program, lines)
    if "value" not in right or "load" in got:
        return "NOT CONFIRMED", f"{shown} cannot be run: {got}"
    if "raised" in got:
        return "wrong", f"{shown}: {got['raised']}"
    if check.endswith("argument-kept") and got["changed"]:
        return "wrong", f"{shown} changes its argument"
    if got["value"] == right["value"]:
        return "NOT CONFIRMED", f"{shown} gives {got['value']}"
    how = f"{shown} gives {got['value']}, not {right['value']}"
    return "type only" if _equal(right["value"], got["value"]) else "wrong", how


def passes_plainly(question: Question, program: Path) -> bool:
    return all(
        _equal(output, run_plainly(question, program, (call,)).get("value", ""))
        for call, output in question.pairs()
    )


def first_pass(question: Question, folder: Path, jobs: int) -> Counter[str]:
    correct, wrong = question.programs("correct"), question.programs("wrong")
    programs = correct | wrong
    graded = grade(question, question.examples(), programs, folder, jobs)
    refused = sorted(correct.keys() - graded.full_marks - graded.errors)
    accepted = sorted(wrong.keys() & graded.full_marks)
    for name in refused:
        print(f"  {name}: labelled correct, loses marks")
        for check, failure in graded.failures[name].items():
            print("    {}: {}".format(*replay(question, correct[name], check, failure)))
    for name in accepted:
        print(f"  {name}: labelled wrong, gets full marks")
        plainly = "passes" if passes_plainly(question, wrong[name]) else "FAILS"
        print(f"    {plainly} the examples in plain Python")
    for name in sorted(graded.errors):
        print(f"  {name}: error of the grader")
    return Counter(
        {
            "programs": len(programs),
            "agree": len(programs) - len(refused) - len(accepted) - len(graded.errors),
            "correct but refused": len(refused),
            "wrong but accepted": len(accepted),
            "errors": len(graded.errors),
            "seconds": round(graded.seconds),
        }
    )


def second_pass(question: Question, folder: Path, jobs: int) -> Counter[str]:
    correct = question.programs("correct")
    graded = grade(question, PROPERTIES[question.number], correct, folder, jobs)
    confirmed: dict[str, set[str]] = {}
    type_only: set[str] = set()
    unconfirmed = 0
    for name, failures in graded.failures.items():
        for check, failure in failures.items():
            finding, how = replay(question, correct[name], check, failure)
            print(f"  {name} {check}: {finding}: {how}")
            if finding == "wrong":
                confirmed.setdefault(name, set()).add(check)
            elif finding == "type only":
                type_only.add(name)
            else:
                unconfirmed += 1
    by_check = Counter(check for checks in confirmed.values() for check in checks)
    for check, count in sorted(by_check.items()):
        alone = sum(checks == {check} for checks in confirmed.values())
        print(f"  {check} proves {count} wrong, {alone} of them alone")
    return Counter(
        {
            "programs": len(correct),
            "lose marks": len(graded.failures),
            "confirmed wrong": len(confirmed),
            "type only": len(type_only - confirmed.keys()),
            "failures not confirmed": unconfirmed,
            "errors": len(graded.errors),
            "seconds": round(graded.seconds),
        }
    )


def _line(counts: Counter[str]) -> str:
    return ", ".join(f"{name}: {count}" for name, count in counts.items())


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--jobs", type=int, default=1, metavar="N")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="a new folder for specs and runs")
    options = parser.parse_args()
    questions = [Question(n, options.data.resolve() / f"question_{n}") for n in PROPERTIES]
    for question in questions:
        if not question.reference.is_file():
            parser.error(f"{question.reference} is missing")
    if options.keep and options.keep.exists():
        parser.error(f"{options.keep} already exists")
    faults = 0
    with tempfile.TemporaryDirectory() as temporary:
        root = (options.keep or Path(temporary)).resolve()
        for title, run in (("examples", first_pass), ("properties", second_pass)):
            total: Counter[str] = Counter()
            for question in questions:
                print(f"Question {question.number}, {title}", flush=True)
                counts = run(question, root / f"{title}-{question.number}", options.jobs)
                print(f"  {_line(counts)}")
                total.update(counts)
            print(f"All questions, {title}: {_line(total)}\n", flush=True)
            faults += total["errors"] + total["failures not confirmed"]
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
