"""macOS: a Seatbelt profile that denies all but Python's own files and the scratch folder."""

from __future__ import annotations

import ctypes
import json
from contextlib import suppress
from typing import Any

from grader.worker.confine.posix import limit_resources
from grader.worker.protocol import MEMORY_BYTES

# Wherever they are: Python may be linked with those of Homebrew, MacPorts or conda.
_SHARED_LIBRARIES = r'(regex #"\.dylib$")'


def profile(scratch: str, policy: dict[str, Any]) -> str:
    def filters(kind: str, paths: list[str]) -> str:
        return " ".join(f"({kind} {json.dumps(path, ensure_ascii=False)})" for path in paths)

    # A profile may not pass 65,535 bytes, so a tree with a secret in it is not spelt out.
    rules = [_SHARED_LIBRARIES]
    for root, hidden in policy["trees"].items():
        exceptions = "".join(f" (require-not {filters('subpath', [path])})" for path in hidden)
        rules.append(f"(require-all {filters('subpath', [root])}{exceptions})")
    trees = tuple(f"{root}/" for root in policy["trees"])
    others = [path for path in policy["readable"] if not f"{path}/".startswith(trees)]
    readable = " ".join([*rules, filters("subpath", others)])
    return f"""(version 1)
(deny default)
(allow file-read-metadata sysctl-read)
(allow signal (target self))
(allow file-read* {readable} {filters("literal", [*policy["listable"], "/dev/urandom"])})
(allow file-map-executable {readable})
(allow file-read* file-write* {filters("subpath", [scratch])} (literal "/dev/null"))
"""


def confine(scratch: str, policy: dict[str, Any]) -> list[str]:
    limit_resources(MEMORY_BYTES)
    with suppress(OSError, AttributeError):
        error = ctypes.c_char_p()
        text = profile(scratch, policy).encode()
        if ctypes.CDLL(None).sandbox_init(text, ctypes.c_uint64(0), ctypes.byref(error)) == 0:
            return ["rlimit", "seatbelt"]
    return ["rlimit"]
