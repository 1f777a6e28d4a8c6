"""Drafts a spec from a solution. Each check is tried on the solution before it is kept."""

from __future__ import annotations

import ast
import doctest
import json
import tempfile
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from textwrap import indent

from grader.authoring.guesses import guesses
from grader.authoring.stubs import hollowed
from grader.errors import SpecError
from grader.execution.outcome import has_value, read_outcome
from grader.execution.solutions import Solution
from grader.execution.submission_runner import Sandboxes
from grader.locale import Wording
from grader.model.plan import Batch
from grader.planning.build import build_plan
from grader.spec.reader import read_spec
from grader.values.show import show

_TYPED = ("3", "8", "5", "12", "7", "4")
_ADDED_EXAMPLES = 3

Definition = ast.FunctionDef | ast.ClassDef


class Draft:
    def __init__(self, source: str, sandboxes: Sandboxes, words: Wording) -> None:
        self._source, self._sandboxes, self._words = source, sandboxes, words
        self._tree = ast.parse(source)
        defined = (node for node in self._tree.body if isinstance(node, Definition))
        self._graded = {
            d.name: d for d in defined if not d.name.startswith(("_", "test")) and d.name != "main"
        }

    def starter(self) -> str:
        """Imports, constants and signatures. Private helpers and the teacher's own trials go."""
        lines, kept = self._source.split("\n"), []
        for node in self._tree.body if self._graded else ():
            given = isinstance(node, ast.Import | ast.ImportFrom) or (
                isinstance(node, ast.Assign)
                and not any(isinstance(n, ast.Call) for n in ast.walk(node))
            )
            if given or self._graded.get(getattr(node, "name", "")) is node:
                first = min([node.lineno, *(d.lineno for d in getattr(node, "decorator_list", ()))])
                text = "\n".join(lines[first - 1 : node.end_lineno])
                kept.append(f"{text}\n" if given else f"\n\n{text}\n")
        return (
            hollowed("".join(kept), self._graded).lstrip("\n")
            or f"# {self._words('new.write_here')}\n"
        )

    def tasks(self) -> str:
        if not self._graded:
            return _task("program", [], [self._script() or self._manual("program")])
        tasks, earlier = [], list[str]()
        calls = {
            name: _names_in(node) & set(self._graded) - {name}
            for name, node in self._graded.items()
        }
        for name in _helpers_first(calls):
            checks = list(self._checks(self._graded[name])) or [self._manual(name)]
            tasks.append(_task(name, [used for used in earlier if used in calls[name]], checks))
            earlier.append(name)
        return "\n".join(tasks)

    def _manual(self, name: str) -> str:
        question = json.dumps(self._words("new.question", name=name), ensure_ascii=False)
        return f"# {self._words('new.no_check')}\n- id: by-hand\n  manual: {question}\n"

    def _script(self) -> str | None:
        for count in range(len(_TYPED) + 1):
            runs = {json.dumps(list(lines[:count])) for lines in (_TYPED, _TYPED[1:], _TYPED[::-1])}
            check = "- id: output\n  script:\n" + "".join(
                f"    - typed: {run}\n" for run in sorted(runs)
            )
            if self._tried("program", check):
                return check
        return None

    def _checks(self, node: Definition) -> Iterator[str]:
        examples = list(self._examples(node))
        drawn = self._property(node, examples) if isinstance(node, ast.FunctionDef) else None
        written = self._tried(node.name, _examples_check(examples)) if examples else None
        if examples and not written:  # `grader validate` will say which one is wrong
            yield _examples_check(examples)
            return
        if drawn and (not written or len(set(written.answers[0])) < 2):
            examples += _telling_examples(node.name, drawn[1])
        if examples:
            yield _examples_check(examples)
        if drawn:
            needs = "  needs: [examples]\n" if examples else ""
            yield drawn[0].replace(
                "  given:", f"{needs}  # {self._words('new.narrow')}\n  given:", 1
            )

    def _examples(self, node: Definition) -> Iterator[str]:
        for part in (part for part in ast.walk(node) if isinstance(part, Definition)):
            with suppress(ValueError):
                for example in doctest.DocTestParser().get_examples(ast.get_docstring(part) or ""):
                    source = example.source.rstrip().replace("\n", "\n... ")
                    yield f">>> {source}\n{example.want.replace(chr(9), '    ')}"
        for top in self._tree.body:
            if isinstance(top, ast.Assert) and node.name in _names_in(top):
                alone = _names_in(top) & _assigned(self._tree) == set()
                yield from [f">>> {ast.unparse(top.test)}\nTrue\n"] if alone else []

    def _property(self, function: ast.FunctionDef, examples: list[str]) -> tuple[str, Batch] | None:
        calls = []
        for example in doctest.DocTestParser().get_examples("".join(examples)):
            with suppress(SyntaxError):
                found = (n for n in ast.walk(ast.parse(example.source)) if isinstance(n, ast.Call))
                calls += [call for call in found if ast.unparse(call.func) == function.name]
        for given in guesses(function, calls):
            rows = "".join(f"    {name}: {json.dumps(text)}\n" for name, text in given.items())
            call = f"{function.name}({', '.join(given)})"
            check = f"- id: any-input\n  points: 2\n  given:\n{rows}  call: {call}\n"
            batch = self._tried(function.name, check)
            returned = batch and sum(map(has_value, batch.answers[0]))
            if batch and returned and 2 * returned > batch.count:
                return check, batch
        return None

    def _tried(self, task: str, check: str) -> Batch | None:
        """The check's cases, if the solution passes it and answers alike every time."""
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "solution.py").write_text(self._source, encoding="utf-8")
            spec = Path(folder, "spec.yaml")
            header = "format: 1\ntitle: t\nfile: work.py\nreference: solution.py\ntasks:\n"
            spec.write_text(header + _task(task, [], [check]), encoding="utf-8")
            try:
                plan = build_plan(read_spec(spec), self._sandboxes, locked=False)
            except SpecError:
                return None
        ((batch,),) = plan.batches.values()
        with closing(Solution(plan, self._sandboxes, plan.exercise.reference)) as solution:
            again = solution.run(plan.exercise.tasks[0].checks[0], batch, seed=1_000_003)
        return batch if again.lines == batch.answers[0] else None


def _telling_examples(name: str, batch: Batch) -> list[str]:
    """Simple cases with different answers, so that no constant passes them all."""
    by_answer: dict[bytes, str] = {}
    for (_, given), line in zip(batch.unpack_cases(), batch.answers[0], strict=True):
        outcome, arguments = read_outcome(line), ", ".join(map(show, given.values()))
        if batch.in_place and outcome.values:
            setting = "".join(f">>> {key} = {show(value)}\n" for key, value in given.items())
            text = f"{setting}>>> _ = {name}({', '.join(given)})\n>>> {', '.join(given)}\n"
            by_answer.setdefault(line, text)
        elif outcome.values:
            value = outcome.values[0]
            written = "" if value is None or "<" in show(value) else f"{show(value)}\n"
            by_answer.setdefault(line, f">>> {name}({arguments})\n{written}")
    found = list(by_answer.values())
    # The very simplest cases often need no work at all.
    return found[:: max(1, len(found) // _ADDED_EXAMPLES)][: _ADDED_EXAMPLES + 1]


def _examples_check(examples: list[str]) -> str:
    return "- id: examples\n  examples: |\n" + indent("".join(examples), "    ")


def _task(name: str, uses: list[str], checks: list[str]) -> str:
    head = f"  - id: {name}\n" + f"    uses: [{', '.join(uses)}]\n" * bool(uses)
    return f"{head}    checks:\n{indent(''.join(checks), ' ' * 6)}"


def _names_in(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def _assigned(tree: ast.Module) -> set[str]:
    return {
        n
        for top in tree.body
        if isinstance(top, ast.Assign)
        for t in top.targets
        for n in _names_in(t)
    }


def _helpers_first(calls: dict[str, set[str]]) -> list[str]:
    ordered: dict[str, None] = {}

    def visit(name: str, path: set[str]) -> None:
        for callee in sorted(calls[name] - path - set(ordered)):
            visit(callee, path | {callee})
        ordered[name] = None

    for name in calls:
        visit(name, {name})
    return list(ordered)
