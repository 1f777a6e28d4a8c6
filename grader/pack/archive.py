"""`check.pyz`: a plan, the part of the engine that grades, and the libraries that it uses."""

from __future__ import annotations

import ast
import io
import re
import sys
import zipfile
from collections.abc import Iterator
from importlib import metadata
from importlib.resources import files
from pathlib import Path

import grader
from grader.locale.catalogues import LANGUAGES, compiled
from grader.model.plan import Batch
from grader.selfcheck.public import PublicPlan
from grader.selfcheck.stored import PLAN_FILE, Libraries, stored_plan
from grader.source.module import shared_module
from grader.values.decode import has_array
from grader.worker.stub_modules import PLOTTING, WINDOWS

_PACKAGE = Path(grader.__file__).parent
_ENTRY_FOLDERS = ("selfcheck", "worker")  # workers are started by name, not imported
_TEMPLATES = ("base.html", "student.html", "sheet.html", "parts.html", "style.css")
# By distribution, the files to copy. Each can do without its compiled parts.
_LIBRARIES = {
    "charset-normalizer": r"charset_normalizer/(?!__main__|cli/).+",
    "jinja2": r"jinja2/\w+\.py",
    "markupsafe": r"markupsafe/\w+\.py",
    "pygments": r"pygments/(\w+|filters/__init__|lexers/(__init__|_mapping|python))\.py",
}


def template(name: str) -> bytes:
    return (files("grader.pack") / "templates" / name).read_bytes()


def pack_archive(plan: PublicPlan) -> bytes:
    members = {
        "__main__.py": template("main.py.txt"),
        PLAN_FILE: stored_plan(plan, libraries_of(plan)),
        **dict(_engine()),
        **{f"grader/locale/{language}.mo": compiled(language) for language in LANGUAGES},
        **dict(_libraries()),
    }
    return zipped(dict(sorted(members.items())))


def zipped(members: dict[str, bytes]) -> bytes:
    """The same bytes for the same files, so that Git sees no change."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in members.items():
            info = zipfile.ZipInfo(name)
            info.create_system = 3  # Unix, or the mode is not read
            info.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
            archive.writestr(info, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def libraries_of(plan: PublicPlan) -> Libraries:
    exercise, found = plan.exercise, {}
    helpers = shared_module(exercise.helpers).statements if exercise.helpers else []
    own = {Path(name).parts[0].removesuffix(".py") for name in (exercise.file, *exercise.provides)}
    at_hand = sys.stdlib_module_names | PLOTTING | WINDOWS | own | {"grader", ""}
    for task, check in exercise.checks():
        batches = plan.batches.get((task.id, check.id), ())
        imports = [name for statement in helpers for name in statement.imports]
        imports += [name for batch in batches for name in batch.imports[0]]
        names = {name.partition(".")[0] for name in imports} - at_hand
        if any(map(_holds_arrays, batches)):
            names.add("numpy")
        if check.figures:
            names.add("matplotlib")
        if check.kind.test_file():
            names.add("pytest")
        if names:
            found[f"{task.id}/{check.id}"] = sorted(names)
    return found


def _holds_arrays(batch: Batch) -> bool:
    lines = (line for answer in batch.answers for line in answer)
    return b"numpy" in batch.cases or any(map(has_array, lines))


def _engine() -> Iterator[tuple[str, bytes]]:
    pending = [path for name in _ENTRY_FOLDERS for path in (_PACKAGE / name).rglob("*.py")]
    shipped = {_PACKAGE / "reports" / "student" / "templates" / name for name in _TEMPLATES}
    while pending:
        path = pending.pop()
        if path not in shipped and path.is_file():
            shipped.add(path)
            pending += [_PACKAGE / up / "__init__.py" for up in path.relative_to(_PACKAGE).parents]
            for module in _imported_by(path):
                place = _PACKAGE.parent.joinpath(*module.split("."))
                pending += [place.with_suffix(".py"), place / "__init__.py"]
    return ((path.relative_to(_PACKAGE.parent).as_posix(), path.read_bytes()) for path in shipped)


def _imported_by(path: Path) -> Iterator[str]:
    for node in ast.walk(ast.parse(path.read_bytes())):
        names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        if isinstance(node, ast.ImportFrom) and node.module:
            names = [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
        yield from (n for n in names if n.startswith("grader."))


def _libraries() -> Iterator[tuple[str, bytes]]:
    """From where they are imported: a system's packages may list none of their files."""
    for name, wanted in _LIBRARIES.items():
        package = name.replace("-", "_")
        folder = Path(str(files(package)))
        for path in folder.rglob("*.py"):
            inside = f"{package}/{path.relative_to(folder).as_posix()}"
            if re.fullmatch(wanted, inside):
                yield inside, path.read_bytes()
    for name in (*_LIBRARIES, "exercise-grader"):
        yield from ((f"licences/{name}/{file}", text.encode()) for file, text in _licences(name))


def _licences(name: str) -> list[tuple[str, str]]:
    """Its licence files; or else, where a system keeps them apart, what it says of itself."""
    distribution = metadata.distribution(name)
    about = distribution.metadata
    texts = {
        Path(file).name: distribution.read_text(f"licenses/{file}") or distribution.read_text(file)
        for file in about.get_all("License-File") or ()
    }
    fields = ("Name", "Version", "Author", "License", "License-Expression", "Project-URL")
    notice = "".join(f"{key}: {value}\n" for key in fields for value in about.get_all(key) or ())
    return [(file, text) for file, text in texts.items() if text] or [("NOTICE", notice)]
