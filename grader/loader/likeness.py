"""Fingerprints of code that survive renaming, comments, spacing and the order of functions."""

from __future__ import annotations

import builtins
import keyword
import re
import zlib
from collections.abc import Collection, Iterator
from functools import lru_cache

_RUN = 12  # tokens in a fingerprint
_KEPT = 3  # one fingerprint in this many, chosen by value so that both copies keep the same ones
_MAX_CHARACTERS = 60_000
_FIXED = frozenset({*keyword.kwlist, *dir(builtins)} - {"_", "copyright", "credits", "license"})
_TOKEN = re.compile(
    r"""[^\W\d]\w*|\#.*|"{3}[\s\S]*?(?:"{3}|\Z)|'{3}[\s\S]*?(?:'{3}|\Z)|"[^"\n]*"?|'[^'\n]*'?"""
    r"|\.\w+|\d+|\S"
)
_WIDTH = 4  # bytes that stand for one token
_RUN_AT_EACH_TOKEN = re.compile(b"(?=(.{%d})).{%d}" % (_RUN * _WIDTH, _WIDTH), re.DOTALL)


@lru_cache(maxsize=1024)
def _symbol(token: str) -> bytes:
    """Nothing for a comment or a docstring; the same for all names, and for all strings."""
    if token.startswith(("#", '"""', "'''")):
        return b""
    if token[0] in "\"'":
        token = '"'
    elif token.isidentifier() and token not in _FIXED:
        token = "_"
    return zlib.crc32(token.encode(errors="replace")).to_bytes(_WIDTH, "little")


def _runs(symbols: bytes) -> Iterator[int]:
    return map(zlib.crc32, _RUN_AT_EACH_TOKEN.findall(symbols))


def fingerprints(source: str) -> set[int]:
    symbols = b"".join(map(_symbol, _TOKEN.findall(source, 0, _MAX_CHARACTERS)))
    functions = symbols.split(_symbol("def"))  # no run spans two
    return {value for function in functions for value in _runs(function) if value % _KEPT == 0}


def spans(source: str, wanted: Collection[int]) -> Iterator[tuple[int, int]]:
    """Where each run that has one of these fingerprints starts and ends in the text."""
    tokens = [match for match in _TOKEN.finditer(source, 0, _MAX_CHARACTERS) if _symbol(match[0])]
    for index, value in enumerate(_runs(b"".join(_symbol(match[0]) for match in tokens))):
        if value in wanted:
            yield tokens[index].start(), tokens[index + _RUN - 1].end()


def joined(sources: dict[str, str]) -> str:
    return "\n".join(sources.values())
