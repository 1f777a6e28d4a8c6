"""Notes when code meets something that this computer lacks, or that the sandbox refuses."""

from __future__ import annotations

import errno
from collections.abc import Iterator

WHILE_LOADING = -1

MODULE, REFUSED, UNAVAILABLE = "module", "refused", "unavailable"

_UNAVAILABLE_TEXTS = (
    *("can't start new thread", "unsupported locale setting"),
    *("could not get source code", "source code not available"),  # a worker only has bytecode
)
_MOST_NOTED = 20
_LONGEST_CHAIN = 20


class Obstacles:
    """Code may catch such an error and go on, so its result alone does not tell."""

    def __init__(self) -> None:
        self.case = WHILE_LOADING
        self._met: dict[tuple[str, str], int] = {}

    def note(self, error: BaseException | None) -> None:
        for link in _chain(error):
            if (obstacle := _obstacle(link)) and len(self._met) < _MOST_NOTED:
                self._met.setdefault(obstacle, self.case)

    def take(self) -> list[tuple[int, str, str]]:
        """Each with the first case that met it. What is noted next is for another batch."""
        met = [(case, kind, detail) for (kind, detail), case in self._met.items()]
        self._met, self.case = {}, WHILE_LOADING
        return met


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    """Libraries wrap errors in their own: `URLError`, "missing optional dependency"."""
    for _ in range(_LONGEST_CHAIN):
        if error is None:
            return
        yield error
        error = error.__cause__ or error.__context__


def _obstacle(error: BaseException) -> tuple[str, str] | None:
    if isinstance(error, ModuleNotFoundError) and isinstance(error.name, str):
        return MODULE, error.name[:200]
    if isinstance(error, PermissionError) and error.errno in (errno.EPERM, errno.EACCES):
        return REFUSED, (error.filename if isinstance(error.filename, str) else "")[-200:]
    match error.args:
        case [str(text)] if text in _UNAVAILABLE_TEXTS:
            return UNAVAILABLE, text
    return None
