"""The ways in which a worker differs from plain Python, and the cases that met each of them.

No point may be lost to one. When a check fails, it is run again with the devices that it met
lifted. If a device cannot be lifted, the check waits for the teacher.
"""

from __future__ import annotations

from collections.abc import Iterable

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

WHILE_LOADING = -1  # in the place of a case's index


class Devices:
    def __init__(self) -> None:
        self.start(())

    def start(self, lifted: Iterable[str]) -> None:
        self.lifted = frozenset(lifted)
        self.case = WHILE_LOADING
        self.met: dict[str, set[int]] = {}

    def note(self, device: str) -> None:
        self.met.setdefault(device, set()).add(self.case)
