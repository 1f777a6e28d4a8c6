"""Hypothesis strategies for school exercises. A spec's `given` sees them all by name."""

from grader.strategies.data import (
    arrays,
    grids,
    numbers,
    points,
    records,
    samples,
    sorted_lists,
    tables,
    tied_lists,
    words,
)
from grader.strategies.networks import graphs
from grader.strategies.objects import call_sequences, instances
from grader.strategies.structures import (
    binary_trees,
    linked_lists,
    search_trees,
    tree_tables,
    trees,
    values_in,
)

__all__ = [
    "arrays",
    "binary_trees",
    "call_sequences",
    "graphs",
    "grids",
    "instances",
    "linked_lists",
    "numbers",
    "points",
    "records",
    "samples",
    "search_trees",
    "sorted_lists",
    "tables",
    "tied_lists",
    "tree_tables",
    "trees",
    "values_in",
    "words",
]
