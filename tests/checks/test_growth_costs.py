"""Growth checks charge what is really called, and nothing that is only printed."""

import itertools
from contextlib import closing
from textwrap import dedent, indent

import pytest
from support import grading, write_exercise

from grader.execution.submission_runner import Sandboxes
from grader.grading.submission_grader import SubmissionGrader
from grader.model.submission import Submission
from grader.sandbox.inprocess import InProcessSandbox

IMPORTS = """
import bisect, collections, copy, dataclasses, difflib, functools, heapq, itertools, json
import logging, math, operator, pprint, random, re, sys, time
"""
SEARCH = """
low, high = 0, len(t) - 1
while low <= high:
    middle = (low + high) // 2
    EACH_TURN
    if t[middle] == x:
        return True
    if t[middle] < x:
        low = middle + 1
    else:
        high = middle - 1
return False
"""
SOLUTION = """
import bisect
def has(t, x):
    i = bisect.bisect_left(t, x)
    return i < len(t) and t[i] == x
def total(t): return sum(t)
def show(t):
    for x in t: print(x)
"""
SPEC = """
tasks:
  - id: has
    checks:
      - id: cost
        growth: log n
        sized: {t: "list(range(0, 2 * n, 2))", x: "2 * (n // 3)"}
        call: {present: "has(t, x)", absent: "has(t, x + 1)"}
  - id: total
    checks: [{id: cost, growth: n, sized: {t: "rng.sample(range(n + 9), n)"}, call: total(t)}]
  - id: show
    checks: [{id: cost, growth: n, sized: {t: "list(range(n))"}, call: show(t)}]
"""
HELPERS = """
DEBUG, LINES, logger = True, 0, logging.getLogger()
log = print
def debug(*values): print(*values)
def draw(t):
    text = ""
    for x in t:
        text += str(x) + " "
    print(text)
def numbered(text):
    global LINES
    LINES += 1
    print(LINES, text)
def is_sorted(t): return all(t[i] <= t[i + 1] for i in range(len(t) - 1))
def scan(t, x, found):
    for y in t:
        if y == x: found.append(y)
def show_stack(stack):
    taken = []
    while stack: taken.append(stack.pop())
    print(taken)
    while taken: stack.append(taken.pop())
class Own(list): pass
@dataclasses.dataclass
class View:
    items: list
    def __len__(self): return sum(1 for _ in self.items)
Pair = collections.namedtuple("Pair", "t x")
"""


@pytest.fixture(scope="module")
def grade(tmp_path_factory):
    with grading(write_exercise(tmp_path_factory.mktemp("costs"), SOLUTION, SPEC)) as grader:
        yield grader


@pytest.fixture
def verdict(grade):
    def verdict_of(signature, body):
        function = f"def {signature}:\n{indent(dedent(body), '    ')}\n"
        name = signature.partition("(")[0]
        return grade(IMPORTS + HELPERS + function).verdict(f"{name}/cost")

    return verdict_of


def searching(each_turn="pass", before=""):
    return before + SEARCH.replace("EACH_TURN", indent(each_turn, "    ").lstrip())


@pytest.mark.parametrize(
    "body",
    [
        "return operator.contains(t, x)",
        "return x in reversed(t)",
        "return x in iter(t)",
        "return x in map(int, t)",
        "return (x,) in zip(t)",
        "return x in itertools.chain(t)",
        "return list.__contains__(t, x)",
        "get = t.__contains__\nreturn get(x)",
        "len = t.count\nreturn len(x) > 0",
        "return functools.partial(operator.contains, t)(x)",
        "return next(filter(x.__eq__, t), None) is not None",
        "return next(itertools.dropwhile(x.__gt__, t), None) == x",
        "return any(map(t.__contains__, [x]))",
        "return max([x], key=t.count) is x and t[bisect.bisect(t, x) - 1] == x",
        "return -1 < x in t",
        "return not {x}.isdisjoint(t)",
        "return bool({x}.intersection(t))",
        "return x in Own(t)",
        "return bool({x: 0}.keys() & t)",
        "class V:\n def __iter__(self): return iter(t)\nreturn x in set(V())",
        "class V:\n __contains__ = t.__contains__\nreturn x in V()",
        "class V(list):\n def __contains__(s, x): return super().__contains__(x)\nreturn x in V(t)",
        "if len(t) < 600: return x in t\nreturn t.count(x) > 0",
        "return x in [*reversed(t)]",
        "for i in range(max(len(t), 1100)):\n if t[i % len(t)] == x: return True\nreturn False",
        "print(found := x in t)\nreturn found",
        "return print(found := x in t) or found",
        "return print(t) or x in t",
        "try: return print(t.index(x)) is None\nexcept ValueError: return False",
        "found = x in t\nprint(found)\nreturn found",
        "found = []\nprint(scan(t, x, found), t)\nreturn bool(found)",
        "found = []\nkeep = found.append\nprint(keep(x in t))\nreturn found[0]",
        "try: assert x in t\nexcept AssertionError: return False\nreturn True",
        "try: print(t.index(x))\nexcept ValueError: return False\nreturn True",
        "for y in t:\n print(y)\n if y == x: return True\nreturn False",
        "for y in t:\n print(y)\n if y >= x: break\nreturn y == x",
        searching(before="if t == t: pass"),
        searching(before="key = str(t)"),
        searching(before="key = f'{t}'"),
        searching(before="key = '%s' % (t,)"),
    ],
)
def test_a_linear_search_fails_however_it_is_spelt(verdict, body):
    found = verdict("has(t, x)", body)
    assert (found.status, found.growth) == ("failed", "n")


@pytest.mark.parametrize(
    "body",
    [
        "return operator.methodcaller('count', x)(t) > 0",
        "return eval('x in t')",
        "return functools.lru_cache(t.count)(x) > 0",
        "return x in json.loads(json.dumps({'t': t}))['t'][x // 2 : x // 2 + 1]",
    ],
)
def test_a_call_of_unknown_cost_proves_nothing(verdict, body):
    found = verdict("has(t, x)", body)
    assert (found.status, found.failure.reason.key) == ("pending", "pending.unknown_cost")
    assert found.failure.places[0].code == body


@pytest.mark.parametrize(
    "each_turn",
    [
        "print(t)",
        "print(t[low:high], *t, sorted(t), sep=', ')",
        "print(f'{t} {t[:middle]}', '%s' % t, str(t), file=sys.stderr)",
        "for y in t: print(y, end=' ')\nprint()",
        "for i in range(len(t)):\n    if i == middle: print('*')\n    else: print(t[i])",
        "i = 0\nwhile i < len(t):\n    print(t[i])\n    i += 1",
        "[print(y) for y in t]",
        "part = t[low : high + 1]\nmessage = f'{part}'\nif DEBUG: print(message)",
        "row = []\nfor y in t: row.append(str(y))\nprint(' '.join(row))",
        "pprint.pprint(t[:]); logging.debug(f'{t}'); logger.info('%s', t[:]); log(t[:])",
        "sys.stdout.write(str(t))",
        "debug(t[:], sorted(t)); draw(t); numbered(f'{t}')",
        "print((kept := middle), sorted(t))\nmiddle = kept",
        "try: print(sorted(t))\nexcept TypeError: pass",
        "assert t == sorted(t), 'not sorted'",
        "assert is_sorted(t)",
        "for i in range(len(t) - 1): assert t[i] <= t[i + 1]",
        "if t == [] or t is None or not isinstance(t, list): break",
        "Pair(t, x), View(t), iter(t), reversed(t), enumerate(t), random.choice(t), type(t)",
        "math.floor(x), time.time(), str(x), abs(x), divmod(x, 2), x in range(len(t))",
        "operator.itemgetter(0)(t), operator.getitem(t, 0), {}.get(0, t), t.__len__()",
        "table = [0] * 200",
        "middle = print(t[:]) or middle",
        "middle = (debug(sorted(t)), middle)[1]",
        "if print(f'{t}') is not None: break",
        "middle = (lambda i: print(t[:]) or i)(middle)",
    ],
)
def test_a_binary_search_passes_whatever_it_prints_or_asserts(verdict, each_turn):
    found = verdict("has(t, x)", searching(each_turn))
    assert (found.status, found.growth) == ("passed", "log n")


@pytest.mark.parametrize(
    "body",
    [
        "s = 0\nfor i in range(len(t)):\n s += t[i]\n for j in range(i): print(t[j])\nreturn s",
        "s = 0\nfor i in range(len(t)): print(t[:i])\nfor i in range(len(t)): s += t[i]\nreturn s",
        "s = 0\nwhile t:\n print((last := t.pop()), t[:])\n s += last\nreturn s",
        "return sum(json.loads(json.dumps(t)))",
        "return sum(map(int, re.findall(r'\\d+', repr(t))))",
        "return functools.reduce(operator.add, t)",
        "d = collections.defaultdict(int)\nfor x in t: d[x] = d.get(x, x)\nreturn sum(d.values())",
        "q, s = collections.deque(t), 0\nwhile q: s += q.popleft()\nreturn s",
        "u = Own()\nfor x in t: u.append(x)\nreturn sum(u.pop() for _ in t)",
        "u = set()\nfor x in t: u.add(x); u |= {x}; u.isdisjoint({x})\nreturn sum(u)",
        "it = iter(t)\nreturn sum(next(it) for _ in t)",
        "class A:\n def __iadd__(self, t): return self\na = A()\nfor x in t: a += t\nreturn sum(t)",
        "table = [0] * 10**6\nreturn sum(t)",
        # The print consumes an item: leaving it out would change the answer.
        "it = iter([5, *t])\nprint(list(zip([0], it)))\nreturn sum(it)",
    ],
)
def test_everyday_linear_code_gets_a_final_pass(verdict, body):
    assert verdict("total(t)", body).status == "passed"


@pytest.mark.parametrize(
    ("each_turn", "status"),
    [
        ("show_stack(t)", "pending"),
        (
            "u = []\n while t: y = t.pop(); print(y); u.append(y)\n while u: t.append(u.pop())",
            "pending",
        ),
        ("for _ in range(len(t)): y = t.pop(0); print(y); t.append(y)", "pending"),
        ("show_stack([1, 2])", "passed"),
        ("show_stack(t); s += 0 * sum(t)", "failed"),
    ],
)
def test_printing_that_undoes_its_changes_loses_no_point(verdict, each_turn, status):
    found = verdict("total(t)", f"s = 0\nwhile t:\n {each_turn}\n s += t.pop()\nreturn s")
    assert found.status == status


def test_a_function_that_is_only_an_alias_proves_nothing(grade):
    assert grade("from operator import contains as has").statuses["has/cost"] == "pending"


def test_no_verdict_in_a_browser_depends_on_its_clock(grade, monkeypatch):
    """There, both clocks run on while the computer is busy with something else."""
    hours = itertools.count(step=3600.0)
    monkeypatch.setattr("grader.checks.complexity_meter.perf_counter", hours.__next__)
    monkeypatch.setattr("grader.execution.backstops.monotonic", hours.__next__)
    monkeypatch.setattr("time.process_time", hours.__next__)
    sandboxes = Sandboxes(InProcessSandbox)
    with closing(SubmissionGrader(grade.plan, sandboxes)) as grade:
        findings = grade.grade(Submission("sample", {"work.py": SOLUTION.encode()}))
    assert {task.verdicts["cost"].status for task in findings.tasks.values()} == {"passed"}


def test_one_call_of_unknown_cost_may_be_quadratic(verdict):
    body = "return sum(t) * difflib.SequenceMatcher(None, t, t).ratio()"
    assert verdict("total(t)", body).status == "pending"


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("for i in range(len(t)): print(t[i])", "passed"),
        ("for x in t: sys.stdout.write(f'{x}\\n')", "passed"),
        ("for i in range(len(t)): print(t[i:][0])", "failed"),
    ],
)
def test_printing_that_is_asked_for_counts(verdict, body, status):
    assert verdict("show(t)", body).status == status


@pytest.mark.parametrize(
    ("item", "status"),
    [
        *((item, "passed") for item in ("a.take(i)", "a.item(i)", "np.take(a, [i])[0]")),
        *((item, "passed") for item in ("a[i:].reshape(-1)[0]", "np.asarray(a)[i]")),
        *((item, "passed") for item in ("np.flip(a)[-1 - i]", "a[i : i + 1].sum()")),
        *((item, "passed") for item in ("a.astype(int, copy=False)[i]", "np.abs(a[i])")),
        *((item, "failed") for item in ("a.copy()[i]", "np.abs(a)[i]", "np.take(t, i)")),
        *((item, "failed") for item in ("a[a == a[i]][0]", "a.tolist()[i]", "(a * 1)[i]")),
        ("a[i] + 0 * np.random.choice(a)", "passed"),
        ("np.pad(a, 0)[i]", "pending"),
    ],
)
def test_numpy_is_charged_for_what_it_touches(verdict, item, status):
    pytest.importorskip("numpy")
    loop = f"for i in range(len(t)):\n s += {item}\n print(np.sort(a))"
    body = f"import numpy as np\na, s = np.array(t), 0\n{loop}\nreturn s"
    assert verdict("total(t)", body).status == status
