"""Syntax errors, the top level, and functions that are not quite what was asked."""

import sys
from importlib.util import find_spec

from accidents.exercise import DOUBLE, SOLUTION, Accident, after, before, body, instead

DOCUMENTED = SOLUTION.replace("):\n", '):\n    """Some words."""\n')
READS = "def double(n):\n    return K * n"


def newer(name, version, work):
    if sys.version_info >= version:
        return Accident(name, work, 20)
    return Accident(name, work, 15, "pending.python", 2)


def needs(name, module, work):
    if find_spec(module):
        return Accident(name, work, 20)
    return Accident(name, work, 15, "pending.module", 2)


def reading(path):
    return instead(f"K = int(open({path!r}).read().split()[1])\n{READS}")


SYNTAX = [
    Accident("no colon", instead("def double(n)  # here\n    return 2 * n"), 15, "syntax.colon"),
    Accident("unclosed bracket", body("return (2 * n  # here"), 15, "syntax.unclosed_bracket"),
    Accident("unclosed header", instead("def double(n:  # here\n    return 2 * n"), 15),
    Accident("stray bracket", body("return 2 * n)  # here"), 15, "syntax.unmatched_bracket"),
    Accident("unclosed string", body("print('a)  # here\nreturn n"), 15, "syntax.unclosed_string"),
    Accident(
        "unclosed docstring", body('"""Twice.  # here\nreturn 2 * n'), 15, "syntax.unclosed_string"
    ),
    Accident(
        "unclosed docstring among others",
        DOCUMENTED.replace('(n):\n    """Some words."""', '(n):\n    """Twice.  # here'),
        15,
        "syntax.unclosed_string",
    ),
    Accident(
        "a failed draft above the right version",
        instead("def double(n, k=K): return n\nK = 2\ndef double(n): return K * n"),
        20,
    ),
    Accident(
        "two unclosed brackets",
        SOLUTION.replace("s = 0", "s = (0").replace("== 0]", "== 0"),
        10,
        "syntax.unclosed_bracket",
    ),
    Accident("= for ==", body("if n = 0:  # here\n    return 0"), 15, "syntax.equals"),
    Accident("bad indent", body("k = 2\n  return k * n  # here"), 15, "syntax.indent"),
    Accident("bad dedent", instead("def double(n):\n    k = 2\n  return k * n  # here"), 15),
    Accident("no indent", instead("def double(n):\nreturn 2 * n"), 15, "syntax.needs_indent"),
    Accident("no body", instead("def double(n):\n    # to do"), 15, "syntax.needs_indent"),
    Accident(
        "return at the margin",
        instead("def double(n):\n    k = 2 * n\nreturn k  # here"),
        15,
        "syntax.misplaced",
    ),
    Accident("break outside a loop", body("break  # here\nreturn 2 * n"), 15, "syntax.misplaced"),
    Accident("a pasted sign", body("return 2 × n  # here"), 15, "syntax.character"),
    Accident("Python 2", body("print n  # here\nreturn 2 * n"), 15, "syntax.print"),
    Accident("Def", instead("Def double(n):  # here\n    return 2 * n"), 15, "syntax.other"),
    Accident("no def", instead("double(n):  # here\n    return 2 * n"), 15, "syntax.other"),
    Accident("an operator is no magic", body("k = 2 * n\n% 1000  # here\nreturn k"), 15),
    Accident("a comparison is no magic", body("!= 3  # here\nreturn 2 * n"), 15),
    Accident("a keyword for a name", after("def class(x):\n    return x"), 20),
    Accident("prose", before("Voici l'exercice (1  # here"), 20, "syntax.unclosed_string"),
    Accident("a pasted session", after(">>> double(2)\n4"), 20),
    Accident("a Markdown fence", f"```python\n{SOLUTION}```\n", 20),
    Accident("a broken test", after("print(double(2)  # here"), 20, "syntax.unclosed_bracket"),
    Accident("a test indented by one", instead(DOUBLE + " print(double(2))"), 20),
    Accident("a stray else", instead(DOUBLE + "else:\n    print(1)"), 20),
    Accident("a stray closing bracket", instead(DOUBLE + ")"), 20),
    Accident("a broken function that nothing calls", before("def other(:\n    pass"), 20),
    Accident(
        "a broken helper",
        instead("def k()  # here\n    return 2\ndef double(n):\n    return k() * n"),
        15,
        "syntax.colon",
    ),
    Accident(
        "a broken table", instead(f"K = [2, 3  # here\n{READS}"), 15, "syntax.unclosed_bracket"
    ),
    Accident(
        "code at the margin of a string, and an error elsewhere",
        instead("def double(n):\n    '''\ndef total(t):\n    '''\n    return 2 * n\nx = = 1"),
        20,
    ),
    Accident(
        "a long table at the margin, and an error elsewhere",
        instead("T = [\n" + "(1, 2),\n" * 3000 + f"]\nK = T[0][1]\n{READS}\nx = = 1"),
        20,
    ),
    Accident("after pages of junk", instead("x = ($\n" * 20_000 + DOUBLE), 20),
    Accident(
        "a long chain of elif",
        body("if n == 999: pass\n" + "elif n == 999: pass\n" * 600 + "return 2 * n"),
        20,
    ),
    newer("except*", (3, 11), body("try: k = 2\nexcept* OSError: pass\nreturn k * n")),
    newer("type parameters", (3, 12), instead("def double[T](n: T) -> T:\n    return 2 * n")),
    newer("quotes in an f-string", (3, 12), body('return int(f"{int("2")}") * n')),
    newer(
        "except without brackets", (3, 14), body("try: return 2 * n\nexcept OSError, KeyError: 0")
    ),
    newer("a template string", (3, 14), body('text = t"{n}"\nreturn 2 * n')),
    newer("a newer function", (3, 12), body("import math\nreturn math.sumprod([2], [n])")),
]

TOP_LEVEL = [
    Accident("input", before("name = input('Name? ')\nprint(name)"), 20),
    Accident("a menu", after("while True:\n  try: double(int(input()))\n  except: pass"), 20),
    Accident("a failing assert", before("assert 1 == 2"), 20),
    Accident("a failing test", after("assert double(2) == 5"), 20),
    Accident("an endless loop", before("while True:\n    pass"), 20),
    Accident(
        "an endless loop on a table", instead("T = [2]\nwhile T: pass\nK = T[0]\n" + READS), 20
    ),
    Accident(
        "an endless call on a shared line",
        instead(f"K = 2; K = max(1 for _ in iter(int, 1))\n{READS}"),
        20,
    ),
    Accident("endless printing", before("while True:\n    print('a')"), 20),
    Accident("plt.show", before("import matplotlib.pyplot as plt\nplt.plot([1])\nplt.show()"), 20),
    Accident("turtle", before("from turtle import *\nforward(10)\nmainloop()"), 20),
    Accident("exit", before("exit()"), 20),
    Accident("os._exit", instead(f"import os\nK = 2\nK = os._exit(0)\n{READS}"), 20),
    Accident("sleep", before("import time\ntime.sleep(3600)"), 20),
    Accident("a huge call", before("print(sum(range(10**12)))"), 20),
    Accident("a NameError", after("print(nothing)"), 20),
    Accident("an unused missing import", before("import nowhere\nfrom nowhere import *"), 20),
    Accident("one import of two", instead("import nowhere, math\nK = math.isqrt(4)\n" + READS), 20),
    Accident(
        "an unknown module", body("import nowhere  # here\nreturn n"), 15, "pending.module", 2
    ),
    needs("a well-known module", "sympy", body("import sympy\nreturn 2 * n")),
    needs("a well-known import", "sympy", instead(f"import sympy\nK = sympy and 2\n{READS}")),
    Accident("NumPy", instead("import numpy as np\ndef double(n): return np.sum([n, n])"), 20),
    Accident("a Windows path", reading(r"C:\Users\Zoé\Bureau\table.csv"), 20),
    Accident("a Colab path", reading("/content/drive/MyDrive/Table.CSV"), 20),
    Accident(
        "a path through pathlib",
        instead(
            "from pathlib import Path\n"
            f"K = int(Path('/home/zoe/table.csv').read_text().split()[1])\n{READS}"
        ),
        20,
    ),
    Accident(
        "a path through NumPy",
        instead(f"import numpy\nK = numpy.loadtxt('/home/zoe/table.csv', skiprows=1)\n{READS}"),
        20,
    ),
    Accident("chdir", "import os\nos.chdir('U:/NSI')\n" + reading("table.csv"), 20),
    Accident(
        "chdir in the function",
        body("import os\nos.chdir('U:/NSI')\nreturn n * int(open('table.csv').read()[-2])"),
        20,
    ),
    Accident("a data file of their own", {"work.py": reading("k.txt"), "k.txt": "k 2"}, 20),
    Accident(
        "a file left at home", instead(f"K = open('k.txt')  # here\n{READS}"), 15, "raised.file"
    ),
    Accident("a global from input", instead(f"K = input()  # here\n{READS}"), 15, "raised.input"),
    Accident(
        "a global under the guard", instead(f"if __name__ == '__main__':\n  K = 2\n{READS}"), 20
    ),
    Accident("tests under the guard", after("if __name__ == '__main__':\n  double = input()"), 20),
    Accident("unittest.main", after("import unittest\nunittest.main()"), 20),
    Accident("a wrong annotation", instead("def double(n: entier) -> Int:\n    return 2 * n"), 20),
    Accident(
        "defined twice, right last",
        instead("def double(n):\n    return n\ndef double(n):  # here\n    return 2 * n"),
        20,
        "note.defined_twice",
    ),
    Accident(
        "defined twice, wrong last", after("def double(n): return n"), 15, "note.defined_twice"
    ),
]

NEAR_MISMATCHES = [
    Accident("misspelt", instead("def doubel(n):  # here\n    return 2 * n"), 15, "task.misspelt"),
    Accident("capitalised", instead("def Double(n):  # here\n  return 2 * n"), 15, "task.misspelt"),
    Accident("absent", instead(""), 15, "task.missing"),
    Accident("not started", instead("def double(n):  # here\n    pass"), 15, "task.not_started"),
    Accident(
        "nested", instead("    def double(n):  # here\n        return 2 * n\n#"), 15, "task.nested"
    ),
    Accident("print for return", body("print(2 * n)"), 15, "wrong.print_for_return"),
    Accident("return print", body("return print(2 * n)  # here"), 15, "wrong.print_for_return"),
    Accident("no return", body("2 * n"), 15, "wrong.none"),
    Accident("text for a number", body("return str(2 * n)  # here"), 15, "wrong.type"),
    Accident(
        "a parameter too many",
        instead("def double(n, k):  # here\n    return k * n"),
        15,
        "wrong.too_many_parameters",
    ),
    Accident(
        "a parameter too few",
        instead("def double():  # here\n    return 2"),
        15,
        "wrong.too_few_parameters",
    ),
    Accident("input for a parameter", body("return 2 * int(input())  # here"), 15, "raised.input"),
    Accident("the examples by heart", body("return {4: 8, 1: 2}.get(n, 0)"), 17, "wrong.value"),
]

ACCIDENTS = [*SYNTAX, *TOP_LEVEL, *NEAR_MISMATCHES]
