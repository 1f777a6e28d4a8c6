"""The shape of a number or a text: what its examples share, and a strategy that keeps to that."""

from __future__ import annotations

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any

from grader.authoring.inputs.clues import Stated
from grader.values.show import show

FORM = "form"  # the kind of trait that is kept without asking

_ROOM = 400  # characters, for the values that a strategy lists
_FEW = 3  # with fewer examples than this, their extremes say little
_LETTERS = 8  # few, so that they repeat
_MAX_SIZE = 10
_ITEMS = (-20, 20)  # close together, so that they tie
_ARGUMENTS = (-1000, 3000)  # small enough for a plain loop
_FACTORED = 130  # past the squares of the first primes
_NOTATION = range(5, 11)  # so many symbols in a table suggest rules on how they combine
_ENDING = re.compile(r" ?[.!?]+$")
_PROSE = re.compile(r"(?:[^\W\d_]|[ ,;:'’.!?-])*")


@dataclass(frozen=True)
class Trait:
    """Something that all the examples share."""

    kind: str
    broken: str  # an expression, true of the inputs that lack it
    is_firm: bool = False  # the examples would hardly share it by chance


@dataclass(frozen=True)
class Shape:
    strategy: str
    traits: tuple[Trait, ...] = ()


@dataclass(frozen=True)
class Context:
    stated: Stated = field(default_factory=Stated)
    tables: tuple[set[str], ...] = ()  # the keys of the solution's own dictionaries
    keys: frozenset[str] = frozenset()  # the texts that the solution holds
    parses: bool = True  # the solution may take a text apart, which then has a format
    depth: int = 0
    is_tight: bool = False  # go no further than the examples do
    avoids_ties: bool = False  # even if the examples have some
    allows_ties: bool = False  # even if the examples have none
    is_guessed: bool = False  # the examples are not the teacher's
    allows_disorder: bool = False  # even if the examples are sorted
    ceiling: float = math.inf  # greater arguments take too long
    size: str = ""  # an expression that gives its length
    items: str = ""  # the strategy of its items, when they come from another argument


def distinct(values: Iterable[Any]) -> list[Any]:
    return list({repr(value): value for value in values}.values())


def choice(values: Sequence[Any], name: str, kind: str = "other") -> Shape:
    """Only values that were seen."""
    seen, kept = distinct(values), list[Any]()
    for value in sorted(seen, key=lambda value: len(show(value))):
        if not kept or len(show([*kept, value])) <= _ROOM:
            kept.append(value)
    listed = show(seen)
    trait = Trait(kind if len(listed) <= _ROOM else FORM, f"{name} not in {listed}")
    return Shape(f"st.sampled_from({show(kept)})", (trait,))


def sizes(values: Sequence[Any], name: str, context: Context) -> tuple[str, list[Trait]]:
    """The keywords that bound a length, and their traits."""
    lengths = [len(value) for value in distinct(values)]
    least, most = min(lengths), max(lengths)
    traits = [Trait("empty", f"len({name}) == 0")] if least else []
    if context.size:
        return f"min_size={context.size}, max_size={context.size}", traits
    stated = [length for length in context.stated.lengths if 2 < length < 3 * _MAX_SIZE]
    if least == most > 0 and (context.is_tight or len(lengths) > 1) and not stated:
        traits.append(Trait("length", f"len({name}) not in (0, {least})", len(lengths) > _FEW))
        return f"min_size={least}, max_size={least}", traits
    if not context.is_tight:
        least, most = min(least, 1), max(most, 6)
    most = max(least, min(most, _MAX_SIZE), *(length + 1 for length in stated))
    if least > 1:
        traits.append(Trait("length", f"0 < len({name}) < {least}"))
    return (f"min_size={least}, max_size={most}" if least else f"max_size={most}"), traits


def number(values: Sequence[float], name: str, context: Context) -> Shape:
    seen, stated = set(values), context.stated
    is_whole = all(type(value) is int for value in values)
    if stated.is_option:
        return choice(sorted(seen | stated.numbers), name, FORM)
    is_code = len(seen) <= _FEW and len(values) >= _FEW * len(seen)
    if context.depth and (is_code or (seen == {0, 1} and len(values) >= _FEW)):
        return choice(sorted(seen), name, FORM)
    decimals = 0 if is_whole else max(1, *map(_decimals, seen | stated.numbers))
    edges = _edges(stated.numbers, decimals)
    if min(seen) >= 0 and min(stated.numbers, default=0) > 0:
        edges = [edge for edge in edges if edge > 0]
    low, high = _range(seen, edges, is_whole, context)
    edges = sorted(
        {*edges, *(unit for unit in stated.units if context.depth and low < unit < high)}
    )
    if is_whole:
        edges = sorted({*edges, *_rare_multiples(stated.divisors, low, high)})
    traits = [Trait(FORM if context.depth else "larger", f"{name} > {high}")]
    if low >= 0:
        traits.append(Trait("negative", f"{name} < 0"))
    else:
        traits.append(Trait("smaller", f"{name} < {low}"))
    if low > 0:
        is_next = is_whole and low == 1
        traits.append(
            Trait("zero", f"{name} == 0") if is_next else Trait("smaller", f"0 <= {name} < {low}")
        )
    floor, ceiling = _ITEMS if context.depth else _ARGUMENTS
    if min(high, ceiling) - max(low, floor) >= ceiling / 2:
        low, high = max(low, floor), min(high, ceiling)
    if not context.depth:
        high = max(low, min(high, context.ceiling))
    strategy = f"st.integers({low}, {high})" if is_whole else f"numbers({low}, {high}, {decimals})"
    if edges := [edge for edge in edges if edge <= context.ceiling]:
        strategy = f"st.one_of({strategy}, st.sampled_from({edges}))"
    if context.is_tight and low < 0 < high and 0 not in seen:
        strategy += ".filter(bool)"
        traits.append(Trait("zero", f"{name} == 0"))
    return Shape(strategy, tuple(traits))


def _decimals(value: float) -> int:
    return next((count for count in range(4) if round(value, count) == value), 4)


def _edges(boundaries: set[float], decimals: int) -> list[float]:
    """Each boundary, and the nearest number on either side."""
    near = (value + side * 10**-decimals for value in boundaries for side in (-1, 0, 1))
    finite = filter(math.isfinite, near)
    return sorted({round(float(n), decimals) if decimals else round(n) for n in finite})


def _rare_multiples(divisors: set[int], low: float, high: float) -> list[int]:
    """The first two in the range, of each divisor whose multiples chance would miss."""
    found: list[int] = []
    for divisor in (divisor for divisor in divisors if divisor > _MAX_SIZE):
        found += range(math.ceil(low / divisor) * divisor, int(high) + 1, divisor)[:2]
    return found


def _range(
    seen: set[float], edges: list[float], is_whole: bool, context: Context
) -> tuple[float, float]:
    low, high = min(seen), max(seen)
    if context.is_tight:
        return min([low, *edges]), max([high, *edges])
    if is_whole and 0 < low < 100:
        low = min(low, 1 if context.depth else 2)
    elif is_whole and low >= 100 and len(seen) < _FEW:
        low -= 50
    is_code = len(context.stated.numbers) >= _FEW  # as the days of the week are
    if not is_whole and low > 0 and high <= 1:  # a share, perhaps
        low, high = min(low, 0.1), max(high, 0.9)
    elif context.depth or not is_code:
        high = max(high, 9) if high >= 0 else high
    for divisor in sorted(context.stated.divisors) if is_whole else []:
        if 1 < divisor <= 1000:  # or one side of `n % divisor == 0` may be out of reach
            count = 2 if low > divisor else 1  # the next multiple may be one of another divisor
            high = max(high, (low // divisor + count) * divisor + 1)
    if is_whole and context.stated.is_factored and high > 0:
        high = max(high, _FACTORED)
    # A little past the outermost boundaries, yet no further than a mark or a percentage goes.
    for boundary in (stated for stated in context.stated.numbers if stated > 0):
        low, high = min(low, math.ceil(boundary * 0.8)), max(high, math.floor(boundary * 1.11))
    return min([low, *edges]), max([high, *edges])


def text(values: Sequence[str], name: str, context: Context) -> Shape:
    stated, letters = sorted(context.stated.texts), set("".join(values))
    if all(len(value) == 1 for value in values):
        return choice([*values, *(word for word in stated if len(word) == 1)], name, FORM)
    if context.stated.is_option or not letters or (context.depth and len(set(values)) > 1):
        return choice([*values, *(word for word in stated if len(word) > 1)], name, FORM)
    is_notation = any(letters <= table and len(table) in _NOTATION for table in context.tables)
    is_paired = any(
        opening in letters and all(_is_nested(value, opening, closing) for value in values)
        for opening, closing in (("(", ")"), ("[", "]"), ("{", "}"))
    )
    joined = "".join(letters)
    is_symbols = len(letters) <= 6 and not any(map(str.isalnum, letters))
    if is_notation or is_paired or (context.is_tight and not joined.isalpha()):
        return _listed(values, name)
    if joined.isalpha() or joined.isdigit() or is_symbols:
        return _word(values, name, context)
    if " " in letters and _PROSE.fullmatch(joined):
        return _sentence(values, name, context)
    return _listed(values, name) if context.parses else _word(values, name, context)


def _is_nested(value: str, opening: str, closing: str) -> bool:
    depths = list(accumulate(((c == opening) - (c == closing) for c in value), initial=0))
    return min(depths) == depths[-1] == 0


def _listed(values: Sequence[str], name: str) -> Shape:
    """A text that has a format: nothing tells which others have it too."""
    shape = choice(values, name)
    others = [Trait(t.kind, f"{name} != '' and {t.broken}") for t in shape.traits]
    empty = [] if "" in values else [Trait("empty", f"len({name}) == 0")]
    return Shape(shape.strategy, (*others, *empty))


def _word(values: Sequence[str], name: str, context: Context) -> Shape:
    is_title = all(value.istitle() for value in values if value) and max(map(len, values)) > 1
    joined = "".join(values).lower() if is_title else "".join(values)
    stated = {word for word in context.stated.texts if len(word) == 1}
    common = {letter for letter, _ in Counter(joined).most_common(_LETTERS)}
    common.update({unicodedata.category(letter): letter for letter in joined}.values())
    size, traits = sizes(values, name, context)
    strategy = f"st.text({''.join(sorted(common | stated))!r}, {size})"
    allowed = "".join(sorted({*joined, *"".join(values), *stated}))
    traits.append(Trait("characters", f"not set({name}) <= set({allowed!r})"))
    if is_title and not stated:
        strategy += ".map(str.capitalize)"
        traits.append(Trait(FORM, f"{name} != {name}.capitalize()"))
    if joined.isdigit() and not any(len(value) > 1 and value[0] == "0" for value in values):
        strategy += ".filter(lambda digits: digits[:1] != '0')"
        traits.append(Trait(FORM, f"{name}[:1] == '0' != {name}"))
        traits += [] if "0" in values else [Trait("zero", f"{name} == '0'")]
    return Shape(strategy, tuple(traits))


def _sentence(values: Sequence[str], name: str, context: Context) -> Shape:
    """The examples' own words in other orders, with one of their endings."""
    bodies = [_ENDING.sub("", value) for value in values]
    endings = distinct(v[len(body) :] for v, body in zip(values, bodies, strict=True) if v)
    words = distinct(word for body in bodies for word in body.split() if word[-1].isalpha())
    if not words or context.size:
        return _listed(values, name)
    size, _ = sizes([body.split() for body in bodies if body], name, Context())
    strategy = f"st.lists(st.sampled_from({words[:12]}), {size}).map(' '.join)"
    if endings != [""]:
        strategy = f"st.tuples({strategy}, st.sampled_from({endings})).map(''.join)"
    unusual = f"'  ' in {name} or {name} != {name}.strip()"
    traits = [
        Trait(FORM, f"{name} and not {name}.endswith({tuple(endings)})"),
        Trait(FORM, f"{name} and not all(w[0].isalpha() for w in {name}.rstrip('.!?').split())"),
        Trait(FORM, f"{name} and not any(map(str.isalpha, {name}))"),
        Trait(FORM, f"not set({name}) <= set({''.join(sorted(set(''.join(values))))!r})"),
        Trait("spaces", unusual),
        Trait("empty", f"len({name}) == 0"),
    ]
    return Shape(strategy, tuple(traits))
