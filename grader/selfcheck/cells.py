"""The cells that a notebook has run, as the file that they amount to."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import Any

from grader.model.exercise import Source
from grader.source.module import Module
from grader.source.notebook import split_code
from grader.source.syntax import DEFINITIONS

_LAUNCHER = "selfcheck"


def cells_run(namespace: dict[str, Any]) -> list[str] | None:
    """None outside a notebook. IPython and Basthon both keep `In`."""
    if "get_ipython" in namespace:  # as they were typed: in `In`, a `%%time` cell is a string
        return list(namespace["get_ipython"]().history_manager.input_hist_raw)
    cells = namespace.get("In")
    return [cell for cell in cells if isinstance(cell, str)] if isinstance(cells, list) else None


def current_code(cells: Iterable[str], defined: Iterable[str]) -> str:
    """A cell is corrected where it stands, so a later version takes the earlier one's place."""
    kept: dict[object, str] = {}
    alive, ours = set(defined), {_LAUNCHER}
    for cell in cells:
        text = json.dumps({"cells": [{"cell_type": "code", "source": cell}]})
        module = Module(Source("", split_code(text, keep_written=False)[0]))
        if module.broken:  # such a cell never ran
            continue
        for statement in module.statements:
            is_definition = isinstance(statement.node, DEFINITIONS)
            if statement.text.startswith(("%", "!")) and not statement.text.startswith("%run "):
                continue
            if not is_definition and _LAUNCHER in statement.imports:
                ours |= statement.binds
            elif is_definition and statement.binds <= alive:
                kept[statement.binds] = f"\n{statement.text}\n"
            elif not is_definition and statement.words.isdisjoint(ours):
                # An assignment run again counts again; a mere call or import does not.
                again = statement.binds and not statement.imports
                kept[len(kept) if again else statement.gist] = statement.text
    return "\n".join(kept.values()).strip() + "\n"
