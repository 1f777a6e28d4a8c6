"""Statements in Markdown: the part of a page that sets one exercise, less any solution."""

from __future__ import annotations

import re
from textwrap import dedent

from grader.text import fold

SOLUTION_WORD = re.compile(r"(?<![a-z])(?:corr(?:iges?|ections?)?|solutions?|reponses?)(?![a-z])")

_FRONT_MATTER = re.compile(r"\A---\n(.*?)\n---\n", re.S)
_ADMONITION = re.compile(r"(?m)^([ \t]*)((?:\?\?\?\+?|!!!|===) .*)\n(?:\1[ \t]+.*\n|[ \t]*\n)*")
_FENCED = re.compile(r"(?ms)^[ \t]*(```+|~~~+).*?^[ \t]*\1[ \t]*$")
_PART_START = re.compile(r"(?m)^(?:#+ |(?:\?\?\?\+?|!!!) +(?:question|example|exercice))")
_MACRO_LINE = re.compile(r"(?m)^[ \t]*(?:\{\{.*\}\}|--8<--.*)[ \t]*\n")
EDITOR = re.compile(r"""\{\{\s*IDEv?\(\s*(?:py_name\s*=\s*)?["']([^"']*)["'](.*?)\)\s*\}\}""", re.S)


def title_of(page: str) -> str:
    front = _FRONT_MATTER.match(page)
    named = front and re.search(r"(?m)^title: *(.+)", front[1])
    found = named or re.search(r"(?m)^#+ +(.+)", _FENCED.sub("", page))
    return found[1].strip(" \"'") if found else ""


def part_for(page: str, editor: re.Match[str]) -> str:
    """The whole page, unless it sets other exercises too."""
    editors = list(EDITOR.finditer(page))
    if len(editors) == 1:
        return page
    previous = max((other.end() for other in editors if other.end() <= editor.start()), default=0)
    outside_code = _FENCED.sub(lambda block: " " * len(block[0]), page)
    starts = _PART_START.finditer(outside_code, previous, editor.start())
    return dedent(page[max((s.start() for s in starts), default=previous) : editor.start()])


def for_students(page: str, solution: str, starter: str) -> str:
    """Without the site's own macros, its folded solutions, or code that gives this one away."""
    telling = _code_lines(solution) - _code_lines(starter)
    telling = {line for line in telling if not line.startswith(("assert", "print", "def", "class"))}

    def unless_telling(block: re.Match[str]) -> str:
        return "" if 2 * len(telling & _code_lines(block[0])) > len(telling) else block[0]

    page = _without_solutions(_FRONT_MATTER.sub("", page).rstrip() + "\n")
    page = re.sub(r"(?s)<!--.*?-->|\{#.*?#\}", "", _MACRO_LINE.sub("", EDITOR.sub("", page)))
    return _FENCED.sub(unless_telling, page).strip() + "\n"


def _without_solutions(page: str) -> str:
    def kept(block: re.Match[str]) -> str:
        head, _, body = block[0].partition("\n")
        return "" if SOLUTION_WORD.search(fold(head)) else f"{head}\n{_without_solutions(body)}"

    return _ADMONITION.sub(kept, page)


def _code_lines(code: str) -> set[str]:
    return {"".join(line.partition("#")[0].split()) for line in code.split("\n")} - {""}
