"""Finds and loads the gettext catalogues: one `.po` file for each language, in this folder.

A pack carries them already compiled, as `.mo` files.
"""

from __future__ import annotations

import io
import os
import sys
import zlib
from contextlib import suppress
from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from pathlib import Path

_FILES = {
    Path(file.name).stem: file
    for file in files("grader.locale").iterdir()
    if file.name.endswith((".po", ".mo")) and not file.name.startswith(".")
}
LANGUAGES = tuple(sorted(_FILES))


@cache
def catalogue(language: str) -> NullTranslations:
    """A damaged file counts as empty, so that the grader can still speak English."""
    try:
        return GNUTranslations(io.BytesIO(compiled(language)))
    except (OSError, ValueError) as error:
        print(f"{_FILES[language]}: {error}", file=sys.stderr)
        return NullTranslations()


def compiled(language: str) -> bytes:
    """The catalogue in gettext's binary form. Like Python's own modules, it is compiled on first
    use and kept in `__pycache__`, if that folder can be written."""
    file = _FILES[language]
    source = file.read_bytes()
    if file.name.endswith(".mo"):
        return source
    kept = Path(__file__).with_name("__pycache__") / f"{language}.{zlib.crc32(source):x}.mo"
    with suppress(OSError):
        return kept.read_bytes()
    binary = _compile(source)
    with suppress(OSError):
        kept.parent.mkdir(exist_ok=True)
        draft = kept.with_suffix(f".{os.getpid()}")  # no other process may read half a file
        draft.write_bytes(binary)
        draft.replace(kept)
    return binary


def _compile(source: bytes) -> bytes:
    import polib  # slow to import, and not in a pack

    entries = polib.pofile(source.decode("utf-8-sig"), encoding="utf-8")
    entries.metadata["Content-Type"] = "text/plain; charset=UTF-8"
    return entries.to_binary()
