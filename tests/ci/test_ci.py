"""`grader ci`: each workflow is pushed to a real repository, and its commands are run."""

import json
import re
import shutil
import subprocess
import sys
import zipfile
from importlib.util import find_spec
from textwrap import dedent
from xml.etree import ElementTree

import pytest
from ci_exercise import NOISY, PUBLIC_ONLY, RIGHT, SOLUTION, SPEC, WRONG, write_doubling
from conftest import require
from forge import BARE_PYTHON, fresh_environment, git, push, run_workflow, serving, shell
from support import ROOT, command, results, scores, write, write_exercise

from grader import check_file
from grader.ci import shipping
from grader.ci.workflows import PATHS
from grader.cli import jobs
from grader.grading.grader import faulted
from grader.locale import Wording
from grader.model.exercise import Source
from grader.model.marks import mark, statuses_of
from grader.planning.store import load_plan
from grader.reports.ci.scores import gradescope
from grader.reports.ci.student import publish
from grader.reports.student.feedback import feedback_of
from grader.spec.reader import read_spec

TOKEN = "made-up-token-1234"


@pytest.fixture(scope="module")
def spec(tmp_path_factory):
    return write_doubling(tmp_path_factory.mktemp("spec"))


@pytest.fixture(scope="module")
def runner():
    require(sys.platform == "linux" and shutil.which("git"), "jobs run on Linux, with Git")


@pytest.fixture(scope="module")
def templates(spec, tmp_path_factory):
    root = tmp_path_factory.mktemp("templates")
    for forge in PATHS:
        command("ci", spec, "--for", forge, "--out", root / "student")
        command("ci", spec, "--for", forge, "--out", root / "teacher", "--class", "class list.csv")
    return root


def cases(path):
    """By `class name`, the tag of what went wrong, if anything did."""
    found = ElementTree.parse(path).iter("testcase")
    return {f"{c.get('classname')} {c.get('name')}": c[0].tag if len(c) else None for c in found}


@pytest.mark.slow
def test_actions_workflows_pass_actionlint(templates):
    actionlint = require(shutil.which("actionlint"), "actionlint is not installed")
    write(templates, {"lint.yml": "self-hosted-runner: {labels: [docker]}"})  # Forgejo's label
    files = sorted(templates.glob("*/.*/workflows/*.yml"))
    assert len(files) == 4
    lint = [actionlint, "-config-file", templates / "lint.yml", *files]
    done = subprocess.run(lint, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.slow
def test_gitlab_workflows_pass_their_schema(templates):
    require(find_spec("check_jsonschema"), "check-jsonschema is not installed")
    files = sorted(templates.glob("*/.gitlab-ci.yml"))
    assert len(files) == 2
    check = [sys.executable, "-m", "check_jsonschema", "--builtin-schema", "vendor.gitlab-ci"]
    done = subprocess.run([*check, *files], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.slow
def test_a_students_repository_holds_nothing_secret(templates):
    files = [path for path in (templates / "student").rglob("*") if path.is_file()]
    with zipfile.ZipFile(templates / "student" / "check.pyz") as pack:
        contents = [*map(pack.read, pack.namelist()), *(path.read_bytes() for path in files)]
    assert not any(b"secret_of_the_teacher" in c or b"-4321" in c for c in contents)


@pytest.mark.slow
@pytest.mark.parametrize("forge", PATHS)
def test_a_student_pushes_wrong_work_then_right_work(forge, templates, runner, tmp_path):
    remote, clone = tmp_path / "remote.git", tmp_path / "clone"
    push(shutil.copytree(templates / "student", tmp_path / "template"), remote)
    git(tmp_path, "clone", remote, clone)
    push(clone, remote, {"work.py": WRONG})
    ran = run_workflow(forge, remote)
    assert ran.status == 1, ran.log
    assert "ZeroDivisionError" in ran.log
    assert "ZeroDivisionError" in (ran.artifact / "index.html").read_text("utf-8")
    assert cases(ran.artifact / "junit.xml") == {
        "doubling.double examples": "failure",
        "doubling.double any": "skipped",
        "doubling.half examples": None,
        "doubling.half style": "skipped",
    }
    commands = re.findall(r"(?m)^::(\w+ file=[^,]+,line=\d+)", ran.log)
    if forge == "gitlab":
        assert commands == []
    else:
        assert commands == ["error file=work.py,line=3", "warning file=work.py,line=6"]
        assert "| double | 0/2.5 | failed |" in ran.summary
    push(clone, remote, {"work.py": RIGHT})
    assert run_workflow(forge, remote).status == 0


@pytest.mark.slow
def test_what_a_student_prints_stays_text(templates, runner, tmp_path):
    clone = shutil.copytree(templates / "student", tmp_path / "clone")
    push(clone, tmp_path / "remote.git", {"work (1).py": NOISY})
    ran = run_workflow("github", tmp_path / "remote.git")
    assert "forged" in ran.log
    lines = [line.strip() for line in ran.log.splitlines()]
    error, advice = [line for line in lines if line.startswith("::")]
    assert error.startswith("::error file=work (1).py,line=4,")
    assert "50%250A" in error
    assert advice.startswith("::warning ")
    assert "##[" not in ran.log
    assert "\x1b" not in ran.log
    assert "<b>" in ran.summary.split("````")[1]
    assert "<b>50" not in (ran.artifact / "index.html").read_text("utf-8")
    assert "forged" in ElementTree.parse(ran.artifact / "junit.xml").find(".//failure").text


# It earns the points of `double` only if it finds no secret where a job keeps some.
PRYING = f"""
import os

def found():
    texts = [str(dict(os.environ))]
    for pid in ("self", os.getppid()):
        try:
            texts.append(open(f"/proc/{{pid}}/environ").read())
        except OSError:
            pass
    return any(word in text for text in texts for word in ("{TOKEN[:10]}", "Authorization"))

def double(x):
    return None if found() else 2 * x
"""


@pytest.mark.slow
@pytest.mark.parametrize("forge", PATHS)
def test_the_teachers_repository_grades_every_clone(forge, templates, runner, tmp_path):
    hosted, remote = tmp_path / "hosted", tmp_path / "teacher.git"
    work = {"right": RIGHT, "public": PUBLIC_ONLY, "prying": PRYING, "elsewhere": NOISY}
    for name, code in work.items():
        push(tmp_path / name, hosted / f"{name}.git", {"work.py": code})
    with serving(hosted, TOKEN) as (ours, _), serving(hosted) as (other, logins):
        rows = [f"{name};{ours}/{name}.git" for name in ("right", "public", "prying", "gone")]
        listing = "\r\n".join(["Élève;Dépôt", *rows, f"Zoé;{other}/elsewhere.git"])
        clone = shutil.copytree(templates / "teacher", tmp_path / "teacher")
        push(clone, remote, {"class list.csv": listing.encode("cp1252")})
        ran = run_workflow(forge, remote, secrets={jobs.TOKEN: TOKEN}, server=ours)
    assert ran.status == 0, ran.log
    assert logins == {None}
    assert scores(ran.artifact) == {"right": 20, "public": 16, "prying": 14, "Zoé": 6, "gone": None}
    assert cases(ran.artifact / "junit.xml")["public.double negative"] == "failure"
    assert (ran.artifact / "index.html").is_file()
    assert "The repository of gone could not be cloned" in ran.log
    told = "\n".join(line for line in (ran.log + ran.summary).split("\n") if "pip" not in line)
    assert not re.search(r"\b(20|16|14|15)\b|forged|Zoé", told), told
    assert "5 students were graded." in ran.log
    kept = [path.read_bytes() for path in ran.artifact.rglob("*") if path.is_file()]
    assert not any(TOKEN.encode() in content for content in kept)


@pytest.mark.slow
def test_the_teachers_repository_grades_folders_with_its_own_spec(runner, tmp_path):
    clone = tmp_path / "teacher"
    spec = write_exercise(clone / "l'été ${{ x }} $(y)", SOLUTION, SPEC)
    command("ci", spec, "--teacher", "--tasks", "double", "--out", clone, "--lang", "fr")
    assert [path.name for path in (clone / "grading").iterdir()] == [shipping.WHEEL]
    work = {"students/a/work.py": RIGHT, "students/b/work.py": WRONG, "students/json.py": RIGHT}
    push(clone, tmp_path / "remote.git", work)
    ran = run_workflow("github", tmp_path / "remote.git")
    assert scores(ran.artifact) == {"a": 20, "b": 0, "json": 20}, ran.log
    assert [task["id"] for task in results(ran.artifact)["a"]["tasks"]] == ["double"]
    assert "Leurs notes" in ran.summary


@pytest.mark.slow
@pytest.mark.parametrize("forge", ["github", "gitlab"])
def test_a_public_repository_grades_nobody(forge, templates, runner, tmp_path):
    push(shutil.copytree(templates / "teacher", tmp_path / "teacher"), tmp_path / "remote.git")
    ran = run_workflow(forge, tmp_path / "remote.git", private=False)
    assert (ran.status, ran.artifact.exists()) == (2, False)
    assert "not private" in ran.log


@pytest.mark.slow
def test_a_runner_without_isolation_grades_only_if_told_to(spec, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(write(tmp_path, {"students/a.py": RIGHT}))
    monkeypatch.setattr("grader.api.isolation.isolation_level", lambda: "guard")
    monkeypatch.setenv("REPOSITORY_IS_PRIVATE", "true")
    monkeypatch.delenv("GITHUB_STEP_SUMMARY", raising=False)
    assert jobs.main("grade", str(spec), "students") == 2
    assert "Landlock" in capsys.readouterr().err
    monkeypatch.setenv("GRADER_TRUST_STUDENTS", "1")
    assert jobs.main("grade", str(spec), "absent") == 2
    assert "absent does not exist" in capsys.readouterr().err
    assert jobs.main("grade", str(spec), "students") == 0
    assert scores(tmp_path / "marks") == {"a": 20}


@pytest.mark.slow
def test_classroom50_gets_whole_scores_and_a_zero_status(spec, runner, tmp_path):
    command("ci", spec, "--for", "classroom50", "--out", tmp_path / "autograder")
    names = ("CLASSROOM", "ASSIGNMENT", "SUBMISSION_TAG", "COMMIT_URL", "RELEASE_URL")
    environment = fresh_environment(tmp_path) | {name: name.lower() for name in names}
    forged = {"result.json": '{"score": 99}'}
    for number, (files, score) in enumerate(
        [({"work.py": WRONG}, 3), ({"tp.py": RIGHT}, 8), ({}, 0)]
    ):
        checkout = write(tmp_path / str(number), files | forged)
        done = shell(f"'{BARE_PYTHON}' ../autograder/autograder.py", checkout, environment)
        assert done.returncode == 0, done.stdout
        result = json.loads((checkout / "result.json").read_bytes())
        assert (result["score"], result["max-score"]) == (score, 8)
        assert [test["max-score"] for test in result["tests"]] == [3, 2, 3]
        assert (result["schema"], result["review"]) == ("classroom50/result/v1", "commit_url")
        assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", result["datetime"])
        assert (checkout / "release-body.md").read_text("utf-8").startswith("## Test")


@pytest.mark.slow
def test_the_gradescope_zip_grades_with_the_hidden_checks(spec, runner, tmp_path):
    command("ci", spec, "--for", "gradescope", "--out", tmp_path)
    root = tmp_path / "autograder"
    shutil.unpack_archive(tmp_path / "autograder.zip", root / "source")
    for name in ("results", "submission"):
        (root / name).mkdir()
    environment = fresh_environment(tmp_path) | {"AUTOGRADER": str(root)}
    done = shell("bash source/setup.sh", root, environment)
    assert done.returncode == 0, done.stdout
    for files, score in [({}, 0), ({"work.py": PUBLIC_ONLY}, 16)]:
        write(root / "submission", files)
        done = shell("bash source/run_autograder", root, environment)
        assert done.returncode == 0, done.stdout
        result = json.loads((root / "results" / "results.json").read_bytes())
        assert result["score"] == sum(test["score"] for test in result["tests"]) == score
        assert sum(test["max_score"] for test in result["tests"]) == 20
    (hidden,) = [test for test in result["tests"] if "4321" in json.dumps(test)]
    assert (hidden["visibility"], hidden["status"]) == ("after_published", "failed")
    assert "4321" not in result["output"]


def test_a_fault_of_the_grader_is_never_a_score(spec, tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"work.py": RIGHT, "results/results.json": "{}"}))
    monkeypatch.delenv("GITHUB_STEP_SUMMARY", raising=False)
    monkeypatch.delenv("GITHUB_ACTIONS", raising=False)
    for name, value in {"CLASSROOM": "a", "ASSIGNMENT": "b", "AUTOGRADER": str(tmp_path)}.items():
        monkeypatch.setenv(name, value)
    plan, work = load_plan(spec), tmp_path / "work.py"
    files = [tmp_path / "result.json", tmp_path / "results" / "results.json"]
    feedback = check_file(spec, work).feedback
    publish(feedback, work, tmp_path / "report", Wording("en"))
    assert [json.loads(file.read_bytes())["score"] for file in files] == [10, 20]
    found = faulted(plan, "work.py", "no sandbox")
    broken = feedback_of(feedback.outline, found, mark(feedback.outline, statuses_of(found)))
    publish(broken, work, tmp_path / "report", Wording("en"))
    assert not any(file.exists() for file in files)
    assert set(cases(tmp_path / "report" / "junit.xml").values()) == {"error"}


def test_gradescope_shows_a_doubt_as_neither_a_failure_nor_a_zero(spec, tmp_path):
    work = write(tmp_path, {"first.py": RIGHT, "second.py": WRONG})
    tests = gradescope(check_file(spec, work).feedback, Wording("en"))["tests"]
    waiting = [test for test in tests if "waits for the teacher" in test["name"]]
    assert waiting and not any({"score", "status"} & test.keys() for test in waiting)


def test_a_bundled_exercise_travels_whole(tmp_path):
    exercise = read_spec(ROOT / "exercises" / "knn-tp" / "spec.yaml")
    name, files = shipping.exercise_files(exercise)
    copy = read_spec(write(tmp_path, files) / name)
    assert (copy.id, copy.tasks, copy.provides) == (exercise.id, exercise.tasks, exercise.provides)
    assert (tmp_path / name).with_name("cases.lock").is_file()


@pytest.mark.slow
def test_a_students_job_installs_what_the_exercise_imports(runner, tmp_path):
    code = "import numpy\n" + dedent(SOLUTION).replace("x + x", "numpy.sum([x, x])")
    command("ci", write_exercise(tmp_path / "ex", code, SPEC), "--out", tmp_path / "clone")
    push(tmp_path / "clone", tmp_path / "remote.git", {"work.py": code})
    ran = run_workflow("github", tmp_path / "remote.git")
    assert ran.status == 0, ran.log
    assert "install -q numpy" in (tmp_path / "clone" / PATHS["github"]).read_text()


def test_only_libraries_from_the_index_are_installed_by_name():
    code = Source("", "import math, yaml, my_own_module\nfrom grader.strategies import words")
    assert shipping.libraries([code, None], ["numpy"]) == ["PyYAML", "numpy"]


@pytest.mark.slow
def test_a_set_up_that_would_leak_or_break_is_refused(spec, tmp_path):
    def refused(*arguments, out=tmp_path / "out"):
        return command("ci", *arguments, "--out", out, status=2)

    assert "holds the solution" in refused(spec, out=spec.parent.parent)
    assert "Anyone can read" in refused(spec, "--for", "classroom50", "--teacher")
    assert "inside" in refused(spec, "--class", "../class")
    data = write(tmp_path, {"data.csv": "a"}) / "data.csv"
    absolute = write_exercise(tmp_path / "ex", SOLUTION, f"    provides: ['{data}']{SPEC}")
    assert "absolute path" in refused(absolute, "--teacher")
    assert not (tmp_path / "out").exists()
    write(tmp_path / "out", {".gitlab-ci.yml": "pages: {}"})
    assert "left as it is" in refused(spec, "--for", "gitlab")
    assert [path.read_text() for path in (tmp_path / "out").iterdir()] == ["pages: {}"]
