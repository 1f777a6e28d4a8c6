"""Names, encodings, notebooks and several files."""

import json
import unicodedata

from accidents.exercise import (
    DOUBLE,
    EVENS,
    GREET,
    SOLUTION,
    TOTAL,
    Accident,
    before,
    body,
    instead,
    notebook,
)

WRONG = body("return n")
CELLS = (TOTAL, DOUBLE, EVENS, GREET)
ACCENTED = body("élément = n\nreturn 2 * élément")
WITH_HELPER = instead("from helper import twice as double")
HELPER = "def twice(n):\n    return 2 * n\nprint(twice(int(input())))\n"
COLAB_EXPORT = """
# Commented out IPython magic to ensure Python compatibility.
# %%time
# def double(n):
#     return 2 * n

!pip install numpy
from google.colab import drive
drive.mount('/content/drive')
"""


def cells(*middle, **options):
    return {"work.ipynb": notebook(TOTAL, *middle, EVENS, GREET, **options)}


def text_cell(source):
    return {"cell_type": "markdown", "metadata": {}, "source": source}


def version_3():
    listed = [{"cell_type": "code", "input": [cell], "outputs": []} for cell in CELLS]
    return json.dumps({"nbformat": 3, "worksheets": [{"cells": listed}]})


ACCIDENTS = [
    Accident("nothing wrong", SOLUTION, 20),
    Accident("UTF-8 with a BOM", SOLUTION.encode("utf-8-sig"), 20),
    Accident("Windows-1252", SOLUTION.encode("cp1252"), 20),
    Accident("Windows-1252 declared as UTF-8", before("# coding: utf-8").encode("cp1252"), 20),
    Accident("Windows-1252 of even length", (SOLUTION + "\n").encode("cp1252"), 20),
    Accident("UTF-8 declared as Latin-1", before("# coding: latin-1").encode(), 20),
    Accident("UTF-16", SOLUTION.replace("\n", "\r\n").encode("utf-16"), 20),
    Accident("UTF-16, big-endian", ("\ufeff" + SOLUTION).encode("utf-16-be"), 20),
    Accident("UTF-16 without a BOM", SOLUTION.encode("utf-16-le"), 20),
    Accident("accents of an old Mac", f"# élève\n{SOLUTION}".encode("mac_roman"), 20),
    Accident("CRLF", SOLUTION.replace("\n", "\r\n").encode(), 20),
    Accident("CR", SOLUTION.replace("\n", "\r").encode(), 20),
    Accident("no last line end", SOLUTION.rstrip(), 20),
    Accident("Ctrl-Z at the end", SOLUTION + "\x1a", 20),
    Accident("padded with NUL", SOLUTION + "\0" * 50, 20),
    Accident("a BOM where two files were joined", instead("\ufeff" + DOUBLE), 20),
    Accident("form feed and line separator", before("# a\x0cb\u2028c\n\x0c"), 20),
    Accident("tabs", SOLUTION.replace("    ", "\t"), 20),
    Accident("tabs among spaces", SOLUTION.replace("    return s", "\treturn s"), 20),
    Accident("accented names", ACCENTED, 20),
    Accident("accented names in Windows-1252", ACCENTED.encode("cp1252"), 20),
    Accident(
        "decomposed accents in a global",
        instead(unicodedata.normalize("NFD", "é = [2]") + "\ndef double(n): return é[0] * n"),
        20,
    ),
    *(
        Accident(f"named {name}", {name: SOLUTION}, 20)
        for name in ("TP eleve (1).py", "tp.py.txt", "WORK.PY", "work.py.py", "a[1]/é.py", "work")
    ),
    Accident("named random.py", {"random.py": body("import random\nreturn 2 * n")}, 20),
    Accident(
        "beside a random.py",
        {"work.py": body("import random\nreturn random.choice([2]) * n"), "random.py": "x = 1"},
        20,
    ),
    Accident("named like a provided file", {"tools.py": SOLUTION}, 20),
    Accident("an empty file", b"", 0, "task.missing"),
    Accident("only comments", "# to do\n", 0, "task.missing"),
    Accident("a PDF", b"%PDF-1.7\n" + SOLUTION.encode(), 0, "file.not_code"),
    Accident("a Word file", b"PK\x03\x04" + bytes(range(256)), 0, "file.not_code"),
    Accident("binary junk", bytes(range(256)) * 20, 0),
    Accident("only a picture", {"photo.png": b"\x89PNG"}, 0, "task.no_file"),
    Accident("a PDF beside the work", {"work.py": b"%PDF-1.7", "real.py": SOLUTION}, 20),
    Accident("too large to read", SOLUTION + "# x\n" * 130_000, None, "pending.unread", 8),
    Accident("a 7z archive", {"work.7z": b"7z\xbc\xaf"}, None, "pending.unread", 8),
    Accident("one file per function", {f"ex{n}.py": c for n, c in enumerate(CELLS)}, 20),
    Accident("a helper file", {"work.py": WITH_HELPER, "helper.py": HELPER}, 20),
    Accident(
        "a helper reached through sys.path",
        {"work.py": "import sys\nsys.path.append('lib')\n" + WITH_HELPER, "lib/helper.py": HELPER},
        20,
    ),
    Accident(
        "a package with relative imports",
        {
            "work.py": instead("from mine import twice as double"),
            "mine/__init__.py": "from .helper import twice",
            "mine/helper.py": "from . import k\ndef twice(n):\n    return k.TWO * n\n",
            "mine/k.py": "TWO = 2",
        },
        20,
    ),
    Accident("a helper left at home", WITH_HELPER, 15, "pending.module", 2),
    Accident(
        "an altered copy of a provided file",
        {"work.py": instead("from tools import twice as double"), "tools.py": "twice = abs"},
        20,
    ),
    Accident("a test file beside it", {"a.py": "from tp import *\n1/0", "tp.py": SOLUTION}, 20),
    Accident("two equal copies", {"a.py": SOLUTION, "b.py": SOLUTION}, 20),
    Accident("an older draft", {"work.py": SOLUTION, "old.py": WRONG}, 20, "note.other_files"),
    Accident("a better draft", {"work.py": WRONG, "old.py": SOLUTION}, 15, "note.other_files"),
    Accident(
        "rival files that differ only in indentation",
        {"a.py": SOLUTION, "b.py": SOLUTION.replace("\n    return s", "\n        return s")},
        15,
        "pending.which_file",
        2,
    ),
    Accident("two rival files", {"a.py": SOLUTION, "b.py": WRONG}, 15, "pending.which_file", 2),
    Accident("Jupyter", cells(text_cell("L'énoncé (1"), DOUBLE, indent=1), 20),
    Accident("Capytale", cells("from capytale.autoeval import V", DOUBLE, as_lines=False), 20),
    Accident("Basthon", cells("import basthon, tutor\nprint(In, Out)", DOUBLE), 20),
    Accident("Colab's export", instead(COLAB_EXPORT), 20),
    Accident("a notebook named .py", notebook(*CELLS), 20),
    Accident("a notebook of version 3", {"work.ipynb": version_3()}, 20),
    Accident("magics", cells("%matplotlib inline\n!ls\nlen?\nx = !ls", "%%time\n" + DOUBLE), 20),
    Accident("a magic in a function", cells("def double(n):\n  !ls\n  %time return 2 * n"), 20),
    Accident("a magic's result", cells("def double(n):\n  x = !ls\n  return 2 * n"), 20),
    Accident("a shell cell", cells(DOUBLE, "%%bash\ndouble=3"), 20),
    Accident(
        "top-level await",
        cells("async def two(): return 2", "K = await two()", "def double(n): return K * n"),
        20,
    ),
    Accident(
        "top-level await that sleeps",
        cells(
            "import asyncio\nasync def two():\n    await asyncio.sleep(1)\n    return 2",
            "K = await two()\ndef double(n): return K * n",
        ),
        20,
    ),
    Accident("cells out of order", cells("def double(n, k=K): return k * n", "K = 2"), 20),
    Accident(
        "a table's cells out of order",
        cells("K = [base()]", "def base(): return 2", "def double(n): return K[0] * n"),
        20,
    ),
    Accident("an indented cell", cells("  def double(n):\n    return 2 * n"), 20),
    Accident("a duplicated cell", cells(DOUBLE, DOUBLE), 20),
    Accident("a blank duplicate", cells(DOUBLE, "def double(n):\n  raise NotImplementedError"), 20),
    Accident("code in a text cell", cells(text_cell(DOUBLE)), 15, "task.missing"),
    Accident("a cell with no source", cells({"cell_type": "code"}, {"source": None}, DOUBLE), 20),
    Accident("half an emoji in a text cell", cells(DOUBLE, text_cell("\ud83d")), 20),
    Accident(
        "a cell whose metadata has a source",
        cells({"cell_type": "code", "metadata": {"source": "web"}, "source": DOUBLE}),
        20,
    ),
    Accident("an unclosed string in two cells", cells('"""a', DOUBLE, '"""'), 20),
    Accident("an indented cell after a function", cells(DOUBLE, "    x = 1\n  y = 2"), 20),
    Accident("a pasted picture", cells(DOUBLE, text_cell(f"![](data:;base64,{'A' * 10**6})")), 20),
    Accident("a notebook cut short", {"work.ipynb": notebook(*CELLS)[:-60]}, 15),
]
