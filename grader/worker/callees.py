"""Finds the rule for what is really called, whatever name the code knows it by."""

from __future__ import annotations

import sys
from functools import cache, lru_cache
from types import BuiltinFunctionType, FunctionType, MethodType, MethodWrapperType, ModuleType
from typing import Any

from grader.worker.array_costs import ARRAY_RULES
from grader.worker.costs import METHOD_RULES, RULES, Rule, unknown
from grader.worker.protocol import CHECK_FILE
from grader.worker.sizes import is_metered

# Whatever has no rule in these goes at most once through what it is given.
_ONE_PASS = frozenset(
    {"builtins", "array", "collections", "copy", "csv", "dataclasses", "io", "itertools", "json"}
    | {"operator", "queue", "random", "re", "statistics", "string", "struct", "numpy"}
    | {"pandas", "unicodedata", "hashlib", "pickle", "textwrap", "fractions", "decimal"}
)
_FREE = frozenset({"logging", "pprint", "warnings", "typing", "enum", "time", "sys", "math"}) | {
    "grader"  # the worker's own output, keyboard and clock
}
_ONE_PASS_RULE, _ANY_COST_RULE = unknown(1), unknown(2)


def rule_for(function: Any) -> Rule | None:
    """None if there is nothing to charge: it is quick, or it counts its own work."""
    kind = type(function)
    if kind is BuiltinFunctionType or kind is MethodWrapperType:
        owner = function.__self__
        if owner is None or isinstance(owner, ModuleType):
            module = getattr(function, "__module__", None) or "builtins"
            return _named(module, function.__qualname__)
        return _of_method(owner if isinstance(owner, type) else type(owner), function.__name__)
    if kind is MethodType:
        return rule_for(function.__func__)
    if kind is FunctionType:
        if is_metered(function) or function.__code__.co_filename == CHECK_FILE:
            return None
        return _named(function.__module__ or "", function.__qualname__)
    if isinstance(function, type):
        return _of_class(function)
    if hasattr(kind, "__objclass__"):  # as in `list.index(t, x)`
        return _of_method(function.__objclass__, function.__name__)
    if not callable(function) or is_metered(kind.__call__):
        return None
    if hasattr(function, "__wrapped__"):  # a cache, or one of NumPy's dispatchers
        rule = rule_for(function.__wrapped__)
        return rule if rule is None or kind.__module__.startswith("numpy") else _ANY_COST_RULE
    if "cython" in kind.__name__:
        return _named(function.__module__ or "", function.__qualname__)
    return _named(kind.__module__, f"{kind.__name__}.__call__")


@lru_cache(maxsize=256)
def _of_method(kind: type, name: str) -> Rule | None:
    owner = next((base for base in kind.__mro__ if name in vars(base) and _is_library(base)), kind)
    return _named(owner.__module__, f"{owner.__name__}.{name}")


@lru_cache(maxsize=256)
def _of_class(kind: type) -> Rule | None:
    """A student's own class costs what it inherits."""
    for base in kind.__mro__:
        if _is_library(base):
            is_plain = issubclass(base, BaseException) or base.__module__ == "abc"
            return None if is_plain else _named(base.__module__, base.__name__)
        if "__init__" in vars(base) or "__new__" in vars(base):
            break
    return None


def _is_library(kind: type) -> bool:
    package = str(kind.__module__).partition(".")[0]
    # The modules that are built from a student's files are not read from the disk.
    spec = getattr(sys.modules.get(package), "__spec__", None)
    return package in sys.stdlib_module_names or bool(spec and spec.origin)


@cache
def _named(module: str, qualified: str) -> Rule | None:
    package = module.partition(".")[0]
    name = qualified.rpartition(".")[2]
    if package == "numpy":
        return ARRAY_RULES.get(qualified, ARRAY_RULES.get(name, _ONE_PASS_RULE))
    if package in sys.stdlib_module_names:
        qualified = qualified.replace("frozenset.", "set.")
        if qualified in RULES:
            return RULES[qualified]
        if name != qualified and name in METHOD_RULES:
            return METHOD_RULES[name]
    if package in _FREE:
        return None
    may_sort = package == "pandas" and "sort" in name
    return _ONE_PASS_RULE if package.lstrip("_") in _ONE_PASS and not may_sort else _ANY_COST_RULE
