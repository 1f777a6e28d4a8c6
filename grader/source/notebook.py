"""A notebook as one Python text: code cells as they are, text cells as comments."""

from __future__ import annotations

import ast
import json
import re
import textwrap
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

CELL_MARK = "# %% ["
CELL_START = re.compile(rf"^(?={re.escape(CELL_MARK)}\d+\]$)", re.M)

_MAX_CELLS = 50_000  # their marks alone are more text than is ever graded
_PICTURE = re.compile(r"(?<=;base64,)[A-Za-z0-9+/=]{200,}")
_RUNS_PYTHON = ("%%time", "%%capture", "%%writefile", "%%file", "%%prun", "%%python")
_NOTEBOOK_START = re.compile(r"\s*(?:(?:#|//|```).*\n\s*){0,20}\{")  # a name may be added above
_CELL_FIELD = re.compile(r'"(cell_type|source)"\s*:\s*')
_COLAB_COMMENT = re.compile(r"^(# Commented out IPython magic.*\n)(# %%.*\n)((?:#.*\n?)*)", re.M)
_COLAB_RUN = re.compile(r"^( *)# (?=%run )", re.M)
_EXPORTED_MAGIC = re.compile(r"^( *)get_ipython\(\)\.run_(line|cell)_magic(\(.*\))$", re.M)
_WRITES = re.compile(
    r"\s*%%(?:writefile|file) +(-a +|--append +)?(.+?)( +-a| +--append)? *(?:\n|$)"
)


class WrittenFile(NamedTuple):
    """What a `%%writefile` cell saves."""

    path: str
    text: str
    appends: bool


def split_code(text: str, keep_written: bool) -> tuple[str, list[WrittenFile]]:
    """The Python in a file, a notebook or a notebook's export, and the files that it writes.

    With `keep_written`, what it writes counts as its own code instead.
    """
    written: list[WrittenFile] = []

    def code_of(cell: str) -> str:
        if not keep_written and (match := _WRITES.match(cell)):
            body = cell[match.end() :].rstrip("\n") + "\n"
            written.append(WrittenFile(match[2].strip("\"'"), body, bool(match[1] or match[3])))
            return f"# {match[0].strip()}" + "\n" * cell[match.end() - 1 :].count("\n")
        if cell.startswith("%%") and not cell.startswith(_RUNS_PYTHON):  # another language
            return _commented(cell)
        return textwrap.dedent(cell)

    if '"cell_type"' not in text or not _NOTEBOOK_START.match(text):
        return _restored(text, code_of), written
    parts = []
    for number, (kind, source) in enumerate(islice(_cells(text), _MAX_CELLS), 1):
        source = source.replace("\r\n", "\n").replace("\r", "\n").strip("\n")
        source = source.encode(errors="replace").decode()  # JSON can hold half a character
        cell = _restored(code_of(source), code_of) if kind == "code" else _commented(source)
        parts.append(f"{CELL_MARK}{number}]\n{cell}\n")
    return "\n".join(parts), written


def _commented(source: str) -> str:
    source = _PICTURE.sub("", source)  # Colab keeps pasted pictures in the text
    return "\n".join(f"# {line}".rstrip() for line in source.split("\n"))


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


def _restored(text: str, code_of: Callable[[str], str]) -> str:
    """In a `.py` export, Colab turns commands into comments, and Jupyter into calls."""

    def from_colab(match: re.Match[str]) -> str:
        if not match[2][2:].startswith(_RUNS_PYTHON):
            return match[0]
        cell = code_of(re.sub(r"(?m)^# ?", "", match[2] + match[3]))
        return match[1] + match[2] + cell.partition("\n")[2]

    def from_jupyter(match: re.Match[str]) -> str:
        try:
            name, arguments, *body = map(str, ast.literal_eval(match[3]))
        except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
            return match[0]
        if match[2] == "line":
            return f"{match[1]}%{name} {arguments}"
        return code_of(f"%%{name} {arguments}\n{''.join(body)}".encode(errors="replace").decode())

    if "# Commented out IPython magic" in text:
        text = _COLAB_RUN.sub(r"\1", _COLAB_COMMENT.sub(from_colab, text))
    return _EXPORTED_MAGIC.sub(from_jupyter, text) if "get_ipython" in text else text
