"""What a pack holds, and that it grades as the teacher's run does."""

import json
import os
import shutil
import signal
import subprocess
import sys
import zipfile
from contextlib import closing
from importlib import metadata

import pytest
from accidents.exercise import notebook
from conftest import require
from packs import RIGHT, WRONG, bare, knn_functions, small_pack, small_spec
from support import ROOT, command, grading, write, write_exercise

from grader import check_file
from grader.classroom.intake.single import read_one
from grader.classroom.teachers_grader import teachers_grader
from grader.model.marks import statuses_of
from grader.pack.folder import write_pack
from grader.planning.store import load_plan
from grader.selfcheck.checker import SelfChecker, pack_checker
from grader.selfcheck.stored import load_pack

SAMPLES = ROOT / "datas" / "samples" / "knn-tp"


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    folder = small_pack(tmp_path_factory.mktemp("small") / "Élève & co")
    return write(folder, {"right.py": RIGHT, "wrong.py": WRONG})


@pytest.fixture(scope="module")
def knn_pack(tmp_path_factory):
    out = tmp_path_factory.mktemp("knn")
    write_pack(knn_functions(), out, "fr")
    return out


def members(pack):
    with zipfile.ZipFile(pack / "check.pyz") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_nothing_secret_goes_out(pack):
    files = members(pack) | {str(p): p.read_bytes() for p in pack.rglob("*.py")}
    secrets = (b"secret_", b"987654321", os.fsencode(pack.parents[1].name), os.fsencode(ROOT))
    engine = {name for name in files if name.startswith(("grader/", "pygments/", "jinja2/"))}
    assert [(n, s) for n in files.keys() - engine for s in secrets if s in files[n]] == []
    assert not any(os.fsencode(ROOT) + b"/" in files[name] for name in engine)
    assert b"def is_even" in files["plan.json"]
    assert not any(
        name.startswith(("grader/planning", "grader/spec", "grader/app")) for name in files
    )
    assert not any(name.endswith((".pyc", ".so", ".pyd")) for name in files)
    licensed = {name.split("/")[1] for name in files if name.startswith("licences/")}
    assert licensed >= {"charset-normalizer", "jinja2", "markupsafe", "pygments"}


@pytest.mark.slow
def test_the_teacher_is_told_what_goes_out_and_packing_again_changes_nothing(pack, tmp_path):
    said = command("pack", pack.parent / "exercise", "--out", tmp_path)
    assert "3 checks out of 5" in said
    assert "hidden: double/secret_check" in said
    assert "by hand: guess/value" in said
    assert "helpers: is_even." in said
    assert "setup: same\n" in said
    first = (tmp_path / "check.pyz").read_bytes()
    command("pack", pack.parent / "exercise", "--out", tmp_path)
    assert (tmp_path / "check.pyz").read_bytes() == first
    assert (tmp_path / "datas" / "table.csv").is_file()


def test_hard_coding_the_packs_answers_earns_nothing(pack, tmp_path):
    plan, _ = load_pack(pack / "check.pyz")
    table = {g["n"]: 4 * g["n"] for _, g in plan.batches["quadruple", "any"][0].unpack_cases()}
    cheat = write(tmp_path, {"work.py": f"def quadruple(n):\n    return {table}[n]\n"}) / "work.py"
    assert (
        statuses_of(check_file(pack / "check.pyz", cheat).feedback.findings)["quadruple/any"]
        == "passed"
    )
    with grading(pack.parent / "exercise" / "spec.yaml") as grade:
        assert grade(cheat.read_text()).statuses["quadruple/any"] == "failed"


def test_a_check_that_needs_a_hidden_one_needs_what_that_one_needs(pack):
    plan, outline = load_pack(pack / "check.pyz")
    assert [check.needs for check in plan.exercise.tasks[0].checks] == [(), ("examples",)]
    assert (outline.left_out, outline.out_of) == (2, None)


@pytest.mark.slow
def test_it_runs_on_a_bare_python(pack):
    said = bare("check.pyz", "right.py", cwd=pack)
    assert "Every public check passes" in said
    assert "hidden checks" in said
    said = bare(pack / "check.pyz", pack / "wrong.py", "--lang", "fr", status=1)
    assert "À corriger en premier > double" in said
    assert "corrige d'abord double" in said
    assert "double" not in bare("check.pyz", "right.py", "--tasks", "quadruple", cwd=pack)


def test_a_pack_follows_helpers(pack, tmp_path):
    cells = ("%%writefile a.py\nfrom tools import twice as double", "%run a.py", "%run lib/b.py")
    files = {
        "work.ipynb": notebook(*cells),
        "lib/b.py": "def quadruple(n):\n    return 4 * n",
        "tools.py": "FACTOR = 3\ndef twice(n):\n    return n * FACTOR",
    }
    said = bare(pack / "check.pyz", write(tmp_path, files) / "work.ipynb")
    assert "Every public check passes" in said


def test_libraries_that_list_none_of_their_files_are_packed(pack, tmp_path, monkeypatch):
    """As Debian's packages do, which also keep their licences elsewhere."""
    read_text = metadata.PathDistribution.read_text
    monkeypatch.setattr(
        metadata.PathDistribution,
        "read_text",
        lambda self, name: read_text(self, name) if name in ("METADATA", "PKG-INFO") else None,
    )
    usual, bare_system = members(pack), members(small_pack(tmp_path))
    assert {name for name in usual if name.endswith(".py")} <= bare_system.keys()
    assert "jinja2/environment.py" in bare_system
    assert b"Name: Jinja2" in bare_system["licences/jinja2/NOTICE"]


@pytest.mark.slow
def test_pressing_run_shows_the_starter_as_work_to_do(pack, tmp_path):
    folder = write(shutil.copytree(pack, tmp_path / "own"), {"random.py": "1 / 0"})
    said = bare(folder / "selfcheck.py", cwd=tmp_path)
    assert "Write this next > double" in said
    assert said.count("to do") == 2
    assert "failed" not in said
    for name in ("work.py", "wrong.py", "random.py"):
        (folder / name).unlink()
    assert "Every public check passes" in bare(folder / "selfcheck.py")  # under another name
    (folder / "check.pyz").unlink()
    assert "must be beside this file" in bare(folder / "selfcheck.py", cwd=tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["nowhere.py"], "does not exist"),
        (["my", "file.py"], "Put quotes"),
        (["--tasks", "triple"], "The tasks are: double, quadruple."),
        (["--tasks", "guess"], "Only your teacher can check guess."),
        (["--what", "--lang=fr"], "pas comprise"),
    ],
)
def test_bad_usage_is_explained(pack, arguments, words):
    assert words in bare("check.pyz", *arguments, cwd=pack, status=2)


def test_ci_reports_are_written_on_a_bare_python(pack, tmp_path):
    bare("check.pyz", "wrong.py", "--ci", tmp_path, cwd=pack, status=1)
    (report,) = tmp_path.glob("*.xml")
    assert "<failure" in report.read_text(encoding="utf-8")


def test_an_empty_folder_does_not_pass(pack, tmp_path):
    said = bare(pack / "check.pyz", tmp_path, status=1)
    assert "nothing to check" in said
    assert "passes" not in said


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
@pytest.mark.parametrize("program", ["pack", "grader"])
def test_watch_checks_again_after_a_save(pack, tmp_path, program):
    work = write(tmp_path, {"work.py": WRONG}) / "work.py"
    starts = {"pack": [pack / "check.pyz"], "grader": ["-m", "grader", "check", "exercise"]}
    with subprocess.Popen(
        [sys.executable, *starts[program], work, "--watch", "--tasks", "double"],
        stdout=subprocess.PIPE,
        cwd=pack.parent,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as watcher:

        def report():
            lines = [watcher.stdout.readline()]
            while lines[-1] and not lines[-1].startswith(b"Checked at"):
                lines.append(watcher.stdout.readline())
            return b"".join(lines)

        try:
            assert b"Fix this first" in report()
            work.write_text(RIGHT)
            assert b"check passes" in report()
        finally:
            watcher.send_signal(signal.SIGINT)
    assert watcher.returncode == 0


@pytest.mark.slow
def test_no_file_is_lost(tmp_path):
    spec = small_spec(tmp_path / "exercise")
    taken = write(tmp_path / "taken", {"work.py": "mine = 1\n"})
    assert "would be written over" in command("pack", spec, "--out", taken, status=2)
    assert [path.name for path in taken.iterdir()] == ["work.py"]
    plan, out = load_plan(spec), tmp_path / "out"
    write_pack(plan, out, "en")
    write(spec.parent, {"starter.py": "# A better starter\n"})
    assert write_pack(load_plan(spec), out, "en").kept is None
    assert (out / "work.py").read_text() == "# A better starter\n"
    write(out, {"work.py": RIGHT})
    assert write_pack(plan, out, "en").kept == "work.py"
    assert (out / "work.py").read_text() == RIGHT.lstrip()


@pytest.mark.slow
def test_checks_that_need_a_missing_library_are_set_aside(tmp_path):
    spec = write_exercise(
        tmp_path,
        "import numpy as np\ndef total(v):\n    return int(np.sum(v))\n",
        """
        tasks:
          - id: total
            checks:
              - {id: list, examples: ">>> total([1, 2])"}
              - {id: array, growth: n, sized: {v: np.arange(n)}, call: total(v)}
              - {id: suite, pytest: test_total.py}
        helpers: checks.py
        """,
        checks_py="import numpy as np\n",
        test_total_py="from work import total\ndef test_one():\n    assert total([1]) == 1\n",
    )
    write_pack(load_plan(spec), tmp_path / "out", "en")
    work = write(tmp_path / "out", {"work.py": "def total(v):\n    return sum(v)\n"}) / "work.py"
    assert "libraries numpy, pytest" in bare(tmp_path / "out" / "check.pyz", status=2)
    feedback = check_file(tmp_path / "out" / "check.pyz", work).feedback
    assert list(statuses_of(feedback.findings).values()) == ["passed"] * 3

    spec.write_text("\n".join(r for r in spec.read_text().split("\n") if "growth" not in r))
    write_pack(load_plan(spec), tmp_path / "out", "en")
    said = bare(tmp_path / "out" / "check.pyz")
    assert "the library pytest is not installed" in said
    assert "1/1" in said


@pytest.mark.slow
def test_a_test_file_that_a_hidden_check_uses_stays_in(tmp_path):
    spec = write_exercise(
        tmp_path,
        "def one():\n    return 1\n",
        """
        tasks:
          - id: one
            checks:
              - {id: open, pytest: test_one.py}
              - {id: closed, pytest: test_one.py, hidden: true}
        """,
        test_one_py="from work import one\ndef test_one():\n    assert one() == 1\n",
    )
    assert "No automatic check" in command("pack", spec, "--out", tmp_path / "out", status=2)
    assert not (tmp_path / "out").exists()


@pytest.mark.slow
@pytest.mark.parametrize("plan", [None, "{", '{"format": 1}', '{"format": 99}'])
def test_a_damaged_pack_is_named(pack, tmp_path, plan):
    with zipfile.ZipFile(tmp_path / "check.pyz", "w") as archive:
        for name, content in (members(pack) | {"plan.json": plan}).items():
            if content is not None:
                archive.writestr(name, content)
    assert "check.pyz" in bare(tmp_path / "check.pyz", status=2)


@pytest.mark.slow
def test_the_pack_agrees_with_the_teacher_on_the_sample_class(knn_pack):
    plan, outline = load_pack(knn_pack / "check.pyz")
    compared, failed = 0, 0
    whole = knn_functions()
    full = SelfChecker(whole, teachers_grader(whole))
    with closing(pack_checker(plan)) as own, closing(full):
        for student in sorted(SAMPLES.iterdir()):
            ours, theirs = own.check(read_one(student)), full.check(read_one(student))
            faulty = {t.outline.id for t in theirs.tasks if t.state not in ("passed", "pending")}
            for task, check in outline.checks():
                if faulty.isdisjoint(task.uses):
                    status = theirs.mark.checks[check.key].status
                    assert ours.mark.checks[check.key].status == status, (student.name, check.key)
                    compared, failed = compared + 1, failed + (status == "failed")
    assert compared > 800
    assert failed > 20


def assert_sample_verdicts(knn_pack, work, **options):
    lost = json.loads((ROOT / "tests" / "data" / "sample_class.json").read_bytes())
    assert lost["sample-18"] == ["distance_manhattan"]
    tasks = "--tasks=distance_manhattan,trier_puis_extraire_insertion"
    shutil.copy(SAMPLES / "sample-18" / "tp_eleve.py", work)
    said = bare("check.pyz", work.name, tasks, cwd=knn_pack, status=1, **options)
    assert "À corriger en premier > distance_manhattan" in said
    assert (said.count("échoué"), said.count("réussi\n")) == (1, 1)


@pytest.mark.slow
def test_other_versions_of_python(knn_pack):
    pythons = require(os.environ.get("GRADER_OTHER_PYTHONS"), "GRADER_OTHER_PYTHONS is not set")
    for python in pythons.split(os.pathsep):
        assert_sample_verdicts(knn_pack, knn_pack / "mon tp.py", python=[python])


@pytest.mark.slow
def test_windows(knn_pack):
    python = require(os.environ.get("GRADER_WINDOWS_PYTHON"), "GRADER_WINDOWS_PYTHON is not set")
    wine = require(shutil.which("wine"), "Wine is not installed")
    quiet = {"WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml="}
    work = knn_pack / "mon tp.py"
    assert_sample_verdicts(knn_pack, work, python=[wine, python], encoding="cp1252", **quiet)
