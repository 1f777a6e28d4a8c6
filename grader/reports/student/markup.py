"""The Jinja2 environment, and the few things that become markup rather than text."""

from __future__ import annotations

import re
from difflib import SequenceMatcher
from functools import cache, lru_cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape
from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Name, Number, Operator, String

from grader.locale import Wording
from grader.message import Message, Text
from grader.reports.student import plot
from grader.reports.student.case_rows import Row, rows_of

_STYLES = ((Comment, "c"), (String, "s"), (Number, "n"), (Keyword, "k"), (Operator.Word, "k"))
_STYLES += ((Name.Function, "f"), (Name.Class, "f"))  # type: ignore[assignment]
_MAX_HIGHLIGHTED = 60_000  # characters; a longer file is shown plain
_MAX_LINE = 2000
_TOKEN = re.compile(r"[\w.]+|\W")


@cache
def environment(language: str) -> Environment:
    words = Wording(language)

    def say(said: Message | Text) -> Markup:
        pieces = words.pieces(said)
        return Markup(
            "".join(f"<code>{escape(t)}</code>" if code else escape(t) for t, code in pieces)
        )

    @lru_cache(maxsize=1024)
    def translate(key: str, /, **values: Any) -> Markup:
        return say(Message.of(key, **values))

    jinja = Environment(
        loader=PackageLoader("grader.reports.student"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    jinja.filters.update(say=say, plain=words.plain, number=words.number, highlight=highlight)
    jinja.globals.update(t=translate, language=language, rows_of=rows_of, marked=marked, plot=plot)
    return jinja


def render(template: str, language: str, **values: Any) -> bytes:
    page = environment(language).get_template(template).render(values)
    return page.encode(errors="backslashreplace")


def marked(row: Row) -> Markup:
    if row.compared is None:
        return escape(row.text)
    expected, obtained = differences(*row.compared)
    return expected if row.part == "expected" else obtained


@lru_cache(maxsize=1024)
def differences(expected: str, obtained: str) -> tuple[Markup, Markup]:
    """Both texts, with a mark on what each has that the other lacks."""
    ours, theirs = _TOKEN.findall(expected), _TOKEN.findall(obtained)
    left, right = Markup(), Markup()
    for change, start, end, low, high in SequenceMatcher(None, ours, theirs).get_opcodes():
        left += _marked("".join(ours[start:end]), change != "equal")
        right += _marked("".join(theirs[low:high]), change != "equal")
    return left, right


def _marked(text: str, differs: bool) -> Markup:
    return Markup("<mark>{}</mark>").format(text) if differs and text else escape(text)


def highlight(source: str) -> list[Markup]:
    """Line by line, so that each line can be linked to."""
    source = source.rstrip("\n")
    lines = source.split("\n")
    if len(source) > _MAX_HIGHLIGHTED or max(map(len, lines)) > _MAX_LINE:
        return [escape(line) for line in lines]
    # Classmates share much of their text, and lexing is the slow part of a page.
    return [line for block in _blocks(lines) for line in _highlighted(block)]


def _blocks(lines: list[str]) -> list[str]:
    """Each line alone, except that a triple-quoted string stays in one piece."""
    blocks: list[list[str]] = []
    in_string = False
    for line in lines:
        if in_string:
            blocks[-1].append(line)
        else:
            blocks.append([line])
        in_string ^= (line.count('"""') + line.count("'''")) % 2 == 1
    return ["\n".join(block) for block in blocks]


@lru_cache(maxsize=20_000)
def _highlighted(block: str) -> tuple[Markup, ...]:
    html = []
    for _, kind, text in _lexer().get_tokens_unprocessed(block):
        style, safe = _style(kind), str(escape(text))
        html.append(
            f"<i class={style}>" + safe.replace("\n", f"</i>\n<i class={style}>") + "</i>"
            if style
            else safe
        )
    return tuple(map(Markup, "".join(html).split("\n")))


@cache
def _lexer() -> PythonLexer:
    return PythonLexer()


@cache
def _style(kind: Any) -> str | None:
    return next((style for family, style in _STYLES if kind in family), None)
