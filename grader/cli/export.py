"""`grader export`."""

from __future__ import annotations

import os
from importlib import import_module
from pathlib import Path

import click

from grader.classroom.entries.alerts import entry_alerts
from grader.classroom.gradebook import Gradebook, read_gradebook
from grader.classroom.intake.dates import parse_number
from grader.classroom.intake.sheets import tidy
from grader.classroom.store.folder import RunFolder
from grader.cli.common import PATH, chosen_language, command, complain, option, say
from grader.errors import UsageError
from grader.locale import Wording
from grader.model.results import Message
from grader.reports.export.request import ExportRequest
from grader.reports.whole_class.overview import owner_alerts, some_of
from grader.reports.whole_class.summaries import republish
from grader.reports.whole_class.tables import write_tables

# By format, the module that writes it and its function. Only those asked for are imported.
_WRITERS = {
    "csv": ("spreadsheets", "write_csv"),
    "xlsx": ("spreadsheets", "write_xlsx"),
    "pronote": ("spreadsheets", "write_pronote"),
    "moodle": ("platforms", "write_moodle"),
    "canvas": ("platforms", "write_canvas"),
    "print": ("printout", "write_printout"),
    "anonymous": ("anonymous", "write_anonymous"),
}


@command("export")
@click.argument("run", type=PATH)
@option("--to", type=click.Choice(_WRITERS, case_sensitive=False), multiple=True, required=True)
@option("--out", type=PATH, metavar="DIR", help="help.export_out")
@option("--worksheet", type=PATH, metavar="FILE")
@option("--column", metavar="NAME")
@option("--missing", metavar="CODE")
@option("--with-text", is_flag=True)
def export_command(
    run: Path,
    to: tuple[str, ...],
    out: Path | None,
    worksheet: Path | None,
    column: str | None,
    missing: str | None,
    with_text: bool,
) -> int:
    gradebook = _brought_up_to_date(RunFolder(run))
    words, students = Wording(chosen_language() or gradebook.run.language), gradebook.students
    if not students:
        raise UsageError(Message.of("export.nobody"))
    request = ExportRequest(gradebook, out or run / "export", words, worksheet, column, with_text)
    unsettled = gradebook.names("unsettled")
    if missing and unsettled:  # one of those copies may be the work that seems to be missing
        raise UsageError(Message.of("export.missing_unsure", names=some_of(unsettled)))
    if missing:
        is_number = missing.strip()[:1].isdigit()
        request.missing = (
            parse_number(missing, high=students[0].mark.out_of) if is_number else tidy(missing)
        )
    request.warn("export.waiting", [student.id for student in students if student.waits])
    request.said += [*entry_alerts(gradebook), *owner_alerts(gradebook)]
    try:
        for module, function in (_WRITERS[name] for name in to):
            getattr(import_module(f"grader.reports.export.{module}"), function)(request)
    finally:
        for message in request.said:
            say(message)
    return 0


def _brought_up_to_date(folder: RunFolder) -> Gradebook:
    """`teacher.json` may have been edited by hand, or a review killed before it wrote the pages."""
    if not os.access(folder.private, os.W_OK):  # an archive, in which nothing changes
        return read_gradebook(folder)
    with folder.locked():
        gradebook = read_gradebook(folder)
        try:
            write_tables(gradebook)
            if folder.has_stale_pages():
                republish(gradebook)
        except OSError as error:
            complain(Message.of("stored.stale", file=error.filename))
    return gradebook
