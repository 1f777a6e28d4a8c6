"""The modules and the data files that an exercise's code names."""

from __future__ import annotations

import ast
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

from grader.authoring.banks.folders import names_solution
from grader.authoring.banks.original import Original, read_code
from grader.model.exercise import Source
from grader.source.module import Module
from grader.spec.joining import imported_modules
from grader.spec.sources import MAX_PROVIDED_BYTES

# A file that the solution writes holds answers.
_FILE_NAME = re.compile(
    r"""["'(]((?:\./)?[\w][\w ./-]{0,150}\.\w{1,8})["')](?!, *(?:mode=)?["'][wx])"""
)


def modules_imported(code: str, original: Original) -> dict[str, Path]:
    """By their path from the exercise's folder, with those that they import in turn."""
    found: dict[str, Path] = {}
    waiting = [(code, "")]
    while waiting:
        text, package = waiting.pop()
        tree = ast.Module([s.node for s in Module(Source("", text)).statements], [])
        for module in imported_modules(tree, package):
            if module in original.module_names or module.split(".")[0] in sys.stdlib_module_names:
                continue
            base = module.replace(".", "/")
            for name in (f"{base}.py", f"{base}/__init__.py"):
                path = next(_existing(name, original), None)
                if path and name not in found:
                    found[name] = path
                    waiting.append((read_code(path), ".".join(PurePosixPath(name).parts[:-1])))
    return found


def data_named(text: str, original: Original) -> dict[str, Path]:
    names = (name.removeprefix("./") for name in _FILE_NAME.findall(text))
    return {
        name: path
        for name in names
        if not name.endswith((".py", ".ipynb", ".md", ".yaml", ".lock"))
        and not names_solution(name)
        for path in list(_existing(name, original))[:1]
    }


def _existing(name: str, original: Original) -> Iterator[Path]:
    for folder in original.folders:
        path = folder / name
        with suppress(OSError):
            is_inside = ".." not in name and path.resolve().is_relative_to(folder.resolve())
            is_usable = is_inside and path.is_file() and path not in original.secret_files
            if is_usable and path.stat().st_size <= MAX_PROVIDED_BYTES:
                yield path
