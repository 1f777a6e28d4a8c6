"""What a worker may read: Python and its libraries, less anything secret inside them."""

from __future__ import annotations

import os
import site
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import grader

_SYSTEM_FILES = ("/etc/ld.so.cache", "/etc/localtime", "/usr/share/zoneinfo", "/System/Library")
_SYSTEM_LIBRARIES = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib")
_USUAL_IMPORTS = ("bisect", "copy", "csv", "heapq", "math", "random", "string")


def make_policy(secrets: Iterable[Path], preload: Iterable[str]) -> dict[str, Any]:
    standard = Path(os.__file__).parent
    installed = [Path(path) for path in (*site.getsitepackages(), site.getusersitepackages())]
    extensions = [
        Path(sys.base_exec_prefix, "DLLs"),
        Path(sysconfig.get_config_var("DESTSHARED") or standard),
    ]
    # Not all of `sys.path`: the current folder and PYTHONPATH hold the teacher's own files.
    known = {
        path.resolve() for path in (standard, standard / "lib-dynload", *extensions, *installed)
    }
    known.discard(Path(sys.prefix).resolve())  # which Windows lists among the site folders
    path = [folder for entry in sys.path if entry and (folder := Path(entry).resolve()) in known]

    hidden = {Path(grader.__file__).parent.resolve(), *(secret.resolve() for secret in secrets)}
    hidden |= {folder / "grader" for folder in (*path, standard.resolve() / "site-packages")}
    roots = [*path, *_shared_libraries()]
    listable: list[Path] = []
    readable = [part for root in roots for part in _around(root, hidden, listable)]
    return {
        "path": [str(folder) for folder in path],
        "readable": list(dict.fromkeys(map(str, readable))),
        "listable": [str(folder) for folder in listable if folder in path],
        "preload": [*_USUAL_IMPORTS, *preload],
    }


def _shared_libraries() -> Iterator[Path]:
    if sys.platform == "win32":
        return
    yield from (Path(file).resolve() for file in _SYSTEM_FILES)
    folders = (*_SYSTEM_LIBRARIES, f"{sys.base_prefix}/lib", f"{sys.prefix}/lib")
    for folder in sorted({Path(folder).resolve() for folder in folders}):
        # Only libraries: the rest includes other Pythons, where the grader may be installed too.
        yield from folder.glob("*.so*")
        yield from folder.glob("*.dylib")
        yield from folder.glob("*-linux-*/")


def _around(root: Path, hidden: set[Path], opened: list[Path]) -> Iterator[Path]:
    """Paths that cover `root` except what is hidden. The kernel only grants whole trees."""
    if root in hidden or not root.exists():
        return
    if not any(root in secret.parents and secret.exists() for secret in hidden):
        yield root
        return
    opened.append(root)
    for child in sorted(root.iterdir()):
        if child.is_symlink():
            target = child.resolve()
            if not any(target == secret or target in secret.parents for secret in hidden):
                yield target
        else:
            yield from _around(child, hidden, opened)
