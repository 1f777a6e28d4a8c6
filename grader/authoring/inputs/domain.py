"""The inputs that are like the teacher's: each argument's shape, and how the arguments relate."""

from __future__ import annotations

import ast
import copy
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from grader.authoring.inputs.clues import Clues, names_of, negated
from grader.authoring.inputs.scalars import FORM, Context, Shape, Trait
from grader.authoring.inputs.shapes import shape_of
from grader.model.plan import Given

_SIZED = (list, tuple, str, dict, set)
_MAX_ORDERED = 3  # among more numbers than this, only neighbours are looked at


class Domain:
    """`calls` and all that it gives use the spec's names. `parameters` maps them to the code's."""

    def __init__(
        self, calls: list[Given], parameters: dict[str, str], clues: Clues, context: Context
    ) -> None:
        self._calls, self._parameters, self._clues = calls, parameters, clues
        self._context = replace(
            context,
            parses=clues.parses_text,
            tables=tuple(clues.symbol_tables()),
            keys=frozenset(value for value in clues.constants() if type(value) is str),
        )
        self.given: dict[str, str] = {}
        traits: list[Trait] = []
        for name in sorted(parameters, key=self._rank):
            shape = self._shape(name)
            self.given[name] = shape.strategy
            traits += shape.traits
        traits += self._apply_preconditions()
        # A trait that one of the teacher's own calls lacks would be a question already answered.
        tests = [(trait, compile(trait.broken, "<trait>", "eval")) for trait in traits]
        self._tests = [
            (trait, code)
            for trait, code in tests
            if (context.avoids_ties and trait.kind == "ties")
            or not any(_is_true(code, call) for call in calls)
        ]

    def broken_by(self, case: Given) -> list[Trait]:
        return [trait for trait, code in self._tests if _is_true(code, case)]

    def _values(self, name: str) -> list[Any]:
        return [call[name] for call in self._calls]

    def _is(self, name: str, *kinds: type) -> bool:
        return all(type(value) in kinds for value in self._values(name))

    def _rank(self, name: str) -> int:
        """Containers come first, as the others may be drawn from them."""
        if self._is(name, str):
            return 2 if max(map(len, self._values(name))) <= 1 else 1
        return 0 if self._is(name, *_SIZED) else 2

    def _share(self, first: str, second: str, test: Callable[[Any, Any], Any]) -> float:
        """Of the calls, the share for which the test is true."""
        count = 0
        for call in self._calls:
            try:
                count += bool(test(call[first], call[second]))
            except (TypeError, LookupError):
                return 0
        return count / len(self._calls)

    def _shape(self, name: str) -> Shape:
        context = replace(self._context, stated=self._clues.stated[self._parameters[name]])
        containers = [other for other in self.given if self._rank(other) < 2]
        related: list[Trait] = []
        for other in containers if self._rank(name) < 2 else []:
            if not context.size and self._have_equal_lengths(name, other):
                context = replace(context, size=f"len({other})")
                broken = f"len({name}) != len({other})"
                related.append(Trait("lengths", broken, is_firm=len(self._calls) > 1))
            elif not context.items and self._takes_items_of(name, other):
                context = replace(context, items=f"st.sampled_from(list({other}))")
                related.append(Trait("absent", f"any(item not in {other} for item in {name})"))
        own = shape_of(self._models(name), name, context)
        own = Shape(own.strategy, (*own.traits, *related))
        for other in [] if context.size else containers:
            if shape := self._position(name, other) or self._member(name, other, own):
                return self._ordered(name, shape)
        return self._ordered(name, own)

    def _models(self, name: str) -> list[Any]:
        """A container that is always empty may hold what another of its type does."""
        values = self._values(name)
        if any(values) or not self._is(name, *_SIZED):
            return values
        alike = (value for call in self._calls for value in call.values())
        return values + [value for value in alike if type(value) is type(values[0])]

    def _have_equal_lengths(self, name: str, other: str) -> bool:
        if self._clues.measures_apart(self._parameters[name], self._parameters[other]):
            return False
        is_telling = any(len(value) > 1 for value in self._values(name))
        return is_telling and self._share(name, other, lambda a, b: len(a) == len(b)) == 1

    def _takes_items_of(self, name: str, other: str) -> bool:
        is_list = self._is(name, list, tuple) and all(self._values(other))
        return is_list and self._share(name, other, lambda a, b: all(x in b for x in a)) == 1

    def _position(self, name: str, other: str) -> Shape | None:
        """A length, an index or a count of items."""
        if not self._is(name, int) or not self._is(other, list, tuple, str):
            return None
        if self._is_sought(name, other) or not self._clues.uses_positions:
            return None
        values, size = self._values(name), f"len({other})"
        is_grid = self._share(name, other, lambda n, rows: type(rows[0]) is list) == 1
        is_column = is_grid and any(f"{size} - 1" in text for text in self.given.values())
        if not is_column and self._share(name, other, lambda n, items: n == len(items)) == 1:
            return Shape(f"st.just({size})", (Trait(FORM, f"{name} != {size}"),))
        if not is_grid and self._share(name, other, lambda n, items: n == len(items) - 1) == 1:
            return Shape(f"st.just({size} - 1)", (Trait("position", f"{name} != {size} - 1"),))
        if is_column and self._share(name, other, lambda n, g: 0 <= n < len(g[0])) == 1:
            size = f"len({other}[0])"
        elif self._share(name, other, lambda n, items: 0 <= n <= len(items)) < 1:
            return None
        if set(values) == {0} and not is_grid:  # where to start, most often
            return Shape("st.just(0)", (Trait("position", f"{name} != 0"),))
        is_count = self._share(name, other, lambda n, items: n == len(items)) > 0
        low, high = min(*values, 1), size if is_count and "[" not in size else f"{size} - 1"
        beyond = Trait("position", f"not {low} <= {name} <= {high}")
        strategy = f"st.integers({low}, {high}) if {high} >= {low} else st.nothing()"
        is_always_possible = all(self._values(other)) and low <= (1 if high == size else 0)
        return Shape(
            f"st.integers({low}, {high})" if is_always_possible else f"({strategy})", (beyond,)
        )

    def _is_sought(self, name: str, other: str) -> bool:
        """Whether the code compares it with the items."""
        ours, theirs = self._parameters[name], self._parameters[other]
        return frozenset({ours, theirs}) in self._clues.matched

    def _member(self, name: str, other: str, own: Shape) -> Shape | None:
        """An item, a key or a piece of another argument."""
        share = self._share(name, other, lambda item, items: item in items)
        items = [item for value in self._values(other) for item in value]
        is_alike = {type(item) for item in items} == {type(v) for v in self._values(name)}
        if not is_alike or not (share or self._is_sought(name, other)):
            return None
        if self._is(other, str) and self._rank(name) == 1:
            pieces = f"st.slices(len({other})).map(lambda s: {other}[s.start:s.stop]).filter(len)"
        else:
            pool = other if self._is(other, list, tuple, str) else f"sorted({other})"
            pieces = f"st.sampled_from({pool})"
        inside = pieces if all(self._values(other)) else f"({pieces} if {other} else st.nothing())"
        outside = f"{name} not in {other}"
        if share == 1 and not self._context.is_guessed:
            return Shape(inside, (Trait("absent", outside),))
        traits = [replace(t, broken=f"{outside} and ({t.broken})") for t in own.traits]
        return Shape(f"st.one_of({inside}, {own.strategy})", tuple(traits))

    def _ordered(self, name: str, own: Shape) -> Shape:
        """Keeps a number above or below those that it always is."""
        if not self._is(name, int, float) or own.strategy.startswith("st.just"):
            return own
        count = sum(self._is(other, int, float) for other in self._parameters)
        earlier = [other for other in self.given if self._is(other, int, float)]
        others = earlier if count <= _MAX_ORDERED else earlier[-1:]
        kept = [test for other in others for test in self._orderings(other, name)]
        if not kept:
            return own
        return Shape(
            f"{own.strategy}.filter(lambda {name}: {' and '.join(kept)})",
            (*own.traits, *(Trait("arguments", f"not {test}") for test in kept)),
        )

    def _orderings(self, first: str, second: str) -> Iterator[str]:
        if frozenset({self._parameters[first], self._parameters[second]}) in self._clues.compared:
            return
        for low, high in ((first, second), (second, first)):
            if self._share(low, high, lambda a, b: a <= b) == 1:
                sign = "<" if self._share(low, high, lambda a, b: a < b) == 1 else "<="
                yield f"{low} {sign} {high}"
                return

    def _apply_preconditions(self) -> Iterator[Trait]:
        spec_names = {parameter: name for name, parameter in self._parameters.items()}
        for precondition in self._clues.preconditions:
            condition = copy.deepcopy(precondition.holds)
            if not names_of(condition) & set(self._clues.stated) <= set(spec_names):
                continue
            for node in ast.walk(condition):
                if isinstance(node, ast.Name):
                    node.id = spec_names.get(node.id, node.id)
            holds = ast.unparse(condition)
            if all(_is_true(holds, call) for call in self._calls):
                last = [name for name in self.given if name in names_of(condition)][-1]
                self.given[last] += f".filter(lambda {last}: {holds})"
                kind = FORM if precondition.is_assertion else "refused"
                yield Trait(kind, ast.unparse(negated(condition)))


def _is_true(code: Any, case: Given) -> bool:
    """As for a question's `when`, an error counts as false."""
    try:
        return bool(eval(code, dict(case)))
    except (TypeError, ValueError, LookupError, AttributeError):
        return False
