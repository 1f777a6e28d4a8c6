"""Writing a run's marks in the formats of other programs."""

from __future__ import annotations

import os
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path

from grader.api.exercise import AnyPath, one_of, wording
from grader.api.results import Written
from grader.classroom.entries.alerts import entry_alerts, owner_alerts, some_of
from grader.classroom.gradebook import Gradebook, read_gradebook
from grader.classroom.intake.dates import parse_number
from grader.classroom.intake.sheets import tidy
from grader.classroom.store.folder import RunFolder
from grader.errors import GraderError, UsageError, explaining_file_errors
from grader.message import Message
from grader.reports.export.request import ExportRequest
from grader.reports.whole_class.summaries import republish
from grader.reports.whole_class.tables import write_tables

# For each format, the module that writes it and its function. Only those asked for are imported.
FORMATS = {
    "csv": ("spreadsheets", "write_csv"),
    "xlsx": ("spreadsheets", "write_xlsx"),
    "pronote": ("spreadsheets", "write_pronote"),
    "moodle": ("platforms", "write_moodle"),
    "canvas": ("platforms", "write_canvas"),
    "print": ("printout", "write_printout"),
    "anonymous": ("anonymous", "write_anonymous"),
}


@explaining_file_errors()
def export_run(
    run: AnyPath,
    to: str | Iterable[str],
    *,
    out: AnyPath | None = None,
    worksheet: AnyPath | None = None,
    column: str | None = None,
    missing: str | float | None = None,
    with_text: bool = False,
    language: str | None = None,
) -> Written:
    """Export the marks as they stand on disk. The language is by default that of the run."""
    formats = [one_of(FORMATS, "to", name) for name in ([to] if isinstance(to, str) else to)]
    gradebook, said = _brought_up_to_date(RunFolder(Path(run)))
    if not gradebook.students:
        raise UsageError(Message.of("export.nobody"))
    folder, words = Path(out or Path(run, "export")), wording(language or gradebook.run.language)
    sheet = Path(worksheet) if worksheet else None
    code = None if missing in (None, "") else _code_for_missing(str(missing), gradebook)
    request = ExportRequest(gradebook, folder, words, sheet, column, with_text, code, said)
    request.warn("export.waiting", [student.id for student in gradebook.students if student.waits])
    request.said += [*entry_alerts(gradebook), *owner_alerts(gradebook)]
    try:
        with explaining_file_errors():
            for module, function in map(FORMATS.__getitem__, formats):
                getattr(import_module(f"grader.reports.export.{module}"), function)(request)
    except GraderError as error:
        error.advice += tuple(request.said)  # the formats before this one were written
        raise
    return Written(folder, tuple(request.said))


def _code_for_missing(text: str, gradebook: Gradebook) -> str | float:
    # A submission without an owner may be the work that seems to be missing.
    if ownerless := gradebook.names("unsettled"):
        raise UsageError(Message.of("export.missing_unsure", names=some_of(ownerless)))
    if text.strip()[:1].isdigit():
        return parse_number(text, high=gradebook.students[0].mark.out_of)
    return tidy(text)


def _brought_up_to_date(folder: RunFolder) -> tuple[Gradebook, list[Message]]:
    """`teacher.json` may have been edited by hand, or a review killed before it wrote the pages."""
    if not os.access(folder.private, os.W_OK):  # an archive, in which nothing changes
        return read_gradebook(folder), []
    with folder.locked():
        gradebook = read_gradebook(folder)
        try:
            write_tables(gradebook)
            if folder.has_stale_pages():
                republish(gradebook)
        except OSError as error:
            return gradebook, [Message.of("stored.stale", file=error.filename)]
    return gradebook, []
