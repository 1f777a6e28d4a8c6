"""A check for each thing that an object can be asked, after a sequence of calls."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import dataclass

from grader.authoring.material import Drafted, Keys, Subject
from grader.authoring.objects.doubts import (
    SAME_ITEMS,
    Doubts,
    classes_given_back,
    is_expected,
    outcomes_of,
    ranks,
    unshown_fallbacks,
    varies,
)
from grader.authoring.objects.evidence import Call, Evidence
from grader.authoring.objects.outline import (
    INIT,
    ClassOutline,
    attributes_in,
    gives_value,
    holds_any,
    names_in,
    required,
)
from grader.authoring.objects.plain import relations
from grader.authoring.objects.sequences import Objects, changes_object, free_name
from grader.execution.rehearsal import method_asked
from grader.model.plan import Batch
from grader.values.show import show

_MAX_CHECKS = 8
_SIGNS = {
    "eq": "==",
    "ne": "!=",
    "lt": "<",
    "le": "<=",
    "gt": ">",
    "ge": ">=",
    "add": "+",
    "sub": "-",
    "mul": "*",
    "truediv": "/",
    "and": "&",
    "or": "|",
}
# How a special method is called: `{0}` is the object.
_SPECIAL = {f"__{name}__": f"({{0}} {sign} {{1}})" for name, sign in _SIGNS.items()} | {
    "__len__": "len({0})",
    "__iter__": "list({0})",
    "__str__": "str({0})",
    "__neg__": "(-{0})",
    "__contains__": "({1} in {0})",
    "__getitem__": "{0}[{1}]",
    "__call__": "{0}({1})",
}


@dataclass(frozen=True)
class _Query:
    """A check's call. It has no method if it reads an attribute."""

    name: str
    call: str
    given: dict[str, str]
    method: ast.FunctionDef | None = None


def draft_class(subject: Subject) -> Drafted:
    return _ClassDraft(subject).drafted()


def is_comparable(kind: str, evidence: Evidence) -> bool:
    """Whether its attributes are part of the exercise, rather than each student's choice."""
    outline = evidence.classes.get(kind)
    if outline is None or outline.is_given:
        return True
    return bool(outline.stored) and set(outline.stored) <= evidence.attributes


def simple_queries(outline: ClassOutline, evidence: Evidence) -> list[str]:
    """What can be asked of an object with no argument, such as `.pop()`. The examples' first."""
    found = [
        f".{name}" if method.decorator_list else f".{name}()"
        for name, method in outline.methods.items()
        if not name.startswith("_") and len(required(method)) == 1 and gives_value(method)
    ]
    found += [f".{name}" for name in outline.stored if name in evidence.attributes]
    return sorted(found, key=lambda query: query.strip(".()") not in evidence.attributes)


def first_telling(evidence: Evidence, check: Keys, calls: list[str]) -> tuple[Keys, Batch] | None:
    """The check, with the query that best tells apart the objects that its call gives."""
    best, most = None, 1
    for call in calls[:3]:
        batch = evidence.subject.tried(Drafted([check | {"call": call}]))
        if batch and all(is_comparable(other, evidence) for other in classes_given_back(batch)):
            count = len({show(outcome.values) for outcome in outcomes_of(batch) if outcome.values})
            if count > most:
                best, most = (check | {"call": call}, batch), count
            if count > 2:
                break
    return best


class _ClassDraft:
    def __init__(self, subject: Subject) -> None:
        self._subject, self._evidence = subject, Evidence(subject)
        self._outline = self._evidence.classes[subject.node.name]
        self._objects = Objects(self._outline, self._evidence)
        self._doubts = Doubts(subject.words)
        self._taken = names_in(subject.module) & {
            getattr(node, "name", "") for node in subject.module.body
        }
        self._name = free_name(self._outline.name.lstrip("_")[:1].lower(), self._taken)
        self._shown = {call.name for call in self._objects.calls} | self._evidence.attributes
        self._methods = {n: m for n, m in self._outline.methods.items() if self._is_asked_for(n)}
        self._steps = [name for name, method in self._methods.items() if self._is_step(method)]

    def _is_asked_for(self, name: str) -> bool:
        if name in self._shown or name == "__str__":  # a text is free until an example shows it
            return name != INIT and name in self._shown and not _is_private(name)
        changes = changes_object(self._outline.methods[name], self._outline)
        return not _is_private(name) and not (
            changes and self._objects.calls and self._is_helper(name)
        )

    def _is_helper(self, name: str) -> bool:
        """One that only serves the other methods may be given states that no user sees."""
        others = (method for other, method in self._outline.methods.items() if other != name)
        is_used = any(name in attributes_in(method) for method in others)
        return is_used and len(required(self._outline.methods[name])) > 1

    def _is_step(self, method: ast.FunctionDef) -> bool:
        if method.name.startswith("_") or method.decorator_list:
            return method.name == "__setitem__"
        return changes_object(method, self._outline)

    def drafted(self) -> Drafted:
        readers = [n for n, m in self._methods.items() if self._may_disturb(n, m)]
        strategy = self._objects.strategy([*self._steps, *readers[:1]])
        if not strategy or (self._evidence.sets_attributes and self._is_unfinished):
            return Drafted()
        checks = [found for q in self._queries() if (found := self._check(q, strategy))]
        if not checks:
            checks = [found for q in self._attributes() if (found := self._check(q, strategy))]
            self._doubts.add("unshown", *(self._asks(check["id"]) for check in checks))
        if not checks:
            return Drafted()
        self._doubt_inputs()
        points = {"points": 2} if len(checks) == 1 else {}
        checks = [{"id": f"any-{check['id']}"} | points | _without_id(check) for check in checks]
        drafted = Drafted(checks, self._doubts.questions())
        return drafted if self._subject.tried(drafted) else Drafted()

    @property
    def _is_unfinished(self) -> bool:
        """The examples set attributes that a drawn object would lack."""
        return self._objects.structure is None and not self._steps

    def _may_disturb(self, name: str, method: ast.FunctionDef) -> bool:
        """Such as a `peek`, which a student may write with `pop`."""
        is_query = gives_value(method) and len(required(method)) == 1 and name not in self._steps
        is_plain = not name.startswith("_") and not method.decorator_list
        return bool(self._steps) and is_query and is_plain and holds_any(method, ast.Subscript)

    def _calls(self, name: str) -> str:
        return f"{name!r} in {self._name}.called"

    def _asks(self, name: str) -> str:
        return f"{self._name}.asked == {name!r}"

    def _queries(self) -> list[_Query]:
        methods = sorted(self._methods.values(), key=lambda method: method.name not in self._shown)
        found = [query for method in methods if (query := self._query(method))]
        found += [query for query in self._attributes() if query.name in self._shown]
        return found[:_MAX_CHECKS]

    def _attributes(self) -> Iterator[_Query]:
        for name in self._outline.stored:
            if not name.startswith("_") and name not in self._methods:
                yield _Query(name, f"{self._name}.{name}", {})

    def _query(self, method: ast.FunctionDef) -> _Query | None:
        prints = "print" in names_in(method) and method.name not in self._steps
        arguments = self._objects.arguments(method)
        if arguments is None or not (gives_value(method) or prints):
            return None
        given: dict[str, str] = {}
        for name, strategy in arguments.items():
            given[free_name(name, [*given, *self._taken, self._name])] = strategy
        rows = [list(row.values()) for row in self._objects.examples(method.name)]
        if rows and (tests := relations(rows, list(given))):
            last = list(given)[-1]
            given[last] = f"({given[last]}).filter(lambda {last}: {' and '.join(tests)})"
        listed = ", ".join(given)
        if method.name in _SPECIAL:
            call = _SPECIAL[method.name].format(self._name, listed)
        elif method.name.startswith("_"):
            return None
        else:
            call = f"{self._name}.{method.name}" + ("" if method.decorator_list else f"({listed})")
        return _Query(method.name.strip("_"), call, given, method)

    def _check(self, query: _Query, strategy: str) -> Keys | None:
        check: Keys = {"id": query.name, "given": {self._name: strategy} | query.given}
        check["call"] = query.call[1:-1] if query.call.startswith("(") else query.call
        batch = self._subject.tried(Drafted([check]))
        if batch is None or self._only_chains(query):
            return None
        if not varies(batch) and not classes_given_back(batch):
            return None
        self._doubts.add_idle_steps(self._objects, self._name, self._steps, batch)
        if query.method:
            self._doubt_answers(query.method, method_asked(self._name, query.call), batch)
        hidden = [k for k in classes_given_back(batch) if not is_comparable(k, self._evidence)]
        if not hidden:
            return check if varies(batch) else None
        asked = simple_queries(self._evidence.classes[min(hidden)], self._evidence)
        found = first_telling(self._evidence, check, [query.call + q for q in asked])
        return found[0] if found else None

    def _only_chains(self, query: _Query) -> bool:
        """A `return self` that no example relies on."""
        returns = [n for n in ast.walk(query.method or ast.Pass()) if isinstance(n, ast.Return)]
        return bool(returns) and all(ast.unparse(node) == "return self" for node in returns)

    def _doubt_answers(self, method: ast.FunctionDef, asked: str, batch: Batch) -> None:
        calls, outcomes = (
            self._evidence.calls_of(self._outline.name, method.name),
            outcomes_of(batch),
        )
        is_printed = not gives_value(method)
        if method.name not in self._shown and (is_printed or self._is_helper(method.name)):
            self._doubts.add("unshown", self._asks(asked))
        if method.name in self._steps:
            # What is there to add a value may give something back just in passing.
            if len(required(method)) > 1 and method.name not in self._evidence.results_used:
                self._doubts.add("unshown", self._asks(asked))
            return
        unshown = unshown_fallbacks(method, batch, calls)
        cases = zip(batch.unpack_cases(), outcomes, strict=True)
        raises = any(o.raised and given[self._name].refused == (asked,) for (_, given), o in cases)
        if None in unshown or (raises and not any(call.has_raised for call in calls)):
            self._doubts.add("refused", f"{asked!r} in {self._name}.refused")
        for value in unshown:
            if value is not None:
                self._doubts.add("refused", f"{self._asks(asked)} and {is_expected(value)}")
        self._doubt_empty_text(asked, batch, calls)
        has_lists = any(type(value) is list for outcome in outcomes for value in outcome.values)
        is_unordered = holds_any(self._outline.node, ast.Dict, ast.Set, ast.DictComp) or (
            names_in(self._outline.node) & {"dict", "set"}
        )
        if has_lists and is_unordered and not ranks(method):
            self._doubts.add("order", SAME_ITEMS)

    def _doubt_empty_text(self, asked: str, batch: Batch, calls: list[Call]) -> None:
        """Examples of how a full container is written do not tell how an empty one is."""
        simplest, outcome = batch.unpack_cases()[0][1][self._name], outcomes_of(batch)[0]
        made = {show(call.after) for call in self._objects.calls if call.name == INIT}
        if simplest.values or simplest.steps or any(show(call.before) in made for call in calls):
            return
        if any(other.printed for other in outcomes_of(batch)):
            self._doubts.add("empty", f"{self._asks(asked)} and not {self._name}.steps")
        elif outcome.values and type(outcome.values[0]) is str:
            self._doubts.add("empty", f"{self._asks(asked)} and {is_expected(outcome.values[0])}")

    def _doubt_inputs(self) -> None:
        objects, name = self._objects, self._name
        if not objects.structure and objects.is_guessed(self._outline.constructor):
            self._doubts.add("guessed", "True")
        for method in self._methods.values():
            if objects.is_guessed(method) and len(required(method)) > 2:
                self._doubts.add("guessed", self._calls(method.name))
        self._doubts.add_repeats(objects, name, self._steps)


def _is_private(name: str) -> bool:
    return name.startswith("_") and name not in (*_SPECIAL, "__setitem__")


def _without_id(check: Keys) -> Keys:
    return {key: value for key, value in check.items() if key != "id"}
