"""The ready-made strategies draw what they promise."""

from collections import namedtuple
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader import strategies
from grader.strategies import values_in
from grader.strategies.objects import as_one_input
from grader.values.decode import decode
from grader.values.encode import encode, to_json

Node = namedtuple("Node", "left value right")


class Linked:
    def __init__(self, value):
        self.value, self.low, self.high = value, None, None


def drawn(strategy):
    found = []

    @settings(max_examples=25, derandomize=True, database=None, deadline=None)
    @given(strategy)
    def keep(value):
        found.append(value)

    keep()
    return found


def made(built):
    scope = {"Node": Node, "Linked": Linked}
    exec("\n".join(built.lines("it")), scope)
    return scope["it"]


def test_a_search_tree_is_the_same_however_it_is_written():
    def in_order(tree):
        return [*in_order(tree.low), tree.value, *in_order(tree.high)] if tree else []

    for tree in drawn(strategies.search_trees(min_size=2)):
        assert values_in(tree) == sorted(set(values_in(tree)))
    for built in drawn(strategies.search_trees("Node(left, value, right=right)")):
        assert values_in(made(built)) == sorted(built.values)
    for built in drawn(strategies.search_trees("Linked(value)", links=["low", "high"])):
        assert in_order(made(built)) == sorted(built.values)
        assert decode(to_json(encode(built)).encode()) == built


def test_an_expression_has_operators_within_and_numbers_at_its_leaves():
    def is_expression(tree):
        left, value, right = tree
        if value == "+":
            return is_expression(left) and is_expression(right)
        return left == right == () and type(value) is int

    trees = drawn(strategies.binary_trees(values=st.just("+"), leaves=st.integers(), empty="()"))
    assert all(map(is_expression, trees))
    assert max(len(values_in(tree)) for tree in trees) > 3


def test_lists_tables_and_grids():
    for cells in drawn(strategies.linked_lists("{'v': value, 'next': rest}", ordered=True)):
        assert values_in(cells) == sorted(values_in(cells))
    for tree in drawn(strategies.trees(min_size=3, max_size=3)):
        assert len(values_in(tree)) == 3
    for table in drawn(strategies.tree_tables()):
        children = [child for row in table.values() for child in row if child]
        assert sorted(children) == sorted(list(table)[1:])
    for grid in drawn(strategies.grids(square=True)):
        assert {len(row) for row in grid} == {len(grid)}


@pytest.mark.parametrize(("directed", "acyclic"), list(product([False, True], repeat=2)))
def test_connected_graphs(directed, acyclic):
    def reached(graph, nodes):
        more = nodes.union(*(graph[node] for node in nodes))
        return nodes if more == nodes else reached(graph, more)

    for graph in drawn(strategies.graphs(directed=directed, acyclic=acyclic, connected=True)):
        arcs = [(a, b) for a in graph for b in graph[a]]
        assert reached(graph, {"A"}) == set(graph)
        assert directed or set(arcs) == {(b, a) for a, b in arcs}
        if acyclic and directed:
            assert not any(node in reached(graph, set(graph[node])) for node in graph)
        elif acyclic:
            assert len(arcs) == 2 * (len(graph) - 1)


def test_the_forms_of_a_weighted_graph():
    def pairs(form, **options):
        edge = {"connected": True, "weights": st.just(5), "min_size": 2, "max_size": 2}
        return drawn(strategies.graphs(form, **edge, **options))[0]

    assert pairs("dict", neighbours="dict") == {"A": {"B": 5}, "B": {"A": 5}}
    assert pairs("list") == [[(1, 5)], [(0, 5)]]
    assert pairs("matrix") == [[0, 5], [5, 0]]
    assert pairs("edges", nodes="xy") == [("x", "y", 5)]


def test_patterns_fill_in_names_and_leave_text_alone():
    values = {"x": st.just("x"), "both": st.just((1, 2))}
    calls = strategies.call_sequences("T(*both)", "[x] = 'x y'", min_calls=1, max_calls=1, **values)
    (built,) = drawn(calls)
    assert built.lines("t") == ["t = T(1, 2)", "t['x'] = 'x y'"]
    assert built.values == (1, 2, "x")
    (one,) = drawn(strategies.instances("P(x)", **values))
    assert as_one_input({"k": [one]}).start == "{'k': [P('x')]}"
    with pytest.raises(ValueError, match="several lines"):
        as_one_input([built])
