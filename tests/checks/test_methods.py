"""`forbid` and `require` know scopes, methods, and what is only tracing."""

import pytest
from support import grading, write_exercise

SOLUTION = '''
    def f(t: list) -> int:
        """Doc."""
        for _ in (): pass
        return len(t) and 1 + f(t[1:])
    def g(t): return len(t)
    def shows(t):
        for x in t: print(x)
    class Box:
        """Doc."""
        def __init__(self, v: int) -> None: self.v = v
        def get(self) -> int: return self.v
    '''
SPEC = """
    tasks:
      - id: f
        checks:
          - {id: examples, examples: ">>> f([1])\\n>>> f([[1], [2]])"}
          - {id: recursion, needs: [], require: [recursion]}
          - {id: for, needs: [], require: [for]}
          - {id: annotations, needs: [], require: [annotations]}
          - {id: docstring, needs: [], require: [docstring]}
      - id: g
        checks:
          - {id: examples, examples: ">>> g([1])"}
          - {id: names, needs: [], forbid: [sorted, sort, max]}
          - {id: print, needs: [], forbid: [print]}
          - {id: recursion, needs: [], forbid: [recursion]}
      - id: shows
        checks:
          - {id: examples, examples: ">>> shows([1])"}
          - {id: for, needs: [], require: [for], forbid: [sorted]}
      - id: Box
        checks:
          - {id: annotations, require: [annotations]}
          - {id: docstring, require: [docstring]}
          - {id: recursion, forbid: [recursion]}
    """


@pytest.fixture(scope="module")
def grade(tmp_path_factory):
    with grading(write_exercise(tmp_path_factory.mktemp("methods"), SOLUTION, SPEC)) as grader:
        yield grader


DISPATCHER = "from functools import singledispatch\n@singledispatch\ndef f(t): return 1\n"
RECURSIVE = [
    "def f(t): return t and again(t[1:])\nagain = f",
    "def f(t):\n again = f\n return t and again(t[1:])",
    "f = lambda t: t and f(t[1:])",
    "def f(t):\n go = lambda i: i and go(i - 1)\n return go(3)",
    "def f(t): return sum(map(f, t[1:]))",
    "def f(t): return [f(x) for x in t[1:]]",
    "def f(t):\n def a(i): return i and b(i - 1)\n def b(i): return a(i)\n return a(3)",
    "import functools\n@functools.cache\ndef h(i): return i and h(i - 1)\ndef f(t): return h(2)",
    "import functools\ndef f(t): return t and h(t[1:])\nh = functools.partial(f)",
    "def f(t):\n def go(go, i): return i and go(go, i - 1)\n return go(go, 3)",
    "def f(t): return t and STEPS['a'](t[1:])\nSTEPS = {'a': f}",
    "class A:\n def h(me, i): return i and me.h(i - 1)\ndef f(t): return A().h(3)",
    "class A:\n @staticmethod\n def h(i): return i and A.h(i - 1)\ndef f(t): return A.h(3)",
    "class A:\n def size(self): return 1 + self.left.size()\ndef f(t): return t.size()",
    "def f(t):\n r = t and f(t[1:])\n print(r)\n return r",
    DISPATCHER + "@f.register\ndef _(t: list): return t and f(t[1:])",
    DISPATCHER + "@f.register(list)\ndef _(t): return [f(x) for x in t]",
    DISPATCHER + "def h(t): return t and f(t[1:])\nf.register(list, h)",
    "from functools import singledispatchmethod as s\nclass A:\n @s\n def h(self, t): return 1\n"
    " @h.register(list)\n def _(self, t): return self.h(t[0])\ndef f(t): return A().h(t)",
    "T = {}\ndef on(kind):\n return lambda h: T.setdefault(kind, h)\n"
    "@on(list)\ndef a(t): return t and f(t[1:])\ndef f(t): return T[type(t)](t)",
    "T = {}\ndef f(t): return T[list](t)\ndef a(t): return t and f(t[1:])\nT[list] = a",
    "class A:\n def __call__(self, t): return t and self(t[1:])\nf = A()",
    "class A:\n def __call__(self, t): return t and f(t[1:])\nf = A()",
    "class A:\n def __init__(s, t): s.n = t and type(s)(t[1:])\ndef f(t): return A(t) and 1",
    "def apply(h, x): return h(x)\ndef f(t): return t and apply(f, t[1:])",
    "def f(t): return (f if t else len)(t[1:])",
    "def f(t):\n for h in [f] if t else []: h(t[1:])\n return 1",
    "def f(t): return isinstance(t and f(t[1:]), int)",
    "def f(t): return len(list(h(t)))\ndef h(t):\n if t: yield from h(t[1:])",
    "def d(h): return lambda t: h(t)\n@d\n@d\ndef f(t): return t and f(t[1:])",
]
NOT_RECURSIVE = [
    "def f(t):\n f = 0\n for x in t: f = f + x\n return f",
    "def f(f): return len(f)",
    "def f(t): return len([f for f in t])",
    "def f(t):\n with open('x', 'w') as f: f.write('')\n return 1",
    "def f(t):\n try: return t[5]\n except IndexError as f: return len(f.args)",
    "def f(t):\n match t:\n  case [f]: return f",
    "def f(t): return [f := 1 for _ in t] and f",
    "def f(t):\n def f(u): return len(u)\n return f(t)",
    "def f(t):\n from math import fsum as f\n return f(t)",
    "def f(t):\n f.calls += 1\n return len(f.__name__)\nf.calls = 0",
    "class A:\n def f(self): return 1\ndef f(t): return A().f()",
    "def h(t): return len(t)\nclass A:\n def h(self): return h([1])\ndef f(t): return A().h()",
    "def h(t):\n def a(): return 1\n return a()\ndef f(t):\n def a(): return h(t)\n return a()",
    "def f(t):\n def unused(i): return unused(i)\n return len(t)",
    "def f(t):\n return len(t)\n return f(t)",
    "def f(t):\n if False: f(t)\n return len(t)",
    "class A:\n def h(self): return 1\n def k(self): return self.k()\ndef f(t): return A().h()",
    "def draw(t):\n if t: print(t[0]); draw(t[1:])\ndef f(t):\n draw(t)\n return len(t)",
    "def f(t): return len(t)\ndef test(): assert f([]) == 0\ntest()",
    "def timed(f):\n def wrapper(t): return f(t)\n return wrapper\n@timed\ndef f(t): return len(t)",
    "def f(t): return len(t)\nold = f\ndef f(t): return old(t)",
    "def keep(h): return h\ndef f(t): return len(t)\nf = keep(f)",
    "def f(t):\n help(f)\n return len(t)",
    "def f(t): return len(t) if callable(f) and f is not None else f'{f}' + repr(f)",
    "def f(t):\n me = f\n return len(me.__doc__ or t)",
    "class A:\n def h(self): help(self.h)\ndef f(t): return A().h()",
    "class A:\n def __init__(s, h): s.h = h\n def __call__(s, t): return s.h(t)\nf = A(len)",
    DISPATCHER + "@f.register\ndef _(t: list): return len(t)",
    "def f(t):\n if True: return len(t)\n else: return f(t)",
    "def f(t): return f(t) if 0 else len(t)",
    "def f(t):\n if t: return len(t)\n else: return 0\n return f(t)",
    "def f(t):\n for x in t:\n  continue\n  f(t)\n return len(t)",
]


@pytest.mark.parametrize("source", RECURSIVE + NOT_RECURSIVE)
def test_recursion_is_a_function_that_may_call_itself(grade, source):
    assert grade(source).statuses["f/recursion"] == ("passed" if source in RECURSIVE else "failed")


@pytest.mark.parametrize(
    "source",
    [
        "def f(t):\n if t is None: return f([])\n return len(t)",
        "def f(t):\n for _ in range(0): f(t)\n return len(t)",
        "def h(n): return h(n - 1) if n else 0\ndef f(t): return len(t) + h(0)",
        "def d(h): return lambda t: h(t)\n@d\n@d\ndef f(t): return len(t) or f([1])",
    ],
)
def test_a_recursive_call_that_never_runs_earns_nothing(grade, source):
    verdict = grade(source).verdict("f/recursion")
    assert (verdict.status, verdict.failure.reason.key) == ("pending", "pending.no_recursion")


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("help(g); print(g)", "passed"),
        ("[].append(g)", "pending"),
        ("list(map(g, t[1:]))", "failed"),
    ],
)
def test_naming_a_function_is_not_always_calling_it(grade, body, status):
    assert grade(f"def g(t):\n {body}\n return len(t)").statuses["g/recursion"] == status


@pytest.mark.parametrize(
    ("made", "method", "status"),
    [
        ("self.v = []", "def pop(self): return self.v.pop()", "passed"),
        ("self.v = v or []", "def pop(self): return self.v.pop()", "passed"),
        ("self.v = v", "def pop(self): return len(self.v) and self.v.pop()", "passed"),
        ("self.v = Stack()", "def empty(self): return self.v.empty()", "passed"),
        ("super().__init__()", "def empty(self): return super().empty()", "passed"),
        ("self.v = v", "def __str__(self): return str(self.v)", "passed"),
        ("self.v = v", "def __len__(self): return len(self.v)", "passed"),
        ("self.v = v", "def same(self, o): return isinstance(o, Box) and Box(o)", "passed"),
        ("self.v = v", "def size(self): return 1 + self.v.size()", "failed"),
        ("self.v = None", "def insert(self, x): self.v.insert(x)", "failed"),
        ("self.v = v", "def __len__(self): return self.v is None or len(self.v)", "failed"),
        ("self.v = v", "def size(self): return sum(c.size() for c in self.v)", "failed"),
        ("self.v = v and Box(v - 1)", "pass", "failed"),
        ("self.v = v", "def pop(self): return self.v.pop()", "pending"),
    ],
)
def test_a_method_is_told_from_its_namesakes(grade, made, method, status):
    stack = "class Stack:\n def empty(self): return True\n"
    source = f"{stack}class Box(Stack):\n def __init__(self, v): {made}\n {method}\n"
    assert grade(source).statuses["Box/recursion"] == status


@pytest.mark.parametrize(
    ("source", "status"),
    [
        ("def g(t, max=3): return max", "passed"),
        ("def g(t): return [max for max in t][0]", "passed"),
        ("def g(t):\n max = 0\n def h():\n  nonlocal max\n  max += 1\n h()\n return max", "passed"),
        ("def g(t):\n print(sorted(t), max(t))\n return len(t)", "passed"),
        ("def g(t):\n assert t == sorted(t)\n return len(t)", "passed"),
        ("def g(t): return print(sorted(t)) or len(t)", "passed"),
        ("import sys\ndef g(t): return sys.float_info.max", "passed"),
        ("class R:\n max = 1\ndef g(t): return R().max", "passed"),
        ("def g(t): return [max for max in [max(t)]][0]", "failed"),
        ("def h(t):\n max = 0\n return max\ndef g(t): return h(t) + max(t)", "failed"),
        ("def g(t):\n u = sorted(t)\n print(u)\n return len(u)", "failed"),
        ("def g(t):\n print(t.sort())\n return len(t)", "failed"),
        ("class A:\n def max(self): return max([1])\ndef g(t): return A().max()", "failed"),
        ("class A:\n def sort(self): [].sort()\ndef g(t): return A().sort()", "failed"),
        ("max = max\ndef g(t): return max(t)", "failed"),
        ("def d(h): return lambda t: h(sorted(t))\n@d\ndef g(t): return len(t)", "failed"),
    ],
)
def test_a_forbidden_name_is_the_built_in_at_work(grade, source, status):
    assert grade(source).statuses["g/names"] == status


def test_a_function_of_one_s_own_may_come_from_another_file(grade):
    work = {"work.py": "from tools import *\ndef g(t): return max(t)", "tools.py": "def max(t): 1"}
    assert grade(work).statuses["g/names"] == "passed"


def test_the_task_s_own_function_may_be_imported(grade):
    tools = "def h(t: list) -> int:\n 'Mine.'\n return t and max(h(t[1:]), 1)"
    statuses = grade({"work.py": "from tools import h as f, h as g", "tools.py": tools}).statuses
    assert {statuses[f"f/{key}"] for key in ("recursion", "annotations", "docstring")} == {"passed"}
    assert statuses["g/names"] == "failed"


@pytest.mark.parametrize(
    "loop",
    [
        "for x in t: t.push(x); print(x)",
        "a = []\n r = [a]\n for x in t: a.append(x); print(a)",
        "r = [[]]\n a = r[0]\n for x in t: a.append(x); print(a)",
    ],
)
def test_a_loop_that_prints_and_also_works_is_no_tracing(grade, loop):
    assert grade(f"def f(t):\n {loop}\n return r").statuses["f/for"] == "passed"


@pytest.mark.slow
def test_a_very_long_chain_of_elif_is_read(grade):
    chain = "".join(f" elif t == {i}: print(t)\n" for i in range(400))
    source = f"class A: pass\ndef g(t):\n if t == 0: pass\n{chain} return max(t)"
    assert grade(source).statuses["g/names"] == "failed"


def test_printing_counts_only_where_it_is_asked_for_or_named(grade):
    body = "(t):\n for x in t: print(x)\n"
    source = f"def f{body} return len(t)\ndef g{body} return len(t)\ndef shows{body}"
    statuses = grade(source).statuses
    assert [statuses[key] for key in ("f/for", "g/print", "shows/for")] == [
        *("failed", "failed", "passed")
    ]
    assert grade("def shows(t):\n for x in sorted(t): print(x)").statuses["shows/for"] == "failed"


@pytest.mark.parametrize(
    ("source", "annotated", "documented"),
    [
        ("def f(t: list, /, *u: int, k: int = 0, **o: int) -> int: 'Mine.'; return 1", True, True),
        ("def f(t, /) -> int: return 1", False, False),
        ("def f(t: list, *, k=0) -> int: return 1", False, False),
        ("def f(*t) -> int: return 1", False, False),
        ("f = lambda t: 1", False, False),
        ("f: 'Callable[[list], int]' = lambda t: 1", True, False),
        ("def h(t: list) -> int: 'Mine.'; return 1\nf = h", True, True),
        ("def f(t: list) -> int: 'Mine.'; return 1\nf = staticmethod(f)", True, True),
    ],
)
def test_a_function_s_annotations_and_docstring(grade, source, annotated, documented):
    statuses = grade(source).statuses
    assert (statuses["f/annotations"] == "passed") == annotated
    assert (statuses["f/docstring"] == "passed") == documented


@pytest.mark.parametrize(
    ("members", "status"),
    [
        ("def __init__(self, v: int): self.v = v\n def get(self) -> int: return 1", "passed"),
        ("def get(self) -> int: return 1\n def mine(self, x): return x", "passed"),
        ("v: int = 0", "passed"),
        ("def __init__(self, v): self.v = v\n def get(self) -> int: return 1", "failed"),
        ("def __init__(self, v: int): self.v = v\n def get(self): return 1", "failed"),
        ("@staticmethod\n def get(v) -> int: return 1", "failed"),
        ("def __init__(self): self.v = 0", "failed"),
        ("v = 0", "failed"),
    ],
)
def test_a_class_s_annotations(grade, members, status):
    assert grade(f"class Box:\n {members}").statuses["Box/annotations"] == status
