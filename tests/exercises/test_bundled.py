"""What every bundled exercise promises."""

import json
import os
import subprocess
import sys
from collections import Counter

import pytest
import yaml

from grader.authoring.validation import Validator
from grader.checks.manual import Manual
from grader.checks.property import Property
from grader.checks.script import Script
from grader.execution.holds import grading_helpers
from grader.pack.secrecy import withheld_checks
from grader.planning.lock import lock_path, origin, read_lock
from grader.planning.store import load_plan
from grader.selfcheck.stored import without
from grader.source.module import shared_module
from grader.source.submission import teachers_work
from grader.source.syntax import DEFINITIONS
from grader.spec.locate import BUNDLED, bundled_specs
from grader.spec.reader import read_spec

SPECS = bundled_specs()
# Read before any test runs: building a plan brings its lock up to date.
LOCKS = {name: read_lock(lock_path(spec)) for name, spec in SPECS.items()}
WITHOUT_MATPLOTLIB = "import sys; sys.modules['matplotlib'] = None\n"

every_exercise = pytest.mark.parametrize("name", SPECS)


def validation(name):
    return Validator(load_plan(SPECS[name]), jobs=1)


def test_the_four_handouts_are_covered():
    six = {"kmeans", "knn-choixpeau", "knn-crocodiles", "knn-rugby", "knn-td", "knn-tp"}
    assert six <= set(SPECS)


@every_exercise
def test_the_committed_lock_is_fresh(name):
    exercise = read_spec(SPECS[name])
    wanted = {
        f"{task.id}/{check.id}": origin(exercise, check.kind.given, check.kind.cases)
        for task in exercise.tasks
        for check in task.checks
        if isinstance(check.kind, Property | Script) and check.kind.given
    }
    assert {key: digest for key, (digest, _) in LOCKS[name].items()} == wanted


@pytest.mark.slow
@every_exercise
def test_it_validates(name):
    with validation(name) as trial:
        findings = list(trial.findings())
    assert findings
    assert [finding.message for finding in findings if not finding.sound] == []


@every_exercise
def test_each_task_has_two_differently_written_right_solutions(name):
    """That they all get full marks is a part of validating."""
    exercise = read_spec(SPECS[name])
    modules = [
        teachers_work(exercise, source).modules[exercise.file]
        for source in (exercise.reference, *exercise.also_right)
    ]

    def wording(module, task):
        if task.defines:
            return tuple(module.binders(defined)[-1].gist for defined in task.defines)
        return tuple(s.gist for s in module.statements if not isinstance(s.node, DEFINITIONS))

    automatic = [t for t in exercise.tasks if not all(isinstance(c.kind, Manual) for c in t.checks)]
    assert [t.id for t in automatic if len({wording(module, t) for module in modules}) < 2] == []


@every_exercise
def test_its_pack_holds_no_helper_that_solves_a_task(name):
    exercise = read_spec(SPECS[name])
    helpers = grading_helpers(without(exercise, set(withheld_checks(exercise))))
    solving = {"euclid", "manhattan", "possible_rates", "has_clear_winner"}
    assert solving.isdisjoint(shared_module(helpers).definitions())
    code = helpers.text + "".join(task.setup for task in exercise.tasks)
    assert [
        ready for ready in ("math.dist", "linalg", "key=", "most_common") if ready in code
    ] == []


@every_exercise
def test_it_speaks_french_and_english(name):
    exercise = read_spec(SPECS[name])
    assert set(exercise.starters) == set(exercise.statements) == {"fr", "en"}
    checks = [check for task in exercise.tasks for check in task.checks]
    texts = [
        exercise.title,
        *(part.title for part in (*exercise.tasks, *checks)),
        *(part.hint for part in (*checks, *exercise.mistakes)),
    ]
    assert all(mistake.hint for mistake in exercise.mistakes)
    assert [text for text in texts if text and set(text) != {"fr", "en"}] == []


@pytest.mark.slow
@every_exercise
@pytest.mark.parametrize("language", ["fr", "en"])
@pytest.mark.parametrize("prelude", ["", WITHOUT_MATPLOTLIB], ids=["plain", "without-matplotlib"])
def test_the_starter_runs_in_plain_python(name, language, prelude, tmp_path):
    exercise = read_spec(SPECS[name])
    for path, content in exercise.provides.items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_bytes(content)
    starter = SPECS[name].parent / exercise.starters[language].name
    (tmp_path / "starter.py").write_text(prelude + code_of(starter), encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "starter.py"],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        cwd=tmp_path,
        env=os.environ | {"MPLBACKEND": "agg"},
        timeout=300,
    )
    assert done.returncode == 0, done.stderr.decode(errors="replace")


def code_of(starter):
    text = starter.read_text(encoding="utf-8")
    if starter.suffix != ".ipynb":
        return text
    cells = json.loads(text)["cells"]
    return "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")


if os.environ.get("GRADER_TEST_EVERYTHING"):  # this takes minutes

    @pytest.mark.slow
    @every_exercise
    def test_only_equivalent_mutants_keep_their_points(name):
        listing = BUNDLED / "reference" / name / "equivalent.yaml"
        equivalent = yaml.load(listing.read_bytes(), yaml.BaseLoader)
        assert all(entry["why"] for entry in equivalent)
        with validation(name) as trial:
            tried = list(trial.mutants())
        survivors = Counter((mutant.before, mutant.after) for mutant, lives in tried if lives)
        assert survivors == Counter((entry["before"], entry["after"]) for entry in equivalent)
        assert survivors.total() <= 0.05 * len(tried) > 0
