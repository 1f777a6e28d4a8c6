"""Finds the inputs on which a function may be graded, and those that must be asked about."""

from __future__ import annotations

import ast
import builtins
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from grader.authoring.inputs.clues import Clues
from grader.authoring.inputs.domain import Domain
from grader.authoring.inputs.experiments import Experiments, Run, Target
from grader.authoring.inputs.guesses import CALLS, guesses
from grader.authoring.inputs.results import other_tie_breaks
from grader.authoring.inputs.scalars import FORM, Context, distinct
from grader.authoring.inputs.variations import Variations
from grader.authoring.mutants import mutants
from grader.model.plan import Given

ARGUMENTS = "arguments"  # the name under which a check lists its cases

_RESERVED = {ARGUMENTS, "after", "expected", "item", "part", "piece", "plots", "printed", "result"}
_RESERVED |= {"pair", "row", "st", *dir(builtins)}
_EXAMPLE_STEPS = 100_000
_CASE_STEPS = (3000, 20_000)  # the least and the most that a case is given
_VARIATIONS = 500
_MAX_MUTANTS = 40
_MAX_DRAWS = 3
_FURTHER = ("larger", "smaller", "arguments")
_MAX_CHOSEN = 8
_LISTED = 12  # cases, when none are drawn
_PER_DOUBT = 4
_MAX_CASE_LENGTH = 150
_UNRELATED = 2  # more numbers than this, of which nothing is known, may well constrain each other
_MISUNDERSTOOD = 0.2  # if the solution fails on more of a domain, something else defines it


@dataclass(frozen=True)
class Doubt:
    """Inputs beyond the teacher's examples."""

    kind: str
    when: str
    runs: list[Run]
    tells_mutants: bool  # a small change to the solution shows only there
    is_decided_by_code: bool  # the solution has a branch for them, or breaks their ties one way


@dataclass
class Findings:
    given: dict[str, str] = field(default_factory=dict)  # empty if no strategy is safe
    drawn: list[Run] = field(default_factory=list)
    chosen: list[Run] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    is_all_guessed: bool = False  # even the drawn and chosen inputs may be outside the exercise


class Exploration:
    def __init__(
        self,
        clues: Clues,
        experiments: Experiments,
        draw: Callable[[dict[str, str]], list[Given]],
        taken: Iterable[str],
    ) -> None:
        """`taken` are the solution's own names, which the name of an input must not hide."""
        self._clues, self._experiments, self._draw = clues, experiments, draw
        self._taken = _RESERVED | set(taken)
        self._parameters: dict[str, str] = {}
        self._pool: dict[str, Run] = {}
        self._tied: set[str] = set()  # the cases whose result depends on how ties are broken
        self._shows_refusal = False
        self.examples: list[Run] = []
        self.shown: list[Run] = []  # the examples, if they are the teacher's

    @property
    def call(self) -> str:
        return self._target(self._parameters).call

    def findings(self, calls: list[Given]) -> Findings | None:
        """None if the function takes no plain input, or does not always answer alike."""
        is_guessed = False
        if not calls:
            calls, is_guessed = self._guessed_calls()
            self._start(calls)
        else:
            self.shown = self._start(calls)
        if not any(run.status == "value" for run in self.examples) or not self._is_steady():
            return None
        self._run(self._varied(self.examples))
        found, domain = self._safe_domain()
        self._run(self._varied(found.drawn))
        self._choose(found, domain)
        found.is_all_guessed |= is_guessed
        return found

    def _target(self, parameters: dict[str, str]) -> Target:
        signature = self._clues.function.args
        positional = [parameter.arg for parameter in (*signature.posonlyargs, *signature.args)]
        passed, is_in_order = [], True
        for position, (name, parameter) in enumerate(parameters.items()):
            is_in_order &= positional[position : position + 1] == [parameter]
            passed.append(name if is_in_order else f"{parameter}={name}")
        function = self._clues.function.name
        return Target(function, f"{function}({', '.join(passed)})", self._clues.code)

    def _names(self, parameters: Iterable[str], taken: set[str]) -> dict[str, str]:
        return {f"{name}_" if name in taken else name: name for name in parameters}

    def _guessed_calls(self) -> tuple[list[Given], bool]:
        """The first guess that the solution accepts, and whether another type would do too."""
        tried = list(guesses(self._clues))
        if not tried:
            return [], False
        names = self._names(tried[0].calls[0], self._taken)
        cases = [_renamed(call, names) for guess in tried for call in guess.calls]
        runs = self._experiments.runs(self._target(names), cases, _CASE_STEPS[0])
        outcomes = [runs[at : at + CALLS] for at in range(0, len(runs), CALLS)]
        accepted = [
            guess
            for guess, own in zip(tried, outcomes, strict=False)
            if all(run.status == "value" for run in own)
        ]
        if not accepted:
            return [], False
        best = accepted[0]
        if set(best.unhinted.values()) <= {"int"}:
            return best.calls, len(best.unhinted) > _UNRELATED
        return best.calls, any(guess.unhinted != best.unhinted for guess in accepted)

    def _start(self, calls: list[Given]) -> list[Run]:
        """Runs the calls that pass the commonest set of parameters."""
        known = (tuple(call) for call in calls if call and set(call) <= set(self._clues.stated))
        for parameters, _ in Counter(known).most_common(1):
            taken = self._taken | ({"numbers"} if "." in repr(calls) else set())
            self._parameters = self._names(parameters, taken)
            cases = [_renamed(c, self._parameters) for c in calls if tuple(c) == parameters]
            cases.sort(key=lambda case: len(repr(case)))
            runs = self._experiments.runs(self._target(self._parameters), cases, _EXAMPLE_STEPS)
            self._shows_refusal = any(run.status == "raised" for run in runs)
            self.examples = [run for run in runs if run.status != "raised"]
        return self.examples

    def _is_steady(self) -> bool:
        """Not if it draws at random, or remembers earlier calls."""
        runs = [run for run in self.examples if run.status == "value"][:10] * 3
        target, cases = self._target(self._parameters), [run.case for run in runs]
        again = self._experiments.runs(target, cases, _EXAMPLE_STEPS, seed=1)
        return all(a.shown == b.shown for a, b in zip(runs, again, strict=False))

    def _varied(self, runs: list[Run]) -> list[Given]:
        cases = [run.case for run in runs if len(repr(run.case)) <= 2 * _MAX_CASE_LENGTH]
        varied = Variations(self._clues.constants()).of(cases, _VARIATIONS) if cases else []
        return [case for case in varied if len(repr(case)) <= 2 * _MAX_CASE_LENGTH]

    @cached_property
    def _tie_breaks(self) -> list[str]:
        """Those that the teacher's own calls leave open."""
        texts = list(other_tie_breaks(self._clues.function))
        settled = self._differences(texts, [run for run in self.shown if run.status == "value"])
        return [text for text, cases in zip(texts, settled, strict=True) if not cases]

    def _differences(
        self, texts: list[str], runs: list[Run], first_only: bool = False
    ) -> list[set[int]]:
        target = self._target(self._parameters)
        return self._experiments.differences(target, texts, runs, first_only)

    def _run(self, cases: list[Given]) -> list[Run]:
        """The runs of those that there was time for."""
        least, most = _CASE_STEPS
        steps = min(max(least, *(2 * run.steps for run in self.examples)), most)
        new = [case for case in cases if repr(case) not in self._pool]
        runs = self._experiments.runs(self._target(self._parameters), new, steps) if new else []
        self._pool |= {repr(run.case): run for run in runs}
        answered = [run for run in runs if run.status == "value"]
        for indices in self._differences(self._tie_breaks, answered):
            self._tied.update(repr(answered[index].case) for index in indices)
        return [self._pool[repr(case)] for case in cases if repr(case) in self._pool]

    @cached_property
    def _usual_results(self) -> set[type]:
        return {_kind(run.value) for run in self.examples if run.status == "value"}

    def _fault(self, run: Run) -> str | None:
        """Why an input that looks like the examples cannot be graded unasked."""
        if run.status != "value":
            return run.status
        if _kind(run.value) not in self._usual_results:
            return "unusual"
        return "ties" if repr(run.case) in self._tied else None

    def _domain(self, context: Context) -> Domain:
        return Domain([run.case for run in self.examples], self._parameters, self._clues, context)

    def _within(self, domain: Domain, context: Context) -> list[Run]:
        runs = (run for run in self._pool.values() if _greatest(run) <= context.ceiling)
        return [run for run in runs if not domain.broken_by(run.case)]

    def _safe_domain(self) -> tuple[Findings, Domain]:
        """Narrows the domain until the solution has an ordinary answer all over it."""
        compares = bool(self._clues.comparisons())
        context, draws = Context(allows_ties=not compares, is_guessed=not self.shown), 0
        values = (value for run in self.shown for value in run.case.values())
        shows_order = any(type(v) in (list, tuple) and len(distinct(v)) > 1 for v in values)
        if not (self._clues.says_sorted or (shows_order and compares)):
            context = replace(context, allows_disorder=self._ignores_order)
        attempts: list[tuple[Domain, list[Run]]] = []
        while True:
            domain = self._domain(context)
            runs = self._within(domain, context)
            is_whole = True
            if draws < _MAX_DRAWS and not any(map(self._fault, runs)):
                draws += 1
                cases = self._draw(domain.given)
                drawn = self._run([{name: c[name] for name in self._parameters} for c in cases])
                is_whole = len(drawn) == len(cases) > 0
                if is_whole and not any(map(self._fault, drawn)):
                    return Findings(domain.given, drawn), domain
                runs += drawn
            narrower = self._narrower(context, runs, is_whole)
            attempts.append((domain, runs))
            if narrower is None:
                domain, runs = max(reversed(attempts), key=lambda tried: self._yield(tried[1]))
                failures = sum(run.status != "value" for run in runs)
                return Findings(is_all_guessed=failures > _MISUNDERSTOOD * len(runs)), domain
            context = narrower

    def _yield(self, runs: list[Run]) -> float:
        """The share of them that can be graded unasked. A handful of runs proves little."""
        return sum(not self._fault(run) for run in runs) / (len(runs) + 5)

    def _narrower(self, context: Context, runs: list[Run], is_whole: bool) -> Context | None:
        faults = set(map(self._fault, runs))
        if "ties" in faults and not context.avoids_ties:
            return replace(context, avoids_ties=True)
        slow = [_greatest(run) for run in runs if run.status == "endless"]
        if not slow and not is_whole:
            slow = [max(map(_greatest, runs), default=0) // 2]
        quick = [_greatest(run) for run in runs if slow and _greatest(run) < min(slow)]
        if 4 < max(quick, default=0) < context.ceiling:
            return replace(context, ceiling=max(quick))
        return None if context.is_tight else replace(context, is_tight=True)

    @cached_property
    def _ignores_order(self) -> bool:
        """Whether sorting the lists that it is given never changes its result."""
        runs = [run for run in self._pool.values() if run.status == "value"]
        pairs = [(run, case) for run in runs if (case := _sorted(run.case)) != run.case][:40]
        self._run([case for _, case in pairs])
        again = (self._pool.get(repr(case), run) for run, case in pairs)
        return all(run.shown == other.shown for (run, _), other in zip(pairs, again, strict=True))

    def _choose(self, found: Findings, domain: Domain) -> None:
        inside, beyond = self._sorted_out(domain)
        known = [run for run in (*self.shown, *found.drawn) if run.status == "value"]
        alive = list(self._mutants())
        reached = {branch for run in (*known, *inside) for branch in run.branches}
        for kind in _FURTHER:  # the solution has a branch for them, so they are no guess
            further = [run for run, _ in beyond.get(kind, []) if self._is_tame(run)]
            if any(not reached.issuperset(run.branches) for run in further):
                inside = _by_size([*inside, *further])
                reached.update(branch for run in further for branch in run.branches)
                del beyond[kind]
        if not found.given:
            found.chosen = _diverse(inside, _LISTED)
        telling, alive = self._telling([*known, *found.chosen], inside, alive)
        found.chosen += telling[:_MAX_CHOSEN]
        if beyond and len({run.shown for run in found.chosen}) < 2:
            found.chosen += _diverse(inside, 2)  # whatever the answers, something is compared
        for kind, entries in beyond.items():
            runs = [run for run, _ in entries]
            telling, left = self._telling([], runs[:60], alive)
            new = [run for run in runs if not reached.issuperset(run.branches)]
            tied = [run for run in runs if kind == "ties" and repr(run.case) in self._tied]
            telling = [*new[:1], *tied[:1], *telling]
            picked = _by_size(
                [runs[0], *telling[:2], *_diverse(runs, _PER_DOUBT)][: _PER_DOUBT + 1]
            )
            tests = (test for run, own in entries if run in picked for test in own)
            when = " or ".join(dict.fromkeys(tests))
            found.doubts.append(
                Doubt(kind, when, picked, len(left) < len(alive), bool(new or tied))
            )

    def _is_tame(self, run: Run) -> bool:
        numbers = (value for value in run.case.values() if type(value) in (int, float))
        return not self._fault(run) and all(number > 1 for number in numbers)

    def _sorted_out(
        self, domain: Domain
    ) -> tuple[list[Run], dict[str, list[tuple[Run, list[str]]]]]:
        """The runs that are like the examples, and by kind of doubt those that differ one way."""
        inside: list[Run] = []
        beyond: dict[str, list[tuple[Run, list[str]]]] = {}
        shown = {repr(run.case) for run in self.shown}
        for run in _by_size(self._pool.values()):
            if repr(run.case) in shown or len(repr(list(run.case.values()))) > _MAX_CASE_LENGTH:
                continue
            traits, fault = domain.broken_by(run.case), self._fault(run)
            if refusals := [trait.broken for trait in traits if trait.kind == "refused"]:
                if fault == "raised" and not self._shows_refusal:
                    beyond.setdefault("refused", []).append((run, refusals))
            elif run.status != "value":
                continue
            elif not traits and not fault:
                inside.append(run)
            elif not traits and fault:
                equal = " and ".join(f"{name} == {value!r}" for name, value in run.case.items())
                beyond.setdefault(fault, []).append((run, [equal]))
            elif kind := self._kind_to_ask(
                {t.kind for t in traits}, any(t.is_firm for t in traits)
            ):
                tests = [trait.broken for trait in traits if trait.kind == kind]
                beyond.setdefault(kind, []).append((run, tests))
        return inside, beyond

    def _kind_to_ask(self, kinds: set[str], is_firm: bool) -> str | None:
        if kinds == {"empty", "absent"}:  # nothing is in an empty list
            return "empty"
        if len(kinds) > 1 or FORM in kinds:
            return None
        (kind,) = kinds
        if kind == "unsorted" and self._relies_on_order():
            return None
        may_be_chance = kind == "unsorted" and len(self.shown) < CALLS and self._ignores_order
        return kind if not is_firm or may_be_chance else None

    def _relies_on_order(self) -> bool:
        ranks_items = "order" in self._clues.comparisons()
        return self._clues.says_sorted or (ranks_items and not self._ignores_order)

    def _mutants(self) -> Iterator[str]:
        texts = [m.text for function in self._clues.code for m in mutants(ast.unparse(function))]
        for index in range(count := min(len(texts), _MAX_MUTANTS)):
            yield texts[index * len(texts) // count]

    def _telling(
        self, known: list[Run], candidates: list[Run], alive: list[str]
    ) -> tuple[list[Run], list[str]]:
        """The candidates that reach a branch or a mutant that no known run does; the survivors."""
        reached = {branch for run in known for branch in run.branches}
        telling = []
        for run in candidates if known else []:
            if not reached.issuperset(run.branches):
                reached.update(run.branches)
                telling.append(run)
        runs = [*known, *telling, *candidates[:200]]
        firsts = self._differences(alive, runs, first_only=True)
        telling += [runs[index] for first in firsts for index in first if index >= len(known)]
        return _by_size(telling), [t for t, first in zip(alive, firsts, strict=True) if not first]


def _renamed(call: Given, parameters: dict[str, str]) -> Given:
    return {name: call[parameter] for name, parameter in parameters.items()}


def _kind(value: Any) -> type:
    return float if type(value) is int else type(value)


def _greatest(run: Run) -> int:
    return max((value for value in run.case.values() if type(value) is int), default=0)


def _sorted(case: Given) -> Given:
    def in_order(value: Any) -> Any:
        kinds = {_kind(item) for item in value} if type(value) in (list, tuple) else set()
        return type(value)(sorted(value)) if kinds in ({float}, {str}) else value

    return {name: in_order(value) for name, value in case.items()}


def _by_size(runs: Iterable[Run]) -> list[Run]:
    by_case = {repr(run.case): run for run in runs}
    return [by_case[text] for text in sorted(by_case, key=len)]


def _diverse(runs: list[Run], count: int) -> list[Run]:
    """From the smallest to the largest, with other results and other paths where there are."""
    unlike = list({(run.shown, *run.branches): run for run in reversed(runs)}.values())
    unlike = _by_size(unlike if len(unlike) >= count else [*unlike, *_spread(runs, count // 2)])
    return _spread(unlike, count)


def _spread(runs: list[Run], count: int) -> list[Run]:
    count = min(count, len(runs))
    return [runs[(index + 1) * len(runs) // count - 1] for index in range(count)]
