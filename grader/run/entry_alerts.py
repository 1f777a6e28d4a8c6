"""What the teacher must be told of their own entries."""

from __future__ import annotations

from grader.findings import Message
from grader.run.standing import Standing


def entry_alerts(standing: Standing) -> list[Message]:
    run = standing.run
    known = {key for row in (*run.rows, *run.copies) for key in row.keys}
    strays = [key for key in standing.decisions.students if key not in known]
    return [Message.of("class.strays", names=", ".join(strays))] if strays else []
