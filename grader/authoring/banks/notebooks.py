"""What nbgrader's and otter's notebooks share: cells for the students, and cells to keep back."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from grader.authoring.banks.original import File, Original, read_text, slug
from grader.authoring.banks.statements import title_of
from grader.errors import UsageError
from grader.message import Message
from grader.source.commands import without_commands
from grader.source.notebook import split_code


@dataclass(frozen=True)
class Cell:
    kind: str
    text: str
    metadata: dict[str, Any] = field(default_factory=dict)
    attachments: dict[str, Any] = field(default_factory=dict)


def cells_of(path: Path) -> list[Cell]:
    try:
        whole = json.loads(read_text(path))
        language = whole.get("metadata", {}).get("kernelspec", {}).get("language") or "python"
        if language.lower() != "python":
            raise UsageError(Message.of("new.language", file=path, name=language))
        return [
            Cell(
                cell["cell_type"],
                "".join(cell["source"]).replace("\r\n", "\n"),
                dict(cell.get("metadata", {})),
                cell.get("attachments", {}),
            )
            for cell in whole["cells"]
        ]
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise UsageError(Message.of("new.unreadable", file=path)) from error


def split_region(text: str, name: str, stand_in: str = "") -> tuple[str, str]:
    """The text without what lies between `BEGIN name` and `END name`, and what lay there.

    A region that is never closed runs to the end.
    """
    region = re.compile(
        rf"(?ims)^([ \t]*)[^\n]*BEGIN {name}([^\n]*)(.*?)(?:^[^\n]*END {name}[^\n]*|\Z)"
    )

    def replacement(found: re.Match[str]) -> str:
        return found[1] + stand_in if stand_in and "NO PROMPT" not in found[2].upper() else ""

    return region.sub(replacement, text), "".join(found[3] for found in region.finditer(text))


def python_of(cell: str) -> str:
    if cell.startswith("%%") and not cell.startswith(("%%time", "%%capture")):
        return ""
    return without_commands(split_code(cell, keep_written=True)[0])


class Notebook:
    """Gathers the students' notebook and the solution, cell by cell."""

    def __init__(self, path: Path) -> None:
        self.original = Original(path.stem, "", [path.parent], file=path.name, out_of=None)
        self.original.secret_files.add(path)
        self._shown: list[Cell] = []
        self._solution: list[str] = []

    def show(self, cell: Cell, text: str | None = None) -> None:
        """With another `text`, the cell's pictures stay behind: they may be of the solution."""
        self._shown.append(cell if text is None else Cell(cell.kind, text))

    def solve(self, code: str) -> None:
        self._solution.append(python_of(code))

    def ask(self, name: str, points: float, hint: str = "") -> None:
        """A question that the teacher marks. Its answer will follow a line that names it."""
        asked = [cell.text.strip("-\n ") for cell in self._shown if cell.kind == "markdown"]
        question = hint.strip("-\n ") or next(filter(None, reversed(asked)), name)
        check = {"id": "by-hand", "points": points, "manual": question, "marker": f"[{name}]"}
        self.original.checks[slug(name)] = [check]
        self._shown.append(Cell("markdown", f"[{name}]"))

    def finished(self) -> Original:
        statement = "\n\n".join(cell.text for cell in self._shown if cell.kind == "markdown")
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        cells = [_stored(cell) for cell in self._shown]
        whole = {"cells": cells, "metadata": {"kernelspec": kernel}, "nbformat": 4}
        text = json.dumps(whole | {"nbformat_minor": 4}, indent=1, ensure_ascii=False)
        original = self.original
        original.title = title_of(statement) if statement.startswith("# ") else original.title
        original.solution = "\n\n\n".join(filter(None, self._solution)) + "\n"
        original.starter = File("starter.ipynb", text.encode(errors="replace"))
        original.statement = File("statement.md", f"{statement}\n".encode(errors="replace"))
        return original


def _stored(cell: Cell) -> dict[str, Any]:
    """Outputs and metadata stay behind: they hold answers."""
    stored = {"cell_type": cell.kind, "metadata": {}, "source": cell.text.splitlines(True)}
    if cell.kind == "code":
        return stored | {"execution_count": None, "outputs": []}
    return stored | {"attachments": cell.attachments} if cell.attachments else stored
