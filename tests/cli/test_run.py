"""A whole run, through the command line."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest
from support import command, results, scores, write, write_exercise

SOLUTION = "from rate import RATE\ndef scale(x):\n    return RATE * x\n"
SPEC = """
    provides: [rate.py]
    out_of: 20
    tasks:
      - id: scale
        checks:
          - {id: examples, examples: ">>> scale(2)\\n>>> scale(5)"}
          - {id: any, points: 3, given: {x: "st.integers(-99, 99)"}, call: scale(x)}
    """
RIGHT, PARTLY = "def scale(x): return 3 * x", "def scale(x): return 3 * abs(x)"
SLOW = "def scale(x):\n    for _ in range(100_000): pass\n    return 3 * x  # {}"


def write_scaling(folder):
    return write_exercise(folder / "exercise", SOLUTION, SPEC, rate_py="RATE = 3")


@pytest.fixture(scope="module")
def spec(tmp_path_factory):
    """Shared, so that its plan is built once. A test that edits the exercise writes its own."""
    return write_scaling(tmp_path_factory.mktemp("shared"))


def records(out):
    return {path.name: path.stat().st_mtime_ns for path in out.glob(".grader/findings/*.jsonl")}


@pytest.mark.slow
def test_results_follow_the_contract(spec, tmp_path):
    work = write(tmp_path / "class", {"a/work.py": RIGHT, "b.py": PARTLY, "c/work.py": ""})
    command("grade", spec, work, "--out", tmp_path / "out")
    written = json.loads((tmp_path / "out" / "results.json").read_bytes())
    assert (written["format"], written["exercise"]) == (1, "exercise")
    assert written["isolation"] in ("kernel", "guard")
    assert scores(tmp_path / "out") == {"a": 20, "b": 5, "c": 0}
    (task,) = written["students"][1]["tasks"]
    assert (task["id"], task["points"], task["max_points"]) == ("scale", 1, 4)
    assert task["checks"][1] == {"id": "any", "status": "failed", "points": 0, "max_points": 3}
    assert sorted(page.stem for page in tmp_path.glob("out/students/*")) == ["a", "b", "c"]


@pytest.mark.slow
def test_check_says_by_its_status_whether_a_point_is_lost(spec, tmp_path):
    write(tmp_path, {"right.py": RIGHT, "partly.py": PARTLY})
    assert "20/20" in command("check", spec, tmp_path / "right.py")
    assert "x = -" in command("check", spec.parent, tmp_path / "partly.py", status=1)


@pytest.mark.slow
@pytest.mark.parametrize(
    "arguments",
    [
        "frobnicate",
        "grade",
        "grade nothing .",
        "grade exercise nowhere",
        "grade exercise exercise/rate.py",
        "grade exercise exercise/spec.yaml",
        "grade exercise . --jobs 0",
        "grade exercise . --tasks unknown",
        "grade exercise . --lang de",
        "check exercise nowhere.py",
        "check exercise/solution.py exercise",
        "new",
        "new nowhere.py",
    ],
)
def test_bad_usage_exits_with_2(arguments, spec):
    assert command(*arguments.split(), cwd=spec.parents[1], status=2).strip()


@pytest.mark.slow
def test_help_and_list_speak_french():
    assert "Corriger une classe" in command("--help", GRADER_LANG="fr")
    assert "plus proches voisins" in command("list", "--lang", "fr")
    assert "Afficher cette aide" in command("--lang", "fr", "check", "--help")


@pytest.mark.slow
def test_a_kept_hint_is_dropped_when_the_exercise_changes(tmp_path):
    work = write(tmp_path, {"work.py": PARTLY}) / "work.py"

    def said(hint, mistake):
        text = f"{SPEC}mistakes: [{{file: mistake.py, hint: {hint}}}]"
        files = {"rate_py": "RATE = 3", "mistake_py": mistake}
        spec = write_exercise(tmp_path / "exercise", SOLUTION, text, **files)
        return command("check", spec, work, status=1)

    assert "Mind the sign" in said("Mind the sign", PARTLY)
    assert "Mind the sign" in said("Mind the sign", PARTLY)
    assert "Negatives too" in said("Negatives too", PARTLY)
    assert "Negatives too" not in said("Negatives too", "def scale(x): return 0")


@pytest.mark.slow
def test_each_student_of_a_large_class_gets_their_own_mark(spec, tmp_path):
    """Past the first few, submissions travel to the grading processes in bundles."""
    work = {f"s{n}.py": PARTLY if n % 3 else RIGHT for n in range(70)}
    command("grade", spec, write(tmp_path / "class", work), "--out", tmp_path / "out", "--no-html")
    assert scores(tmp_path / "out") == {f"s{n}": 5 if n % 3 else 20 for n in range(70)}


@pytest.mark.slow
def test_a_result_is_reused_only_while_nothing_has_changed(tmp_path):
    spec = write_scaling(tmp_path)
    work, out = write(tmp_path / "class", {"a.py": RIGHT, "b.py": PARTLY}), tmp_path / "out"

    def regraded(*options):
        before = records(out)
        command("grade", spec, work, "--out", out, *options)
        return sorted(name[0] for name, _ in records(out).items() - before.items())

    assert regraded() == ["a", "b"]
    assert regraded() == []
    assert regraded("--no-cache") == ["a", "b"]
    write(work, {"b.py": RIGHT})
    assert (regraded(), scores(out)["b"]) == (["b"], 20)
    write(spec.parent, {"rate.py": "RATE = 4"})
    assert (regraded(), scores(out)["a"]) == (["a", "b"], 0)
    write(spec.parent, {"solution.py": RIGHT})
    assert (regraded(), scores(out)["a"]) == (["a", "b"], 20)


@pytest.mark.slow
def test_a_run_marked_by_hand_is_not_given_up_to_other_work(spec, tmp_path):
    work, out = write(tmp_path / "class", {"a.py": RIGHT, "b.py": PARTLY}), tmp_path / "out"
    entered = {"format": 1, "students": {"a": {"checks": {"scale/examples": {"points": 1}}}}}
    write(out, {"teacher.json": json.dumps(entered)})
    command("grade", spec, work, "--out", out)
    late = write(tmp_path / "late", {"c.py": RIGHT})
    assert "that this run has graded" in command("grade", spec, late, "--out", out, status=2)
    other = write_exercise(tmp_path / "other", SOLUTION, SPEC, rate_py="RATE = 4")
    assert "holds your marking" in command("grade", other, work, "--out", out, status=2)
    assert scores(out) == {"a": 20, "b": 5}
    (work / "a.py").unlink()
    (work / "a").mkdir()
    command("grade", spec, work, "--out", out)
    assert not results(out)["a"]["final"]


def wait_until(condition):
    for _ in range(2400):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("it never happened")


def started(stack, *arguments, **options):
    quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
    process = stack.enter_context(
        subprocess.Popen([sys.executable, "-m", *map(str, arguments)], **quiet, **options)
    )
    stack.callback(process.kill)
    return process


@pytest.mark.slow
def test_a_cluster_gives_the_local_results_even_when_a_node_is_killed(spec, tmp_path):
    files = {
        f"s{number:02}.py": SLOW.format(number) if number % 4 else PARTLY for number in range(16)
    }
    work, ready = write(tmp_path / "class", files), tmp_path / "scheduler.json"
    command("grade", spec, work, "--out", tmp_path / "local")
    with ExitStack() as stack:
        local = ("--host", "127.0.0.1", "--no-dashboard", "--scheduler-file", ready)
        local += ("--dashboard-address", "127.0.0.1:0")
        started(stack, "distributed.cli.dask_scheduler", *local, "--port", 0, cwd=tmp_path)
        wait_until(lambda: ready.exists() and ready.read_text().endswith("}"))
        address = json.loads(ready.read_text())["address"]
        node = ("distributed.cli.dask_worker", *local, "--no-nanny", "--nthreads", 1)
        nodes = [started(stack, *node, cwd=tmp_path) for _ in range(2)]
        out = tmp_path / "remote"
        run = started(stack, "grader", "grade", spec, work, "--out", out, "--cluster", address)
        wait_until(lambda: len(records(out)) >= 3 or run.poll() is not None)
        nodes[0].kill()
        assert run.wait(300) == 0
    assert (out / "results.json").read_bytes() == (tmp_path / "local" / "results.json").read_bytes()


def descendants(pid):
    found = []
    for children in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):
            for child in map(int, children.read_text().split()):
                found += [child, *descendants(child)]
    return found


def is_running(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    return False


if sys.platform == "linux":

    @pytest.mark.slow
    @pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
    def test_a_stopped_run_leaves_no_trace_and_is_picked_up(how, spec, tmp_path):
        work, out = write(tmp_path / "class", {"first.py": RIGHT}), tmp_path / "out"
        command("grade", spec, work, "--out", out)
        earlier = (out / "results.json").read_bytes()
        write(work, {f"s{number:02}.py": SLOW.format(number) for number in range(10)})
        (temporary := tmp_path / "temporary").mkdir()
        with ExitStack() as stack:
            options = {"env": os.environ | {"TMPDIR": str(temporary)}, "stderr": subprocess.PIPE}
            # A shell's background job starts with Ctrl-C ignored.
            options["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
            run = started(
                stack, "grader", "grade", spec, work, "--out", out, "--jobs", 2, **options
            )
            wait_until(lambda: len(records(out)) >= 3)
            family = descendants(run.pid)
            run.send_signal(how)
            assert b"Traceback" not in run.communicate(timeout=120)[1]
        wait_until(lambda: not any(map(is_running, family)))
        assert run.returncode != 0
        assert list(temporary.iterdir()) == []
        assert (out / "results.json").read_bytes() == earlier
        done = records(out)
        command("grade", spec, work, "--out", out)
        assert done.items() <= records(out).items()
        assert set(scores(out).values()) == {20}
        assert len(results(out)) == 11

    @pytest.mark.slow
    def test_a_full_disk_leaves_earlier_results_whole(spec, tmp_path):
        import resource

        work, out = write(tmp_path / "class", {"a.py": RIGHT}), tmp_path / "out"
        command("grade", spec, work, "--out", out)
        earlier = {path: path.read_bytes() for path in out.rglob("*") if path.is_file()}
        write(work, {"a.py": PARTLY})
        done = subprocess.run(
            [sys.executable, "-m", "grader", "grade", spec, work, "--out", out],
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000)),
            capture_output=True,
            text=True,
        )
        assert done.returncode == 2
        assert "Your earlier results are safe" in done.stderr
        assert {path: path.read_bytes() for path in earlier} == earlier
        assert list(out.rglob("*.tmp")) == []
