"""Fingerprints of code that survive renaming, comments, spacing and the order of functions."""

from __future__ import annotations

import builtins
import keyword
import re
import zlib
from collections.abc import Iterator

_RUN = 12  # tokens in a fingerprint
_KEPT = 3  # one fingerprint in this many, chosen by value so that both copies keep the same ones
_MAX_CHARACTERS = 60_000
_FIXED = frozenset({*keyword.kwlist, *dir(builtins)} - {"_", "copyright", "credits", "license"})
_TOKEN = re.compile(
    r"""(?P<skip>\#.*|"{3}[\s\S]*?(?:"{3}|\Z)|'{3}[\s\S]*?(?:'{3}|\Z))|(?P<text>"[^"\n]*"?|'[^'\n]*'?)"""
    r"|\.\w+|(?P<name>[^\W\d]\w*)|\d+|\S"
)


def fingerprints(source: str) -> Iterator[tuple[int, int, int]]:
    """Each with where its run of tokens starts and ends in the text."""
    tokens: list[str] = []
    starts: list[int] = []
    for match in _TOKEN.finditer(source, 0, _MAX_CHARACTERS):
        kind, token = match.lastgroup, match[0]
        if kind == "skip":
            continue
        if token == "def":  # no run spans two functions
            tokens, starts = [], []
        tokens.append(token if kind is None or token in _FIXED else kind)
        starts.append(match.start())
        if len(tokens) >= _RUN:
            value = zlib.crc32(" ".join(tokens[-_RUN:]).encode(errors="replace"))
            if value % _KEPT == 0:
                yield value, starts[-_RUN], match.end()


def joined(sources: dict[str, str]) -> str:
    return "\n".join(sources.values())
