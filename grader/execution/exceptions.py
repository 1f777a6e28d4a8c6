"""Recognises the exceptions that beginners meet, to explain them in plain words."""

from __future__ import annotations

import re
import sys

from grader.execution.outcome import Outcome
from grader.message import Message

# The first that fits is used. Named groups fill the blanks of the message.
_EXPLAINED = (
    ("UnboundLocalError", r"'(?P<name>\w+)'", "unbound"),
    ("NameError", r"'(?P<name>\w+)'", "name"),
    ("ZeroDivisionError", "", "zero"),
    ("IndexError", "empty", "empty"),
    ("IndexError", "", "index"),
    ("KeyError", r"(?P<key>.+)", "key"),
    ("RecursionError", "", "recursion"),
    ("ModuleNotFoundError", r"'(?P<module>[\w.]+)'", "module"),
    ("ImportError", r"name '(?P<name>\w+)'", "import"),
    ("FileNotFoundError", "", "file"),
    ("PermissionError", "", "permission"),
    ("EOFError", "", "input"),
    ("SystemExit", "", "exit"),
    ("AssertionError", "", "assertion"),
    ("NotImplementedError", "", "unwritten"),
    ("AttributeError", "'NoneType'", "none"),
    ("AttributeError", r"'(?P<kind>[\w.]+)'.* attribute '(?P<name>\w+)'", "attribute"),
    ("TypeError", "'NoneType'", "none"),
    ("TypeError", r"'(list|tuple|str|dict)' object cannot be interpreted", "needs_length"),
    ("TypeError", "indices must be|interpreted as an integer", "index_type"),
    ("TypeError", r"(function|method)' object is not subscriptable", "needs_brackets"),
    ("TypeError", r"only concatenate (?P<left>list|tuple) \(not .(?P<right>\w+)", "joining"),
    ("TypeError", r"'str' and '(str|int|float)'|'(int|float)' and 'str'|not str$", "text_number"),
    ("TypeError", r"concatenate str|sequence by non-int|for (abs|round)\(\): 'str'", "text_number"),
    ("TypeError", r"between instances of '(?P<left>[\w.]+)' and '(?P<right>[\w.]+)'", "order"),
    ("TypeError", r"for (?P<sign>\S+).*: '(?P<left>[\w.]+)' and '(?P<right>[\w.]+)'", "operands"),
    ("TypeError", r"'(?P<kind>[\w.]+)' object is not callable", "not_callable"),
    ("TypeError", r"'(?P<kind>[\w.]+)' object is not subscriptable", "not_indexable"),
    ("TypeError", r"'(?P<kind>[\w.]+)' object is not iterable", "not_iterable"),
    ("TypeError", r"'(?P<kind>[\w.]+)' object does not support item", "frozen"),
    ("TypeError", r"(?P<name>\w+)\(\) (missing|takes|got) ", "arguments"),
    ("TypeError", "", "type"),
    ("ValueError", r"(invalid literal|could not convert).*: (?P<text>.+)", "conversion"),
    ("ValueError", "values to unpack", "unpack"),
    ("ValueError", "empty", "empty"),
    ("ValueError", "math domain|nonnegative input|positive input", "domain"),
    ("ValueError", "", "value"),
    ("RuntimeError", "changed size", "changed_size"),
    ("OverflowError", "", "overflow"),
)

# The modules that beginners import, and real libraries whose names are one slip from theirs.
_USUAL_MODULES = (
    *("collections", "copy", "csv", "datetime", "decimal", "doctest", "fractions", "functools"),
    *("heapq", "itertools", "json", "math", "matplotlib", "numpy", "operator", "os", "pandas"),
    *("pathlib", "random", "re", "sqlite3", "statistics", "string", "sys", "time", "tkinter"),
    *("turtle", "typing", "unittest"),
)
_LOOKALIKES = (
    *("bson", "cson", "cupy", "gturtle", "hjson", "ijson", "json5", "path", "pathlib2", "ujson"),
    *("unittest2", "urandom", "utime", "xturtle"),
)
_SHORTEST_GUESSED = 4  # letters: too many short names are one slip apart
_NEWER_NAMES = {
    **dict.fromkeys(("cbrt", "exp2", "Self", "StrEnum", "tomllib"), (3, 11)),
    **dict.fromkeys(("batched", "sumprod", "binomialvariate", "override"), (3, 12)),
    **dict.fromkeys(("fma",), (3, 13)),
    **dict.fromkeys(("heapify_max", "heappush_max", "heappop_max"), (3, 14)),
}


def explain(outcome: Outcome) -> Message:
    absent = re.fullmatch(r"No module named '(\w+)'", outcome.message)
    if absent and (meant := meant_module(absent[1])):
        return Message.of("raised.misspelt_module", module=absent[1], meant=meant)
    for kind, pattern, key in _EXPLAINED:
        if kind in outcome.raised and (match := re.search(pattern, outcome.message)):
            return Message.of(f"raised.{key}", **match.groupdict())
    return Message.of("raised.other", kind=outcome.raised[0])


def meant_module(name: str) -> str | None:
    """The usual module that this name misspells, by its capitals or by one slip of the hand."""
    if name in _USUAL_MODULES or name in _LOOKALIKES or name in sys.stdlib_module_names:
        return None
    for usual in _USUAL_MODULES:
        guessable = len(usual) >= _SHORTEST_GUESSED
        if name.lower() == usual or (guessable and _one_slip_apart(name.lower(), usual)):
            return usual
    return None


def _one_slip_apart(one: str, other: str) -> bool:
    """A letter added, dropped or changed, or two neighbours swapped."""
    while one and one[:1] == other[:1]:
        one, other = one[1:], other[1:]
    swapped = one[:2] == other[:2][::-1] and one[2:] == other[2:]
    return swapped or one[1:] in (other, other[1:]) or one == other[1:]


def lacking(outcome: Outcome) -> Message | None:
    """What this Python is too old for, if that is why the code failed."""
    quoted = re.findall(r"'(\w+)[\w.]*'", outcome.message)
    from_module = "AttributeError" in outcome.raised and outcome.message.startswith("module ")
    if not from_module and "ImportError" not in outcome.raised:
        return None
    for name in quoted:
        if sys.version_info < (needed := _NEWER_NAMES.get(name, (0, 0))):
            return too_new(f"{needed[0]}.{needed[1]}")
    return None


def too_new(version: str) -> Message:
    running = f"{sys.version_info[0]}.{sys.version_info[1]}"
    return Message.of("pending.python", needed=version, running=running)


_SYNTAX = (
    ("expected ':'", "colon"),
    ("never closed|unexpected EOF", "unclosed_bracket"),
    ("unmatched|does not match opening", "unmatched_bracket"),
    ("unterminated", "unclosed_string"),
    ("expected an indented", "needs_indent"),
    ("indent|tabs", "indent"),
    ("'=='", "equals"),
    ("leading zeros", "decimal_comma"),
    ("forgot a comma", "comma"),
    ("invalid (non-printable )?character", "character"),
    ("outside function|outside loop|not properly in loop", "misplaced"),
    ("Missing parentheses", "print"),
)


def explain_syntax(error: str, line: int) -> Message:
    key = next((key for pattern, key in _SYNTAX if re.search(pattern, error)), "other")
    return Message.of(f"syntax.{key}", line=line)
