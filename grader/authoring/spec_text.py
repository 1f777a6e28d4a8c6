"""Writes tasks as the YAML that a person would."""

from __future__ import annotations

from textwrap import indent
from typing import Any

import yaml

from grader.authoring.material import Keys

_ORDER = ("id", "title", "points", "hidden", "needs")


class _Writer(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def choose_scalar_style(self) -> str:
        """Double quotes, unless they would need more escapes: Python code has single ones."""
        style, text = super().choose_scalar_style(), self.event.value  # type: ignore[union-attr]
        return '"' if style == "'" and not set(text) & set('"\\') else str(style)


def _text(writer: _Writer, text: str) -> yaml.Node:
    return writer.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)


def _list(writer: _Writer, items: list[Any]) -> yaml.Node:
    is_flat = not any(isinstance(item, dict | list) for item in items)
    return writer.represent_sequence("tag:yaml.org,2002:seq", items, flow_style=is_flat)


_Writer.add_representer(str, _text)
_Writer.add_representer(list, _list)


def task_text(task: Keys) -> str:
    """As it stands under `tasks`. Empty keys are left out."""
    checks = [{key: c[key] for key in _ORDER if key in c} | c for c in task["checks"]]
    written = {
        key: value
        for key, value in (task | {"checks": checks}).items()
        if value or key == "defines"
    }
    text = yaml.dump([written], Dumper=_Writer, sort_keys=False, allow_unicode=True, width=10_000)
    return indent(text, "  ")
