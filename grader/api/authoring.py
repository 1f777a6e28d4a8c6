"""Drafting an exercise, and putting it to the test."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from grader.api.exercise import AnyExercise, AnyPath, checked_jobs, load_exercise, wording
from grader.api.questions import open_questions
from grader.api.results import Written
from grader.authoring import scaffold
from grader.authoring.banks.finding import exercises_in
from grader.authoring.banks.original import Found, Original
from grader.authoring.mutants import Mutant
from grader.authoring.validation import Finding, Validator
from grader.classroom.pool import usable_cores
from grader.errors import SandboxError, SpecError, UsageError, explained, explaining_file_errors
from grader.message import Message
from grader.model.exercise import Source
from grader.planning.secrets import sandboxes_hiding
from grader.reports.questions import OpenQuestion
from grader.spec.joining import origin
from grader.spec.locate import find_spec
from grader.spec.reader import read_spec


@dataclass(frozen=True)
class Validation:
    """What came of testing a spec. It is true if the spec is sound."""

    findings: tuple[Finding, ...]
    mutants_tried: int = 0
    survivors: tuple[Mutant, ...] = ()  # small changes to the reference that lose no point
    reference: str = ""  # the name of the file whose lines the survivors give
    questions: tuple[OpenQuestion, ...] = ()  # still open; they do not make it unsound

    @property
    def sound(self) -> bool:
        return all(finding.sound for finding in self.findings)

    def __bool__(self) -> bool:
        return self.sound

    @property
    def conclusion(self) -> Message:
        if self.sound and self.questions:
            return Message.of("validate.open", count=len(self.questions))
        return Message.of("validate.sound" if self.sound else "validate.unsound")

    def text(self, language: str | None = None) -> str:
        words = wording(language)
        said = [finding.message for finding in self.findings]
        said += [question.asked(words.language) for question in self.questions]
        return "\n".join(map(words.plain, (*said, self.conclusion)))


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
        loaded = load_exercise(exercise)
    except SpecError as error:
        if not all(problem.blames_reference for problem in error.problems):
            raise
        for problem in error.problems:
            found(Finding("fault", problem.located))
        return Validation(tuple(findings))
    with Validator(loaded.plan, jobs) as validator:
        for finding in validator.findings():
            found(finding)
        tried = list(validator.mutants()) if mutants else []
    source = loaded.plan.exercise.reference
    survivors = tuple(_placed(mutant, source) for mutant, survives in tried if survives)
    questions = tuple(open_questions(loaded))
    return Validation(tuple(findings), len(tried), survivors, Path(source.name).name, questions)


def _placed(mutant: Mutant, reference: Source) -> Mutant:
    """With its line in the teacher's own file, where the reference is several."""
    name, line = origin(reference, mutant.line)
    before = mutant.before if name == reference.name else f"({name}) {mutant.before}"
    return replace(mutant, line=line, before=before)


@dataclass(frozen=True)
class Drafts(Written):
    """`path` is the spec if the source held one exercise, and otherwise the folder of them all."""

    specs: tuple[Path, ...] = ()
    skipped: tuple[str, ...] = ()  # the names of the exercises that could not be brought


@explaining_file_errors()
def draft_exercise(
    solution: AnyPath,
    out: AnyPath | None = None,
    *,
    language: str | None = None,
    progress: Callable[[str, int, int], None] = lambda name, done, total: None,
) -> Drafts:
    """Draft `spec.yaml` from a solution, from another tool's exercise, or from a folder of them.

    `progress` takes the name of the task or the exercise in hand, how many are done, and the total.
    """
    source, words = Path(solution), wording(language)
    found = exercises_in(source)
    if not found:
        raise UsageError(Message.of("new.nothing_found", path=source))
    apart = words("new.folder", name=source.resolve().stem)
    folder = Path(out or (source.parent if found[0].is_lone_solution else apart))
    with closing(sandboxes_hiding([])) as sandboxes:
        draft = partial(scaffold.from_original, sandboxes=sandboxes, words=words)
        if len(found) > 1:
            return _draft_all(found, folder, draft, progress)
        spec, notes = draft(found[0].read(), folder, progress=progress)
    tasks = read_spec(spec).tasks
    automatic = [check for task in tasks for check in task.checks if check.kind.is_automatic]
    if automatic and all(check.hidden for check in automatic):
        notes.append(Message.of("new.all_hidden"))
    if any(question.is_open for task in tasks for question in task.questions):
        notes.append(Message.of("new.has_questions"))
    return Drafts(spec, (*notes, *_new(spec, "new.drafted").messages), (spec,))


def _draft_all(
    found: list[Found],
    folder: Path,
    draft: Callable[[Original, Path], tuple[Path, list[Message]]],
    progress: Callable[[str, int, int], None],
) -> Drafts:
    specs, skipped, said = [], [], []
    for done, exercise in enumerate(found):
        progress(exercise.name, done, len(found))
        try:
            spec, notes = draft(exercise.read(), folder / exercise.name)
            specs.append(spec)
        except SandboxError:
            raise
        except Exception as error:  # one bad exercise must not stop the others
            skipped.append(exercise.name)
            notes = [Message.of("new.skipped", reason=explained(error).messages[0])]
        said += [Message.of("new.about", name=exercise.name, note=note) for note in notes]
    summary = Message.of("new.drafted_many", count=len(specs), total=len(found), folder=folder)
    if not specs:
        raise UsageError(*said, summary)
    advice = Message.of("new.next", folder=specs[0].parent)
    return Drafts(folder, (*said, summary, advice), tuple(specs), tuple(skipped))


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
