"""Sent as text into the sandbox, where it runs beside the solution. It is never imported."""

from typing import Any


def __draft_record(scope: dict[str, Any], names: list[str]) -> list[Any]:
    """Gives a list that fills with the outermost calls of these functions and classes."""
    import copy
    import functools
    import inspect
    import random

    random.seed(0)
    calls: list[Any] = []
    receivers: dict[int, tuple[int, Any]] = {}  # kept alive, so that no id serves twice
    running: list[str] = []

    def copied(value: Any) -> Any:
        parts: dict[int, Any] = {}
        value = copy.deepcopy(value, parts)
        if len(parts) > 300:
            raise ValueError
        return value

    def watched(name: str, function: Any, is_method: bool) -> Any:
        signature = inspect.signature(function)

        @functools.wraps(function)
        def call(*arguments: Any, **keywords: Any) -> Any:
            if running or len(calls) > 400:
                return function(*arguments, **keywords)
            running.append(name)
            before, result, has_raised = None, None, True
            try:
                given = list(signature.bind(*arguments, **keywords).arguments.items())
                before = copied(given)
            except Exception:  # such a call teaches nothing
                pass
            try:
                result, has_raised = function(*arguments, **keywords), False
                return result
            finally:
                try:
                    if before is not None:
                        record(name, is_method, arguments, before, result, has_raised)
                except Exception:
                    pass
                running.pop()

        return call

    def record(name: str, is_method: bool, arguments: Any, before: Any, *ending: Any) -> None:
        result, has_raised = ending
        result = [] if inspect.isgenerator(result) else copied(result)
        owner, number, states = "", 0, (None, None)
        if is_method:
            owner, states = type(arguments[0]).__name__, (before.pop(0)[1], copied(arguments[0]))
            number = receivers.setdefault(id(arguments[0]), (len(receivers), arguments[0]))[0]
        calls.append((owner, name, dict(before), result, has_raised, number, *states))

    for name in names:
        if inspect.isfunction(found := scope[name]):
            scope[name] = inspect.unwrap(found).__globals__[name] = watched(name, found, False)
        elif inspect.isclass(found):
            for method, function in list(vars(found).items()):
                if inspect.isfunction(function) and method not in ("__repr__", "__hash__"):
                    setattr(found, method, watched(method, function, True))
    return calls
