"""The files of each set-up. Each function writes them, and returns what to tell the teacher."""

from __future__ import annotations

import shlex
from itertools import chain
from pathlib import Path

from grader.ci import shipping
from grader.ci.workflows import ENSURE_VENV, HEADER, MARKS, PATHS, Job, Step, workflow
from grader.errors import UsageError
from grader.files import write_atomically
from grader.locale import Wording
from grader.message import Message
from grader.model.exercise import Exercise
from grader.model.plan import Plan
from grader.pack.archive import libraries_of, pack_archive, zipped
from grader.pack.folder import WrittenPack, write_pack
from grader.pack.secrecy import public_plan
from grader.pack.summary import summary
from grader.selfcheck.checker import PACK_NAME
from grader.selfcheck.public import PublicPlan

_REPORT = "report"
_KIT = "grading"

# Outside the checkout, and `-I` keeps that off the path: no file there can pass for a module.
_VENV = '"$HOME/grader-venv"'
_PYTHON = f"{_VENV}/bin/python -I"

_AUTOGRADER = '''\
"""Runs the public checks for Classroom 50. Written by `grader ci`."""

import subprocess
import sys
from pathlib import Path

FILE = {file!r}
LIBRARIES = {needs!r}

python = [sys.executable, "-I"]
if LIBRARIES:
    subprocess.run([*python, "-m", "pip", "install", "-q", *LIBRARIES], check=True)
result = Path("result.json")
result.unlink(missing_ok=True)
work = FILE if Path(FILE).exists() else "."
subprocess.run([*python, Path(__file__).with_name({pack!r}), work, "--ci", {out!r}])
# A failed check is a result. Any status but 0 would say that grading broke.
sys.exit(0 if result.exists() else 1)
'''


def student_repository(plan: Plan, forge: str, out: Path, words: Wording) -> list[Message]:
    if plan.exercise.spec.resolve().is_relative_to(out.resolve()):
        raise UsageError(Message.of("ci.holds_solution", path=out))
    path = _workflow_path(out, forge)
    written = write_pack(plan, out, words.language)
    needs = _pack_needs(plan, written.plan)
    install = Step(words("ci.step_install"), _install(needs)) if needs else None
    check = f"{_PYTHON if needs else 'python3 -I'} {PACK_NAME} --ci {_REPORT}"
    main = Step(words("ci.step_check"), (check,))
    job = Job("check", install, main, _REPORT, words.language, minutes=10)
    write_atomically(path, workflow(forge, job))
    done = Message.of("ci.wrote_student", path=path, folder=out)
    return [*summary(plan.exercise, written, out), done]


def teacher_repository(
    plan: Plan, forge: str, out: Path, words: Wording, tasks: str | None, submissions: str
) -> list[Message]:
    path = _workflow_path(out, forge)
    exercise, files = plan.exercise, {f"{_KIT}/{shipping.WHEEL}": shipping.wheel()}
    spec, shipped = shipping.exercise_files(exercise)
    if shipping.lies_in(exercise, out):
        spec = exercise.spec.resolve().relative_to(out.resolve()).as_posix()
    else:
        spec = f"{_KIT}/{spec}"
        files |= {f"{_KIT}/{name}": content for name, content in shipped.items()}
    needs = _full_needs(exercise, f"{_KIT}/{shipping.WHEEL}")
    grade = f"{_PYTHON} -m grader.cli.jobs grade {_quoted(spec)} {_quoted(submissions)}"
    main = Step(words("ci.step_grade"), (f"{grade} --tasks {_quoted(tasks)}" if tasks else grade,))
    install = Step(words("ci.step_install"), _install(needs))
    job = Job("grade", install, main, MARKS, words.language, minutes=30, private=True)
    _write(out, {**files, PATHS[forge]: workflow(forge, job)})
    return [Message.of("ci.wrote_teacher", path=path, folder=out, work=out / submissions)]


def classroom50(plan: Plan, out: Path, words: Wording) -> list[Message]:
    """Anyone may read these files, so they hold the pack and nothing else."""
    public = public_plan(plan.exercise, words.language)
    needs = _pack_needs(plan, public)
    script = _AUTOGRADER.format(file=plan.exercise.file, needs=needs, pack=PACK_NAME, out=_REPORT)
    files = {PACK_NAME: pack_archive(public), "autograder.py": script.encode()}
    _write(out, files)
    said = summary(plan.exercise, WrittenPack(public, tuple(files), None), out)
    return [*said, Message.of("ci.wrote_classroom50")]


def gradescope(plan: Plan, out: Path, words: Wording, tasks: str | None) -> list[Message]:
    spec, shipped = shipping.exercise_files(plan.exercise)
    start = ["#!/usr/bin/env bash", "set -e", 'cd "${AUTOGRADER:-/autograder}/source"']
    needs = _full_needs(plan.exercise, shipping.WHEEL)
    venv = '"$PWD/../venv"'  # $HOME may differ between the build and the runs
    arguments = " ".join(map(_quoted, filter(None, (f"{_KIT}/{spec}", tasks))))
    run = f"GRADER_LANG={words.language} {venv}/bin/python -I -m grader.cli.jobs gradescope"
    files = {
        "setup.sh": "\n".join([*start, ENSURE_VENV, *_install(needs, venv), ""]).encode(),
        "run_autograder": "\n".join([*start, f"{run} {arguments}", ""]).encode(),
        shipping.WHEEL: shipping.wheel(),
        **{f"{_KIT}/{name}": content for name, content in shipped.items()},
    }
    write_atomically(out / "autograder.zip", zipped(files))
    return [Message.of("ci.wrote_gradescope", path=out / "autograder.zip")]


def _install(needs: list[str], venv: str = _VENV) -> tuple[str, ...]:
    pip = f"{venv}/bin/python -I -m pip install -q {shlex.join(needs)}"
    return f"python3 -I -m venv {venv}", pip


def _quoted(text: str) -> str:
    # Actions fills in `${{ }}` before the shell sees any quote.
    quoted = shlex.quote(f"./{text}" if text.startswith("-") else text)
    return quoted.replace("${{", "$''{{")


def _pack_needs(plan: Plan, public: PublicPlan) -> list[str]:
    checks = chain.from_iterable(libraries_of(public).values())
    return shipping.libraries([plan.exercise.reference], checks)


def _full_needs(exercise: Exercise, wheel: str) -> list[str]:
    code = [exercise.reference, exercise.helpers, *exercise.also_right]
    return [f"./{wheel}", *shipping.libraries(code)]


def _workflow_path(out: Path, forge: str) -> Path:
    path = out / PATHS[forge]
    if path.exists() and HEADER.strip().encode() not in path.read_bytes():
        raise UsageError(Message.of("ci.workflow_exists", path=path))
    return path


def _write(out: Path, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        write_atomically(out / name, content)
