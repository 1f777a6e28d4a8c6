"""From a check as it is written to a check as it is run. Each kind reads its own keys."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any

from grader.checks import KINDS
from grader.message import Text
from grader.model.exercise import Check, Kind, Source
from grader.spec.document import Document, Location
from grader.spec.schema import CheckSpec
from grader.spec.shape import suggestion
from grader.spec.sources import Sources
from grader.values.compare import Comparison

_SHARED_KEYS = {"id", "title", "hint", "points", "hidden", "needs", "review_if"}


def text_of(text: object) -> Text | None:
    return dict(text) if isinstance(text, dict) and text else None


class CheckReader:
    """The `WrittenCheck` that a kind of check is given. Its methods are documented there."""

    def __init__(self, document: Document, sources: Sources, spec: CheckSpec, at: Location) -> None:
        self._document, self._sources, self._spec, self._at = document, sources, spec, at

    def checks(self, has_faulty_key: bool) -> list[Check]:
        """After a faulty key, others may only seem to be missing or out of place."""
        by_key = {key: kind for kind in KINDS.values() for key in kind.keys}
        name = next((key for key in by_key if self.value(key) is not None), None)
        if name is None:
            if not has_faulty_key:
                self.complain(self.line(), "spec.no_kind", kinds=", ".join(by_key))
            return []
        kind = by_key[name]
        if not has_faulty_key:
            for key in sorted(
                self._spec.model_fields_set - {*_SHARED_KEYS, *kind.keys, *kind.options}
            ):
                self.complain(self.line(key), "spec.misplaced_key", key=key, kind=name)
            for key in kind.required:
                if self.value(key) is None:
                    self.complain(self.line(), "spec.missing_key", key=key)
        try:
            re.compile(self._spec.review_if or "")
        except re.error as error:
            self.complain(self.line("review_if"), "spec.bad_pattern", error=error)
        return kind.read(self)

    def check(self, kind: Kind) -> Check:
        spec = self._spec
        return Check(
            spec.id,
            kind,
            self.line(),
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

    def value(self, key: str) -> Any:
        return getattr(self._spec, key)

    def expression(self, source: str, *at: str | int) -> str:
        return expression(self._document, source, (*self._at, *at))

    def expressions(self, key: str) -> dict[str, str]:
        sources: dict[str, str] = self.value(key) or {}
        for name in sources:
            if not name.isidentifier():
                self.complain(self.line(key, name), "spec.bad_name", name=name)
        return {name: self.expression(source, key, name) for name, source in sources.items()}

    def code(self, key: str) -> Source:
        return self._sources.code(self.value(key), (*self._at, key))

    def line(self, *at: str | int) -> int:
        return self._document.line((*self._at, *at))

    def text_line(self, key: str) -> int:
        return self._document.text_line((*self._at, key))

    def is_python(self, source: str, line: int) -> bool:
        return check_syntax(self._document, source, line, "exec")

    def complain(self, line: int, message: str, /, **values: object) -> None:
        self._document.complain(line, message, **values)

    def complain_of_name(self, line: int, name: str, known: Iterable[str]) -> None:
        self.complain(line, "spec.unknown", name=name, advice=suggestion(name, known))


def expression(document: Document, source: str, at: Location) -> str:
    """An expression may run over several lines without brackets."""
    source = source.strip()
    source = f"({source}\n)" if "\n" in source else source
    check_syntax(document, source, at, "eval")
    return source


def check_syntax(document: Document, source: str, at: Location | int, mode: str) -> bool:
    try:
        compile(source, "", mode, dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        document.complain(at, "spec.syntax", error=getattr(error, "msg", error))
        return False
    return True
