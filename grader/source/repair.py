"""Parses a file, setting aside only the blocks that hold a syntax error."""

from __future__ import annotations

import ast
import re
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from grader.source.notebook import CELL_START

# Past this many characters parsed in all, only a file's sound definitions are kept.
_MAX_PARSED = 5_000_000
_SURELY_SHALLOW = 8000  # characters
_PARSING_OVERHEAD = 200  # what one try costs beside its text, in characters
_MAX_REWRITTEN = 20_000  # characters of a block that is tried as newer Python

_BLOCK_START = re.compile(r"(?![\s#)\]}]|(?:else|elif|except|finally)\b).")
_DEFINITION = re.compile(r"(\s*)(?:async\s+)?(?:def|class)\s+(\w+)", re.IGNORECASE)
_UNFINISHED = ("never closed", "unterminated triple", "unexpected EOF", "EOF while")
_NOTEBOOK_COMMAND = re.compile(
    r"(\s*)(?:%%?[A-Za-z]|!(?!=)|pip3? install |(?:run|load) +\S+\.(?:py|ipynb)\b"
    r"|[\w.]+\?+\s*$|\?+[\w.]+\s*$)"
)
_CAPTURED = re.compile(r"(\s*\w+\s*=\s*)(?:%time\s+(.*)|[!%][A-Za-z])")
_TIMED = re.compile(r"(\s*)%time(?:it)?\s+(?=[A-Za-z_])")
_FIELD = r"\{(?:[^{}]|\{[^{}]*\})*\}"


def _plain_f_string(match: re.Match[str]) -> str:
    fields = "".join(re.findall(_FIELD, match[0]))
    return '""' if match[1] in fields or "\\" in fields or "\n" in fields else match[0]


# Each rewrites one newer construct into an older one: if that parses, the code was right.
_NEWER: tuple[tuple[tuple[int, int], Callable[[str], str]], ...] = (
    ((3, 11), lambda text: re.sub(r"\bexcept\s*\*", "except ", text)),
    ((3, 12), lambda text: re.sub(r"\b((?:def|class) +\w+)\[[^\n(]{1,200}\]", r"\1", text)),
    ((3, 12), lambda text: re.sub(r"(?m)^( *)type +(\w+)(?:\[[^\n=]*\])? *=", r"\1\2 =", text)),
    (
        (3, 12),
        lambda text: re.sub(
            rf"""\b(?:[fF][rR]?|[rR][fF])(["'])(?:[^{{}}\n]|{_FIELD}){{0,500}}?\1""",
            _plain_f_string,
            text,
        ),
    ),
    ((3, 14), lambda text: re.sub(r"\bexcept +([\w.]+(?: *, *[\w.]+)+) *:", r"except (\1):", text)),
    ((3, 14), lambda text: re.sub(r"""(?<=[=(,] |.[=(,]|n )t(?=["'])""", "f", text)),
)


@dataclass(frozen=True)
class Broken:
    """A block that does not parse."""

    first_line: int
    line: int
    error: str
    name: str | None  # of the function or class that it was meant to define
    needs_python: str | None = None  # the newer version that would accept it


def parse(text: str) -> tuple[list[ast.stmt], list[Broken]]:
    # Nothing runs on from one cell of a notebook to the next, not even a string.
    cells = CELL_START.split(text)[1:] if CELL_START.match(text) else []
    repair = _Repair(in_notebook=bool(cells))
    statements: list[ast.stmt] = []
    broken: list[Broken] = []
    above = 0
    for cell in cells or [text]:
        tree = _parse(cell)
        nodes, faults = (tree, []) if isinstance(tree, list) else repair.run(cell)
        statements += [ast.increment_lineno(node, above) for node in nodes] if above else nodes
        broken += [replace(b, first_line=b.first_line + above, line=b.line + above) for b in faults]
        above += cell.count("\n")
    return statements, broken


def _parse(text: str) -> list[ast.stmt] | SyntaxError:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            if sys.version_info < (3, 11) and len(text) > _SURELY_SHALLOW:
                _check_depth(text)
            return ast.parse(text).body
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError) as error:
        return SyntaxError(str(error) or "too complex")


def _check_depth(text: str) -> None:
    """On Python 3.10 `ast.parse` crashes on a very deep tree, where `compile` raises an error."""
    with suppress(SyntaxError):  # the first line ends the work as soon as the depth is checked
        compile("nonlocal x\n" + text.replace("__future__", "x"), "", "exec")


def stand_in(broken: Broken, indent: str = "") -> str:
    """One line that defines the name, so that calling it reports the syntax error."""
    return f"{indent}def {broken.name}(*_, **__): raise SyntaxError"


class _Repair:
    def __init__(self, in_notebook: bool) -> None:
        self._in_notebook = in_notebook
        self._room = _MAX_PARSED
        self._lines: list[str] = []
        self._broken: list[Broken] = []

    def run(self, text: str) -> tuple[list[ast.stmt], list[Broken]]:
        # A byte-order mark stays where two files were joined.
        self._lines = [line.lstrip("\ufeff") for line in text.replace("\0", "").split("\n")]
        self._broken = []
        statements: list[ast.stmt] = []
        start = 0
        while start < len(self._lines):
            tree, end = self._block(start) if self._room > 0 else self._definition(start)
            statements += [ast.increment_lineno(node, start) for node in tree]
            start = end
        return statements, self._broken

    def _next_block(self, start: int) -> int:
        rows = range(start + 1, len(self._lines))
        return next(filter(self._starts_block, rows), len(self._lines))

    def _starts_block(self, row: int) -> bool:
        lines = self._lines
        return bool(_BLOCK_START.match(lines[row])) and not lines[row - 1].startswith("@")

    def _try(self, start: int, end: int) -> list[ast.stmt] | SyntaxError:
        text = "\n".join(self._lines[start:end]) + "\n"
        self._room -= len(text) + _PARSING_OVERHEAD
        return _parse(text)

    def _block(self, start: int) -> tuple[list[ast.stmt], int]:
        end = self._next_block(start)
        while isinstance(error := self._try(start, end), SyntaxError) and self._room > 0:
            if any(words in error.msg for words in _UNFINISHED):
                longer = self._grown(start, end)
                if longer:
                    return longer
            at = min(start + max(error.lineno or 1, 1) - 1, end - 1)
            if self._forgive(start, end, at, error):
                continue
            if self._is_stray_tail(start, at, error):
                end = at
            elif not self._set_method_aside(start, end):
                self._broken.append(self._describe(start, end, at, error))
                break
        return ([] if isinstance(error, SyntaxError) else error), end

    def _definition(self, start: int) -> tuple[list[ast.stmt], int]:
        end = self._next_block(start)
        tree = self._try(start, end) if _DEFINITION.match(self._lines[start]) else []
        return (tree if isinstance(tree, list) else []), end

    def _grown(self, start: int, end: int) -> tuple[list[ast.stmt], int] | None:
        """A string or a bracket may go on over lines that look like new blocks."""
        far = len(self._lines)
        while far > end and self._room > _MAX_PARSED // 2:
            tree = self._try(start, far)
            if isinstance(tree, list):
                return tree, far
            # Fall back to the start of the block that holds the error.
            far = min(start + (tree.lineno or 1) - 1, far - 1)
            while far > end and not self._starts_block(far):
                far -= 1
        return None

    def _forgive(self, start: int, end: int, at: int, error: SyntaxError) -> bool:
        """Undo what the student's editor accepted or did by itself."""
        lines = self._lines
        if timed := _TIMED.match(lines[at]):
            lines[at] = timed[1] + lines[at][timed.end() :]
            return True
        if command := _NOTEBOOK_COMMAND.match(lines[at]):
            lines[at] = command[1] + "pass"
            return True
        if self._in_notebook and (captured := _CAPTURED.match(lines[at])):
            lines[at] = captured[1] + (captured[2] or "[]")
            return True
        if isinstance(error, IndentationError) and any("\t" in line for line in lines[start:end]):
            for width in (4, 8):
                spaced = [_expand_indent(line, width) for line in lines[start:end]]
                if isinstance(_parse("\n".join(spaced)), list):
                    lines[start:end] = spaced
                    return True
        return False

    def _is_stray_tail(self, start: int, at: int, error: SyntaxError) -> bool:
        """Whether the faulty line is indented too little to belong to the function above."""
        if at == start or (_indent(self._lines[at]) and not isinstance(error, IndentationError)):
            return False
        head = self._try(start, at)
        if isinstance(head, SyntaxError):
            return False
        if not head or not isinstance(head[-1], ast.FunctionDef | ast.ClassDef):
            return bool(head)
        return _indent(self._lines[at]) < head[-1].body[0].col_offset

    def _set_method_aside(self, start: int, end: int) -> bool:
        lines = self._lines
        if not lines[start].startswith("class "):
            return False
        methods = [row for row in range(start + 1, end) if _DEFINITION.match(lines[row])]
        methods = [row for row in methods if _indent(lines[row]) == _indent(lines[methods[0]])]
        for first, last in zip(methods, [*methods[1:], end], strict=False):
            alone = _parse("\n".join(["if 1:", *lines[first:last]]))
            if isinstance(alone, SyntaxError):
                at = min(max(first + (alone.lineno or 2) - 2, first), last - 1)
                broken = self._describe(first, last, at, alone)
                indent = lines[first][: _indent(lines[first])]
                lines[first:last] = [""] * (last - first)
                lines[at] = stand_in(broken, indent)
                self._broken.append(Broken(first + 1, at + 1, alone.msg, None, broken.needs_python))
                return True
        return False

    def _describe(self, start: int, end: int, at: int, error: SyntaxError) -> Broken:
        block = self._lines[start:end]
        header = next((line for line in block if line.strip() and line[0] not in "@#"), "")
        definition = _DEFINITION.match(header)
        # Python counts the lines that it quotes from the start of the block.
        message = re.sub(r" \(detected at line \d+\)| on line \d+", "", error.msg)
        name = definition[2] if definition and definition[2].isidentifier() else None
        if definition and start > 0 and len(definition[1]) > 1:  # a method, which is indented
            block.insert(0, "if 1:")
        return Broken(start + 1, at + 1, message, name, _newer("\n".join(block)))


def _newer(text: str) -> str | None:
    needed = None
    for version, rewrite in _NEWER:
        may_apply = sys.version_info < version and len(text) < _MAX_REWRITTEN
        if may_apply and (older := rewrite(text)) != text:
            text, needed = older, f"{version[0]}.{version[1]}"
            if isinstance(_parse(text), list):
                return needed
    return None


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _expand_indent(line: str, width: int) -> str:
    return line[: _indent(line)].expandtabs(width) + line.lstrip()
