"""A copy of the run in which nobody is named."""

from __future__ import annotations

import builtins
import keyword
import random
import re
from collections.abc import Iterable
from dataclasses import is_dataclass, replace
from functools import lru_cache
from typing import Any, TypeVar

from grader.decisions import Decisions
from grader.export.order import Order
from grader.findings import Message
from grader.intake.names import words_of
from grader.publish.pages import StudentPages
from grader.publish.summaries import write_summaries
from grader.run.folder import RunFolder
from grader.run.records import Row, Run
from grader.run.standing import Standing, read_standing

Value = TypeVar("Value")

_MASK = "XXX"
_EMAIL = re.compile(r"[\w.+-]{1,64}@[\w-]{1,64}(?:\.[\w-]{1,64})+")
_WORD = re.compile(r"(?:[^\W\d_]|[\u0300-\u036f])+")
_PYTHON = frozenset({*keyword.kwlist, *dir(builtins), "py"})
# Fields that the grader or the spec filled, and on which the pages rely.
_OURS = frozenset(
    {"key", "status", "statuses", "check", "growth", "signature", "hint", "rule", "to_do", "prints"}
    | {"deadline", "handed_in", "work"}
)


class Eraser:
    """Masks every word of every name in the class, wherever a student or the teacher wrote it."""

    def __init__(self, names: Iterable[str], spared: Iterable[str]) -> None:
        words = {w for name in names for word in words_of(name) for w in _WORD.findall(word)}
        self._words = words - {word for text in spared for word in words_of(text)}
        self._is_name = lru_cache(maxsize=50_000)(self._spells_names)

    def _spells_names(self, word: str) -> bool:
        plain = "".join(words_of(word))
        if word in _PYTHON or len(plain) < 2 or (len(plain) == 2 and word.islower()):
            return False
        ends = {0}  # `ZoeBrevan` is two names in one word
        for end in range(2, min(len(plain), 60) + 1):
            ends |= {end} if any(plain[start:end] in self._words for start in ends) else set()
        return len(plain) in ends

    def text(self, text: str) -> str:
        text = _EMAIL.sub(_MASK, text) if "@" in text else text
        return _WORD.sub(lambda word: _MASK if self._is_name(word[0]) else word[0], text)

    def __call__(self, value: Value) -> Value:
        erased: Any = value
        if isinstance(value, str):
            erased = self.text(value)
        elif isinstance(value, tuple):
            erased = tuple(map(self, value))
        elif isinstance(value, dict):
            erased = {key: self(item) for key, item in value.items()}
        elif is_dataclass(value) and not isinstance(value, type):
            fields = {name: self(item) for name, item in vars(value).items() if name not in _OURS}
            if "figures" in fields:  # a picture may have a name in its title
                fields["figures"] = ()
            erased = replace(value, **fields)
        return erased  # type: ignore[no-any-return]


def write_anonymous(order: Order) -> None:
    standing, language = order.standing, order.words.language
    folder = RunFolder(order.out / "anonymous")
    folder.claim()
    _copy_run(standing, folder, language)
    copy = read_standing(folder)
    pages = StudentPages(folder, copy.run.outline, copy.decisions.policy, language)
    for student in copy.students:
        pages.write(student, folder.findings_of(student.row))
    write_summaries(copy, html=True)
    folder.tidy(copy.run, keep_pages=True)
    order.said += [Message.of("export.written", path=folder.path), Message.of("export.reread")]


def _copy_run(standing: Standing, folder: RunFolder, language: str) -> None:
    run = standing.run
    names = [name for row in (*run.rows, *run.copies) for name in (row.id, row.name)]
    names += [pupil.login.partition("@")[0] for pupil in run.class_list.pupils]
    erase = Eraser(names, [run.outline.file, *(task.id for task in run.outline.tasks)])
    # The order of the list would give the names away.
    students = random.SystemRandom().sample(standing.students, len(standing.students))
    rows, personal, copies = [], {}, dict[str, str]()
    for rank, student in enumerate(students, 1):
        name, row = f"anon-{rank:0{len(str(len(students)))}}", student.row
        if row.copy and row.copy not in copies:
            copies[row.copy] = name
            found = standing.folder.findings_of(row)
            sources: dict[str, str] = {}
            for file, text in found.sources.items():
                masked = erase(file)
                sources[f"{len(sources)}/{masked}" if masked in sources else masked] = erase(text)
            erased = replace(erase(replace(found, sources={})), student=name, sources=sources)
            folder.save_findings(name, erase(student.digest), erased)
        date = (row.handed_in or row.file_date) if student.mark.days_late else None
        copy = copies.get(row.copy or "")
        rows.append(Row(name, copy, row.key, handed_in=date, unsettled=row.unsettled))
        personal[name] = erase(replace(student.personal, commit=None))
    policy = standing.decisions.policy
    policy = replace(policy, group_comments=erase(policy.group_comments))
    folder.save_decisions(Decisions(policy, personal))
    folder.save_run(Run(run.outline, tuple(rows), run.isolation, language))
