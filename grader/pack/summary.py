"""What the teacher is told of a pack: what stays in, and which of their code goes out."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path

from grader.message import Message
from grader.model.exercise import Exercise, Source
from grader.pack.archive import libraries_of
from grader.pack.folder import WrittenPack
from grader.pack.secrecy import withheld_checks
from grader.selfcheck.stored import count_checks
from grader.source.module import shared_module


def summary(whole: Exercise, written: WrittenPack, out: Path) -> Iterator[Message]:
    public, withheld = written.plan.exercise, withheld_checks(whole)
    kinds = [check.kind for _, check in public.checks()]
    tops = (name.partition("/") for name in written.files)
    yield Message.of("pack.written", path=out, names=_listed(top + slash for top, slash, _ in tops))
    yield Message.of("pack.checks", count=count_checks(public), total=count_checks(whole))
    lists: dict[str, Iterable[str]] = {
        why: [key for key in withheld if withheld[key] == why]
        for why in ("hidden", "by_hand", "same_file")
    }
    lists |= {
        "helpers": _parts_of(public.helpers.text if public.helpers else ""),
        "setup": (part for task in public.tasks for part in _parts_of(task.setup)),
        "tests": (file.name for kind in kinds if (file := kind.test_file())),
        "libraries": (name for names in libraries_of(written.plan).values() for name in names),
        "kept": filter(None, [written.kept]),
    }
    for key, names in lists.items():
        if listed := _listed(names):
            yield Message.of(f"pack.{key}", names=listed)


def _parts_of(code: str) -> Iterator[str]:
    for statement in shared_module(Source("", code)).statements:
        if not statement.text.startswith(("import ", "from ")):
            yield from sorted(statement.binds) or statement.text.split("\n")[:1]


def _listed(names: Iterable[str]) -> str:
    return ", ".join(dict.fromkeys(names))
