"""One student's code and findings, without what could name a person.

No search for names can be sure, so text stays only when it is known to be the exercise's or
Python's. It works on tokens, so that a file with syntax errors is treated like any other.
"""

from __future__ import annotations

import ast
import posixpath
import re
from collections.abc import Iterable, Iterator
from dataclasses import is_dataclass, replace
from typing import Any, TypeVar

from grader.classroom.intake.names import words_of
from grader.message import Message
from grader.model.results import Case, Failure, Findings, Place, Verdict
from grader.reports.export.vocabulary import IDENTIFIER, LIBRARIES, PART, Vocabulary
from grader.source.repair import parse
from grader.source.syntax import FUNCTIONS

Value = TypeVar("Value")

LEFT_OUT = "…"
MASK = "XXX"

_EMAIL = r"[\w.+-]{1,64}@[\w-]{1,64}(?:\.[\w-]{1,64})+"
_DATE_OR_PHONE = r"\b\d\d?/\d\d?/\d{4}\b|(?<![.\w])0\d(?:[ .]?\d\d){4}\b"
_TOKEN = re.compile(
    rf"(?P<comment>\#.*)|(?P<personal>{_EMAIL}|{_DATE_OR_PHONE})"
    r"|(?P<prefix>\b[rRbBfFuUtT]{1,2})?(?:"
    r"""(?P<triple>"{3}|'{3})(?P<long>(?:\\[\s\S]|[^\\])*?)(?:(?P=triple)|\\?\Z)"""
    r"""|(?P<quote>["'])(?P<short>(?:\\[\s\S]|[^\\\n])*?)(?P<end>(?P=quote)|\\?$))"""
    r"|(?P<number>\d+(?:[xob][\da-f]+|e\d+|e(?=[-+]\d)|j\b)?)"
    rf"|(?P<word>{IDENTIFIER.pattern})",
    re.MULTILINE,
)
_PERSONAL_DATA = re.compile(
    rf"{_EMAIL}|{_DATE_OR_PHONE}|(?i:(?:(?<=users[/\\])|(?<=users\\\\)|(?<=home/))[^/\\\n]+)"
    r"|(?<=@author:).*"
)
_WORD = re.compile(r"(?:[^\W\d_]|[\u0300-\u036f])+|\d+")
_SMALL_NUMBER = 5  # digits
_BEFORE_SIGNATURE = re.compile(r"(?:\w+ *=|\s*print\(|) *")  # `nom = "Roche"`, `print("Roche")`
_FILE_VALUES = ("file", "files", "others")  # of a message
# Fields that the grader or the spec filled. Any other text is taken for the student's.
_OURS = frozenset(
    {"key", "work", "fingerprints", "status", "statuses", "check", "growth", "to_do", "rule"}
    | {"signature", "behaviour", "hint"}
)


def identifiers_in(sources: Iterable[str]) -> set[str]:
    return {token["word"] for text in sources for token in _TOKEN.finditer(text) if token["word"]}


class Redactor:
    """`with_text` keeps what the student wrote freely, and only masks the names in it."""

    def __init__(
        self, known: Vocabulary, found: Findings, author: str, file: str, with_text: bool
    ) -> None:
        self._known, self._with_text, self._author = known, with_text, set(words_of(author))
        self._files = {
            name: file if rank == 1 else f"file-{rank}.py"
            for rank, name in enumerate(found.sources, 1)
        }
        self._own = identifiers_in(found.sources.values())
        statements = [node for text in found.sources.values() for node in parse(text)[0]]
        self._plain = _library_names(statements) | _local_names(statements)
        self._aliases: dict[str, str] = {}
        self._sources = {self._files[name]: self._code(t) for name, t in found.sources.items()}

    def __call__(self, value: Value) -> Value:
        done: Any = value
        match value:
            case str():
                done = self._files.get(value) or self._result(value)
            case tuple():
                done = tuple(map(self, value))
            case dict():  # by task or by check
                done = {key: self(item) for key, item in value.items()}
            case Message(key, values):
                done = Message(key, {name: self._value(name, v) for name, v in values.items()})
            case Place():
                done = self._place(value)
            case Case():
                done = self._case(value)
            case Failure():
                done = self._fields(value, exception=self._exception(value.exception))
            case Verdict():  # a picture may have a name in its title
                done = self._fields(value, figures=(), answer=self._prose(value.answer))
            case Findings():
                done = self._fields(value, student="", sources=self._sources)
            case _ if is_dataclass(value):
                done = self._fields(value)
        return done  # type: ignore[no-any-return]

    def _fields(self, value: Any, **done: object) -> Any:
        rest = {k: v for k, v in vars(value).items() if k not in _OURS and k not in done}
        return replace(value, **self(rest), **done)

    def _value(self, name: str, value: str | Message) -> str | Message:
        if name in _FILE_VALUES and isinstance(value, str):
            return ", ".join(map(self._file, [value] if name == "file" else value.split(", ")))
        return self(value)

    def _file(self, name: str) -> str:
        if name in self._files or name in self._files.values():
            return self._files.get(name, name)
        suffix = posixpath.splitext(name)[1]
        is_kind = len(suffix) <= len(".docx") and not self._known.is_name(suffix)
        return LEFT_OUT + (suffix if is_kind else "")

    def _place(self, place: Place) -> Place:
        """From the whole file: taken alone, a line inside a string would be read as code."""
        if place.file not in self._files:
            return Place(self._file(place.file), place.line, self._code(place.code))
        file = self._files[place.file]
        lines = self._sources[file].split("\n")[place.line - 1 : place.line]
        return Place(file, place.line, "".join(lines).strip()[:200])

    def _case(self, case: Case) -> Case:
        """The call, what was typed and what was expected are the exercise's own."""
        data = " ".join((*case.lines, case.typed, case.expected or ""))
        printed = self._prose(case.printed, data) or ""
        obtained = self._prose(case.obtained, data) if case.is_text else self(case.obtained)
        return replace(case, printed=printed, obtained=obtained)

    def _exception(self, text: str) -> str:
        kind, colon, words = text.partition(": ")
        is_plain = self._with_text or self._result(words) == words
        return self._result(kind) + colon + (self._result(words) if is_plain else LEFT_OUT)

    def _prose(self, text: str | None, data: str = "") -> str | None:
        if not text:
            return text
        return masked(self._known, text, data) if self._with_text else LEFT_OUT

    def _code(self, text: str) -> str:
        """Line numbers stay as they are."""

        def redacted(token: re.Match[str]) -> str:
            if token["word"]:
                return self._identifier(token["word"])
            if token["quote"] and self._is_signature(token):
                return self._hidden(token)
            return self._literal(token)

        return _TOKEN.sub(redacted, text)

    def _result(self, text: str) -> str:
        """What the code gave, or what is said of it."""

        def redacted(token: re.Match[str]) -> str:
            word = token["word"]
            if not word:
                return self._literal(token)
            if word in self._own or not self._doubtful_parts(word):
                return self._identifier(word)
            return MASK if self._with_text else LEFT_OUT

        return _TOKEN.sub(redacted, text)

    def _literal(self, token: re.Match[str]) -> str:
        if token["number"]:
            return "0" if token[0] in self._known.numbers else token[0]
        if token["personal"]:
            return MASK
        if token["comment"]:
            return masked(self._known, token[0]) if self._with_text else f"# {LEFT_OUT}"
        text = token["short"]
        is_plain = text is not None and (text in self._known.data or _has_no_words(text))
        return token[0] if is_plain else self._hidden(token)

    def _hidden(self, token: re.Match[str]) -> str:
        if self._with_text:
            return masked(self._known, token[0])
        opening, newlines = token["triple"] or token["quote"], token[0].count("\n")
        if token["triple"]:
            return opening + LEFT_OUT + "\n" * newlines + opening
        return opening + LEFT_OUT + "\\\n" * newlines + (opening if token["end"] else "")

    def _is_signature(self, token: re.Match[str]) -> bool:
        """A student who is called like a piece of data may sign with that very word."""
        if self._author.isdisjoint(words_of(token["short"])):
            return False
        before = token.string[token.string.rfind("\n", 0, token.start()) + 1 : token.start()]
        target = before.partition("=")[0].strip()
        is_asked = "=" in before and target in self._known.identifiers
        return bool(_BEFORE_SIGNATURE.fullmatch(before)) and not is_asked

    def _identifier(self, word: str) -> str:
        """A part that may name someone gets a number, the same throughout the submission."""
        if word in self._known.identifiers:
            return word
        doubtful = self._doubtful_parts(word)
        for part in doubtful:
            self._aliases.setdefault(part, f"name{len(self._aliases) + 1}")
        renamed = PART.sub(lambda p: self._aliases[p[0]] if p[0] in doubtful else p[0], word)
        return re.sub(r"\d{4,}", "0", renamed)

    def _doubtful_parts(self, word: str) -> list[str]:
        known, parts = self._known, PART.findall(word)
        if word in known.identifiers:
            return []
        names = [part for part in parts if known.is_name(part)]
        if not names and known.is_name(word):  # cut up, as in `Du_Pont`
            return parts
        if self._with_text or word in self._plain:
            return names
        return [part for part in parts if not known.is_ordinary(part)]


def _has_no_words(text: str) -> bool:
    """Punctuation, a letter or a small number."""
    bare = re.sub(r"\\[nrt]|[\W_]", "", text)
    return len(bare) <= 1 or (bare.isdigit() and len(bare) <= _SMALL_NUMBER)


def masked(known: Vocabulary, text: str, data: str = "") -> str:
    """Free text without the class's names, unless they are words of `data`. A nickname stays."""
    spared = set(_WORD.findall(data))

    def word(match: re.Match[str]) -> str:
        is_personal = known.is_name(match[0]) or match[0] in known.numbers
        return MASK if is_personal and match[0] not in spared else match[0]

    return _WORD.sub(word, _PERSONAL_DATA.sub(MASK, text))


def _library_names(statements: list[ast.stmt]) -> set[str]:
    """Attributes, keywords and imports that the code uses without defining them."""
    used: set[str] = set()
    defined: set[str] = set()
    for node in _nodes(statements):
        match node:
            case ast.Attribute(attr=name, ctx=ast.Load()) | ast.keyword(arg=str(name)):
                used.add(name)
            case ast.ImportFrom(str(module), names) if module.partition(".")[0] in LIBRARIES:
                used.update(module.split("."), (alias.name for alias in names))
            case ast.alias(name) if name.partition(".")[0] in LIBRARIES:
                used.update(name.split("."))
            case ast.Attribute(attr=name) | ast.Name(name, ast.Store()) | ast.arg(name):
                defined.add(name)
            case ast.FunctionDef(name) | ast.ClassDef(name):
                defined.add(name)
    return used - defined


def _local_names(statements: list[ast.stmt]) -> set[str]:
    """The variables of functions: code is unreadable without them, and nobody signs with one."""
    inside = list(_nodes(node for node in _nodes(statements) if isinstance(node, FUNCTIONS)))
    stored = {n.id for n in inside if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    return stored | {node.arg for node in inside if isinstance(node, ast.arg)}


def _nodes(trees: Iterable[ast.AST]) -> Iterator[ast.AST]:
    for tree in trees:
        yield from ast.walk(tree)
