"""Draws and shrinks cases with Hypothesis. Only a changed spec or a long failure imports this."""

from __future__ import annotations

import re
import zlib
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from hypothesis import HealthCheck, Phase, Verbosity, given, seed, settings
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir

from grader import strategies
from grader.execution.cases import weight
from grader.execution.holds import names_in, run_helpers
from grader.model.exercise import Drawing, Exercise
from grader.model.plan import Given
from grader.planning.secrets import cache_folder
from grader.strategies.objects import as_one_input
from grader.values.decode import decode, is_plain
from grader.values.encode import encode, to_json

_MAX_SHRINK_CALLS = 200

# Or it leaves a `.hypothesis` folder wherever the teacher stands.
set_hypothesis_home_dir(cache_folder() / "hypothesis")


class NotAStrategyError(Exception):
    """Holds the name under `given`."""


class NotPlainError(Exception):
    """A drawn value cannot be stored as data."""


class _FailsError(Exception):
    pass


class _Enough(BaseException):
    """Not an Exception, so that Hypothesis lets it through at once."""


class CaseGenerator:
    def __init__(self, exercise: Exercise) -> None:
        ready_made = {name: getattr(strategies, name) for name in strategies.__all__}
        self._names = {"st": st} | ready_made | run_helpers(exercise, exercise.helpers)

    def _strategy(self, sources: dict[str, str]) -> st.SearchStrategy[Given]:
        codes = {name: compile(source, "<given>", "eval") for name, source in sources.items()}

        def build(name: str, drawn: Given) -> st.SearchStrategy[Any]:
            strategy = eval(codes[name], self._names | drawn)
            if not isinstance(strategy, st.SearchStrategy):
                raise NotAStrategyError(name)
            return strategy

        # Building a strategy costs more than drawing from it.
        fixed = {n: build(n, {}) for n, s in sources.items() if not names_in([s]) & set(sources)}

        @st.composite
        def cases(draw: st.DrawFn) -> Given:
            drawn: Given = {}
            for name in sources:
                drawn[name] = draw(fixed[name] if name in fixed else build(name, drawn))
            return {name: as_one_input(value) for name, value in drawn.items()}

        return cases()

    def draw(self, sources: dict[str, str], count: int, salt: str) -> list[str]:
        """Up to `count` distinct cases as JSON, the simplest first."""
        found: dict[str, int] = {}

        def keep(case: Given) -> None:
            found[_stored(case)] = weight(case)
            if len(found) == count:
                raise _Enough

        # More tries than cases, since different draws may give equal values.
        _run(self._strategy(sources), keep, count * 2, salt, [Phase.generate])
        return sorted(found, key=lambda text: (found[text], len(text), re.findall(r"\d", text)))

    def search(self, drawing: Drawing, fails: Callable[[Given], bool | None]) -> None:
        verdicts: dict[str, bool | None] = {}

        def test(case: Given) -> None:
            text = _stored(case)
            if text not in verdicts:
                verdicts[text] = fails(decode(text.encode()))
            if verdicts[text] is None or len(verdicts) == drawing.count + _MAX_SHRINK_CALLS:
                raise _Enough
            if verdicts[text]:
                raise _FailsError

        _run(
            self._strategy(drawing.strategies),
            test,
            drawing.count,
            "",
            [Phase.generate, Phase.shrink],
        )


def _stored(case: Given) -> str:
    text = to_json(encode(case))
    if not is_plain(text):
        raise NotPlainError
    return text


def _run(
    strategy: st.SearchStrategy[Given],
    body: Callable[[Given], None],
    count: int,
    salt: str,
    phases: list[Phase],
) -> None:
    @seed(zlib.crc32(salt.encode()))
    @settings(
        max_examples=count,
        phases=phases,
        database=None,
        deadline=None,
        derandomize=False,
        report_multiple_bugs=False,
        print_blob=False,
        verbosity=Verbosity.quiet,
        suppress_health_check=list(HealthCheck),
    )
    @given(strategy)
    def test(case: Given) -> None:
        body(case)

    with suppress(_FailsError, _Enough):
        test()
