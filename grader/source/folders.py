"""Folders that tools fill, such as `venv`. A student may still have saved their work in one."""

from __future__ import annotations

import posixpath
import sys
from collections.abc import Collection, Sequence

ENVIRONMENT_NAMES = ("venv", ".venv", ".env")

_NEVER_OPENED = frozenset({".git", ".grader", "__macosx"})
_PACKAGE_STORES = frozenset({"site-packages", "node_modules"})
_TOOL_FOLDERS = _PACKAGE_STORES | {"venv", "__pycache__"}
_ENVIRONMENT_FOLDERS = frozenset({"bin", "scripts", "lib", "lib64", "include", "share", "etc"})
_BACKUPS = (".ipynb_checkpoints", ".history", ".trash", ".virtual_documents")
_DATA_ENDINGS = (".csv", ".tsv", ".txt", ".json", ".dat", ".db", ".sqlite", ".png", ".jpg", ".xlsx")
_MAX_DEPTH = 6


def is_tool_folder(name: str) -> bool:
    return name.startswith(".") or name.lower() in _TOOL_FOLDERS


def depth_in_tool_folder(folders: Sequence[str]) -> int:
    """1 for `venv`, 2 for `venv/Scripts`, and 0 outside any such folder."""
    return next((len(folders) - at for at, name in enumerate(folders) if is_tool_folder(name)), 0)


def may_hold_work(folders: Sequence[str]) -> bool:
    """Not an installed package, nor Python's own library in a copy of Python."""
    names = [name.lower() for name in folders]
    depth = depth_in_tool_folder(names)
    return (
        _NEVER_OPENED.isdisjoint(names)
        and _PACKAGE_STORES.isdisjoint(names[:-1])
        and depth <= _MAX_DEPTH
        and not (depth > 2 and names[-1] in sys.stdlib_module_names)
    )


def may_be_data(parts: Sequence[str]) -> bool:
    """Of a file among a tool's own: at the top of its folder, or else in an environment."""
    *folders, name = parts
    depth = depth_in_tool_folder(folders)
    in_environment = depth == 0 or folders[-depth].lower() in ENVIRONMENT_NAMES
    is_data = depth == 1 or (in_environment and name.lower().endswith(_DATA_ENDINGS))
    return is_data and not name.endswith(".pyc")


def is_hidden(path: str) -> bool:
    """In a folder that file managers do not show, and that no student's editor offers."""
    hidden = {name.lower() for name in path.split("/")[:-1] if name.startswith(".")}
    return not hidden <= {*ENVIRONMENT_NAMES, ".idea", ".vscode"} and not is_backup(path)


def is_backup(path: str) -> bool:
    return any(folder.lower().startswith(_BACKUPS) for folder in path.split("/")[:-1])


def among_tools(paths: Collection[str]) -> set[str]:
    """The paths that a tool may have written. An environment may have any name."""
    roots = {posixpath.dirname(p) for p in paths if posixpath.basename(p) == "pyvenv.cfg"}
    filled = tuple(
        posixpath.join(root, name, "").lower() for root in roots for name in _ENVIRONMENT_FOLDERS
    )
    return {
        path
        for path in paths
        if depth_in_tool_folder(path.split("/")[:-1]) or path.lower().startswith(filled)
    }
