"""Files that a plain import accepts. Whether each `double` is right is for Python to say."""

USES_K = "\ndef double(n):\n    return K * n"
USES_T = "\ndef double(n):\n    return T[0] * n"

PROGRAMS = {
    "a global set later": "def double(n): return K * n\nK = 1\nK += 1",
    "a global spoilt later": "K = 2" + USES_K + "\nK = 3",
    "a deleted global": "K = 2" + USES_K + "\ndel K",
    "a loop variable": "for K in range(3): pass" + USES_K,
    "a walrus": "print(K := 2)" + USES_K,
    "a walrus in a comprehension": "[K := k for k in range(3)]" + USES_K,
    "a walrus in a default": "def f(a=(K := 2)): pass" + USES_K,
    "with": "from contextlib import nullcontext\nwith nullcontext(2) as K: pass" + USES_K,
    "except": "try: import nowhere\nexcept ImportError: K = 2" + USES_K,
    "except unbinds": "K = 2\ntry: 1 / 0\nexcept Exception as K: pass" + USES_K,
    "match": "match [1, 2]:\n  case [_, *T]: pass" + USES_T,
    "match the rest": "match {0: 2}:\n  case {**T}: pass" + USES_T,
    "unpacking": "_, (K, *_) = 1, (2, 3)" + USES_K,
    "an alias": "def twice(n): return 2 * n\ndouble = twice",
    "an alias of an older def": "def f(n): return 2 * n\ndouble = f\ndef f(n): return n",
    "a lambda": "double = lambda n: 2 * n",
    "partial": "import functools, operator\ndouble = functools.partial(operator.mul, 2)",
    "a closure": "def times(k): return lambda n: k * n\ndouble = times(2)",
    "under if": "if 1 > 2:\n  def double(n): return n\nelse:\n  def double(n): return 2 * n",
    "a filled table": "T = []\nT.append(2)" + USES_T,
    "filled through an alias": "T = []\nU = T\nU.append(2)" + USES_T,
    "filled through a holder": "T = []\nH = {'t': T}\nH['t'].append(2)" + USES_T,
    "an alias of a table": "U = []\nT = U\nU.append(2)" + USES_T,
    "filled by a call": "T = []\ndef a(): T.append(2)\ndef b(): a()\nb()" + USES_T,
    "filled through a default": "T = []\ndef a(t=T): t.append(2)\na()" + USES_T,
    "filled by a method": "T = []\nclass A:\n  def f(s): T.append(2)\na = A()\na.f()" + USES_T,
    "spoilt by a call": "T = [2]\ndef a(t): t[0] = 3\na(T)" + USES_T,
    "global": "def setup():\n  global K\n  K = 2\nsetup()" + USES_K,
    "global over a constant": "K = 1\ndef a():\n  global K\n  K += 1\nb = a\nb()" + USES_K,
    "global in a class": "class A:\n  global K\n  K = 2" + USES_K,
    "a global def": "def a():\n  global double\n  def double(n): return 2 * n\na()",
    "globals()": "globals()['K'] = 2" + USES_K,
    "globals() in a function": "def a(): globals().update(K=2)\na()" + USES_K,
    "exec": "exec('K = 2')" + USES_K,
    "exec spoils": "K = 2\nexec('K = 3')" + USES_K,
    "eval": "K = 2\ndef double(n): return eval('K * n')",
    "a decorator": "def d(f): return lambda n: 2 * f(n)\n@d\ndef double(n): return n",
    "a cache": "from functools import cache\n@cache\ndef double(n): return 2 * n",
    "a registry": "T = []\ndef add(f): T.append(f())\n@add\ndef two(): return 2" + USES_T,
    "subclasses": "class A: pass\nclass B(A): k = 2\nK = A.__subclasses__()[0].k" + USES_K,
    "a registry of classes": (
        "T = []\nclass A:\n  def __init_subclass__(c): T.append(2)\nclass B(A): pass" + USES_T
    ),
    "singledispatch": (
        "from functools import singledispatch\nfrom numbers import Number\n"
        "@singledispatch\ndef double(n): return 0\n@double.register\ndef _(n: Number): return 2 * n"
    ),
    "a function's attribute": "def double(n): return double.k * n\ndouble.k = 2",
    "an attribute through an alias": "def double(n): return double.k * n\nf = double\nf.k = 2",
    "setattr": "def double(n): return double.k * n\nsetattr(double, 'k', 2)",
    "an attribute by a call": "def double(n): return double.k * n\ndef a(f): f.k = 2\na(double)",
    "an attribute of a module": (
        "import math\ndef a(): math.k = 2\na()\ndef double(n): return math.k * n"
    ),
    "a provided module's state": (
        "import tools\nimport tools as t\nt.twice = abs\ndef double(n): return tools.twice(n)"
    ),
    "a class": "class A:\n  k = 1\n  def __call__(s, n): return s.k * n\nA.k = 2\ndouble = A()",
    "a private name": "_A__k = 2\nclass A:\n  def f(s, n): return __k * n\ndouble = A().f",
    "a dataclass": (
        "from dataclasses import dataclass\nfrom typing import ClassVar\n@dataclass\n"
        "class A:\n  k: ClassVar[int] = 1\n  j: int\nK = A(2).j" + USES_K
    ),
    "an enum": "import enum\nclass E(enum.IntEnum): TWO = 2\nK = E.TWO" + USES_K,
    "a shadowed built-in": "def sum(t): return 0\ndef double(n): return sum([n, n])",
    "a star import": "from operator import *\ndef double(n): return mul(2, n)",
    "a star import that shadows": "def add(a, b): return 0\nfrom operator import *\nK = add(1, 1)"
    + USES_K,
    "a submodule": "import os.path\nimport xml.dom\nimport xml\nK = xml.dom.Node.ATTRIBUTE_NODE"
    + USES_K,
    "a file written first": "with open('k', 'w') as f: f.write('2')\nK = int(open('k').read())"
    + USES_K,
    "a seed": "import random\nrandom.seed(7)\nK = random.randrange(100) - 39" + USES_K,
    "a future import": "from __future__ import annotations\nK = 2" + USES_K,
    "a docstring": "def double(n):\n  'ab'\n  return len(double.__doc__) * n",
    "the guard": "K = 2\nif __name__ == '__main__':\n  K = 3" + USES_K,
    "semicolons": "é = 'é'; K = 1; K += 1; print(K)" + USES_K,
    "a recursion limit": (
        "import sys\nsys.setrecursionlimit(3000)\ndef f(k): return k and f(k - 1)\n"
        "def double(n): return 2 * n + f(2000)"
    ),
}
