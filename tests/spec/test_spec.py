"""A bad spec gets every error at once; a good one means what it says."""

import pytest
from support import HEADER, command, write, write_exercise

from grader.errors import SpecError, UsageError
from grader.planning.store import load_plan
from grader.spec.reader import read_spec

DOUBLE = "def double(x):\n    return 2 * x\n"
TASK = "tasks:\n  - id: double\n    checks:\n"
EXAMPLES = "      - id: examples\n        examples: '>>> double(2)'\n"
PROPERTY = "      - id: any\n        given: {x: 'st.integers(0, 99)'}\n        call: double(x)\n"


def problems(spec, read=read_spec):
    with pytest.raises(SpecError) as caught:
        read(spec)
    return [(problem.line, problem.message.key) for problem in caught.value.problems]


def test_every_error_comes_at_once_with_its_line_and_the_nearest_key(tmp_path):
    spec = """
        starter: missing.py
        tasks:
          - id: double
            uses: [doubel]
            checks:
              - id: a
                ponts: 2
                examples: ">>> double(2)"
              - id: b
                points: many
                needs: [z]
                call: double(
              - id: a
                growth: nlogn
                hidden: true
                hidden: false
        """
    path = write_exercise(tmp_path, DOUBLE, spec)
    assert problems(path) == [
        (5, "spec.no_file"),
        (8, "spec.unknown"),
        (11, "spec.unknown_key"),
        (14, "spec.bad_type"),
        (15, "spec.unknown"),
        (16, "spec.syntax"),
        (17, "spec.same_id"),
        (18, "spec.bad_choice"),
        (20, "spec.twice"),
    ]
    said = command("grade", path, tmp_path, status=2)
    assert f"{path}:11: Unknown key ponts. Did you mean points?" in said
    assert "Did you mean n log n?" in said
    assert "Clé inconnue" in command("check", path, path, "--lang", "fr", status=2)


def test_yaml_guesses_nothing(tmp_path):
    spec = """
        tasks:
          - id: double
            title: no
            checks:
              - id: 010
                points: 1,5
                hidden: no
                compare: {tolerance: 1e-3}
                examples: ">>> double(2)"
        """
    (task,) = read_spec(write_exercise(tmp_path, DOUBLE, spec)).tasks
    (check,) = task.checks
    assert task.title["fr"] == "no"
    assert (check.id, check.points, check.hidden) == ("010", 1.5, False)
    assert check.comparison.tolerance == 0.001


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_a_spec_saved_on_windows_reads_alike(encoding, tmp_path):
    text = (HEADER + TASK + EXAMPLES).replace("Test", "Élève à l'œuvre").replace("\n", "\r\n")
    write(tmp_path, {"solution.py": DOUBLE, "spec.yaml": text.encode(encoding)})
    assert read_spec(tmp_path / "spec.yaml").title["en"] == "Élève à l'œuvre"


LAUGHS = "a: &a [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"{new}: &{new} [{', '.join([f'*{old}'] * 9)}]\n"
    for old, new in zip("abcdefgh", "bcdefghi", strict=True)
)


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("", "spec.missing_key"),
        ("- a\n- b\n", "spec.bad_type"),
        ("title: a: b\n", "spec.yaml"),
        ("\tformat: 1\n", "spec.yaml"),
        ("- " * 50_000, "spec.too_big"),
        ("a: &a [*a]\n", "spec.too_big"),
        (LAUGHS, "spec.too_big"),
        (HEADER.replace("1", "2") + TASK + EXAMPLES, "spec.format"),
        (HEADER + TASK + "      - id: a\n", "spec.no_kind"),
        (HEADER + TASK + "      - {id: a, forbid: [sorted()]}\n", "spec.unknown"),
        (HEADER + TASK + "      - {id: a, forbid: [whille]}\n", "spec.unknown"),
        (HEADER + "out_of: 20\n" + TASK + EXAMPLES + "        points: 0\n", "spec.no_points"),
        (HEADER + TASK + EXAMPLES + "    mentions: [twice]\n", "spec.mentions"),
        (HEADER + TASK + "      - just words\n", "spec.bad_type"),
        (HEADER + TASK + EXAMPLES + "        forbid: [sum]\n", "spec.misplaced_key"),
        (HEADER + TASK + EXAMPLES + "        points: -1\n", "spec.out_of_range"),
        (HEADER + TASK + EXAMPLES + "        needs: [examples]\n", "spec.cycle"),
        (HEADER + TASK + EXAMPLES.replace(">>> ", ">>>"), "spec.doctest"),
        (HEADER + TASK + PROPERTY + "        at_least: 30\n", "spec.share"),
        (HEADER + TASK.replace("double", "triple") + EXAMPLES, "spec.not_in_reference"),
        (HEADER + "provides: [solution.py]\n" + TASK + EXAMPLES, "spec.provides_secret"),
        (HEADER + "provides: [.]\n" + TASK + EXAMPLES, "spec.provides_secret"),
        (HEADER + "provides: [copy.txt]\n" + TASK + EXAMPLES, "spec.provides_secret"),
        (HEADER + "provides: [data]\n" + TASK + EXAMPLES, "spec.provides_secret"),
        (HEADER + "provides: [old]\n" + TASK + EXAMPLES, "spec.provides_secret"),
    ],
    ids=lambda value: value[:24] if value.startswith("spec.") else "",
)
def test_a_bad_spec_is_refused(text, key, tmp_path):
    others = {"copy.txt": DOUBLE, "data/samples/a/work.py": "x = 1", "old/cases.lock": "{}"}
    write(tmp_path, {"solution.py": DOUBLE, "spec.yaml": text.encode(), **others})
    assert key in [found for _, found in problems(tmp_path / "spec.yaml")]


@pytest.mark.parametrize(
    ("check", "key"),
    [
        ('examples: ">>> double(2)\\n5"', "spec.reference_differs"),
        ("examples: '>>> assert double(2) == 5'", "spec.reference_misses"),
        ("examples: '>>> double(None)'", "spec.reference_crashes"),
        ("call: double(2)\n        holds: result == 5", "spec.reference_misses"),
        ("call: double(2)\n        holds: reslt == 4", "spec.reference_misses"),
        ("given: {x: '3'}\n        call: double(x)", "spec.not_a_strategy"),
        ("given: {x: st.intgers()}\n        call: double(x)", "spec.cannot_draw"),
        ("given: {x: st.uuids()}\n        call: double(x)", "spec.not_plain"),
        ("require: [recursion]", "spec.reference_fails"),
        (
            "growth: '1'\n        sized: {t: '[0] * n'}\n        call: double(t)",
            "spec.reference_fails",
        ),
        ("growth: n\n        sized: {t: m}\n        call: double(t)", "spec.cannot_size"),
    ],
)
def test_the_reference_must_pass_its_own_spec(check, key, tmp_path):
    spec = write_exercise(tmp_path, DOUBLE, f"{TASK}      - id: a\n        {check}\n")
    assert problems(spec, load_plan) == [(8 + ("examples" in check), key)]


def test_checks_need_by_default_what_keeps_empty_work_at_zero(tmp_path):
    law = "      - id: law\n        call: double(0)\n        holds: result == 0\n"
    method = "      - id: method\n        forbid: [sum]\n"
    spec = write_exercise(tmp_path, DOUBLE, TASK + EXAMPLES + PROPERTY + law + method)
    needs = [check.needs for check in read_spec(spec).tasks[0].checks]
    assert needs == [(), (), ("examples",), ("examples", "any", "law")]


def test_cases_are_drawn_again_only_when_their_origin_changes(tmp_path):
    spec = write_exercise(tmp_path, DOUBLE, TASK + PROPERTY)
    lock = tmp_path / "cases.lock"
    load_plan(spec)
    planted = lock.read_text().replace('["x",0]', '["x",12345]')
    lock.write_text(planted)
    write_exercise(
        tmp_path, "def double(x):\n    return x + x\n", f"{TASK}{PROPERTY}        points: 3\n"
    )
    (batch,) = load_plan(spec).batches["double", "any"]
    assert batch.unpack_cases()[0] == (0, {"x": 12345})
    assert lock.read_text() == planted
    write_exercise(tmp_path, DOUBLE, TASK + PROPERTY.replace("99", "98"))
    load_plan(spec)
    assert "12345" not in lock.read_text()


def test_a_damaged_lock_is_never_silently_replaced(tmp_path):
    spec = write_exercise(tmp_path, DOUBLE, TASK + PROPERTY)
    write(tmp_path, {"cases.lock": "<<<<<<< HEAD"})
    with pytest.raises(UsageError):
        load_plan(spec)
    assert (tmp_path / "cases.lock").read_text() == "<<<<<<< HEAD"
