"""Numbers, words, lists, tables and grids."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from hypothesis import strategies as st
from hypothesis.strategies import SearchStrategy

Record = dict[str, Any]


def numbers(low: float = -10, high: float = 10, decimals: int = 1) -> SearchStrategy[float]:
    """Numbers as a pupil would write them: no infinity, and no 0.30000000000000004."""
    scale = 10**decimals
    whole = st.integers(round(low * scale), round(high * scale))
    return whole.map(lambda number: number / scale) if decimals else whole


def words(max_size: int = 8, letters: str = "abcdeo") -> SearchStrategy[str]:
    """Few letters, so that they repeat."""
    return st.text(letters, min_size=1, max_size=max_size)


def records(
    columns: Sequence[str],
    values: SearchStrategy[Any] | None = None,
    labels: Mapping[str, Sequence[Any]] | None = None,
    as_text: bool = True,
) -> SearchStrategy[Record]:
    """One row as `csv.DictReader` gives it: numbers are strings, unless `as_text` is off."""
    number = numbers() if values is None else values
    fields = dict.fromkeys(columns, number.map(_written) if as_text else number)
    fields |= {name: st.sampled_from(choices) for name, choices in (labels or {}).items()}
    # Not `fixed_dictionaries`, which may shuffle the keys.
    return st.tuples(*fields.values()).map(lambda row: dict(zip(fields, row, strict=True)))


def _written(number: Any) -> str:
    return str(number).removesuffix(".0")


def tables(
    columns: Sequence[str],
    values: SearchStrategy[Any] | None = None,
    labels: Mapping[str, Sequence[Any]] | None = None,
    as_text: bool = True,
    min_size: int = 1,
    max_size: int = 10,
) -> SearchStrategy[list[Record]]:
    row = records(columns, values, labels, as_text)
    return st.lists(row, min_size=min_size, max_size=max_size)


def samples(
    table: Sequence[Any], min_size: int = 1, max_size: int = 10
) -> SearchStrategy[list[Any]]:
    """Some distinct rows of a table, such as `rows("data.csv")`, in any order."""
    positions = st.integers(0, len(table) - 1)
    chosen = st.lists(positions, min_size=min_size, max_size=max_size, unique=True)
    return chosen.map(lambda indices: [table[index] for index in indices])


def tied_lists(
    values: SearchStrategy[Any] | None = None, min_size: int = 0, max_size: int = 12
) -> SearchStrategy[list[Any]]:
    """Lists drawn from a pool of at most four values, so that most hold equal items."""
    pools = st.lists(st.integers(-5, 9) if values is None else values, min_size=1, max_size=4)
    return pools.flatmap(
        lambda pool: st.lists(st.sampled_from(pool), min_size=min_size, max_size=max_size)
    )


def sorted_lists(
    values: SearchStrategy[Any] | None = None,
    min_size: int = 0,
    max_size: int = 12,
    unique: bool = False,
) -> SearchStrategy[list[Any]]:
    items = st.integers(-20, 20) if values is None else values
    return st.lists(items, min_size=min_size, max_size=max_size, unique=unique).map(sorted)


def grids(
    values: SearchStrategy[Any] | None = None,
    min_size: int = 1,
    max_size: int = 5,
    square: bool = False,
) -> SearchStrategy[list[list[Any]]]:
    """Lists of rows of one length. The sizes bound both the height and the width."""
    cells = st.integers(0, 9) if values is None else values

    def of_width(width: int) -> SearchStrategy[list[list[Any]]]:
        low, high = (width, width) if square else (min_size, max_size)
        row = st.lists(cells, min_size=width, max_size=width)
        return st.lists(row, min_size=low, max_size=high)

    return st.integers(min_size, max_size).flatmap(of_width)


def points(
    dimensions: int = 2, values: SearchStrategy[Any] | None = None
) -> SearchStrategy[tuple[Any, ...]]:
    return st.tuples(*[numbers() if values is None else values] * dimensions)


def arrays(*shape: int, values: SearchStrategy[Any] | None = None) -> SearchStrategy[Any]:
    """A NumPy array of that shape."""
    import numpy

    size = int(numpy.prod(shape))
    items = st.lists(numbers() if values is None else values, min_size=size, max_size=size)
    return items.map(lambda flat: numpy.array(flat).reshape(shape))
