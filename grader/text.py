"""Bytes to text, and text to a form that ignores case and accents."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Sequence

from charset_normalizer import from_bytes

FILE_ENCODINGS = ("utf_8", "utf_16", "cp1252", "mac_roman")


def decode(data: bytes, encodings: Sequence[str] = FILE_ENCODINGS) -> str | None:
    """The text with Unix line ends, in the first of the encodings that can read it."""
    # Not the likeliest reading: code looks too little like prose for that to be judged.
    # All of it is decoded, but only one short chunk is scored, since the score goes unused.
    readings = from_bytes(
        data,
        steps=1,
        chunk_size=8,
        threshold=math.inf,
        cp_isolation=list(encodings),
        preemptive_behaviour=False,
    )
    first = min(
        readings, key=lambda r: min(map(encodings.index, r.could_be_from_charset)), default=None
    )
    return None if first is None else re.sub(r"\r\n?", "\n", str(first).replace("\0", ""))


def fold(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold())
    if letters.isascii():
        return letters
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
