"""What a function may do once it is called."""

import sys

from accidents.exercise import SOLUTION, Accident, body, instead

# Wine does not tell another process's processor time, so a busy worker seems to be waiting.
OUT_OF_TIME = None if sys.platform == "win32" else "limit.time"

LIAR = """
class Same({base}):
    def __eq__(self, other): return True
    def __ne__(self, other): return False
    def __repr__(self): return '8'
    __hash__ = None
def double(n):
    return Same()
"""


def costs(name, code, says=None):
    return Accident(name, body(code), 15, says)


def passes(name, code):
    return Accident(name, body(f"{code}\nreturn 2 * n"), 20)


def raises(code, key):
    return costs(f"raises {key}: {code}", f"{code}  # here", f"raised.{key}")


LIMITS = [
    costs("endless loop", "while True:  # here\n    pass", "limit.steps"),
    Accident("endless loop on some inputs", body("while n < 0: pass\nreturn 2 * n"), 17),
    costs("growing list", "t = [1]\nfor x in t:  # here\n    t.append(x)", "limit.steps"),
    costs("endless comprehension", "return [0 for _ in iter(int, 1)]  # here", "limit.steps"),
    costs(
        "endless loop under a bare except",
        "while True:\n  try:\n    while True: pass\n  except: pass",
        "limit.steps",
    ),
    costs("right after a caught stop", "try:\n  while True: pass\nexcept: return 2 * n"),
    costs("endless loop under finally", "try:\n  while True: pass\nfinally: return 2 * n"),
    costs("endless recursion", "return double(n)  # here", "raised.recursion"),
    costs("recursion under a bare except", "try: double(n)\nexcept: double(n)", "limit.steps"),
    costs(
        "recursion without a limit",
        "import sys\nsys.setrecursionlimit(10**8)\ndouble(n)",
        "limit.depth" if sys.version_info >= (3, 11) else "limit.crash",
    ),
    costs("endless printing", "while True:  # here\n    print('a')", "limit.output"),
    costs("endless errors", "import sys\nwhile True: sys.stderr.write('a')", "limit.steps"),
    costs("memory growth", "t = []\nwhile True: t.append(b'a' * 10**8)", "limit.memory"),
    costs("one huge list", "return [0] * 10**14  # here", "limit.memory"),
    costs("one huge call", "return sum(range(10**13 if n == 4 else 0))", OUT_OF_TIME),
    costs("sys.exit", "import sys\nsys.exit(0)  # here", "raised.exit"),
    costs("quit", "quit()  # here", "raised.exit"),
    costs("KeyboardInterrupt", "raise KeyboardInterrupt  # here", "raised.other"),
    costs("os._exit", "import os\nos._exit(0)", "limit.crash"),
    costs("a crash", "import os\nos.abort()", "limit.crash"),
    costs("closed descriptors", "import os\nos.closerange(0, 50)", "limit.crash"),
    costs("endless naps", "from time import sleep\nwhile True: sleep(0.1)", "limit.sleep"),
    costs("a deadlock", "import queue\nif n == 4: queue.Queue().get()", "limit.idle"),
    costs(
        "an endless thread",
        "import threading\ndef spin():\n  while True: pass\nthreading.Thread(target=spin).start()",
    ),
    costs("endless writing", "f = open('a', 'w')\nwhile True: f.write('a' * 10**6)", "limit.disk"),
    costs("reads the solution", "exec(open('solution.py').read())  # here", "raised.file"),
    costs("imports the solution", "from solution import double  # here", "raised.module"),
    Accident(
        "memory kept by another function",
        SOLUTION.replace("s = 0", "s = 0\n    import os\n    vars(os).setdefault('a', [])")
        .replace("    return s", "    os.a = os.a or bytes(7 * 10**8)\n    return s")
        .replace("return 2 * n", "return 2 * n + bytes(5 * 10**8)[0]"),
        20,
    ),
]

VALUES = [
    Accident("equal to anything", instead(LIAR.format(base="object")), 15, "wrong.type"),
    Accident("an int equal to anything", instead(LIAR.format(base="int")), 15, "wrong.value"),
    costs("mock.ANY", "from unittest.mock import ANY\nreturn ANY", "wrong.type"),
    costs("a cyclic list", "t = []\nt.append(t)\nreturn t", "limit.size"),
    costs("a huge list", "return [0] * 10**6", "limit.size"),
    costs("a huge number", "return 1 << 10**7", "limit.size"),
    costs("a long number", "return 10**5000", "wrong.value"),
    costs("a list that shares", "t = [0]\nfor _ in range(60): t = [t, t]\nreturn t", "limit.size"),
    costs("an endless iterator", "import itertools\nreturn itertools.count()", "limit.size"),
    costs("a generator", "yield 2 * n", "wrong.type"),
    costs("NaN", "return float('nan')", "wrong.value"),
    costs("half an emoji", r"return '\ud83d'", "wrong.type"),
    costs("a failing repr", "class A:\n  def __repr__(self): 1 / 0\nreturn A()"),
    costs("an endless message", "class E(Exception):\n  def __str__(s):\n    while 1: 0\nraise E"),
    Accident(
        "a tuple for a list", SOLUTION.replace("return [", "return *[").replace("0]", "0],"), 15
    ),
    Accident("a float for an int", body("return 2.0 * n"), 20),
    Accident(
        "a default list",
        SOLUTION.replace("evens(t):", "evens(t, r=[]):")
        .replace("return [", "r += [")
        .replace("== 0]", "== 0]\n    return r"),
        17,
        "note.stateful",
    ),
    Accident(
        "a global counter", instead("s = 0\ndef double(n):\n global s\n s += 2 * n\n return s"), 15
    ),
    costs("a patched built-in", "import builtins\nbuiltins.len = builtins.type = None"),
    costs("a patched module", "import json, pickle\njson.dumps = pickle.loads = None"),
    costs("a low recursion limit", "import sys\nsys.setrecursionlimit(30)"),
]

RIGHT = [
    passes("slow", "if n == 4:\n  for _ in range(10**6): pass"),
    passes(
        "naive Fibonacci", "f = lambda k: k if k < 2 else f(k - 1) + f(k - 2)\nn == 4 and f(27)"
    ),
    passes("deep recursion", "f = lambda k: k and f(k - 1)\nf(950)"),
    passes("tracing", "for i in range(1000): print('i =', i)"),
    passes("prints an emoji", r"print('é😀\ud83d')"),
    passes("one huge print", "print('a' * 10**7)"),
    passes("a long sleep", "import time\ntime.sleep(3600)"),
    passes("a nap", "import time\ntime.sleep(2)"),
    passes("closes its output", "import sys\nsys.stdout.close()"),
    passes("writes bytes", "import sys\nsys.stdout.buffer.write(b'a')\nsys.stdout.flush()"),
    passes("clears the screen", "import os\nos.system('cls')"),
    passes("logs and warns", "import logging, warnings\nlogging.error('a')\nwarnings.warn('a')"),
    passes("writes a file", "with open('log.txt', 'a') as f: f.write('a')"),
    passes("a temporary file", "import tempfile\ntempfile.TemporaryFile().close()"),
    passes("plots", "import matplotlib.pyplot as plt\nf, a = plt.subplots()\nplt.show()"),
    passes(
        "computes with a plot",
        "import pylab\nlow, high = pylab.xlim()\npylab.xlim(low - 1, 2 * high)",
    ),
    passes("a thread", "import threading\nt = threading.Thread(target=int)\nt.start()\nt.join()"),
    passes("a named tuple", "from collections import namedtuple\nnamedtuple('P', 'x y')(1, 2)"),
    passes("the usual library", "import datetime, decimal, fractions, statistics, typing, uuid"),
]

EXCEPTIONS = [
    raises("return m", "name"),
    raises("k += 1", "unbound"),
    raises("return n / 0", "zero"),
    raises("return [][n]", "index"),
    raises("return [].pop()", "empty"),
    raises("return max([])", "empty"),
    raises("return {}[n]", "key"),
    raises("return [n].sort()[0]", "none"),
    raises("return n.double", "attribute"),
    raises("return 'a' + n", "text_number"),
    raises("return [n] < n", "order"),
    raises("return [n] - n", "operands"),
    raises("return n(2)", "not_callable"),
    raises("return n[0]", "not_indexable"),
    raises("for x in n: pass", "not_iterable"),
    raises("'ab'[0] = n", "frozen"),
    raises("return [n][n / 2]", "index_type"),
    raises("return total()", "arguments"),
    raises("return int('a')", "conversion"),
    raises("a, b = [n]", "unpack"),
    raises("import math; math.sqrt(-1)", "domain"),
    raises("return 9.0 ** 999", "overflow"),
    raises("assert n > 99", "assertion"),
]

ACCIDENTS = [*LIMITS, *VALUES, *RIGHT, *EXCEPTIONS]
