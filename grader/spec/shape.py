"""Checks keys and types, and words pydantic's findings for a teacher."""

from __future__ import annotations

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

from pydantic import BaseModel, ValidationError

from grader.message import Message
from grader.spec import schema
from grader.spec.document import Document, Location

_SECTIONS: dict[str, type[BaseModel]] = {
    "tasks": schema.TaskSpec,
    "checks": schema.CheckSpec,
    "compare": schema.CompareSpec,
    "script": schema.RunSpec,
    "rules": schema.RuleSpec,
    "mistakes": schema.MistakeSpec,
}
_EXPECTED = {
    "bool": "boolean",
    "int": "integer",
    "float": "number",
    "finite": "number",
    "list": "list",
    "dict": "mapping",
    "model": "mapping",
    "string": "text",
}


def suggestion(word: object, choices: Iterable[str]) -> Message:
    choices = list(choices)
    close = get_close_matches(str(word).lower().replace("-", "_"), choices, n=1, cutoff=0.5)
    if close:
        return Message.of("spec.did_you_mean", name=close[0])
    return Message.of("spec.choices", names=", ".join(choices) or "-")


def shaped(document: Document) -> tuple[schema.Spec, set[Location]]:
    """The spec with every faulty key left out, so that the rest can still be checked."""
    faulty: set[Location] = set()
    try:
        return schema.Spec.model_validate(document.tree), faulty
    except ValidationError as error:
        found = error.errors()
    misspelt = {
        (
            *problem["loc"][:-1],
            suggestion(problem["loc"][-1], _keys(problem["loc"])).values.get("name"),
        )
        for problem in found
        if problem["type"] == "extra_forbidden"
    }
    for problem in found:
        faulty.add(problem["loc"])
        if not (problem["type"] == "missing" and problem["loc"] in misspelt):
            _complain(document, dict(problem))
    spec: schema.Spec = _salvaged(schema.Spec, document.tree)
    return spec, faulty


def _keys(at: Location) -> list[str]:
    section = next((part for part in reversed(at[:-1]) if isinstance(part, str)), "")
    return list(_SECTIONS.get(section, schema.Spec).model_fields)


def _complain(document: Document, problem: dict[str, Any]) -> None:
    at, kind, value = problem["loc"], problem["type"], problem["input"]
    key = next((part for part in reversed(at) if isinstance(part, str) and part != "[key]"), "spec")
    if kind == "extra_forbidden":
        document.complain(at, "spec.unknown_key", key=key, advice=suggestion(key, _keys(at)))
    elif kind == "missing":
        document.complain(at, "spec.missing_key", key=key)
    elif key == "format":
        document.complain(at, "spec.format", found=value)
    elif key == "at_least":
        document.complain(at, "spec.share")
    elif kind == "literal_error":
        choices = re.findall(r"'([^']*)'", problem["ctx"]["expected"])
        document.complain(at, "spec.bad_choice", value=value, advice=suggestion(value, choices))
    elif kind.endswith("too_short") or value == "":
        document.complain(at, "spec.empty", key=key)
    elif kind.startswith(("greater", "less")):
        document.complain(at, "spec.out_of_range", key=key, value=value)
    else:
        expected = Message(f"spec.kind.{_EXPECTED.get(kind.partition('_')[0], 'text')}")
        document.complain(at, "spec.bad_type", key=key, expected=expected)


def _salvaged(model: type[BaseModel], tree: object) -> Any:
    section = model.model_construct()
    for name, field in model.model_fields.items():
        if field.is_required():
            setattr(section, name, [] if name in _SECTIONS else "")
    if not isinstance(tree, dict):
        return section
    for name, value in tree.items():
        if name in ("tasks", "checks", "mistakes") and name in model.model_fields:
            items = value if isinstance(value, list) else []
            setattr(section, name, [_salvaged(_SECTIONS[name], item) for item in items])
        elif name in model.model_fields:
            try:
                model.__pydantic_validator__.validate_assignment(section, name, value)
            except ValidationError:
                continue
    return section
