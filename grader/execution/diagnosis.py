"""Turns a mismatch into a failure that a beginner can act on: what happened, and where."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable
from dataclasses import replace
from difflib import get_close_matches

from grader.execution.cases import case_of, exception_text
from grader.execution.comparator import Mismatch
from grader.execution.details import with_details
from grader.execution.exceptions import explain, explain_syntax, lacking, too_new
from grader.execution.outcome import Outcome
from grader.execution.signature import signature
from grader.execution.worker_client import Reply
from grader.message import Message
from grader.model.exercise import Check, Task
from grader.model.plan import Batch
from grader.model.results import Failure, Notice, Place, Verdict
from grader.source.module import Module
from grader.source.repair import Broken
from grader.source.submission import ParsedSubmission
from grader.source.syntax import DEFINITIONS, FUNCTIONS
from grader.text import fold
from grader.values.compare import Difference
from grader.values.kinds import kind_of
from grader.values.show import cut, show, show_path

_BRIEF = 120
_NUMBERS = ("int", "float", "Fraction", "Decimal")
_SEQUENCES = {"list", "tuple"}
_GIVE_NONE = ("append", "extend", "insert", "remove", "reverse", "shuffle", "sort")
_SIGNATURE_ERROR = re.compile(r"(?:\w+\.)*(\w+)\(\) (?:takes|missing|got) ")


def syntax_notice(module: Module, broken: Broken) -> Notice:
    if broken.needs_python:
        return Notice(too_new(broken.needs_python), module.place(broken.line))
    place = module.place(broken.line)
    return Notice(explain_syntax(broken.error, place.line), place)


def syntax_verdict(module: Module, broken: Broken) -> Verdict:
    notice = syntax_notice(module, broken)
    assert notice.place
    failure = Failure(notice.message, None, f"SyntaxError: {broken.error}", (notice.place,))
    if broken.needs_python:
        return Verdict("pending", replace(failure, exception=""))
    return Verdict("failed", replace(failure, signature="syntax", never_ran=True))


def definition_place(module: Module, task: Task) -> tuple[Place, ...]:
    binders = [statement for name in task.defines for statement in module.binders(name)[-1:]]
    return tuple(module.place(statement.node.lineno) for statement in binders[:1])


class Diagnosis:
    def __init__(
        self, work: ParsedSubmission, module: Module, task: Task, graded: Iterable[str]
    ) -> None:
        self._work, self._module, self._task, self._graded = work, module, task, set(graded)
        self._definition = definition_place(module, task)

    def missing(self, name: str, reply: Reply) -> Verdict:
        if cause := self._failed_statement(name, reply):
            return cause
        module = self._module
        own = {n for s in module.statements if not s.imports or not s.inert for n in s.binds}
        folded = {fold(other): other for other in sorted(own - self._graded)}
        if close := get_close_matches(fold(name), folded, n=1, cutoff=0.8):
            found = folded[close[0]]
            place = module.place(module.binders(found)[-1].node.lineno)
            return _never_ran(Message.of("task.misspelt", name=name, found=found), place)
        for statement in module.by_word.get(name, ()):
            for node in ast.walk(statement.node):
                if isinstance(node, DEFINITIONS) and node.name == name:
                    return _never_ran(
                        Message.of("task.nested", name=name), module.place(node.lineno)
                    )
        for broken in module.broken:
            near = module.lines[broken.first_line - 1 : broken.line]
            if any(re.match(rf"\W*(\w+ +)?{name}\b", line) for line in near):
                return syntax_verdict(module, broken)
        return _never_ran(Message.of("task.missing", name=name, file=module.name))

    def _failed_statement(self, name: str, reply: Reply) -> Verdict | None:
        """The top-level statement that should have given the name a value."""
        for broken in self._module.broken:
            first = self._module.lines[broken.first_line - 1]
            if re.match(rf"{name}\s*=|(?:import|from)\b.*\b{name}\b", first):
                return syntax_verdict(self._module, broken)
        for (file, line), outcome in reply.problems.items():
            module = self._work.modules.get(file)
            if module is None:
                continue
            for statement in module.statements:
                star = statement.imports_all and lacking(outcome)
                if statement.line == line and (name in statement.binds or star):
                    place = statement.module.place(line)
                    # It may have failed for want of a name that another one failed to set.
                    others = {at: why for at, why in reply.problems.items() if at != (file, line)}
                    verdict = self._stopped_or_raised(
                        outcome, replace(reply, problems=others), place
                    )
                    note = Message.of("task.never_set", name=name, line=place.line)
                    return replace(verdict, note=verdict.note or note)
        return None

    def explained(
        self, check: Check, batch: Batch, reply: Reply, mismatches: list[Mismatch]
    ) -> Verdict:
        mismatch = mismatches[0]
        case = case_of(check, batch, mismatch)
        if mismatch.question:
            obtained = case.obtained or _no_result(mismatch.obtained)
            failure = Failure(Message.of("pending.question"), replace(case, obtained=obtained))
            return Verdict("pending", failure, question=mismatch.question)
        if mismatch.waits:
            failure = Failure(why_it_waits(mismatch), case, hint=mismatch.doubt)
            return Verdict("pending", failure, figures=mismatch.obtained.pictures)
        # Of the names that a task defines, the one that this case is about comes first.
        words = re.findall(r"\w+", case.lines[-1]) if case.lines else []
        defines = sorted(self._task.defines, key=lambda name: name not in words)
        about = Diagnosis(
            self._work, self._module, replace(self._task, defines=tuple(defines)), self._graded
        )
        if mismatch.why in ("stopped", "raised") or lacking(mismatch.obtained):
            verdict = about._stopped_or_raised(mismatch.obtained, reply)
        else:
            reason = about._telling_reason(check, batch, mismatch)
            wrong = Failure(
                reason or _plain_reason(check, batch, mismatch),
                places=about._own_line(mismatch),
                only_differs=reason is None,
            )
            verdict = Verdict("failed", wrong)
        assert verdict.failure
        behaviour = verdict.failure.signature or signature(check, batch, reply, mismatches)
        failure = replace(verdict.failure, signature=behaviour)
        if failure.signature != "syntax":
            failure = replace(failure, case=case)
            failure = with_details(failure, check, batch, reply, mismatch, self._work.modules)
        return replace(verdict, failure=failure, figures=mismatch.obtained.pictures)

    def _own_line(self, mismatch: Mismatch) -> tuple[Place, ...]:
        if mismatch.obtained.frames:
            return self._places(mismatch.obtained)
        ends = self._returns()
        # Unless it returns what a call gives, a `None` means that the `return` was not reached.
        gave_none = any(value is None for value in mismatch.obtained.values)
        if len(ends) == 1 and (not gave_none or isinstance(ends[0].value, ast.Call)):
            return (self._module.place(ends[0].lineno),)
        return self._definition

    def _places(self, outcome: Outcome) -> tuple[Place, ...]:
        modules = self._work.modules
        places = [modules[file].place(line) for file, line in outcome.frames if file in modules]
        return tuple(reversed(dict.fromkeys(reversed(places))))

    def _stopped_or_raised(
        self, outcome: Outcome, reply: Reply, fallback: Place | None = None
    ) -> Verdict:
        places = self._places(outcome) or ((fallback,) if fallback else self._definition)
        if outcome.limit or not outcome.raised:
            return _failed(Message.of(f"limit.{outcome.limit or 'crash'}"), *places)
        if "SyntaxError" in outcome.raised and outcome.frames:
            file, line = outcome.frames[-1]
            module = self._work.modules.get(file, self._module)
            if broken := next((b for b in module.broken if b.line == line), None):
                return syntax_verdict(module, broken)
        reason = explain(outcome)
        unset = re.match(r"name '(\w+)' is not defined", outcome.message)
        if (
            unset
            and "NameError" in outcome.raised
            and (cause := self._failed_statement(unset[1], reply))
        ):
            return cause
        lack = lacking(outcome)
        reason = lack or self._wrong_parameters(outcome) or reason
        failure = Failure(reason, None, exception_text(outcome), places)
        return Verdict("pending" if lack else "failed", failure)

    def _wrong_parameters(self, outcome: Outcome) -> Message | None:
        """Only when the check's own call is refused: the definition is then what is wrong."""
        match = _SIGNATURE_ERROR.match(outcome.message)
        if not match or outcome.frames or "TypeError" not in outcome.raised:
            return None
        if keyword := re.search(r"unexpected keyword argument '(\w+)'", outcome.message):
            return Message.of("wrong.parameter_name", name=match[1], parameter=keyword[1])
        amount = "too_many" if " missing " in outcome.message else "too_few"
        return Message.of(f"wrong.{amount}_parameters", name=match[1])

    def _none(self, expected: object, printed: str) -> Message:
        for end in self._returns():
            method = getattr(getattr(end.value, "func", None), "attr", "")
            if method in _GIVE_NONE:
                return Message.of("wrong.returns_nothing", method=method)
        # Beside a `return` that was not reached, what is printed may be mere tracing.
        shows_result = str(expected) in printed or (printed and not self._returns())
        return Message.of("wrong.print_for_return" if shows_result else "wrong.none")

    def _returns(self) -> list[ast.Return]:
        last = [s.node for name in self._task.defines[:1] for s in self._module.binders(name)[-1:]]
        nodes = (node for top in last if isinstance(top, FUNCTIONS) for node in ast.walk(top))
        return [node for node in nodes if isinstance(node, ast.Return)]

    def _telling_reason(self, check: Check, batch: Batch, mismatch: Mismatch) -> Message | None:
        """None if all that can be said is that the results differ."""
        expected, obtained = mismatch.expected, mismatch.obtained
        if mismatch.why == "should_raise":
            return Message.of("wrong.should_raise", kind=expected.raised[0])
        if mismatch.why == "figures":
            return Message.of("wrong.figures", wanted=check.figures, drawn=len(obtained.plots))
        if mismatch.why == "printed":
            return None
        if mismatch.why not in ("value", "holds"):
            return Message.of(f"wrong.{mismatch.why}")
        if mismatch.difference and mismatch.difference.in_object and mismatch.difference.outward:
            return _where(mismatch.difference)
        for ours, theirs in zip(expected.values, obtained.values, strict=False):
            if theirs is None and ours is not None:
                return self._none(ours, obtained.printed)
            if (
                type(ours) is float
                and type(theirs) is tuple
                and list(map(type, theirs)) == [int, int]
            ):
                return Message.of("wrong.decimal_comma")
            if ours is None and expected.printed and not obtained.printed and not check.figures:
                is_script = batch.is_script
                return Message.of("wrong.prints_nothing" if is_script else "wrong.return_for_print")
            if (kind := _kind(ours)) != _kind(theirs) and not check.comparison.same(ours, theirs):
                lenient = check.comparison.tuple_is_list and {kind, _kind(theirs)} == _SEQUENCES
                if not lenient:
                    return Message.of("wrong.type", expected=kind, obtained=_kind(theirs))
        return None


def _plain_reason(check: Check, batch: Batch, mismatch: Mismatch) -> Message:
    if mismatch.why == "printed":
        return Message.of("wrong.printed")
    if mismatch.why == "holds" and not batch.in_sequence:
        holds = batch.probes[batch.unpack_cases()[mismatch.index][0]].holds
        return Message.of("wrong.property" if check.title else "wrong.holds", holds=holds)
    return Message.of("wrong.value")


def _kind(value: object) -> str:
    return "int/float" if kind_of(value) in _NUMBERS else kind_of(value)[:60]


def _where(found: Difference) -> Message:
    expected, obtained = (cut(show(v), width=_BRIEF) for v in (found.expected, found.obtained))
    path = show_path(found.outward)
    return Message.of("wrong.value_at", path=path, expected=expected, obtained=obtained)


def why_it_waits(mismatch: Mismatch) -> Message:
    if mismatch.doubt:
        return Message.of("pending.unsure")
    if found := mismatch.difference:
        return Message.of(f"pending.{found.doubt}", name=found.name, kind=_kind(found.expected))
    kinds = {
        "kind": "".join(mismatch.expected.raised[:1]),
        "raised": "".join(mismatch.obtained.raised[:1]),
    }
    return Message.of(f"pending.{mismatch.why}", **kinds)


def _never_ran(reason: Message, *places: Place) -> Verdict:
    return Verdict("failed", Failure(reason, places=places, never_ran=True))


def _failed(reason: Message, *places: Place) -> Verdict:
    return Verdict("failed", Failure(reason, places=places))


def _no_result(outcome: Outcome) -> str | None:
    """What is shown in the place of a value. None if the code was stopped."""
    return exception_text(outcome) if outcome.raised else None
