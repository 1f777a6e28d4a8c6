"""From a check as it is written to a check as it is run."""

from __future__ import annotations

import ast
import doctest
import re
from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from keyword import iskeyword
from pathlib import PurePosixPath

from grader.model import exercise as model
from grader.model.exercise import Check, Source
from grader.model.results import Text
from grader.source.methods import CONSTRUCTS
from grader.spec.document import Document, Location
from grader.spec.schema import CheckSpec
from grader.spec.shape import suggestion
from grader.spec.sources import Sources
from grader.values.compare import Comparison

_USUAL_NAMES = (
    *CONSTRUCTS,
    "sorted",
    "reversed",
    "reverse",
    "sort",
    "max",
    "min",
    "sum",
    "len",
    "count",
)
_ANY = {"id", "title", "hint", "points", "hidden", "needs", "review_if"}
_RUNS = _ANY | {"compare", "steps", "seconds"}
# By the key that makes the kind, in order of precedence: the keys that go with it.
KINDS = {
    "examples": _RUNS | {"figures"},
    "growth": _RUNS | {"sized", "call", "holds", "sizes"},
    "script": _RUNS | {"given", "holds", "cases", "keep_going", "figures"},
    "call": _RUNS | {"given", "holds", "cases", "at_least", "rules", "figures"},
    "forbid": _ANY | {"require", "unless"},
    "require": _ANY,
    "pytest": _RUNS | {"tests"},
    "manual": _ANY | {"marker"},
}


def text_of(text: object) -> Text | None:
    return dict(text) if isinstance(text, dict) and text else None


class CheckReader:
    def __init__(self, document: Document, sources: Sources, spec: CheckSpec, at: Location) -> None:
        self._document, self._sources, self._spec, self._at = document, sources, spec, at

    def _complain(self, key: str, message: str, /, **values: object) -> None:
        self._document.complain((*self._at, key), message, **values)

    def checks(self, has_faulty_key: bool) -> list[Check]:
        spec, written = self._spec, self._spec.model_fields_set
        name = next((kind for kind in KINDS if getattr(spec, kind) is not None), None)
        if name is None:
            if not has_faulty_key:
                self._document.complain(self._at, "spec.no_kind", kinds=", ".join(KINDS))
            return []
        for key in sorted(written - KINDS[name] - {name}) if not has_faulty_key else ():
            self._complain(key, "spec.misplaced_key", key=key, kind=name)
        for key in ("sized", "call") if name == "growth" and not has_faulty_key else ():
            if getattr(spec, key) is None:
                self._document.complain(self._at, "spec.missing_key", key=key)
        self._check_expressions()
        self._check_method_names()
        try:
            re.compile(spec.review_if or "")
        except re.error as error:
            self._complain("review_if", "spec.bad_pattern", error=error)
        check = Check(
            spec.id,
            model.Method(
                tuple(spec.forbid or ()), tuple(spec.require or ()), tuple(spec.unless or ())
            ),
            self._document.line(self._at),
            spec.points,
            text_of(spec.title),
            text_of(spec.hint),
            spec.hidden,
            comparison=Comparison(**dict(spec.compare)),
            steps=spec.steps,
            seconds=spec.seconds,
            figures=spec.figures,
            review_if=spec.review_if or "",
        )
        if name == "pytest":
            return list(self._tests(check))
        return [replace(check, kind=self._kind(name) or check.kind)]

    def _check_expressions(self) -> None:
        spec, at = self._spec, self._at
        for key in ("given", "sized", "call"):
            for name, source in (getattr(spec, key) or {}).items():
                if not name.isidentifier():
                    self._document.complain((*at, key, name), "spec.bad_name", name=name)
                check_syntax(self._document, _one_line(source), (*at, key, name), "eval")
        if spec.holds:
            check_syntax(self._document, _one_line(spec.holds), (*at, "holds"), "eval")
        for index, rule in enumerate(spec.rules or ()):
            check_syntax(self._document, _one_line(rule.holds), (*at, "rules", index), "eval")

    def _check_method_names(self) -> None:
        """A name that no code can use would forbid nothing, and nobody would notice."""
        for key in ("forbid", "require", "unless"):
            for name in set(getattr(self._spec, key) or ()) - set(_USUAL_NAMES):
                is_name = all(
                    part.isidentifier() and not iskeyword(part) for part in name.split(".")
                )
                if not is_name or get_close_matches(name, _USUAL_NAMES, cutoff=0.9):
                    self._complain(
                        key,
                        "spec.unknown",
                        name=name,
                        advice=suggestion(
                            name, _USUAL_NAMES if is_name or "(" in name else CONSTRUCTS
                        ),
                    )

    def _kind(self, name: str) -> model.Kind | None:
        spec = self._spec
        given, calls = _expressions(spec.given), _expressions(spec.call)
        holds = spec.holds and _one_line(spec.holds)
        if name == "examples":
            return model.Examples(tuple(self._examples(spec.examples or "")))
        if name == "growth":
            sizes = tuple(sorted(set(spec.sizes or ())))
            return model.Growth(spec.growth or "", _expressions(spec.sized), calls, holds, sizes)
        if name == "script":
            runs = [
                model.Run(
                    tuple(run.typed), run.prints, self._document.line((*self._at, "script", i))
                )
                for i, run in enumerate(spec.script or ())
            ] or [model.Run((), None, self._document.line(self._at))]
            return model.Script(tuple(runs), given, holds, spec.cases or 20, bool(spec.keep_going))
        if name == "call":
            rules = [
                model.Rule(text_of(r.name) or {}, _one_line(r.holds)) for r in spec.rules or ()
            ]
            share = (spec.at_least or 100) / 100
            return model.Property(given, calls, holds, spec.cases or 100, share, tuple(rules))
        if name == "manual":
            return model.Manual(text_of(spec.manual) or {}, tuple(spec.marker or ()))
        return None

    def _examples(self, text: str) -> Iterator[model.Example]:
        first = self._document.text_line((*self._at, "examples"))
        try:
            examples = doctest.DocTestParser().get_examples(text)
        except ValueError as error:
            number = re.match(r"line (\d+)", str(error))
            self._document.complain(first + int(number[1]) - 1 if number else first, "spec.doctest")
            return
        if not examples:
            self._complain("examples", "spec.no_examples")
        for example in examples:
            line = first + example.lineno
            raises = example.exc_msg and re.split(r"[:\s]", example.exc_msg)[0].rpartition(".")[2]
            if check_syntax(self._document, example.source, line, "exec"):
                want = example.want.replace("<BLANKLINE>", "")
                yield model.Example(example.source, want, raises, line)

    def _tests(self, check: Check) -> Iterator[Check]:
        source = self._sources.code(self._spec.pytest or "", (*self._at, "pytest"))
        try:
            tests = list(_test_names(ast.parse(source.text).body))
        except (SyntaxError, ValueError):  # already reported
            return
        if source.text and not tests:
            self._complain("pytest", "spec.no_tests", file=source.name)
        points = self._spec.tests or {}
        for name in sorted(set(points) - set(tests)):
            advice = suggestion(name, tests)
            self._document.complain(
                (*self._at, "tests", name), "spec.unknown", name=name, advice=advice
            )
        file = Source(PurePosixPath(source.name.replace("\\", "/")).name, source.text)
        for test in tests:
            kind, worth = model.Pytest(file, test, test in points), points.get(test, check.points)
            yield replace(check, id=f"{check.id}/{test}", kind=kind, points=worth)


def _test_names(body: list[ast.stmt], prefix: str = "") -> Iterator[str]:
    for node in {getattr(node, "name", ""): node for node in body}.values():
        if isinstance(node, ast.FunctionDef) and node.name.startswith("test"):
            yield prefix + node.name
        elif isinstance(node, ast.ClassDef) and (
            node.name.startswith("Test") or any("TestCase" in ast.unparse(b) for b in node.bases)
        ):
            yield from _test_names(node.body, f"{prefix}{node.name}::")


def _one_line(source: str) -> str:
    """An expression may run over several lines without brackets."""
    return f"({source.strip()}\n)" if "\n" in source.strip() else source.strip()


def _expressions(sources: dict[str, str] | None) -> dict[str, str]:
    return {name: _one_line(source) for name, source in (sources or {}).items()}


def check_syntax(document: Document, source: str, at: Location | int, mode: str) -> bool:
    try:
        compile(source, "", mode, dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        document.complain(at, "spec.syntax", error=getattr(error, "msg", error))
        return False
    return True
