"""From a spec file to an exercise."""

from __future__ import annotations

from pathlib import Path

from grader.errors import SpecError, SpecProblem
from grader.message import Message
from grader.model.exercise import Exercise, Mistake, Source
from grader.source.module import shared_module
from grader.spec.checks import text_of
from grader.spec.document import Document
from grader.spec.shape import shaped
from grader.spec.sources import Sources
from grader.spec.tasks import read_tasks
from grader.text import decode

MAX_SPEC_BYTES = 2 << 20


def read_spec(path: Path) -> Exercise:
    text = decode(path.read_bytes()) if path.stat().st_size <= MAX_SPEC_BYTES else None
    if text is None:
        raise SpecError([SpecProblem(str(path), 1, Message.of("spec.too_big"))])
    document = Document(str(path), text)
    spec, faulty = shaped(document)
    sources = Sources(document, path)
    reference = sources.reference(spec.reference)
    tasks = read_tasks(document, sources, spec.tasks, shared_module(reference), faulty)
    starters, statements = text_of(spec.starter) or {}, text_of(spec.statement) or {}
    resolved = path.resolve()
    exercise = Exercise(
        id=resolved.parent.name if resolved.stem == "spec" else resolved.stem,
        spec=path,
        title=text_of(spec.title) or {},
        file=spec.file,
        tasks=tasks,
        reference=reference,
        graded_names=frozenset(name for task in tasks for name in task.defines),
        starters={
            language: sources.code(name, ("starter",), secret=False, sound=False)
            for language, name in starters.items()
        },
        statements={lang: sources.text(name, ("statement",)) for lang, name in statements.items()},
        also_right=tuple(
            sources.code(name, ("also_right", index)) for index, name in enumerate(spec.also_right)
        ),
        mistakes=tuple(
            Mistake(sources.code(m.file, ("mistakes", index, "file"), sound=False), text_of(m.hint))
            for index, m in enumerate(spec.mistakes)
        ),
        helpers=_joined([sources.code(name, ("helpers",)) for name in spec.helpers]),
        provides=sources.provided(spec.provides),  # last, once every secret is known
        out_of=spec.out_of,
        seed=spec.seed or "",
        files=tuple(dict.fromkeys(sources.read)),
    )
    if (
        (not spec.file.endswith((".py", ".ipynb")) and spec.file)
        or "/" in spec.file
        or "\\" in spec.file
    ):
        document.complain(("file",), "spec.bad_file", file=spec.file)
    checks = [check for task in tasks for check in task.checks]
    if spec.out_of and checks and not any(check.points for check in checks):
        document.complain(("out_of",), "spec.no_points")
    if spec.file in exercise.provides:
        document.complain(("provides",), "spec.provides_secret", file=spec.file)
    if document.problems:
        raise SpecError(document.problems)
    return exercise


def _joined(files: list[Source]) -> Source | None:
    """Several files of helpers make one namespace: a later one may use an earlier one's names."""
    if not files:
        return None
    return Source(" + ".join(file.name for file in files), "\n".join(file.text for file in files))
