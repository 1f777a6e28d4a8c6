"""Ordinary libraries work in the sandbox. What it refuses or lacks waits for the teacher."""

from textwrap import dedent, indent

import pytest
from support import grading, write_exercise

SPEC = """
tasks:
  - id: double
    checks:
      - {id: examples, examples: ">>> double(2)\\n4\\n>>> double(5)\\n10"}
"""

# The bodies of `double(n)`, after the imports that they need.
RIGHT = {
    "sqlite file": """
        import sqlite3
        base = sqlite3.connect("base.db")
        base.execute("create table if not exists t(n)")
        with base:
            base.execute("insert into t values (?)", (n,))
        base.close()
        return sqlite3.connect("base.db").execute("select 2 * max(n) from t").fetchone()[0]
    """,
    "sqlite write-ahead log": """
        import sqlite3
        one, other = sqlite3.connect(f"{n}.db"), sqlite3.connect(f"{n}.db")
        one.executescript(f"pragma journal_mode=wal; create table t as select {n} as n; vacuum")
        return other.execute("select 2 * n from t").fetchone()[0]
    """,
    "shutil": """
        import os, pathlib, shutil
        os.makedirs("a/b")
        pathlib.Path("a/b/n").write_text(str(n))
        shutil.copy("a/b/n", "a/one")
        shutil.copy2("a/one", "a/two")
        shutil.copytree("a", "c")
        shutil.move("c/two", "c/b")
        shutil.unpack_archive(shutil.make_archive("d", "gztar", "c"), "d")
        found = pathlib.Path("d/b/two").read_text()
        for folder in "acd":
            shutil.rmtree(folder)
        return 2 * int(found)
    """,
    "tempfile": """
        import os, tempfile
        with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as file:
            os.close(tempfile.mkstemp(dir=folder)[0])
            tempfile.NamedTemporaryFile().close()
            return file.write(bytes(2 * n))
    """,
    "dates": """
        import os, pathlib, shutil
        pathlib.Path("old").touch()
        pathlib.Path("old").touch()
        os.utime("old", (0, 10**9 + n))
        shutil.copy2("old", "copy")
        os.replace("copy", "moved")
        (entry,) = (entry for entry in os.scandir() if entry.name == "moved")
        total = entry.stat().st_mtime + pathlib.Path("old").stat().st_mtime - 2 * 10**9
        pathlib.Path("old").write_text("new")
        assert os.path.getmtime("old") > 15 * 10**8
        return total
    """,
    "modes": """
        import os, pathlib, stat
        os.umask(0o022)
        path = pathlib.Path("file")
        path.touch()
        assert path.stat().st_mode & stat.S_IWUSR
        path.chmod(0o444)
        assert stat.filemode(os.stat("file").st_mode) == "-r--r--r--"
        os.chmod("file", 0o644)
        path.unlink()
        return 2 * n
    """,
    "asyncio": """
        import asyncio
        async def later(delay):
            await asyncio.sleep(delay)
            order.append(delay)
            return await asyncio.wait_for(asyncio.to_thread(abs, n), 60)
        async def both():
            return sum(await asyncio.gather(later(3), asyncio.create_task(later(2))))
        order = []
        total = asyncio.run(both())
        assert order == [2, 3]
        return total
    """,
    "an event loop": """
        import asyncio, sys
        loop = asyncio.get_event_loop() if sys.version_info < (3, 14) else asyncio.new_event_loop()
        return loop.run_until_complete(asyncio.sleep(1, 2 * n))
    """,
    "threads": """
        import concurrent.futures, queue, threading
        results = queue.Queue()
        threading.Thread(target=results.put, args=[n]).start()
        with concurrent.futures.ThreadPoolExecutor(8) as pool:
            return results.get() + sum(pool.map(abs, [1] * n))
    """,
    "a thread pool": """
        from multiprocessing.dummy import Pool
        with Pool(2) as pool:
            half = sum(pool.map(abs, [1] * n))
        pool = Pool(3)
        other = pool.apply_async(abs, [n])
        pool.close()
        pool.join()
        return half + other.get()
    """,
    "timers": """
        import threading
        fired = [2, 3] if n > 2 else []
        timers = [threading.Timer(delay, fired.append, [delay]) for delay in (3, 2) if n == 2]
        for action in ("start", "join"):
            for timer in timers:
                getattr(timer, action)()
        return n * fired[0]
    """,
    "logging": """
        import logging, logging.handlers
        logging.basicConfig(filename="log.txt", level=logging.DEBUG)
        logging.getLogger().addHandler(logging.handlers.RotatingFileHandler(f"{n}.log"))
        logging.info("n = %s", n)
        return 2 * n
    """,
    "shelve": """
        import shelve
        with shelve.open("shelf") as shelf:
            shelf["n"] = [n, n]
        with shelve.open("shelf", "r") as shelf:
            return sum(shelf["n"])
    """,
    "archives": """
        import bz2, gzip, lzma, zipfile
        with zipfile.ZipFile("a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("in/n", bytes(2 * n))
        zipfile.ZipFile("a.zip").extractall()
        return len(open("in/n").read())
    """,
    "facts about the computer": """
        import getpass, locale, mimetypes, os, platform, shutil, uuid, zoneinfo
        locale.setlocale(locale.LC_ALL, "")
        assert getpass.getuser() and os.getlogin() and platform.platform() and platform.node()
        assert uuid.uuid1() != uuid.uuid4() and shutil.get_terminal_size()
        assert mimetypes.guess_type("a.png")[0] == "image/png"
        zoneinfo.ZoneInfo("UTC")
        return 2 * n
    """,
    "a path that leads nowhere": """
        import os
        for attempt in (open, os.listdir, os.remove, lambda path: open(path, "w")):
            try:
                attempt("/no/such/place")
            except FileNotFoundError:
                n += 0.25
        return 2 * (n - 1)
    """,
    "a refusal that changes nothing": """
        import subprocess
        try:
            subprocess.run(["no-such-program"])
        except OSError:
            pass
        return 2 * n
    """,
    "ornaments": """
        from colorama import Fore, Style, init
        from icecream import ic
        from rich import print
        from termcolor import colored, cprint
        from tqdm import tqdm, trange
        init(autoreset=True)
        print(Fore.RED + colored("[bold]n[/bold]", "red", attrs=["bold"]) + Style.RESET_ALL)
        cprint(n, "green", end="")
        return ic(sum(1 for _ in trange(n)) + len(list(tqdm(range(n), desc="n"))))
    """,
    "pandas": """
        import pandas
        pandas.DataFrame({"n": [n, n], "day": pandas.date_range("2020", periods=2)}).to_csv("t.csv")
        return int(pandas.read_csv("t.csv", parse_dates=["day"])["n"].sum())
    """,
    "scikit-learn": """
        from sklearn.cluster import KMeans
        from sklearn.datasets import load_iris
        from sklearn.model_selection import cross_val_score
        from sklearn.neighbors import KNeighborsClassifier
        cross_val_score(KNeighborsClassifier(), *load_iris(return_X_y=True), n_jobs=-1)
        return 2 * KMeans(1).fit([[n - 1], [n + 1]]).cluster_centers_[0, 0]
    """,
}

REFUSED = "pending", "pending.refused"
MISSING = "pending", "pending.module"
# Whole files. OUTSIDE is a file of the test's own, which holds 2.
OTHERS = {
    "a file outside": ("def double(n): return n * int(open(OUTSIDE).read())", REFUSED),
    "read at the top": ("two = int(open(OUTSIDE).read())\ndouble = lambda n: two * n", REFUSED),
    "a list left empty": (
        "two = []\ntwo.extend(open(OUTSIDE))\ndef double(n): return n + n * len(two)",
        REFUSED,
    ),
    "a caught refusal": (
        "def double(n):\n try: return n * int(open(OUTSIDE).read())\n except OSError: return 0",
        REFUSED,
    ),
    "a suppressed refusal": (
        "from contextlib import suppress\n"
        "def double(n):\n with suppress(OSError): return n * int(open(OUTSIDE).read())",
        REFUSED,
    ),
    "a refusal in a thread": (
        "from threading import Thread\ndef double(n):\n two = []\n"
        " t = Thread(target=lambda: two.extend(open(OUTSIDE))); t.start(); t.join()\n"
        " return n * int(two[0])",
        REFUSED,
    ),
    "a write outside": ("def double(n): open(OUTSIDE + '.log', 'w'); return 2 * n", REFUSED),
    "a socket": ("import socket\ndef double(n): socket.socket(); return 2 * n", REFUSED),
    "a program": (
        "import subprocess, sys\ndef double(n): subprocess.run([sys.executable, '-V']); return 2*n",
        REFUSED,
    ),
    "a pool": (
        "from multiprocessing import Pool\ndef double(n): return sum(Pool(2).map(abs, [n, n]))",
        REFUSED,
    ),
    "an executor": (
        "from concurrent.futures import ProcessPoolExecutor as Pool\n"
        "def double(n): return sum(Pool(2).map(abs, [n, n]))",
        REFUSED,
    ),
    "ctypes": ("import ctypes\ndef double(n): ctypes.CDLL('c'); return 2 * n", REFUSED),
    "a locale": (
        "import locale\ndef double(n): locale.setlocale(locale.LC_ALL, 'tlh_QO'); return 2 * n",
        ("pending", "pending.unavailable"),
    ),
    "its own source": (
        "import inspect\ndef double(n): inspect.getsource(double); return 2 * n",
        ("pending", "pending.unavailable"),
    ),
    "a library": ("from unheard_of import twice\ndef double(n): return twice(n)", MISSING),
    "all of a library": ("from unheard_of import *\ndef double(n): return twice(n)", MISSING),
    "the function itself": ("from my_tools import double", MISSING),
    "a caught import": (
        "try: import unheard_of\nexcept ImportError: print('install it')\n"
        "def double(n): return unheard_of.twice(n)",
        MISSING,
    ),
    "another system's module": ("def double(n): import msvcrt, termios; return 2 * n", MISSING),
    "more than an ornament": ("def double(n): from termcolor import COLORS; return 2 * n", MISSING),
    "a lookalike": ("import cupy\ndef double(n): return int(cupy.add(n, n))", MISSING),
    "an unused library": ("import unheard_of\ndef double(n): return 2 * n", ("passed", None)),
    "wrong beside a library": (
        "from unheard_of import *\ndef double(n): return n",
        ("failed", "wrong.value"),
    ),
    "wrong with an ornament": (
        "from icecream import ic\ndef double(n): return ic(n)",
        ("failed", "wrong.value"),
    ),
    "wrong before a refusal": (
        "def double(n): return 0 if n == 2 else open(OUTSIDE)",
        ("failed", "wrong.value"),
    ),
    "no such file anywhere": ("def double(n): open(OUTSIDE + '.no')", ("failed", "raised.file")),
    "its own PermissionError": (
        "def double(n): raise PermissionError('no')",
        ("failed", "raised.permission"),
    ),
    "no such part": ("def double(n): import os.pth", ("failed", "raised.module")),
    **{
        f"import {typo}": (
            f"import {typo}\ndef double(n): return {typo}.twice(n)",
            ("failed", "raised.misspelt_module"),
        )
        for typo in ("maths", "radom", "nunpy", "Random", "tiem")
    },
}


@pytest.fixture(scope="module")
def grade(tmp_path_factory):
    spec = write_exercise(tmp_path_factory.mktemp("exercise"), "def double(n): return 2 * n", SPEC)
    with grading(spec) as grader:
        yield grader


@pytest.mark.parametrize("name", RIGHT)
def test_right_code_passes(grade, name):
    result = grade("def double(n):" + indent(dedent(RIGHT[name]), "    "))
    verdict = result.verdict("double/examples")
    assert verdict.status == "passed", verdict.failure and verdict.failure.exception


@pytest.mark.parametrize("name", OTHERS)
def test_only_what_plain_python_fails_is_failed(grade, name, tmp_path):
    work, expected = OTHERS[name]
    (tmp_path / "two").write_text("2")
    verdict = grade(work.replace("OUTSIDE", repr(str(tmp_path / "two")))).verdict("double/examples")
    assert (verdict.status, verdict.failure and verdict.failure.reason.key) == expected, verdict
