"""A CSV, xlsx or ods file as rows of text."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from grader.errors import UsageError
from grader.message import Message
from grader.text import decode

MAX_SHEET_BYTES = 20 << 20
_SEPARATORS = "\t;|,"  # commas come last: they are also found inside names, dates and numbers
_QUOTED_CELL = re.compile(
    rf'(?m)(?<![^\n{_SEPARATORS}]) *"(?:[^"]|"")*"(?= *(?:[{_SEPARATORS}]|$))'
)
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class Row(list[str]):
    def __init__(self, cells: Iterable[str], number: int) -> None:
        super().__init__(cells)
        self.number = number  # as a spreadsheet shows it


Sheet = list[Row]
Rows = list[list[str]]


def read_sheets(path: Path) -> list[Sheet]:
    """Each sheet that holds something, without its empty rows."""
    if not path.is_file():
        raise UsageError(Message.of("usage.not_found", path=path))
    unreadable = UsageError(Message.of("list.unreadable", path=path))
    if path.stat().st_size > MAX_SHEET_BYTES:
        raise unreadable
    data = path.read_bytes()
    try:
        sheets = _workbook(data) if data.startswith(_WORKBOOKS) else [_delimited(data)]
    except (ValueError, csv.Error) as error:
        raise unreadable from error
    filled = ([row for row in rows if any(map(str.strip, row))] for rows in sheets)
    return [rows for rows in filled if rows]


def tidy(cell: str) -> str:
    visible = re.sub("[\u200b\u200e\u200f\ufeff]", "", cell)
    return " ".join(unicodedata.normalize("NFC", visible).split())


def _workbook(data: bytes) -> list[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [book.get_sheet_by_name(name) for name in book.sheet_names]
        return [_numbered(s.to_python(), first=1 + (s.start or (0, 0))[0]) for s in sheets]
    except CalamineError as error:
        raise ValueError from error


def _numbered(rows: Iterable[Iterable[object]], first: int) -> Sheet:
    return [Row(map(_text, row), number) for number, row in enumerate(rows, first)]


def _text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _delimited(data: bytes) -> Sheet:
    text = decode(data)
    if text is None or "\0" in text or text.startswith("%PDF"):
        raise ValueError
    text = re.sub(r'(?i)\A"?sep=.+\n', "", text)
    # A quoted cell may hold anything, on any number of lines: only what lies between them tells.
    lines = _QUOTED_CELL.sub("", text).split("\n")
    separator = max(_SEPARATORS, key=lambda mark: sum(mark in line for line in lines))
    return _numbered(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True), 1)
