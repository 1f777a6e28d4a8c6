"""A notebook as one Python text: code cells as they are, text cells as comments."""

from __future__ import annotations

import json
import re
import textwrap
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

CELL_MARK = "# %% ["
CELL_START = re.compile(rf"^(?={re.escape(CELL_MARK)}\d+\]$)", re.M)

_MAX_CELLS = 50_000  # their marks alone are more text than is ever graded
_PICTURE = re.compile(r"(?<=;base64,)[A-Za-z0-9+/=]{200,}")
_RUNS_PYTHON = ("%%time", "%%capture", "%%writefile", "%%file", "%%prun", "%%python")
_CELL_FIELD = re.compile(r'"(cell_type|source)"\s*:\s*')
_COLAB_COMMENT = re.compile(r"^# Commented out IPython magic.*\n(# %%.*\n)((?:#.*\n?)*)", re.M)


def is_notebook(text: str) -> bool:
    return text.lstrip().startswith("{") and '"cell_type"' in text


def notebook_text(text: str) -> str:
    parts = []
    for number, (kind, source) in enumerate(islice(_cells(text), _MAX_CELLS), 1):
        source = source.replace("\r\n", "\n").replace("\r", "\n").strip("\n")
        source = source.encode(errors="replace").decode()  # JSON can hold half a character
        other_language = source.startswith("%%") and not source.startswith(_RUNS_PYTHON)
        if kind != "code" or other_language:
            source = _PICTURE.sub("", source)  # Colab keeps pasted pictures in the text
            source = "\n".join(f"# {line}".rstrip() for line in source.split("\n"))
        parts.append(f"{CELL_MARK}{number}]\n{textwrap.dedent(source)}\n")
    return "\n".join(parts)


def _cells(text: str) -> Iterable[tuple[str, str]]:
    try:
        whole = json.loads(text)
        sheets = whole.get("worksheets") or [whole]  # before version 4
        return [
            (cell.get("cell_type", "code"), "".join(cell.get("source") or cell.get("input") or ""))
            for sheet in sheets
            for cell in sheet["cells"][:_MAX_CELLS]
        ]
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        return _salvaged_cells(text)


def _salvaged_cells(text: str) -> Iterator[tuple[str, str]]:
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
            following = _CELL_FIELD.search(text, position)
            value, length = decoder.raw_decode(text[position : following and following.start()])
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
