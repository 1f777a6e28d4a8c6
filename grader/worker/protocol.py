"""What the grader and a worker say to each other.

To the worker: marshalled dictionaries, each after its length. The first sets the
worker up; each later one is a batch of cases to run in a fresh namespace.

From the worker: lines of JSON, each a list that starts with one of the tags below.
"""

from __future__ import annotations

import marshal
import re
from typing import IO, Any

READY = "ready"  # confined; no student code has run yet
LOADING = "loading"  # file, line: about to run a top-level statement
LOADED = "loaded"  # the wanted names that are missing, whether the namespace was used before
VALUE = "value"  # values of the calls, printed text, arguments afterwards, what was drawn
RAISED = "raised"  # class names, message, frames, whether the code itself raised it
STOPPED = "stopped"  # which limit, frames
END = "end"  # most steps, seconds, cost by site, failed statements, threads left, devices met

# Built-in names that instrumented code calls.
STEP = "__step__"
CAUGHT = "__caught__"
METER = "__meter__"

# Built-in names that a check calls to run the whole file, or one test of a pytest file.
SCRIPT = "__script__"
PYTEST = "__pytest__"

# Built-in name that an example calls with each expression that stands as a statement.
SHOW = "__show__"

# Built-in name that tries out the calls drawn for a case's objects.
REHEARSE = "__rehearse__"

# The file name of a spec's own expressions.
CHECK_FILE = "<check>"

MAX_PRINTED = 2_000_000  # characters kept of one case
SCRATCH_BYTES = 64 << 20
SCRATCH_FILES = 2000
MEMORY_BYTES = 1 << 30


def line_start(tag: str) -> bytes:
    return f'["{tag}"'.encode()


def pack(message: dict[str, Any]) -> bytes:
    data = marshal.dumps(message)
    return len(data).to_bytes(4, "big") + data


def unpack(stream: IO[bytes]) -> dict[str, Any] | None:
    header = stream.read(4)
    if len(header) < 4:
        return None
    message: dict[str, Any] = marshal.loads(stream.read(int.from_bytes(header, "big")))
    return message


def fill(line: str, given: dict[str, Any]) -> str:
    """A typed line, with each `{name}` replaced; a list gives one line per item."""

    def value(match: re.Match[str]) -> str:
        found = given.get(match[1], match[0])
        return "\n".join(map(str, found)) if isinstance(found, list) else str(found)

    return re.sub(r"\{(\w+)\}", value, line)
