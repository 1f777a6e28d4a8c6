"""Moodle's XML export of CodeRunner questions."""

from __future__ import annotations

import base64
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path, PureWindowsPath
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from grader.authoring.banks.original import File, Found, Original, TestCode
from grader.authoring.banks.pyodide import is_blank
from grader.authoring.material import Keys
from grader.errors import UsageError
from grader.message import Message


def questions_in(path: Path) -> Iterator[Found]:
    try:
        quiz = ElementTree.parse(path).getroot()
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise UsageError(Message.of("new.unreadable", file=path)) from error
    for question in quiz.findall("question"):
        is_prototype = _text(question, "prototypetype") not in ("", "0")
        if question.get("type") not in ("category", "description") and not is_prototype:
            yield Found(_text(question, "name") or path.stem, path, partial(_read, question))


def _text(parent: Element, tag: str) -> str:
    return (parent.findtext(f"{tag}/text") or parent.findtext(tag) or "").strip("\r\n").rstrip()


def _read(question: Element) -> Original:
    kind = _text(question, "coderunnertype") or question.get("type", "")
    answer = _text(question, "answer")
    if (
        not kind.lower().startswith("python3")
        or "tkinter" in kind
        or answer.startswith(('[["', '{"'))
    ):
        raise UsageError(Message.of("new.question_type", name=kind))
    if _text(question, "twigall") == "1" and re.search(r"\{\{|\{%", "".join(question.itertext())):
        raise UsageError(Message.of("new.twig"))
    statement = f'<meta charset="utf-8">\n{_text(question, "questiontext")}\n'
    preload = _text(question, "answerpreload")
    original = Original(
        _text(question, "name"),
        f"{answer}\n" if answer else "",
        starter=File("starter.py", f"{preload}\n".encode()),
        statement=File("statement.html", statement.encode()),
        out_of=float(_text(question, "defaultgrade") or 1) or None,
    )
    for file in question.findall("testcases/file"):
        name = PureWindowsPath(file.get("name", "")).name.strip(".") or "file"
        original.provides[name] = base64.b64decode(file.text or "")
    if question.find("questiontext/file") is not None:
        original.notes.append(Message.of("new.pictures"))
    if kind != "python3" or _text(question, "template") or _text(question, "templateparams"):
        original.notes.append(Message.of("new.template"))
    _add_cases(original, question)
    return original


def _add_cases(original: Original, question: Element) -> None:
    is_one_block = _text(question, "allornothing") != "0"
    if _text(question, "grader") not in ("", "EqualityGrader", "NearEqualityGrader"):
        raise UsageError(Message.of("new.question_type", name=_text(question, "grader")))
    mode = "words" if _text(question, "grader") == "NearEqualityGrader" else "exact"
    runs: dict[str, Keys] = {}
    for number, case in enumerate(question.findall("testcases/testcase"), 1):
        is_hidden = _text(case, "display") not in ("", "SHOW") and case.get("useasexample") != "1"
        block = "hidden" if is_hidden else "examples"
        keys: Keys = {"id": block if is_one_block else f"case-{number}"}
        keys |= {"points": float(case.get("mark") or 1), "compare": {"output": mode}}
        keys |= {"hidden": True} if is_hidden else {}
        code, typed = _text(case, "testcode"), _text(case, "stdin")
        if is_blank(code):
            check = runs.setdefault(keys["id"], keys | {"points": 0, "script": []})
            check["points"] += keys["points"]
            check["script"].append({"typed": typed.split("\n") if typed else []})
        elif typed:
            original.notes.append(Message.of("new.test_left", name=number))
        else:
            original.tests.append(TestCode(code, keys, prints=_text(case, "expected")))
    if runs:
        original.checks["program"] = list(runs.values())
