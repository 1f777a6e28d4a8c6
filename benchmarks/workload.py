"""The work that every grader is timed on: one spec, its twins for the peers, and sample classes."""

import ast
import doctest
import random
import shutil
from pathlib import Path
from textwrap import indent

import yaml

from grader.authoring.scaffold import from_exercise
from grader.source.submission import teachers_work
from grader.spec.locate import BUNDLED, find_spec
from grader.spec.reader import read_spec

# The eight functions of knn-tp, each with the property that joins its examples.
PROPERTIES = {
    "distance_euclidienne": "descriptors",
    "table_distance_nouveau": "any-distance",
    "trier_puis_extraire": "equal-distances",
    "element_majoritaire": "top-count",
    "etiquetage_knn": "prediction",
    "distance_manhattan": "descriptors",
    "trier_puis_extraire_insertion": "equal-distances",
    "etiquetage_knn_insertion": "prediction",
}
SOLUTIONS = BUNDLED / "reference" / "knn-tp"
_IMPORTS = "import math\nfrom collections import Counter\n"


def write_spec(folder: Path, with_properties: bool) -> Path:
    path = from_exercise(find_spec("knn-tp"), folder)
    spec = yaml.safe_load(path.read_bytes())
    del spec["seed"]
    spec["tasks"] = [task for task in spec["tasks"] if task["id"] in PROPERTIES]
    spec["mistakes"] = [m for m in spec["mistakes"] if _task_of(Path(m["file"])) in PROPERTIES]
    for task in spec["tasks"]:
        kept = ("examples", PROPERTIES[task["id"]] if with_properties else "")
        task["checks"] = [check for check in task["checks"] if check["id"] in kept]
        for check in task["checks"]:
            check.pop("cases", None)
            check["needs"] = [] if check["id"] == "examples" else ["examples"]
    path.write_text(yaml.safe_dump(spec, sort_keys=False), encoding="utf-8")
    return path


def _task_of(mistake: Path) -> str:
    return mistake.stem.partition("--")[0]


def _functions(path: Path) -> dict[str, str]:
    functions = (n for n in ast.parse(path.read_bytes()).body if isinstance(n, ast.FunctionDef))
    found = {}
    for function in functions:
        function.returns = None
        for parameter in function.args.args:
            parameter.annotation = None
        found[function.name] = ast.unparse(function)
    return found


def write_class(folder: Path, count: int) -> Path:
    """Of every ten sample students six are right, three wrong and one unfinished. No two files
    are alike: each mixes styles, and has local names of its own."""
    styles = [_functions(SOLUTIONS / name) for name in ("solution.py", "right/plain_loops.py")]
    mistakes = [
        path for path in sorted(SOLUTIONS.glob("mistakes/*.py")) if _task_of(path) in PROPERTIES
    ]
    faulty = [_functions(path) for path in mistakes]
    folder.mkdir(parents=True)
    for number in range(count):
        rng = random.Random(number)
        functions = {name: rng.choice(styles)[name] for name in ("clef_tri", *PROPERTIES)}
        if number % 10 in (1, 4, 7):
            functions |= rng.choice(faulty)
        for name in list(PROPERTIES)[4:] if number % 10 == 9 else ():
            functions[name] = functions[name].partition("\n")[0] + "\n    pass"
        text = f"{_IMPORTS}\n\n" + "\n\n\n".join(functions.values()) + "\n"
        for local in ("total", "pairs", "labels", "gaps", "votes", "nearest", "kept", "name"):
            text = text.replace(local, f"{local}_{number}")
        (folder / f"sample_{number:05}.py").write_text(text, encoding="utf-8")
    return folder


def write_long_failure(student: Path) -> None:
    """A mistake that only a table of seven rows shows, so that shrinking spends all its budget."""
    text = _IMPORTS + "\n\n".join(_functions(SOLUTIONS / "solution.py").values())
    call = "table_distance_nouveau(table, nouveau, distance, etiquette, tab_descripteur)\n"
    student.write_text(text.replace(call, call.replace("(table,", "(table[:6],"), 1), "utf-8")


def write_variants(name: str, parent: Path, count: int) -> Path:
    """A class for a bundled exercise: its right solutions and, three in ten, its known mistakes."""
    exercise, folder = read_spec(find_spec(name)), parent / f"{name}-{count}"
    solutions, mistakes = (exercise.reference, *exercise.also_right), exercise.mistakes
    folder.mkdir()
    for number in range(count):
        rng = random.Random(number)
        source = rng.choice(mistakes).source if number % 10 in (1, 4, 7) else rng.choice(solutions)
        text = teachers_work(exercise, source).sources[exercise.file]
        (folder / f"sample_{number:05}.py").write_text(f"# {number}\n{text}", encoding="utf-8")
    return folder


def _examples(check: dict) -> list[doctest.Example]:
    return doctest.DocTestParser().get_examples(check["examples"])


def write_pedal_script(spec: Path) -> Path:
    lines = ["from pedal import *"]
    for task in yaml.safe_load(spec.read_bytes())["tasks"]:
        for example in _examples(task["checks"][0]):
            source = example.source.strip()
            checked = f"assert_equal(evaluate({source!r}), {example.want.strip()})"
            lines.append(checked if example.want else f"run({source!r})")
    script = spec.with_name("instructor.py")
    script.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return script


def write_pytest_suite(spec_path: Path) -> Path:
    """The same examples and properties, as a teacher would write them with Hypothesis."""
    spec, folder = yaml.safe_load(spec_path.read_bytes()), spec_path.parent
    reference = "\n\n".join(_functions(SOLUTIONS / "solution.py").values())
    (folder / "answers.py").write_text(f"{_IMPORTS}\n{reference}\n", encoding="utf-8")
    shutil.copy(BUNDLED / "grader" / "strategies" / "data.py", folder / "school.py")
    helpers = [spec["helpers"]] if isinstance(spec["helpers"], str) else spec["helpers"]
    parts = [(folder / name).read_text(encoding="utf-8") for name in helpers]
    parts += [_PYTEST_HEADER, *(task.get("setup", "") for task in spec["tasks"])]
    for task in spec["tasks"]:
        name, (examples, check) = task["id"], task["checks"]
        body = "".join(
            f"assert {e.source.strip()} == {e.want}" if e.want else e.source
            for e in _examples(examples)
        )
        parts.append(f"def test_{name}():\n{indent(body, '    ')}")
        body = "".join(f"{key} = data.draw({source})\n" for key, source in check["given"].items())
        holds = check.get("holds") or "result == " + check["call"].replace(name, f"answers.{name}")
        body += f"result = {check['call']}\nassert {holds}\n"
        parts.append(f"{_DECORATORS}def test_{name}_property(data):\n{indent(body, '    ')}")
    suite = folder / "test_peer.py"
    suite.write_text("\n\n".join(parts).replace("grader.strategies", "school"), encoding="utf-8")
    return suite


_PYTEST_HEADER = """
import importlib, os
import answers
from hypothesis import given, settings
from school import *

student = importlib.import_module(os.environ["STUDENT"])
globals().update({name: value for name, value in vars(student).items() if name[0] != "_"})
"""
_DECORATORS = "@settings(max_examples=100, database=None, deadline=None)\n@given(st.data())\n"
