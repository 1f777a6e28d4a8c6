"""What a reader could miss in a failing case: a count, the part of a rule that fails, a stop.

It changes no status.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from grader.execution.comparator import Mismatch
from grader.execution.holds import holds
from grader.execution.outcome import Outcome
from grader.execution.worker_client import Reply, Site
from grader.message import Message
from grader.model.exercise import RESULT, Check
from grader.model.plan import Batch
from grader.model.results import Case, Failure, Notice
from grader.source.module import Module
from grader.values.compare import Comparison
from grader.values.show import cut, show

_AT_A_GLANCE = 4  # so few items or lines need no counting
_SHOWN_CHARACTERS = 4000
_FACT_WIDTH = 120
_STOPS_TOLD = 2
_WHOLE_NUMBER = re.compile(r"(?<![\d.])\d{1,9}(?!\d|\.\d)")


def with_details(
    failure: Failure,
    check: Check,
    batch: Batch,
    reply: Reply,
    mismatch: Mismatch,
    modules: Mapping[str, Module],
) -> Failure:
    """`failure` is what `mismatch` came to, with its case."""
    case, probe = failure.case, batch.probes[batch.unpack_cases()[mismatch.index][0]]
    if case and case.other_answers and case.expected == "None":  # the rule is about an effect
        case = replace(case, expected=None)
        failure = replace(failure, case=case)
    if case is None or mismatch.why not in ("value", "holds", "printed", "figures"):
        return failure
    details: list[Message] = []
    if mismatch.why == "holds" and probe.holds and not batch.in_sequence:
        rule = _Rule(probe.holds, mismatch.names, check.comparison)
        details += rule.failing_comparison(is_quoted=not check.title)
        if case.is_text and not check.figures:
            right = rule.passing_part(mismatch.expected.printed)
            obtained = _both_ends(mismatch.obtained.printed.rstrip())
            case = replace(case, expected=_both_ends(right) or None, obtained=obtained)
            details += _line_counts(right, mismatch.obtained.printed, is_part=True)
    if mismatch.why == "printed":
        details += _line_counts(mismatch.expected.printed, mismatch.obtained.printed, is_part=False)
    elif len(mismatch.expected.values) == len(mismatch.obtained.values) == 1:
        details += _item_counts(mismatch.expected.values[0], mismatch.obtained.values[0])
    failure = replace(failure, case=case, details=tuple(details))
    if probe.typed is None:
        return failure
    return _with_stops(failure, case, reply, mismatch, modules)


def _with_stops(
    failure: Failure, case: Case, reply: Reply, mismatch: Mismatch, modules: Mapping[str, Module]
) -> Failure:
    """A file may be run on past a statement that fails, whose work is then missing."""
    stops = [(site, why) for site, why in sorted(reply.problems.items()) if site[0] in modules]
    for site, why in stops:
        # What a flood printed is thrown away, so the output would misrepresent the program.
        if why.limit == "output" or (why.limit and not mismatch.obtained.printed):
            lines = dict.fromkeys((site, *why.frames))
            places = tuple(modules[file].place(line) for file, line in lines if file in modules)
            reason, case = Message.of(f"limit.{why.limit}"), replace(case, obtained=None)
            return replace(failure, reason=reason, case=case, places=places, details=())
    for (file, line), why in stops[:_STOPS_TOLD]:
        place = modules[file].place(line)
        if why.limit:
            told = _stopped(place.line, why)
        else:
            error = f"{why.raised[0]}: {why.message}" if why.message else "".join(why.raised[:1])
            told = Message.of("detail.raised", line=place.line, error=cut(error, width=_FACT_WIDTH))
        failure = replace(
            failure, details=(*failure.details, told), places=(*failure.places, place)
        )
    return failure


def endless_loops(
    stopped: Mapping[Site, Outcome], modules: Mapping[str, Module]
) -> Iterator[Notice]:
    """At the top level of a file. Even if they cost no point, Python would never get past them."""
    for (file, line), why in stopped.items():
        place = modules[file].place(line) if file in modules else None
        if place and (why.limit == "output" or place.code.startswith("while")):
            yield Notice(_stopped(place.line, why), place)


def _stopped(line: int, why: Outcome) -> Message:
    return Message.of("detail.stopped", line=line, why=Message.of(f"limit.{why.limit}"))


class _Rule:
    """A `holds` expression, and what it saw on one case."""

    def __init__(self, source: str, names: dict[str, Any], comparison: Comparison) -> None:
        self._source, self._names, self._comparison = source, names, comparison

    def _is_true(self, source: str, **changed: str) -> bool:
        try:
            return holds(source, self._names | changed, self._comparison)
        except (Exception, SystemExit):
            return False

    def failing_comparison(self, is_quoted: bool) -> list[Message]:
        """The first false part of the rule, with the value of each side that is computed.

        `is_quoted` tells that the failure's reason already holds the whole rule.
        """
        whole = ast.parse(self._source, mode="eval").body
        is_and = isinstance(whole, ast.BoolOp) and isinstance(whole.op, ast.And)
        parts = whole.values if isinstance(whole, ast.BoolOp) and is_and else [whole]
        part = next((part for part in parts if not self._is_true(ast.unparse(part))), None)
        if not isinstance(part, ast.Compare):
            return []
        computed = [
            ast.unparse(side)
            for side in (part.left, *part.comparators)
            if not isinstance(side, ast.Name)
            and any(isinstance(node, ast.Name) for node in ast.walk(side))
        ]
        try:
            values = [show(eval(side, dict(self._names))) for side in computed]
        except (Exception, SystemExit):
            return []
        facts = [
            Message.of("detail.value", expression=side, value=cut(value, width=_FACT_WIDTH))
            for side, value in zip(computed, values, strict=True)
        ]
        if is_quoted and part is whole:
            return facts
        return [Message.of("detail.rule", rule=ast.unparse(part)), *facts]

    def passing_part(self, printed: str) -> str:
        """The few lines of a right output that the rule asks for.

        The rest is not wanted of the student here, and may answer other questions.
        """
        lines = printed.splitlines(keepends=True)

        def passes(start: int, end: int) -> bool:
            text = "".join(lines[start:end])
            return self._is_true(self._source, **{RESULT: text, "printed": text})

        if not passes(0, len(lines)):
            return ""
        end = len(lines) - _most(len(lines), lambda dropped: passes(0, len(lines) - dropped))
        start = _most(end, lambda dropped: passes(dropped, end))
        return "".join(lines[start:end]).rstrip()


def _most(limit: int, allows: Callable[[int], bool]) -> int:
    """A large number up to `limit` that `allows`, which allows 0."""
    low, high = 0, limit
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if allows(middle) else (low, middle - 1)
    return low


def _both_ends(text: str) -> str:
    """What is missing from an output is most often missing from its end."""
    half = _SHOWN_CHARACTERS // 2
    return text if len(text) <= _SHOWN_CHARACTERS else f"{text[:half]}\n…\n{text[-half:]}"


def _item_counts(expected: Any, obtained: Any) -> Iterator[Message]:
    if type(expected) is type(obtained) and type(expected) in (list, tuple, set, dict):
        ours, theirs = len(expected), len(obtained)
        if ours != theirs and max(ours, theirs) > _AT_A_GLANCE:
            yield Message.of("detail.items", obtained=theirs, expected=ours)


def _line_counts(expected: str, obtained: str, is_part: bool) -> Iterator[Message]:
    """With `is_part`, the student may rightly print more than `expected`."""
    ours, theirs = ([line for line in t.splitlines() if line.strip()] for t in (expected, obtained))
    if not theirs or max(len(ours), len(theirs)) <= _AT_A_GLANCE:
        return
    if len(theirs) < len(ours) or (len(theirs) > len(ours) and not is_part):
        yield Message.of("detail.lines", obtained=len(theirs), expected=len(ours))
    wanted, found = _numberings(ours), _numberings(theirs)
    near_misses = (
        Message.of("detail.numbering", first=first, last=last, low=low, high=high)
        for low, high in wanted
        for first, last in found
        if (first, last) not in wanted and abs(first - low) <= 1 and abs(last - high) <= 1
    )
    if near_miss := next(near_misses, None):
        yield near_miss
    elif is_part and len(theirs) > len(ours) > _AT_A_GLANCE:
        yield Message.of("detail.right_lines", expected=len(ours))


def _numberings(lines: list[str]) -> list[tuple[int, int]]:
    """From which number to which each run of lines counts, as a `range` loop makes them."""
    runs: list[tuple[int, int]] = []
    for line in lines:
        if match := _WHOLE_NUMBER.search(line):
            number = int(match[0])
            first = runs.pop()[0] if runs and runs[-1][1] == number - 1 else number
            runs.append((first, number))
    return [(first, last) for first, last in runs if last - first >= _AT_A_GLANCE]
