"""`grader export`."""

from __future__ import annotations

from typing import Any

import click

import grader
from grader.api.exporting import FORMATS
from grader.cli.common import PATH, chosen_language, command, option, say


@command("export")
@click.argument("run", type=PATH)
@option("--to", type=click.Choice(FORMATS, case_sensitive=False), multiple=True, required=True)
@option("--out", type=PATH, metavar="DIR", help="help.export_out")
@option("--worksheet", type=PATH, metavar="FILE")
@option("--column", metavar="NAME")
@option("--missing", metavar="CODE")
@option("--with-text", is_flag=True)
def export_command(**options: Any) -> None:
    say(*grader.export_run(**options, language=chosen_language()).messages)
