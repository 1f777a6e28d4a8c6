"""A check for a function that takes an object, a tree, a linked list or a graph."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from grader.authoring.material import Drafted, Keys, Subject
from grader.authoring.objects.doubts import (
    SAME_ITEMS,
    Doubts,
    classes_given_back,
    is_expected,
    outcomes_of,
    picks_one,
    unshown_fallbacks,
    varies,
)
from grader.authoring.objects.evidence import Evidence, usual_arguments
from grader.authoring.objects.for_classes import first_telling, is_comparable, simple_queries
from grader.authoring.objects.linked import Structure, structure_of, supposed_structure
from grader.authoring.objects.networks import Network, network_of
from grader.authoring.objects.outline import INIT, ClassOutline, gives_value, names_in, required
from grader.authoring.objects.plain import distinct, guess, is_literal, is_scalar, like, relations
from grader.authoring.objects.sequences import Objects, changes_object, class_taken, free_name
from grader.execution.outcome import read_outcome
from grader.model.plan import Batch
from grader.strategies import values_in
from grader.values.built import built_inputs
from grader.values.decode import objects_in
from grader.values.kinds import Instance, kind_of
from grader.values.show import show

_OTHER_PATH = "type(result) is list and result[:1] + result[-1:] == expected[:1] + expected[-1:]"
_SAME_SIZE = "type(result) is type(expected) and len(result) == len(expected)"


def draft_function(subject: Subject, function: ast.FunctionDef) -> Drafted | None:
    evidence = Evidence(subject)
    if not _may_take_structures(function, evidence):
        return None
    draft = _FunctionDraft(function, evidence)
    if not draft.has_structures:
        return None
    # The teacher's examples alone are better than inputs that are not trees or graphs.
    return draft.drafted() or (Drafted() if subject.examples else None)


def _may_take_structures(function: ast.FunctionDef, evidence: Evidence) -> bool:
    """From the text alone, since running the examples takes time."""
    classes, mentioned = evidence.classes, names_in(evidence.tree)
    if mentioned & set(classes) or any(
        class_taken(function, p, classes) for p in required(function)
    ):
        return True
    data = [s for s in evidence.subject.module.body if isinstance(s, ast.Assign)]
    sources = [evidence.tree, *(s for s in data if names_in(s) & mentioned)]
    if any(names_in(source) & set(classes) for source in sources):
        return True
    nodes = [node for source in sources for node in ast.walk(source)]
    # A tree may be put together from named parts.
    return any(map(_holds_named_parts, nodes)) or any(
        structure_of([value], {}) or network_of([value], function) for value in _literals(nodes)
    )


def _holds_named_parts(node: ast.AST) -> bool:
    match node:
        case ast.Assign(value=ast.Tuple(items) | ast.List(items) | ast.Dict(values=items)):
            return any(isinstance(part, ast.Name) for item in items for part in ast.walk(item))
    return False


def _literals(nodes: list[ast.AST]) -> Iterator[Any]:
    for node in nodes:
        if isinstance(node, ast.Tuple | ast.List | ast.Dict):
            with suppress(ValueError, TypeError):
                yield ast.literal_eval(node)


class _FunctionDraft:
    def __init__(self, function: ast.FunctionDef, evidence: Evidence) -> None:
        self._function, self._evidence = function, evidence
        self._calls = evidence.calls_of("", function.name)
        self._rows = usual_arguments(self._calls)
        self._doubts = Doubts(evidence.subject.words)
        parameters = list(self._rows[0]) if self._rows else [p.arg for p in required(function)]
        taken = [getattr(node, "name", "") for node in evidence.subject.module.body]
        self._names: dict[str, str] = {}  # by parameter, its name in the spec
        for parameter in parameters:
            self._names[parameter] = free_name(parameter, [*taken, *self._names.values()])
        found = {parameter: self._recognised(parameter) for parameter in parameters}
        self._structures = {parameter: own for parameter, own in found.items() if own}
        self.has_structures = bool(self._structures)
        self._not_empty: set[str] = set()  # those that another argument is taken from

    def _values(self, parameter: str) -> list[Any]:
        return [row[parameter] for row in self._rows]

    def _argument(self, parameter: str) -> ast.arg:
        return next(p for p in required(self._function) if p.arg == parameter)

    def _recognised(self, parameter: str) -> Structure | Network | ClassOutline | None:
        values, classes = self._values(parameter), self._evidence.classes
        if values:
            found = structure_of(values, classes) or network_of(values, self._function)
            items = [item for value in values for item in _items(value)]
            kinds = [kind_of(item) for item in items if isinstance(item, Instance)]
            outline = classes.get(kinds[0]) if kinds else None
        else:
            outline, found = class_taken(self._function, self._argument(parameter), classes), None
        if outline is None:
            return found
        if found is None and not any(isinstance(value, list) for value in values):
            # Lone nodes show nothing of how they are linked.
            is_lone = all(show(value).count("(") <= 1 for value in values)
            found = supposed_structure(outline) if is_lone and self._has_numbers(values) else None
        if not isinstance(found, Structure):
            return outline
        objects = Objects(outline, self._evidence)
        is_shown = objects.is_assembled if values else objects.can_assemble(found)
        if not is_shown and self._steps(outline):
            return outline
        if not is_shown and found.function == "binary_trees":  # it may be a heap, or balanced
            self._doubts.add("guessed", "True")
        return found

    def _has_numbers(self, values: list[Any]) -> bool:
        stored = (v.__content__.stored for v in values if isinstance(v, Instance))
        return not any(type(item) is str for own in stored for item in own.values())

    def _steps(self, outline: ClassOutline) -> list[str]:
        """The methods that the examples prepare an object with."""
        calls = [call for call in self._evidence.calls if call.owner == outline.name]
        used = {call.name for call in calls if not call.is_idle}
        return [
            name
            for name, method in outline.methods.items()
            if not name.startswith("_")
            and (name in used if calls else changes_object(method, outline))
            and not (calls and gives_value(method) and len(required(method)) == 1)
        ]

    def drafted(self) -> Drafted | None:
        others = {p: self._other(p) for p in self._names if p not in self._structures}
        drawn = {p: self._strategy(p, own) for p, own in self._structures.items()}
        if not all([*others.values(), *drawn.values()]):
            return None
        given = {self._names[p]: strategy for p, strategy in (drawn | others).items()}
        first, *rest = (self._names[parameter] for parameter in drawn)
        if len(rest) == 1 and given[first] == given[rest[0]]:  # or they would never be equal
            given[rest[0]] += f" | st.just({first})"
        self._keep_relations(given, list(others))
        positional = [parameter.arg for parameter in self._function.args.args]
        listed = (
            name if positional[place : place + 1] == [parameter] else f"{parameter}={name}"
            for place, (parameter, name) in enumerate(self._names.items())
        )
        call = f"{self._function.name}({', '.join(listed)})"
        check: Keys = {"id": "any-input", "points": 2, "given": given, "call": call}
        batch = self._evidence.subject.tried(Drafted([check], self._doubts.questions()))
        found = batch and self._observed(check, batch)
        if not found:
            return None
        for parameter, own in self._structures.items():
            if isinstance(own, ClassOutline):
                objects, name, steps = (
                    Objects(own, self._evidence),
                    self._names[parameter],
                    self._steps(own),
                )
                self._doubts.add_idle_steps(objects, name, steps, found[1])
                self._doubts.add_repeats(objects, name, steps)
        self._doubt_results(self._doubts.settled(found[1]))
        drafted = Drafted([found[0]], self._doubts.questions())
        return drafted if self._evidence.subject.tried(drafted) else None

    def _keep_relations(self, given: dict[str, str], parameters: list[str]) -> None:
        names = [self._names[parameter] for parameter in parameters]
        rows = [[row[parameter] for parameter in parameters] for row in self._rows]
        if rows and (tests := relations(rows, names)):
            if any(isinstance(found, Network) for found in self._structures.values()):
                tests = [re.sub(" [<>] ", " != ", test) for test in tests]  # nodes have no order
            last = names[-1]
            given[last] = f"({given[last]}).filter(lambda {last}: {' and '.join(tests)})"

    def _observed(self, check: Keys, batch: Batch) -> tuple[Keys, Batch] | None:
        """An object whose attributes are the student's choice is compared by what it answers."""
        evidence, call = self._evidence, check["call"]
        nodes = {own.kind for own in self._structures.values() if isinstance(own, Structure)}
        hidden = [k for k in classes_given_back(batch) - nodes if not is_comparable(k, evidence)]
        if not hidden:
            return (check, batch) if varies(batch) else None
        queries = simple_queries(evidence.classes[min(hidden)], evidence)
        if not batch.in_place:
            return first_telling(evidence, check, [call + query for query in queries])
        name = self._names[next(iter(self._structures))]
        return first_telling(evidence, check, [f"({call}, {name}{query})[1]" for query in queries])

    def _strategy(self, parameter: str, found: Structure | Network | ClassOutline) -> str:
        name = self._names[parameter]
        if isinstance(found, Network):
            return found.strategy
        if isinstance(found, ClassOutline):
            return self._objects(parameter, found)
        if parameter in self._not_empty or not found.has_empty_form:
            return found.strategy(1)
        if not found.may_be_empty:
            self._doubts.add("empty", f"not {name}.values" if found.kind else f"not {name}")
        return found.strategy(0)

    def _objects(self, parameter: str, outline: ClassOutline) -> str:
        objects, values = Objects(outline, self._evidence), self._values(parameter)
        steps, name = self._steps(outline), self._names[parameter]
        if self._evidence.sets_attributes:
            return ""
        if objects.is_guessed(outline.constructor):
            self._doubts.add("guessed", "True")
        if values and all(isinstance(value, list) for value in values):
            if steps or not (one := objects.strategy([], is_nested=True)):
                return ""
            if picks_one(self._function):
                self._doubts.add("several", "type(result) is type(expected)")
            return (
                f"st.lists({one}, min_size={min(1, *map(len, values))}, max_size=4, unique_by=repr)"
            )
        new = {show(c.after) for c in objects.calls if c.name == INIT}
        if steps and new.isdisjoint(map(show, values)):
            self._doubts.add("empty", f"not {name}.steps")
        return objects.strategy(steps) if all(isinstance(v, Instance) for v in values) else ""

    def _other(self, parameter: str) -> str:
        """A plain argument, which may be a value or a node of one of the structures."""
        values = self._values(parameter)
        for other, found in self._structures.items():
            own = ""
            if isinstance(found, Network):
                own = self._node(values, other, found)
            elif isinstance(found, Structure) and not _is_counted(self._function, parameter):
                own = self._key(values, other, found)
            if own:
                return own
        if not values:
            return guess(self._function, self._argument(parameter))
        is_usable = all(map(is_scalar, values)) or len(distinct(values)) == 1
        has_graph = any(isinstance(found, Network) for found in self._structures.values())
        is_tied_to_graph = has_graph and not all(is_scalar(value) or not value for value in values)
        return like(values) if is_usable and is_literal(values[0]) and not is_tied_to_graph else ""

    def _node(self, values: list[Any], other: str, found: Network) -> str:
        name, pairs = self._names[other], list(zip(values, self._values(other), strict=True))
        nodes = [(v, list(g if type(g) is dict else range(len(g)))) for v, g in pairs]
        if all(type(value) is int and value == len(own) for value, own in nodes):
            return f"st.just(len({name}))"
        if not all(is_scalar(value) and value in own for value, own in nodes):
            return ""
        every = f"list({name})" if type(pairs[0][1]) is dict else f"range(len({name}))"
        if found.is_rooted and all(value == own[0] for value, own in nodes):
            return f"st.just({every}[0])"
        return f"st.sampled_from({every})"

    def _key(self, values: list[Any], other: str, found: Structure) -> str:
        kinds = {type(value) for held in found.held for value in held} or {int}
        if not {type(value) for value in values} <= kinds or "leaves" in found.options:
            return ""
        name = self._names[other]
        inside = {value in held for value, held in zip(values, found.held, strict=False)}
        if inside == {True}:
            self._not_empty.add(other)
            return f"st.sampled_from(values_in({name}))"
        strategy = found.values
        if {type(value) for value in values} == {str}:
            strategy = like([*values, *(value for held in found.held for value in held)])
        if True not in inside and found.kind and _stores_it(self._function, found.kind):
            return f"({strategy}).filter(lambda key: key not in values_in({name}))"
        return strategy

    def _doubt_results(self, batch: Batch) -> None:
        function, outcomes = self._function, outcomes_of(batch)
        unshown = unshown_fallbacks(function, batch, self._calls)
        self._doubts.add("refused", *map(is_expected, unshown))
        if any(o.raised for o in outcomes) and not any(c.has_raised for c in self._calls):
            for name in list(built_inputs(batch.unpack_cases()[0][1]))[:1]:
                self._doubts.add("refused", f"{name}.refused and expected == {{}}")
        if self._removes_a_node(batch):
            self._doubts.add("several", "True")
        networks = [own for own in self._structures.values() if isinstance(own, Network)]
        if networks and not networks[0].is_table:
            self._doubts.add("several", *self._other_answers(batch))

    def _other_answers(self, batch: Batch) -> Iterator[str]:
        """A graph can be gone through in many orders, so few of its problems have one answer."""
        outcomes = outcomes_of(batch)
        results = [outcome.values[0] for outcome in outcomes if outcome.values]
        kinds, nodes = set(map(type, results)), sum(map(is_scalar, self._rows[0].values()))
        if batch.in_place or any(outcome.printed for outcome in outcomes):
            yield "True"
        elif kinds & {tuple, str} or (picks_one(self._function) and not nodes):
            yield "type(result) is type(expected)"
        elif kinds & {list, dict}:
            tables = (
                r.values() if type(r) is dict else r for r in results if type(r) in (list, dict)
            )
            parts = {type(item) for table in tables for item in table}
            if not nodes or parts & {list, tuple, set} or (dict in kinds and parts - {int, float}):
                yield _SAME_SIZE
            elif list in kinds:
                yield SAME_ITEMS
            if list in kinds and nodes > 1:
                yield _OTHER_PATH

    def _removes_a_node(self, batch: Batch) -> bool:
        """From a search tree, which may then be mended in several ways."""
        (parameter, found), *others = self._structures.items()
        if others or not isinstance(found, Structure) or found.function != "search_trees":
            return False
        losses = set()
        for (_, given), line in zip(batch.unpack_cases(), batch.answers[0], strict=True):
            nodes = len(objects_in(line))
            if not found.kind:
                results = [value for value in read_outcome(line).values if not is_scalar(value)]
                nodes = len(values_in(results))
            losses.add(len(values_in(given[self._names[parameter]])) - nodes)
        return 1 in losses and losses <= {0, 1} and len(self._names) > 1


def _items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _is_counted(function: ast.FunctionDef, parameter: str) -> bool:
    """Such as a depth or a position, rather than a value to look for."""
    for node in ast.walk(function):
        match node:
            case ast.BinOp(ast.Name(name), _, ast.Constant()) | ast.AugAssign(ast.Name(name)):
                pass
            case ast.Call(ast.Name("range"), [*_, ast.Name(name)]):
                pass
            case ast.Compare(ast.Name(), _, [ast.Name(name)]):
                pass
            case _:
                continue
        if name == parameter:
            return True
    return False


def _stores_it(function: ast.FunctionDef, kind: str) -> bool:
    return kind in names_in(ast.Module(function.body, []))
