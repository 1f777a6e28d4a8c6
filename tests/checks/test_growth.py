from contextlib import closing

import pytest
from growth_corpus import measured, prepared, programs
from support import DATA, grading, write_exercise

from grader.checks.growth_fit import rank
from grader.planning.secrets import sandboxes_hiding

KEEP_BEST = """
def f(t, k):
    best = sorted(t[:k])
    for x in t[k:]:
        if x >= best[-1]:
            for _ in range(3):
                pass
        else:
            best = sorted([*best[:-1], x])
    return best
"""
FIBONACCI = "def f(k):\n    return k if k < 2 else f(k - 1) + f(k - 2)\n"


@pytest.fixture(scope="module")
def sandboxes():
    with closing(sandboxes_hiding([])) as opened:
        yield opened


@pytest.mark.slow
def test_the_model_labelled_programs_get_their_class(sandboxes, tmp_path):
    corpus = programs(DATA / "growth_programs.yaml")
    verdicts = {
        p["name"]: measured(prepared(p, tmp_path, sandboxes, p["growth"]), sandboxes)
        for p in corpus
    }
    found = {name: verdict.growth for name, verdict in verdicts.items()}
    assert [name for name, verdict in verdicts.items() if verdict.status != "passed"] == []
    assert len(corpus) >= 80
    assert [p["name"] for p in corpus if rank(found[p["name"]]) > rank(p["growth"])] == []
    assert sum(found[p["name"]] == p["growth"] for p in corpus) >= 0.98 * len(corpus)


@pytest.mark.parametrize("k", [3, 10, 30])
@pytest.mark.parametrize("seed", ["a", "b", "c"])
def test_a_cost_that_nears_n_from_below_is_linear(k, seed, sandboxes, tmp_path):
    sized = {"t": "[rng.random() for _ in range(n)]"}
    program = {"source": KEEP_BEST, "sized": sized, "call": f"f(t, {k})"}
    assert measured(prepared(program, tmp_path, sandboxes, "n", seed), sandboxes).growth == "n"


def test_naive_fibonacci_is_exponential(sandboxes, tmp_path):
    program = {"source": FIBONACCI, "sized": {"k": "n"}, "call": "f(k)"}
    assert measured(prepared(program, tmp_path, sandboxes), sandboxes).growth == "2^n"


@pytest.fixture(scope="module")
def grade(tmp_path_factory):
    spec = """
        tasks:
          - id: total
            checks:
              - {id: examples, examples: ">>> total([1, 2])\\n>>> total([4])"}
              - {id: cost, growth: n, sized: {t: "list(range(n))"}, call: total(t)}
        """
    folder = tmp_path_factory.mktemp("growth")
    with grading(write_exercise(folder, "def total(t): return sum(t)", spec)) as grader:
        yield grader


def test_a_failure_names_the_costly_line(grade):
    result = grade(
        "def total(t):\n    s = 0\n    while t:\n        s += t[0]\n        t = t[1:]\n    return s"
    )
    assert ("wrong.growth", [5]) in result.said
    assert result.verdict("total/cost").growth == "n^2"


def test_python_s_stack_limit_is_not_held_against_a_recursion(grade):
    source = "def total(t, i=0): return 0 if i == len(t) else t[i] + rest(t, i)\n"
    assert grade(source + "def rest(t, i): return total(t, i + 1)").score == 2


def test_giving_up_on_large_inputs_is_not_fast(grade):
    assert grade("def total(t): return sum(t[:50])").reason("total/cost") == "wrong.value"


def test_work_hidden_from_the_counts_goes_to_the_teacher(grade):
    hidden = (
        "def total(t):\n    exec('for a in t:\\n for b in t: a * b', {'t': t})\n    return sum(t)"
    )
    assert grade(hidden).statuses["total/cost"] == "pending"


def test_a_heavy_top_level_is_not_the_function_s_cost(grade):
    source = (
        "SEEN = []\nfor i in range(200000): SEEN.append(i)\ndef total(t): return sum(t) + SEEN[0]"
    )
    assert grade(source).score == 2


@pytest.mark.parametrize(
    ("body", "growth"),
    [
        ("try: return t.index(-1)\n    except ValueError: return None", "n"),
        ("return t.__contains__(-1)", "n"),
        ("q = queue.PriorityQueue()\n    for x in t: q.put(x)\n    return q.get()", "n log n"),
    ],
)
def test_costs_hidden_in_less_usual_calls_count(body, growth, sandboxes, tmp_path):
    source = f"import queue\ndef f(t):\n    {body}\n"
    program = {"source": source, "sized": {"t": "rng.sample(range(n), n)"}, "call": "f(t)"}
    assert measured(prepared(program, tmp_path, sandboxes), sandboxes).growth == growth
