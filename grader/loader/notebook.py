"""A notebook as one Python text: code cells as they are, text cells as comments."""

from __future__ import annotations

import json
import re
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

CELL_MARK = "# %% ["

_RUNS_PYTHON = ("%%time", "%%capture", "%%writefile", "%%file", "%%prun", "%%python")
_CELL_FIELD = re.compile(r'"(cell_type|source)"\s*:\s*')
_COLAB_COMMENT = re.compile(r"^# Commented out IPython magic.*\n(# %%.*\n)((?:#.*\n?)*)", re.M)


def is_notebook(text: str) -> bool:
    return text.lstrip().startswith("{") and '"cell_type"' in text


def notebook_text(text: str) -> str:
    parts = []
    for number, (kind, source) in enumerate(_cells(text), 1):
        source = source.replace("\r\n", "\n").replace("\r", "\n").strip("\n")
        other_language = source.startswith("%%") and not source.startswith(_RUNS_PYTHON)
        if kind != "code" or other_language:
            source = "\n".join(f"# {line}".rstrip() for line in source.split("\n"))
        parts.append(f"{CELL_MARK}{number}]\n{textwrap.dedent(source)}\n")
    return "\n".join(parts)


def _cells(text: str) -> Iterator[tuple[str, str]]:
    """Read field by field, so that a damaged cell or a cut file leaves the other cells whole."""
    decoder = json.JSONDecoder(strict=False)
    cell: dict[str, Any] = {}
    position = 0
    while field := _CELL_FIELD.search(text, position):
        position = field.end()
        if field[1] in cell:  # the last cell lacked its other field
            if isinstance(cell.get("source"), str):
                yield "code", cell["source"]
            cell = {}
        with suppress(ValueError, TypeError, RecursionError):
            # A slice, because each error counts the lines from the start of its text.
            following = text.find('"cell_type"', position)
            value, length = decoder.raw_decode(
                text[position : following if following > 0 else None]
            )
            position += length
            cell[field[1]] = "".join(value)
        if len(cell) == 2:
            yield cell["cell_type"], cell["source"]
            cell = {}


def restore_colab_cells(text: str) -> str:
    """Colab's export comments out the whole of a cell that starts with `%%time`."""

    def restore(match: re.Match[str]) -> str:
        if not match[1][2:].startswith(_RUNS_PYTHON):
            return match[0]
        return match[0].removesuffix(match[2]) + re.sub(r"(?m)^# ?", "", match[2])

    return _COLAB_COMMENT.sub(restore, text)
