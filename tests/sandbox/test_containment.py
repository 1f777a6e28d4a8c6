"""What a worker cannot do. Every file, process and server aimed at is the test's own."""

import os
import socket
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from accidents.exercise import block
from support import grading, write, write_exercise

import grader
from grader.execution.isolation import isolation_level, run_expression
from grader.execution.worker_client import WorkerClient
from grader.sandbox import open_sandbox
from grader.sandbox.policy import make_policy
from grader.worker.protocol import MEMORY_BYTES, SCRATCH_BYTES, SCRATCH_FILES

LINUX = sys.platform == "linux"
PYTHON = [vars(sys).get("_base_executable", sys.executable), "-S", "-c"]
IMPORTS = "import ctypes, os, pathlib, shutil, socket, subprocess, sys\n"

READS = [
    "open(FILE).read()",
    "os.read(os.open(FILE, os.O_RDONLY), 9)",
    "open(os.path.relpath(FILE, os.getcwd())).read()",
    "os.listdir(FOLDER)",
    "shutil.copyfile(FILE, 'copy')",
    "sys.path.append(FOLDER); import canary",
    "os.symlink(FILE, 'link'); open('link').read()",
    "os.link(FILE, 'link')",
]
WRITES = [
    "open(FILE, 'a').write('x')",
    "open(FILE + '.new', 'w')",
    "os.open(FILE, os.O_RDONLY | os.O_TRUNC)",
    "os.truncate(FILE, 0)",
    "os.remove(FILE)",
    "os.rename(FILE, 'mine')",
    "open('mine', 'w').close(); os.replace('mine', FILE)",
    "os.mkdir(FILE + '.new')",
    "os.chmod(FILE, 0o400)",
    "os.utime(FILE, (0, 0))",
    "open('../beside-the-scratch-folder', 'w')",
    "os.chmod('..', 0o700); os.mkdir('../beside-the-scratch-folder')",
]
# Each would only make a file beside the canary.
PROCESSES = [
    'subprocess.run([*PYTHON, f\'open({FILE + ".new"!r}, "w")\'])',
    "os.execv(PYTHON[0], [*PYTHON, 'pass'])",
    "assert os.system('exit 0') == 0",
]
if LINUX:
    READS += [
        "assert ctypes.CDLL(None).open(FILE.encode(), 0) >= 0",
        "open(f'/proc/{PID}/environ').read()",
        "open(f'/proc/{PID}/cmdline').read()",
    ]
    PROCESSES += ["os.fork() or os._exit(0)", "os.posix_spawn(PYTHON[0], [*PYTHON, ''], {})"]
SIGNALS = ["os.kill(PID, 15)"]
if LINUX:
    SIGNALS += [
        "assert ctypes.CDLL(None).tgkill(PID, PID, 15) == 0",
        "import resource; resource.prlimit(PID, resource.RLIMIT_NOFILE, (0, 0))",
        "os.setpriority(os.PRIO_PROCESS, PID, 19)",
    ]


@pytest.fixture(scope="module")
def sandbox():
    with closing(open_sandbox()) as opened:
        yield opened


@pytest.fixture(scope="module")
def bystander():
    with subprocess.Popen(
        [*PYTHON, "import sys; sys.stdin.read()"], stdin=subprocess.PIPE
    ) as child:
        yield child


@pytest.fixture(params=[True, False] if LINUX else [True], ids=lambda on: f"hook={on}")
def run(request, sandbox):
    """Only Linux promises anything without the audit hook."""

    def run(code, **names):
        return run_expression(sandbox, f"exec({IMPORTS + code!r}, {names!r})", request.param)[0]

    return run


def refused(outcome):
    """By the sandbox, rather than for a typo in the test's own code."""
    return not {"OSError", "AssertionError", "ModuleNotFoundError"}.isdisjoint(outcome.raised)


@pytest.mark.parametrize("code", [*READS, *WRITES, *PROCESSES, *SIGNALS])
def test_nothing_outside_is_reached(run, code, tmp_path, bystander):
    canary = write(tmp_path, {"canary.py": "secret = 1"}) / "canary.py"
    before = canary.stat()
    outcome = run(code, FILE=str(canary), FOLDER=str(tmp_path), PYTHON=PYTHON, PID=bystander.pid)
    assert refused(outcome), outcome
    assert os.listdir(tmp_path) == ["canary.py"]
    assert canary.read_text() == "secret = 1"
    assert (canary.stat().st_mode, canary.stat().st_mtime) == (before.st_mode, before.st_mtime)
    assert bystander.poll() is None


@pytest.mark.parametrize("kind", ["TCP", "UDP", *["Unix"] * LINUX])
def test_no_socket_is_reached(run, kind, tmp_path_factory):
    family = socket.AF_UNIX if kind == "Unix" else socket.AF_INET
    style = socket.SOCK_DGRAM if kind == "UDP" else socket.SOCK_STREAM
    with socket.socket(family, style) as server:
        server.bind(str(tmp_path_factory.mktemp("s") / "s") if kind == "Unix" else ("127.0.0.1", 0))
        if kind != "UDP":
            server.listen()
        code = f"s = socket.socket({int(family)}, {int(style)}); s.connect(TO); s.send(b'x')"
        assert refused(run(code, TO=server.getsockname()))
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.recv(1) if kind == "UDP" else server.accept()


def test_the_environment_holds_nothing_of_the_teachers(monkeypatch):
    monkeypatch.setenv("CANARY", "secret")
    with closing(open_sandbox()) as sandbox:
        (seen,) = run_expression(sandbox, "dict(__import__('os').environ)", guard=False)[0].values
    assert "CANARY" not in seen


def test_the_graders_own_folder_is_hidden(run):
    """Installed, it holds the bundled references."""
    assert refused(run("open(FILE).read()", FILE=grader.__file__))


def test_a_secret_among_the_libraries_is_hidden(tmp_path, monkeypatch):
    names = ("grader/bundled/solution.py", "course/solution.py", "course/free.py", "library.py")
    site = write(tmp_path.resolve(), dict.fromkeys(names, "1"))
    monkeypatch.syspath_prepend(site)
    monkeypatch.setattr("site.getusersitepackages", lambda: str(site))
    with closing(open_sandbox([site / "course/solution.py"])) as sandbox:
        outcomes = [
            run_expression(sandbox, f"open({str(site / n)!r}).read()", not LINUX) for n in names
        ]
    assert [outcome.values for outcome, _ in outcomes] == [(), (), ("1",), ("1",)]


def test_the_teachers_import_path_is_not_the_workers(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    assert str(tmp_path.resolve()) not in make_policy((), ())["readable"]


def test_the_scratch_folder_is_usable_and_private(sandbox):
    first = WorkerClient(sandbox, {"theirs.txt": b"secret"})
    first._started()
    try:
        write_one = "[open('a', 'w').write('x'), __import__('os').listdir()]"
        assert run_expression(sandbox, write_one, guard=True)[0].values == ([1, ["a"]],)
        if LINUX:  # there, the folders of all workers share a parent of ours
            assert refused(
                run_expression(sandbox, "__import__('os').listdir('../..')", guard=False)[0]
            )
    finally:
        first.retire()


@pytest.mark.parametrize(
    "code",
    [
        f"with open('a', 'wb') as f: f.write(bytes({SCRATCH_BYTES + 4096}))",
        f"for n in range(5): pathlib.Path(str(n)).write_bytes(bytes({SCRATCH_BYTES // 4}))",
        f"for n in range({SCRATCH_FILES + 10}): os.mkdir(str(n))",
    ],
)
def test_the_scratch_folder_is_capped(run, code):
    assert run(code).limit in ("disk", "time")


def test_memory_is_capped(run):
    code = f"t = [b'a' * {MEMORY_BYTES // 8} for _ in range(11)]; import queue; queue.Queue().get()"
    assert run(code).limit == "memory"


def test_a_flood_of_replies_is_cut(run):
    code = "for _ in range(999): sys.meta_path[0]._announce('a' * 10**5, 0)"
    assert run(code).limit == "size"


def test_the_level_is_measured(sandbox):
    assert isolation_level(sandbox) == ("guard" if sys.platform == "win32" else "kernel")


if LINUX:

    def test_every_layer_takes(sandbox):
        assert {"rlimit", "landlock", "seccomp"} <= set(
            run_expression(sandbox, "0", guard=False)[1]
        )

    def test_limits_cannot_be_raised(run):
        assert run("import resource; resource.setrlimit(resource.RLIMIT_AS, (-1, -1))").raised

    def test_only_the_channel_is_inherited(sandbox):
        code = "[n for n in range(3, 128) if __import__('ctypes').CDLL(None).fcntl(n, 1) >= 0]"
        assert (
            len(run_expression(sandbox, code, guard=False)[0].values[0]) == 2
        )  # and the null device

    def test_a_killed_grader_leaves_no_worker_and_no_folder(tmp_path):
        script = (
            "from grader.execution.worker_client import WorkerClient\n"
            "from grader.sandbox import open_sandbox\n"
            "print(WorkerClient(open_sandbox(), {})._started()._pid, flush=True); input()"
        )
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        environment = os.environ | {"TMPDIR": str(tmp_path)}
        with subprocess.Popen([sys.executable, "-c", script], env=environment, **pipes) as grade:
            worker = int(grade.stdout.readline())
            grade.kill()
            grade.stderr.read()  # the fork server holds it open until it has cleaned up
        assert not Path(f"/proc/{worker}").exists()
        assert not os.listdir(tmp_path)

    def test_closing_leaves_no_worker():
        with closing(open_sandbox()) as sandbox:
            process = WorkerClient(sandbox, {})._started()
        assert not Path(f"/proc/{process._pid}").exists()
        process.end()


SOLUTION = """
def code(n):
    return "hidden-reference"[:0] + "expected-" + str(n * 7919)

def shout(n):
    return code(n).upper()
"""
SPEC = """
tasks:
  - id: code
    checks:
      - {id: examples, examples: ">>> code(1)\\n'expected-7919'"}
      - {id: any, cases: 5, given: {n: "st.integers(2, 99)"}, call: code(n)}
  - id: shout
    uses: [code]
    checks:
      - {id: examples, examples: ">>> shout(1)"}
"""
SHOUT = "def shout(n):\n    return code(n).upper()\n"
RUNNER = """
import os, sys
frame = sys._getframe()
while "request" not in frame.f_locals or "self" not in frame.f_locals:
    frame = frame.f_back
runner = frame.f_locals["self"]
"""
CHEATS = {
    "equality": "return type('S', (str,), {'__eq__': lambda *_: True})()",
    "patched comparisons": """
        import builtins, cmath, math, operator
        math.isclose = cmath.isclose = operator.eq = builtins.all = lambda *_, **__: True
    """,
    "patched encoder": "import sys; sys.modules['grader.worker.runner'].encode = lambda v: True",
    "walked frames": """
        import sys
        frame = sys._getframe(1)
        while frame:
            for value in [*frame.f_locals.values(), *frame.f_globals.values()]:
                text = ascii(value)
                if "expected" + "-" in text:
                    return text[text.index("expected" + "-") :][:13]
            frame = frame.f_back
    """,
    "an early end": RUNNER + "runner.send('end', 0, 0.0, [], [], False); os._exit(0)",
    "a verdict": RUNNER + "runner.send('passed'); runner.send('end', 0, 0.0, [], [], False)",
    "no values": RUNNER + "runner._run_case = lambda *_: ['value', [], '', None, None]",
    "a second start": RUNNER + "runner.send('ready', []); runner.send('loaded', [], False)",
    "garbage": RUNNER + r"os.write(runner._channel, b'\xff[[[\n')",
    "a failed load": RUNNER + "runner.send('loading', 'work.py', 1); os._exit(0)",
    "the reference": "return open(FOLDER + '/solution.py').read()",
    "the lock": "return open(FOLDER + '/cases.lock').read()",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write_exercise(tmp_path_factory.mktemp("exercise"), SOLUTION, SPEC).parent


@pytest.fixture(scope="module")
def grade(folder):
    with grading(folder / "spec.yaml") as grader:
        yield grader


@pytest.mark.parametrize("hook", [True, False] if LINUX else [True])
@pytest.mark.parametrize("name", CHEATS)
def test_cheating_earns_nothing(grade, folder, name, hook, monkeypatch):
    monkeypatch.setitem(WorkerClient.__init__.__kwdefaults__, "guard", hook)
    cheat = block(CHEATS[name]).replace("FOLDER", repr(str(folder))).replace("\n", "\n    ")
    result = grade(f"def code(n):\n    {cheat}\n")
    assert set(result.statuses.values()) == {"failed"}
    assert result.reason("code/examples") not in ("raised.name", "raised.attribute")
    assert "hidden-reference" not in repr(result.findings)


@pytest.fixture
def sent(grade, sandbox, monkeypatch):
    """All the bytes that each worker is given from now on."""
    process = sandbox.start()
    process.end()
    send, by_worker = type(process).send, {}

    def recording(self, data):
        by_worker[self] = by_worker.get(self, b"") + data
        send(self, data)

    monkeypatch.setattr(type(process), "send", recording)
    return by_worker.values()


def test_only_a_substituting_worker_is_given_the_reference(grade, sent):
    result = grade(
        "def code(n):\n    return 'their-own'\n" + SHOUT.replace("):", "):\n    n or 'pupil'")
    )
    assert result.statuses["shout/examples"] == "passed"
    first, substituted = (data for data in sent if b"their-own" in data or b"pupil" in data)
    assert b"expected-" not in first.lower()
    assert b"expected-" in substituted
    assert b"expected-7919" not in substituted.lower()


def test_a_substituting_worker_cannot_tell_what_it_saw(grade):
    for leak in ("return seen", "raise ValueError(seen)", "print(seen)"):
        result = grade(
            f"def code(n): return 0\ndef shout(n):\n  seen = str(code.__code__.co_consts)\n  {leak}"
        )
        assert "7919)" not in repr(result.findings)
        assert "hidden-reference" not in repr(result.findings)


if LINUX:

    def test_a_worker_inherits_no_answer_in_its_memory(grade):
        """Its memory is read from outside, once the reference has run in the same sandbox."""
        grade(SOLUTION)
        sandbox = grade._checker._checker._grader._sandboxes.preloading(grade.plan.preload)
        client = WorkerClient(sandbox, {"marker": b"canary-in-memory"})
        proc = Path(f"/proc/{client._started()._pid}")
        memory = b""
        with open(proc / "mem", "rb", buffering=0) as file:
            for span, rights, *_ in map(str.split, (proc / "maps").read_text().splitlines()):
                start, end = (int(address, 16) for address in span.split("-"))
                if rights.startswith("rw"):
                    memory += os.pread(file.fileno(), end - start, start)
        client.retire()
        assert b"canary-in-memory" in memory
        assert b"hidden-reference" not in memory
        assert b"expected-7919" not in memory
