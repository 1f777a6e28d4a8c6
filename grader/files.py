"""Writing files so that a kill or a full disk never leaves half of one."""

from __future__ import annotations

import os
import time
from contextlib import suppress
from pathlib import Path

_RETRY_SECONDS = (0.01, 0.05, 0.2, 0.5, 1.0)


def write_atomically(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        draft.write_bytes(data)
        _replace(draft, path)
    except OSError as error:
        error.filename = str(path)
        raise
    finally:
        with suppress(OSError):
            draft.unlink()


def _replace(draft: Path, path: Path) -> None:
    """On Windows, an antivirus, OneDrive or a reader may hold either file for a moment."""
    for seconds in _RETRY_SECONDS:
        try:
            os.replace(draft, path)
            return
        except PermissionError:
            time.sleep(seconds)
    os.replace(draft, path)
