"""Sent as text into the sandbox, where it runs beside the solution. It is never imported.

Its names begin with two underscores and `draft`, so that they hide none of the teacher's.
"""

from typing import Any


def __draft_watch(scope: dict[str, Any], names: list[str]) -> Any:
    """Records the outermost calls of these functions. Gives what reports them."""
    import copy
    import functools
    import inspect

    calls: dict[str, dict[str, Any]] = {name: {} for name in names}
    running: list[str] = []

    def watched(name: str, function: Any) -> Any:
        signature = inspect.signature(function)

        @functools.wraps(function)
        def call(*arguments: Any, **keywords: Any) -> Any:
            if name in running:
                return function(*arguments, **keywords)
            try:
                given = copy.deepcopy(dict(signature.bind(*arguments, **keywords).arguments))
                if len(calls[name]) < 200 and len(repr(given)) < 5000:
                    calls[name].setdefault(repr(given), given)
            except Exception:  # such a call teaches nothing about plain inputs
                pass
            running.append(name)
            try:
                return function(*arguments, **keywords)
            finally:
                running.pop()

        return call

    for name in names:
        if inspect.isfunction(function := inspect.unwrap(scope.get(name, len))):
            scope[name] = function.__globals__[name] = watched(name, scope[name])
    return lambda: {name: list(found.values()) for name, found in calls.items()}


def __draft_run(function: Any, job: dict[str, Any]) -> list[Any]:
    """Runs one version of the solution on each case, within a budget of its own for each."""
    import contextlib
    import inspect
    import io
    import marshal
    import pickle
    import time

    class Spent(BaseException):
        pass

    names, branches = inspect.unwrap(function).__globals__, set()
    steps = allowed = 0
    late = cpu_at_start = 0.0

    def step() -> bool:
        nonlocal steps
        steps += 1
        # Numbers that are squared at each turn take forever in very few steps.
        if steps > allowed or (
            time.perf_counter() > late and time.process_time() > cpu_at_start + job["seconds"]
        ):
            steps = allowed + 1
            raise Spent
        return True

    def branch(site: int, value: Any) -> Any:
        branches.add(2 * site + bool(value))
        return value

    def outcome(given: dict[str, Any]) -> tuple[str, str, Any]:
        printed = io.StringIO()
        try:
            with contextlib.redirect_stdout(printed):
                value = eval(call, {job["name"]: names[job["name"]], **given})
                if inspect.isgenerator(value):
                    value = list(value)
            shown = repr(value) if value is not None else repr((printed.getvalue(), given))
        except (Spent, RecursionError, MemoryError):
            return "endless", "", None
        except BaseException as error:
            return "raised", type(error).__name__, None
        return ("value", shown, value) if len(shown) < 5000 else ("endless", "", None)

    before, found = dict(names), list[Any]()
    call, left = compile(job["call"], "<call>", "eval"), job["total"]
    job_started = time.process_time()
    names.update({job["step"]: step, job["branch"]: branch})
    try:
        exec(marshal.loads(job["code"]), names)
        for case, allowed, usual in job["cases"]:
            steps, late = 0, time.perf_counter() + job["seconds"]
            cpu_at_start = time.process_time()
            branches.clear()
            status, shown, value = outcome(pickle.loads(case))
            if usual is None:
                found.append((status, shown, value, steps, sorted(branches)))
            else:
                found.append(shown != usual)
            left -= max(steps, allowed if status == "endless" else 0)
            is_late = time.process_time() > job_started + job["total_seconds"]
            if left < 0 or is_late or (job["stops_at_difference"] and found[-1] is True):
                break
    finally:
        names.clear()
        names.update(before)
    return found
