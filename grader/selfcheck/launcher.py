"""What `selfcheck.py` calls, when it is run from an editor or imported in a notebook."""

from __future__ import annotations

import builtins
import html
import sys
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass
from importlib import invalidate_caches
from pathlib import Path

from grader.classroom.intake.single import read_one, read_text
from grader.files import write_atomically
from grader.locale import LANGUAGES, Wording, default_language
from grader.model.plan import Plan
from grader.model.submission import Submission
from grader.reports.student.terminal import Terminal, printable
from grader.selfcheck.cells import cells_run, current_code
from grader.selfcheck.checker import pack_checker
from grader.selfcheck.command import main, report, usual_work
from grader.selfcheck.public import part_of
from grader.selfcheck.stored import load_pack
from grader.source.contents import is_named_in
from grader.text import fold

_FIT = "this.style.height = this.contentDocument.body.scrollHeight + 4 + 'px'"


@dataclass(frozen=True, repr=False)
class _Report:
    page: str
    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        """In a frame, so that its styles do not reach the notebook."""
        return (
            '<div><iframe sandbox="allow-same-origin" style="width:100%;height:32rem;border:0" '
            f'onload="{_FIT}" srcdoc="{html.escape(self.page)}"></iframe></div>'
        )


def run(pyz: str, arguments: list[str]) -> None:
    """With no exit status, which editors show as an error."""
    main(Path(pyz), arguments)


def check(pyz: str, tasks: object, file: str | None, language: str | None) -> None:
    words = Wording(language if language in LANGUAGES else default_language())
    try:
        plan, _ = load_pack(Path(pyz))
        words = Wording(language if language in LANGUAGES else plan.language)
        if isinstance(tasks, str) and tasks.endswith((".py", ".ipynb")):
            tasks, file = None, tasks
        submission = read_one(Path(file)) if file else _work_so_far(plan, Path(pyz).parent)
        with closing(pack_checker(part_of(plan, _task_ids(tasks)))) as checker:
            feedback = checker.check(submission)
        text = Terminal(words).text(feedback)
        if display := _display():
            from grader.selfcheck.page import framed_page  # only now: Jinja2 is slow to load

            name = submission.student or words("self.notebook")
            display(_Report(framed_page(name, feedback, words.language), text))
        else:
            print(text)
    except Exception as error:
        report(error, words, sys.stdout)


def unpack(pyz: str) -> None:
    """Online notebooks take attachments one by one, and without their folders."""
    words = Wording(default_language())
    try:
        plan, _ = load_pack(Path(pyz))
        words = Wording(plan.language)
        for name, content in plan.exercise.provides.items():
            if not Path(name).exists():
                write_atomically(Path(name), content)
        invalidate_caches()
        print(printable(words("self.unpacked", names=", ".join(plan.exercise.provides))))
    except Exception as error:
        report(error, words, sys.stdout)


def _task_ids(tasks: object) -> str | None:
    """Students pass the function itself as readily as its name."""
    if tasks is None:
        return None
    several = tasks if isinstance(tasks, Iterable) and not isinstance(tasks, str) else [tasks]
    return ",".join(str(getattr(task, "__name__", task)) for task in several)


def _work_so_far(plan: Plan, folder: Path) -> Submission:
    # The frames above this one are `check`, the launcher's two, then the student's.
    namespace = sys._getframe(4).f_globals
    cells = cells_run(namespace)
    if cells is None or plan.exercise.graded_names.isdisjoint(namespace):
        own = Path(namespace.get("__file__") or usual_work(folder, plan.exercise.file))
        if cells is None or own.is_file():
            return read_one(own)
    name = Path(plan.exercise.file).with_suffix(".py").name
    code = current_code(cells, namespace)
    if Path(name).is_file() and is_named_in(name, fold(code)):  # it runs or imports that file
        name = "notebook.py"
    return read_text(name, code, Path.cwd())


def _display() -> Callable[[object], object] | None:
    """Capytale's kernel has its own; IPython makes it a built-in."""
    display: Callable[[object], object] | None
    display = getattr(sys.modules.get("basthon", builtins), "display", None)
    return display
