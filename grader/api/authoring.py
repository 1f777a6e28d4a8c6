"""Drafting an exercise, and putting it to the test."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from grader.api.exercise import AnyExercise, AnyPath, checked_jobs, load_exercise, wording
from grader.api.results import Written
from grader.authoring import scaffold
from grader.authoring.mutants import Mutant
from grader.authoring.validation import Finding, Validator
from grader.classroom.pool import usable_cores
from grader.errors import SpecError, explaining_file_errors
from grader.message import Message
from grader.spec.locate import find_spec


@dataclass(frozen=True)
class Validation:
    """What came of testing a spec. It is true if the spec is sound."""

    findings: tuple[Finding, ...]
    mutants_tried: int = 0
    survivors: tuple[Mutant, ...] = ()  # small changes to the reference that lose no point
    reference: str = ""  # the name of the file whose lines the survivors give

    @property
    def sound(self) -> bool:
        return all(finding.sound for finding in self.findings)

    def __bool__(self) -> bool:
        return self.sound

    def text(self, language: str | None = None) -> str:
        said = [finding.message for finding in self.findings]
        said.append(Message.of("validate.sound" if self.sound else "validate.unsound"))
        return "\n".join(map(wording(language).plain, said))


@explaining_file_errors()
def validate_exercise(
    exercise: AnyExercise,
    *,
    mutants: bool = True,
    jobs: int | None = None,
    on_finding: Callable[[Finding], object] = lambda finding: None,
) -> Validation:
    """Test that right work gets every point, and that empty or wrong work does not."""
    jobs = checked_jobs(jobs) or usable_cores()
    findings = []

    def found(finding: Finding) -> None:
        findings.append(finding)
        on_finding(finding)

    try:
        plan = load_exercise(exercise).plan
    except SpecError as error:
        if not all(problem.blames_reference for problem in error.problems):
            raise
        for problem in error.problems:
            found(Finding("fault", problem.located))
        return Validation(tuple(findings))
    with Validator(plan, jobs) as validator:
        for finding in validator.findings():
            found(finding)
        tried = list(validator.mutants()) if mutants else []
    survivors = tuple(mutant for mutant, survives in tried if survives)
    reference = Path(plan.exercise.reference.name).name
    return Validation(tuple(findings), len(tried), survivors, reference)


@explaining_file_errors()
def draft_exercise(
    solution: AnyPath, out: AnyPath | None = None, *, language: str | None = None
) -> Written:
    """Draft `spec.yaml` and a starter from a solution, beside it unless `out` is given."""
    folder = Path(out or Path(solution).parent)
    return _new(scaffold.from_solution(Path(solution), folder, wording(language)), "new.drafted")


@explaining_file_errors()
def copy_exercise(
    exercise: AnyPath, out: AnyPath | None = None, *, language: str | None = None
) -> Written:
    """Copy an exercise into a folder of its own, with private cases."""
    original = find_spec(str(exercise))
    usual_name = wording(language)("new.copy", name=original.resolve().parent.name)
    spec = scaffold.from_exercise(original, Path(out or usual_name))
    load_exercise(spec)  # which draws its cases
    return _new(spec, "new.copied")


def _new(spec: Path, key: str) -> Written:
    return Written(spec, (Message.of(key, spec=spec), Message.of("new.next", folder=spec.parent)))
