"""A failing case as labelled rows. The terminal, CI, pages and paper only lay them out."""

from __future__ import annotations

from typing import Literal, NamedTuple

from grader.model.results import Case

Part = Literal["setup", "call", "typed", "expected", "obtained", "printed", "exception"]


class Row(NamedTuple):
    part: Part
    label: str  # a key of the message catalogue
    text: str  # when it is empty, the row says "nothing"
    compared: tuple[str, str] | None = None  # expected and obtained, if a difference is a fault


def rows_of(case: Case | None, exception: str = "") -> list[Row]:
    case = case or Case(())
    compared = None
    if case.expected is not None and case.obtained is not None and not case.other_answers:
        compared = case.expected, case.obtained
    rows: tuple[tuple[Part, str, str | None], ...] = (
        ("setup", "page.setup", case.setup or None),
        ("call", "page.call", "\n".join(case.lines) or None),
        ("typed", "page.typed", case.typed or None),
        ("expected", "page.one_answer" if case.other_answers else "page.expected", case.expected),
        ("obtained", "page.obtained", case.obtained),
        ("printed", "page.printed", case.printed or None),
        ("exception", "page.python_says", exception or None),
    )
    return [
        Row(part, label, text, compared if part in ("expected", "obtained") else None)
        for part, label, text in rows
        if text is not None
    ]
