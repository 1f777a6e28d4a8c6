"""Exercism: `.meta/config.json` names the stub, the tests and the example."""

from __future__ import annotations

import json
from pathlib import Path

from grader.authoring.banks.original import File, Original, TestCode, read_code, read_text
from grader.errors import UsageError
from grader.message import Message

CONFIG = Path(".meta", "config.json")

_PAGES = ("introduction.md", "instructions.md", "instructions.append.md")


def read_exercism(folder: Path) -> Original:
    try:
        listed = json.loads(read_text(folder / CONFIG))["files"]
        files = {role: [folder / name for name in names] for role, names in listed.items()}
        stub = files["solution"][0]
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise UsageError(Message.of("new.unreadable", file=folder / CONFIG)) from error
    if not all(p.resolve().is_relative_to(folder.resolve()) for ps in files.values() for p in ps):
        raise UsageError(Message.of("new.unreadable", file=folder / CONFIG))
    examples = files.get("example", []) + files.get("exemplar", [])
    pages = [folder / ".docs" / name for name in _PAGES]
    statement = "\n".join(read_text(page) for page in pages if page.is_file())
    original = Original(
        folder.resolve().name.replace("-", " ").capitalize(),
        read_code(examples[0]) if examples else "",
        [folder, folder / ".meta"],
        file=stub.name,
        starter=File("starter.py", stub.read_bytes() if stub.is_file() else b""),
        statement=File("statement.md", statement.encode()) if statement else None,
        module_names={stub.stem},
        secret_files={*examples, stub},
    )
    for number, path in enumerate(files.get("test", []), 1):
        name = "tests" if number == 1 else f"tests-{number}"
        original.tests.append(TestCode(read_code(path), {"id": name}))
    original.notes += [Message.of("new.file_left", file=p.name) for p in files["solution"][1:]]
    return original
