"""Builds a case's objects, and tries out the calls that were drawn for them."""

from __future__ import annotations

from typing import Any

from grader.values.built import Built, built_inputs
from grader.values.encode import encode, to_json
from grader.worker.protocol import CHECK_FILE

Effect = tuple[bool, bool]  # whether a call was idle, and whether it was refused


def build(given: dict[str, Any], scope: dict[str, Any]) -> bool:
    """Puts the objects in the place of their recipes, in both. Tells whether there were any."""
    recipes = built_inputs(given)
    for name, built in recipes.items():
        _run("\n".join(built.lines(name)), scope)
        given[name] = scope[name]
    return bool(recipes)


def rehearse(scope: dict[str, Any], given: dict[str, Any], calls: list[tuple[str, str]]) -> Any:
    """By object: the steps worth keeping, the effect of the last one, and that of the calls."""
    scope = scope | given
    kept = {name: _steps(name, built, scope) for name, built in built_inputs(given).items()}
    before = {name: _state(scope[name]) for name in kept}
    value, has_raised = None, False
    try:
        for name, source in calls:
            scope[name] = value = _run(source, scope)
    except Exception:
        has_raised = True
    return {
        name: (*steps, _effect(before[name] == _state(scope[name]), value, has_raised))
        for name, steps in kept.items()
    }


def _steps(name: str, built: Built, scope: dict[str, Any]) -> tuple[list[str], Effect]:
    """A step that raises or changes nothing is kept only as the last one."""
    kept: list[str] = []
    effect = False, False
    scope[name] = _run(built.start, scope)
    for number, step in enumerate(built.steps, 1):
        before, value, has_raised = _state(scope[name]), None, False
        try:
            value = _run(name + step, scope)
        except Exception:
            has_raised = True
        effect = _effect(before == _state(scope[name]), value, has_raised)
        if has_raised:  # it may have left the object half changed
            _run("\n".join(Built(built.start, tuple(kept)).lines(name)), scope)
        if not any(effect) or number == len(built.steps):
            kept.append(step)
    return kept, effect


def _effect(is_unchanged: bool, value: object, has_raised: bool) -> Effect:
    return has_raised or is_unchanged, has_raised or (is_unchanged and value is None)


def _state(value: object) -> str:
    return to_json(encode(value))


def _run(source: str, scope: dict[str, Any]) -> Any:
    try:
        code = compile(source, CHECK_FILE, "eval", dont_inherit=True)
    except SyntaxError:
        code = compile(source, CHECK_FILE, "exec", dont_inherit=True)
    return eval(code, scope)
