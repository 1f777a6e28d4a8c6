"""Bytes to text, and text to a form that ignores case and accents."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence

from charset_normalizer import from_bytes

FILE_ENCODINGS = ("utf_8", "cp1252", "utf_16")


def decode(data: bytes, encodings: Sequence[str] = FILE_ENCODINGS) -> str | None:
    """The text with Unix line ends, or None if the bytes are not text."""
    match = from_bytes(
        data, cp_isolation=list(encodings), threshold=1.0, preemptive_behaviour=False
    ).best()
    return None if match is None else str(match).replace("\r\n", "\n").replace("\r", "\n")


def fold(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
