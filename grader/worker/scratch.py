"""Measuring and removing a scratch folder, whatever was done to it."""

from __future__ import annotations

import os
import stat
from contextlib import suppress

from grader.worker.protocol import SCRATCH_BYTES, SCRATCH_FILES


def is_overfull(folder: str) -> bool:
    """It takes two looks: on Windows, what is just being removed cannot be measured."""
    return _looks_overfull(folder) and _looks_overfull(folder)


def _looks_overfull(folder: str) -> bool:
    pending, files, size = [folder], 0, 0
    while pending:
        try:
            with os.scandir(pending.pop()) as entries:
                for entry in entries:
                    files += 1
                    size += os.lstat(entry.path).st_size
                    if files > SCRATCH_FILES or size > SCRATCH_BYTES:
                        return True
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(entry.path)
        except FileNotFoundError:
            continue
        except OSError:  # what cannot be measured could hold anything
            return True
    return False


def remove_folder(folder: str) -> None:
    try:
        os.rmdir(folder)
    except OSError:
        import shutil

        def unlock_and_retry(function: object, path: str, error: object) -> None:
            with suppress(OSError):
                if not os.path.islink(path):
                    os.chmod(path, stat.S_IRWXU)
                if os.path.isdir(path):
                    shutil.rmtree(path, ignore_errors=True)
                else:
                    os.unlink(path)

        with suppress(RecursionError):
            shutil.rmtree(folder, onerror=unlock_and_retry)
