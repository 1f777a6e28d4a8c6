"""Writes the answer to a question into a spec, and changes no other byte of it."""

from __future__ import annotations

import codecs
import os
import stat
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from grader.errors import SpecError, UsageError
from grader.files import write_atomically
from grader.message import Message
from grader.spec.document import Document, Location
from grader.spec.locate import BUNDLED
from grader.text import FILE_ENCODINGS

ANSWERS = ("open", "required", "free")

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_MARKS = {
    codecs.BOM_UTF8: "utf_8",
    codecs.BOM_UTF16_LE: "utf_16_le",
    codecs.BOM_UTF16_BE: "utf_16_be",
}


def refuse_unwritable(spec: Path) -> None:
    if not spec.is_file():
        raise UsageError(Message.of("answer.gone", file=spec))
    if spec.resolve().is_relative_to((BUNDLED / "exercises").resolve()):
        raise UsageError(Message.of("answer.bundled", name=spec.resolve().parent.name))
    # Replacing a file needs no right to write to it, so this is looked at beforehand.
    if not (spec.stat().st_mode & stat.S_IWUSR and os.access(spec, os.W_OK)):
        raise UsageError(Message.of("answer.read_only", file=spec))


def replace_content(spec: Path, content: bytes) -> None:
    """A link stays a link, and a private file stays private."""
    real = spec.resolve()
    mode = stat.S_IMODE(real.stat().st_mode)
    write_atomically(real, content)
    with suppress(OSError):  # a memory stick or a network share may have no modes
        real.chmod(mode)


def with_answer(spec: Path, content: bytes, key: str, answer: str) -> bytes:
    """`content` is that of `spec`, and `key` is `task/question`."""
    mark, encoding, text = _decoded(content)
    document = Document(str(spec), text)
    found = _questions(document.tree).get(key)
    if found is None:
        raise UsageError(Message.of("answer.changed", file=spec, key=key))
    place, question = found
    if question.get("answer", "open") == answer:
        return content
    question["answer"] = answer  # the tree is now what the new text must read as
    with suppress(SpecError, LookupError):
        edited = _edited(text, _node_at(yaml.compose(text, _LOADER), place), answer)
        if Document(str(spec), edited).tree == document.tree:
            return mark + edited.encode(encoding)
    # As when two tasks share the question through a YAML alias.
    line = document.line(place)
    raise UsageError(Message.of("answer.by_hand", file=spec, line=line, answer=answer))


def answers_in(spec: Path) -> dict[str, str]:
    """By `task/question`. It is empty if the spec cannot be read."""
    with suppress(OSError, SpecError, LookupError, TypeError, AttributeError, UnicodeError):
        found = _questions(Document(str(spec), _decoded(spec.read_bytes())[2]).tree)
        return {key: question.get("answer", "open") for key, (_, question) in found.items()}
    return {}


def _decoded(content: bytes) -> tuple[bytes, str, str]:
    """The byte order mark, the encoding, and the text with its own line ends."""
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            return mark, encoding, content[len(mark) :].decode(encoding)
    *likelier, last = (name for name in FILE_ENCODINGS if name != "utf_16")
    for encoding in likelier:
        with suppress(UnicodeDecodeError):
            return b"", encoding, content.decode(encoding)
    return b"", last, content.decode(last)


def _questions(tree: Any) -> dict[str, tuple[Location, dict[str, Any]]]:
    return {
        f"{task['id']}/{question['id']}": (("tasks", at, "questions", index), question)
        for at, task in enumerate(tree["tasks"])
        for index, question in enumerate(task.get("questions", ()))
    }


def _node_at(node: Any, place: Location) -> Any:
    for step in place:
        node = node.value[step] if isinstance(step, int) else _entries(node)[step]
    return node


def _entries(mapping: Any) -> dict[str, Any]:
    return {key.value: value for key, value in mapping.value}


def _edited(text: str, question: Any, answer: str) -> str:
    entries = _entries(question)
    if old := entries.get("answer"):
        return text[: old.start_mark.index] + answer + text[old.end_mark.index :]
    if question.flow_style:
        end = max(value.end_mark.index for value in entries.values())
        return f"{text[:end]}, answer: {answer}{text[end:]}"
    # A block runs up to the next key, but the comments before that key are about it.
    lines = text[: question.end_mark.index].splitlines(keepends=True)
    newline = lines[0][len(lines[0].rstrip("\r\n")) :]
    key, value = question.value[-1]
    indent = " " * key.start_mark.column
    if getattr(value, "style", None) in ("|", ">"):  # a line after such a text could change it
        start = key.start_mark.index
        return f"{text[:start]}answer: {answer}{newline}{indent}{text[start:]}"
    while lines[-1].strip()[:1] in ("", "#"):
        lines.pop()
    end = len("".join(lines).rstrip("\r\n"))
    return f"{text[:end]}{newline}{indent}answer: {answer}{text[end:]}"
