"""A notebook's `%` and `!` commands, which are not Python."""

from __future__ import annotations

import ast
import re

_COMMAND = re.compile(r"(?m)^([ \t]*)(?:%%?[a-z]|![a-z]).*$")


def without_commands(text: str) -> str:
    """Every line keeps its number."""
    try:
        ast.parse(text)
    except (SyntaxError, ValueError):
        return _COMMAND.sub(r"\1pass", text)
    return text
