"""`grader ci`."""

from __future__ import annotations

from typing import Any

import click

import grader
from grader.api.packing import CI_PLATFORMS
from grader.cli.common import PATH, command, exercise_argument, option, say, tasks_option, words

_PLATFORM = click.Choice(CI_PLATFORMS, case_sensitive=False)


@command("ci")
@exercise_argument
@option("--for", "platform", type=_PLATFORM, default="github", help="help.ci_for")
@option("--teacher", is_flag=True, help="help.ci_teacher")
@option("--class", "submissions", metavar="PATH", help="help.ci_class")
@option("--out", type=PATH, metavar="DIR", required=True)
@tasks_option
def ci_command(**options: Any) -> None:
    say(*grader.write_ci(**options, language=words().language).messages)
