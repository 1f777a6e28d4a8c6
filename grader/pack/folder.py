"""The folder that students get."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from grader.errors import UsageError
from grader.files import write_atomically
from grader.locale import Wording, in_language
from grader.message import Message
from grader.model.exercise import Exercise, Source
from grader.model.plan import Plan
from grader.pack.archive import pack_archive, template
from grader.pack.secrecy import public_plan
from grader.selfcheck.checker import LAUNCHER_NAME, PACK_NAME
from grader.selfcheck.public import PublicPlan
from grader.selfcheck.stored import load_pack
from grader.source.contents import code_text


@dataclass(frozen=True)
class WrittenPack:
    plan: PublicPlan
    files: tuple[str, ...]
    kept: str | None  # the student's file, if someone had worked in it


def write_pack(
    plan: Plan, out: Path, language: str, web: bool = False, pyodide: Path | None = None
) -> WrittenPack:
    """With `pyodide`, the page uses a copy of that folder instead of Pyodide's own site."""
    exercise, words = plan.exercise, Wording(language)
    public = public_plan(exercise, language)
    starter = _starter(exercise, language)
    files = exercise.provides | _statement(exercise, language) | starter
    own = {PACK_NAME: pack_archive(public), LAUNCHER_NAME: _launcher(words)}
    if web or pyodide:
        from grader.pack.web import web_files

        own |= web_files(public, [*files, *own], pyodide)
    if taken := files.keys() & own.keys():
        raise UsageError(Message.of("pack.name_taken", file=min(taken)))
    files |= own
    changed = [name for name, content in files.items() if _differs(out / name, content)]
    is_repack = (out / PACK_NAME).is_file()
    if changed and (not is_repack or any((out / n).resolve() in exercise.files for n in changed)):
        raise UsageError(Message.of("usage.out_in_use", path=out))
    kept = next((name for name in starter if name in changed and _holds_work(out, name)), None)
    for name in files.keys() - {kept}:
        write_atomically(out / name, files[name])
    return WrittenPack(public, tuple(sorted(files)), kept)


def _differs(path: Path, content: bytes) -> bool:
    return path.exists() and not (path.is_file() and path.read_bytes() == content)


def _holds_work(out: Path, name: str) -> bool:
    with suppress(UsageError):
        starters = load_pack(out / PACK_NAME)[0].exercise.starters.values()
        return code_text((out / name).read_bytes()) not in [source.text for source in starters]
    return True


def _original(exercise: Exercise, source: Source) -> bytes:
    """Its bytes, since it may be a PDF or a notebook."""
    return (exercise.spec.parent / source.name.replace("\\", "/")).read_bytes()


def _statement(exercise: Exercise, language: str) -> dict[str, bytes]:
    source = in_language(exercise.statements, language)
    if source is None:
        return {}
    name = Wording(language)("pack.statement_name") + PureWindowsPath(source.name).suffix
    return {name: _original(exercise, source)}


def _starter(exercise: Exercise, language: str) -> dict[str, bytes]:
    source = in_language(exercise.starters, language)
    if source is None:
        return {}
    suffix = ".ipynb" if source.name.endswith(".ipynb") else ".py"
    return {Path(exercise.file).stem + suffix: _original(exercise, source)}


def _launcher(words: Wording) -> bytes:
    text = template("selfcheck.py.txt").decode()
    for key in ("about", "no_pack", "old_python"):
        text = text.replace(f"@{key}@", words(f"launcher.{key}").replace("\N{NO-BREAK SPACE}", " "))
    return text.encode()
