"""The ways in which a worker differs from plain Python, and the cases that met each of them.

No point may be lost to one. When a check fails, it is run again with the devices that it met
lifted. If a device cannot be lifted, the check waits for the teacher.
"""

from __future__ import annotations

import errno
from collections.abc import Iterable, Iterator

# These can be lifted.
OWN_TESTS = "own_tests"  # the file's own calls to what is checked are not run; lifted, they are
STATEMENTS = "statements"  # only some top-level statements run; lifted, all of them do
LEFTOVERS = "leftovers"  # files and figures made by top-level code are cleared; lifted, they stay
PAUSES = "pauses"  # nobody is at the keyboard; lifted, Enter is pressed whenever the code waits
TRACING = "tracing"  # a function's debug prints mix with the answer; lifted, they are left out
PLOTS = "plots"  # the code relied on the stand-in for Matplotlib; lifted, the real one runs
# These cannot.
QUESTIONS = "questions"  # the code asked for an answer that the check does not type
FLOOD = "flood"  # more was printed than is kept
WINDOWS = "windows"  # the code relied on the stand-in for a window
FIGURES = "figures"  # a figure could not be read
# These show as an error, which the code may catch. Each comes with a detail.
MODULE = "module"  # it is not installed on this computer
REFUSED = "refused"  # by the sandbox
UNAVAILABLE = "unavailable"  # in a worker

WHILE_LOADING = -1  # in the place of a case's index

_UNAVAILABLE_TEXTS = (
    *("can't start new thread", "unsupported locale setting"),
    *("could not get source code", "source code not available"),  # a worker only has bytecode
)
_MOST_NOTED = 20
_LONGEST_CHAIN = 20


class Devices:
    def __init__(self) -> None:
        self.start(())

    def start(self, lifted: Iterable[str]) -> None:
        self.lifted = frozenset(lifted)
        self.case = WHILE_LOADING
        self._met: dict[tuple[str, str], set[int]] = {}

    def note(self, device: str, detail: str = "") -> None:
        if len(self._met) < _MOST_NOTED or not detail:
            self._met.setdefault((device, detail), set()).add(self.case)

    def note_error(self, error: BaseException | None) -> None:
        for link in _chain(error):
            if obstacle := _obstacle(link):
                self.note(*obstacle)

    def has_met(self, device: str) -> bool:
        return (device, "") in self._met

    def encounters(self) -> list[tuple[str, str, list[int]]]:
        return [(device, detail, sorted(cases)) for (device, detail), cases in self._met.items()]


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
