"""`grader pack`."""

from __future__ import annotations

from typing import Any

import grader
from grader.cli.common import PATH, command, exercise_argument, option, say, tasks_option, words


@command("pack")
@exercise_argument
@option("--out", type=PATH, required=True, metavar="DIR")
@tasks_option
@option("--web", is_flag=True)
@option("--pyodide", type=PATH, metavar="DIR")
def pack_command(**options: Any) -> None:
    say(*grader.write_pack(**options, language=words().language).messages)
