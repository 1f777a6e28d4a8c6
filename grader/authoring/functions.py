"""The checks and questions that a draft adds for a function of plain values."""

from __future__ import annotations

import ast
from collections.abc import Collection
from dataclasses import dataclass

from grader.authoring.inputs.experiments import Run
from grader.authoring.inputs.exploration import ARGUMENTS, Doubt, Exploration, Findings
from grader.authoring.inputs.results import follows_a_set, open_results
from grader.authoring.inputs.strictness import Strictness
from grader.authoring.material import Drafted, Keys
from grader.authoring.stubs import CONSTANTS
from grader.locale import Wording
from grader.model.plan import Given
from grader.values.show import show

# The kinds of input that may be asked about, those on which most code goes wrong first.
_ASKED = (
    *("empty", "refused", "absent", "lengths", "negative", "unsorted", "unusual", "ties", "zero"),
    *("smaller", "arguments", "other", "length", "position", "larger", "characters", "spaces"),
)
_ORDINARY = ("ties", "absent", "unsorted")
_LINE = 72


@dataclass(frozen=True)
class FunctionDraft:
    call: str
    found: Findings
    shown: list[Run]
    results: dict[str, str]  # by kind of open result, its `when`
    has_no_order: bool  # the solution's own order is that of a set
    words: Wording

    @classmethod
    def of(
        cls,
        function: ast.FunctionDef,
        exploration: Exploration,
        calls: list[Given],
        strictness: Strictness,
        words: Wording,
    ) -> FunctionDraft | None:
        found = exploration.findings(calls)
        if found is None:
            return None
        shown = [run for run in exploration.shown if run.status == "value"]
        runs = [*shown, *found.drawn, *found.chosen]
        results = dict(open_results(function, shown, runs, strictness))
        call = strictness.form.format(exploration.call)
        changed = [
            name for name, value in exploration.examples[0].case.items() if _may_change(value)
        ]
        if strictness.ignores_result and changed and any(run.value is not None for run in runs):
            call = f"[{call}, {', '.join(changed)}][1:]"
        has_no_order = follows_a_set(function, runs)
        if has_no_order:
            results.pop("order", None)
        return cls(call, found, shown, results, has_no_order, words)

    @property
    def doubts(self) -> list[Doubt]:
        """Those that are most worth asking first."""
        return sorted(self.found.doubts, key=worth)

    @property
    def is_passed_by_a_constant(self) -> bool:
        """Of the teacher's own examples."""
        constants = map(ast.literal_eval, CONSTANTS)
        return any(all(run.value == constant for run in self.shown) for constant in constants)

    @property
    def needed_questions(self) -> int:
        return len(self.results) + int(self.found.is_all_guessed)

    def drafted(self, asked: Collection[Doubt], with_shown: bool) -> Drafted:
        """`with_shown` lists the teacher's own calls too, for lack of a check of examples."""
        found, checks = self.found, list[Keys]()
        shown = [run.case for run in self.shown]
        if len(found.drawn) > 1 and any(run.case not in shown for run in found.drawn):
            checks.append({"id": "any-input", "points": 2, "given": found.given, "call": self.call})
        listed = [*(self.shown if with_shown else []), *found.chosen]
        if found.is_all_guessed:  # its one question covers these too
            asked = [doubt for doubt in found.doubts if doubt.kind in _ORDINARY]
        if asked and not listed:  # whatever the answers, something is compared
            listed = self.shown[:2]
        listed += [run for doubt in asked for run in doubt.runs]
        if listed:
            checks.append({"id": "edge-cases", "given": _listing(listed), "call": self.call})
        whens = self.results | {doubt.kind: doubt.when for doubt in asked}
        if found.is_all_guessed:
            whens = self.results | {"guessed": self._unlike_shown()}
        questions = [
            {"id": kind, "when": when, "about": self.words(f"about.{kind}"), "answer": "open"}
            for kind, when in whens.items()
        ]
        return Drafted(checks, questions if checks else [])

    def _unlike_shown(self) -> str:
        if not self.shown:
            return "True"
        names = ", ".join(self.shown[0].case)
        return f"[{names}] not in {show([list(run.case.values()) for run in self.shown[:8]])}"


def _may_change(value: object) -> bool:
    return isinstance(value, list | dict | set)


def worth(doubt: Doubt) -> int:
    """The lower, the sooner it is asked."""
    return _ASKED.index(doubt.kind) - (
        8 if doubt.is_decided_by_code else 4 if doubt.tells_mutants else 0
    )


def _listing(runs: list[Run]) -> dict[str, str]:
    names = list(runs[0].case)
    values = (run.case[names[0]] if len(names) == 1 else tuple(run.case.values()) for run in runs)
    texts = list(dict.fromkeys(map(show, values)))
    rows = [texts[0]]
    for text in texts[1:]:
        if len(rows[-1]) + len(text) < _LINE:
            rows[-1] += f", {text}"
        else:
            rows.append(text)
    inside = rows[0] if len(rows) == 1 else "".join(f"\n  {row}," for row in rows) + "\n"
    strategy = f"st.sampled_from([{inside}])"
    if len(names) == 1:
        return {names[0]: strategy}
    parts = {name: f"st.just({ARGUMENTS}[{position}])" for position, name in enumerate(names)}
    return {ARGUMENTS: strategy} | parts
