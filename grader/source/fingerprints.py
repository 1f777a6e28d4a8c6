"""Fingerprints of code that survive renaming, comments, spacing and the order of functions."""

from __future__ import annotations

import builtins
import keyword
import re
import zlib
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache

_RUN = 12  # tokens in a fingerprint
_MAX_CHARACTERS = 60_000
_FIXED = frozenset({*keyword.kwlist, *dir(builtins)} - {"_", "copyright", "credits", "license"})
_STRING = r""""[^"\n]*"?|'[^'\n]*'?"""
_COMMENT_OR_STRING = re.compile(
    r"""\#.*|"{3}[\s\S]*?(?:"{3}|\Z)|'{3}[\s\S]*?(?:'{3}|\Z)|""" + _STRING
)
_TOKEN = re.compile(rf"[^\W\d]\w*|{_STRING}|\.\w+|\d+|\S")
_WIDTH = 4  # bytes that stand for one token
_RUN_AT_EACH_TOKEN = re.compile(b"(?=(.{%d})).{%d}" % (_RUN * _WIDTH, _WIDTH), re.DOTALL)


class Starter:
    """The code that everyone was given."""

    def __init__(self, texts: Iterable[str]) -> None:
        text = "\n".join(texts)
        self.lines = set(_token_lines(text)) - {()}
        self.fingerprints = fingerprints(text)


def fingerprints(source: str, starter: Starter | None = None) -> set[int]:
    """No run of tokens spans two functions, or touches a line of the starter."""
    given, boundary = starter.lines if starter else set(), _symbol("def")
    lines = (boundary if line in given else _symbols(line) for line in _token_lines(source))
    found = {value for part in b"".join(lines).split(boundary) for value in _runs(part)}
    return found - starter.fingerprints if starter else found


def lines_holding(source: str, wanted: Collection[int]) -> set[int]:
    """The numbers of the lines that the runs with these fingerprints cover."""
    lines = _token_lines(source)
    numbers = [number for number, line in enumerate(lines, 1) for _ in line]
    runs = enumerate(_runs(b"".join(map(_symbols, lines))))
    return {number for at, value in runs if value in wanted for number in numbers[at : at + _RUN]}


def _token_lines(source: str) -> list[tuple[str, ...]]:
    """The tokens of each line, without comments and docstrings."""

    def kept(match: re.Match[str]) -> str:
        is_prose = match[0].startswith(("#", '"""', "'''"))
        return "\n" * match[0].count("\n") if is_prose else match[0]

    code = _COMMENT_OR_STRING.sub(kept, source[:_MAX_CHARACTERS])
    return [tuple(_TOKEN.findall(line)) for line in code.split("\n")]


def _symbols(tokens: tuple[str, ...]) -> bytes:
    return b"".join(map(_symbol, tokens))


@lru_cache(maxsize=1024)
def _symbol(token: str) -> bytes:
    """The same for all names, and for all strings."""
    if token[0] in "\"'":
        token = '"'
    elif token.isidentifier() and token not in _FIXED:
        token = "_"
    return zlib.crc32(token.encode(errors="replace")).to_bytes(_WIDTH, "little")


def _runs(symbols: bytes) -> Iterator[int]:
    return map(zlib.crc32, _RUN_AT_EACH_TOKEN.findall(symbols))


def joined(sources: dict[str, str]) -> str:
    return "\n".join(sources.values())
