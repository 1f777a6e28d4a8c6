"""What a worker may read: Python and its libraries, less anything secret inside them."""

from __future__ import annotations

import os
import site
import sys
from collections.abc import Iterable, Iterator
from os.path import dirname, join, realpath
from pathlib import Path
from typing import Any

import grader

_SYSTEM_FILES = (
    *("/etc/ld.so.cache", "/etc/localtime", "/usr/share/zoneinfo", "/System/Library"),
    *("/usr/lib/locale", "/usr/share/locale", "/usr/share/fonts", "/Library/Fonts"),
)
_SYSTEM_LIBRARIES = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib")
_USUAL_IMPORTS = ("bisect", "copy", "csv", "heapq", "math", "operator", "random", "string")


def make_policy(secrets: Iterable[Path], preload: Iterable[str]) -> dict[str, Any]:
    standard = realpath(dirname(os.__file__))
    known = {standard, *map(realpath, (*site.getsitepackages(), site.getusersitepackages()))}
    known.discard(realpath(sys.prefix))  # which Windows lists among the site folders
    # Not all of `sys.path`: the current folder and PYTHONPATH hold the teacher's own files.
    searched = (realpath(entry) for entry in sys.path if entry)
    path = [p for p in searched if p in known or os.path.basename(p) in ("lib-dynload", "DLLs")]

    hidden = {realpath(dirname(grader.__file__)), *map(realpath, secrets)}
    hidden |= {join(folder, "grader") for folder in path}
    # A virtual environment does not use the packages of the Python that it was made from.
    hidden |= {join(standard, "site-packages")} - set(path)
    holders = {str(up) for secret in filter(os.path.exists, hidden) for up in Path(secret).parents}
    roots = dict.fromkeys([*path, *_system_files()])
    return {
        "path": path,
        "readable": list({part: None for root in roots for part in _around(root, hidden, holders)}),
        # The same in fewer words, for a system that can make exceptions.
        "trees": {
            root: sorted(part for part in hidden if Path(part).is_relative_to(root))
            for root in path
        },
        "listable": [folder for folder in path if folder in holders],
        "preload": [*_USUAL_IMPORTS, *preload],
    }


def _system_files() -> Iterator[str]:
    yield realpath(join(sys.base_prefix, "share", "zoneinfo"))  # conda's
    if sys.platform == "win32":
        yield realpath(join(os.environ["SYSTEMROOT"], "Fonts"))
        return
    yield from map(realpath, _SYSTEM_FILES)
    folders = (*_SYSTEM_LIBRARIES, f"{sys.base_prefix}/lib", f"{sys.prefix}/lib")
    for folder in sorted(filter(os.path.isdir, set(map(realpath, folders)))):
        # Only libraries: the rest includes other Pythons, where the grader may be installed too.
        names = (n for n in os.listdir(folder) if ".so" in n or "-linux-" in n)
        yield from (realpath(join(folder, name)) for name in sorted(names))


def _around(root: str, hidden: set[str], holders: set[str]) -> Iterator[str]:
    """Paths that cover `root` except what is hidden. The kernel only grants whole trees."""
    if root in hidden:
        return
    if root not in holders:
        yield root
        return
    for entry in sorted(os.scandir(root), key=lambda entry: entry.name):
        if not entry.is_symlink():
            yield from _around(entry.path, hidden, holders)
        elif (target := realpath(entry.path)) not in hidden | holders:
            yield target
