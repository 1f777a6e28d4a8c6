"""Reads the public sets that drafts are measured on. `drafts.py` says where they come from."""

from __future__ import annotations

import ast
import json
import re
import subprocess
import sys
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import combinations, permutations, product
from pathlib import Path
from typing import Any

from grader.authoring.mutants import mutants

AUTHORS = ("Exos-BAC-NSI-2023", "Sujet-EPPS-NSI-2023", "TP-BAC-NSI-2023")
SAMPLE = 60  # of Refactory's right programs, and as many wrong ones, for each question
MUTANTS = 4

_TYPOGRAPHY = str.maketrans("‘’“”\xa0", "''\"\" ")

# Runs each program, then each line. Shares nothing with the grader.
_PLAIN = """
import json, os, resource, signal, sys, time
time.sleep = lambda seconds: None
job = json.load(sys.stdin)
resource.setrlimit(resource.RLIMIT_AS, (512 << 20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
reply, sys.stdout = sys.stdout, open(os.devnull, "w")
def late(*_): raise KeyboardInterrupt
signal.signal(signal.SIGVTALRM, late)
def run(code, names):
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.05, 0.01)
    try:
        try: code = compile(code, "", "eval")
        except SyntaxError: code = compile(code, "", "exec")
        value = eval(code, names)
        return repr(value)
    except BaseException:
        return None
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
answers = []
for program in job["programs"]:
    names = {"__name__": "program"}
    run(program, names)
    answers.append([run(line, names) for line in job["lines"]])
json.dump(answers, reply)
"""


@dataclass(frozen=True)
class Work:
    name: str
    source: str
    tasks: tuple[str, ...]  # those that it is measured on; all of them if empty
    is_right: bool


@dataclass(frozen=True)
class Problem:
    set: str
    name: str
    number: int
    solution: str  # with the teacher's examples
    functions: tuple[str, ...]
    works: list[Work] = field(default_factory=list)


def plain(programs: list[str], lines: list[str]) -> list[list[str | None]]:
    """The `repr` of each line's value, or None if it fails."""
    job = json.dumps({"programs": programs, "lines": lines})
    done = subprocess.run(
        [sys.executable, "-I", "-c", _PLAIN], input=job, capture_output=True, text=True
    )
    return json.loads(done.stdout) if done.stdout else [[None] * len(lines) for _ in programs]


def _parsed(source: str) -> ast.Module | None:
    with suppress(SyntaxError, ValueError), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse(source)
    return None


def _definitions(source: str) -> list[ast.stmt]:
    """Without the author's trials. A piece that is not Python is skipped."""
    pieces = [source] if _parsed(source) else re.split(r"(?m)^(?=\w)", source)
    nodes = (node for tree in filter(None, map(_parsed, pieces)) for node in tree.body)
    return [
        node
        for node in nodes
        if isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom)
        or (
            isinstance(node, ast.Assign)
            and not any(isinstance(n, ast.Call) for n in ast.walk(node))
        )
    ]


def _text(nodes: list[ast.stmt]) -> str:
    return "\n\n".join(map(ast.unparse, nodes)) + "\n"


def _statement_lines(statement: str) -> Iterator[tuple[str, str]]:
    """Each example of a subject, with the literal under it if there is one."""
    statement = statement.translate(_TYPOGRAPHY)
    for block in re.split(r"(?m)^(?=\s*(?:>>>|assert |\w+ = [\[{]))", statement)[1:]:
        lines = [line.strip() for line in block.strip().removeprefix(">>>").split("\n")]
        lines = [line for line in lines if line][:14]
        ends = (n for n in range(1, len(lines) + 1) if _parsed(" ".join(lines[:n])))
        if (end := next(ends, 0)) and "..." not in (code := " ".join(lines[:end])):
            wants = (" ".join(lines[end:n]) for n in range(end + 1, len(lines) + 1))
            match ast.parse(code).body:
                case [ast.Assert(ast.Compare(left, [ast.Eq()], [right]))]:
                    yield ast.unparse(left), ast.unparse(right)
                case [ast.Expr() as call]:
                    yield ast.unparse(call), next(filter(_is_literal, wants), "")
                case [ast.Assign() as assignment] if ">>>" in block[:9] or "[]" not in code:
                    yield ast.unparse(assignment), ""


def _calls_in_prose(name: str, statement: str) -> Iterator[str]:
    text = " ".join(statement.translate(_TYPOGRAPHY).split())
    for start in re.finditer(rf"\b{name}\(", text):
        ends = (end.end() for end in re.finditer(r"\)", text[start.end() :][:400]))
        arguments = (text[start.end() :][: end - 1] for end in ends)
        if found := next((own for own in arguments if _is_literal(f"({own},)")), None):
            yield f"{name}({found})"


def _is_literal(text: str) -> bool:
    with suppress(ValueError, SyntaxError, TypeError):
        ast.literal_eval(text)
        return True
    return False


def _agrees(answer: str | None, want: str) -> bool:
    if answer is None or not (_is_literal(answer) and _is_literal(want)):
        return False
    ours, theirs = ast.literal_eval(answer), ast.literal_eval(want)
    return bool(
        ours == theirs or (type(ours) is type(theirs) is float and abs(ours - theirs) < 1e-9)
    )


def exam(folder: Path, number: int) -> Iterator[Problem]:
    """Each author plays the teacher to the others, on the functions that they share."""
    files = [
        file
        for author in AUTHORS
        for file in sorted((folder / author).rglob("*.py"))
        if re.findall(r"\d+", file.stem) == [str(number)]
    ]
    statement = next((folder / AUTHORS[0]).rglob(f"23-NSI-{number:02}.txt")).read_text(
        "utf-8", "replace"
    )
    examples = list(_statement_lines(statement))
    trees = [_definitions(file.read_text("utf-8", "replace")) for file in files]
    defined = [{n.name for n in tree if isinstance(n, ast.FunctionDef)} for tree in trees]
    for name in sorted(set().union(*defined)):
        if not any(f"{name}(" in code for code, _ in examples):
            examples += [(call, "") for call in dict.fromkeys(_calls_in_prose(name, statement))]
    answers = plain([_text(tree) for tree in trees], [code for code, _ in examples])
    failed = [
        {
            name
            for (code, want), answer in zip(examples, own, strict=True)
            for name in re.findall(r"(\w+)\(", code)
            if answer is None or (want and not _agrees(answer, want))
        }
        for own in answers
    ]
    # A function that is given what another failed to make may be right or wrong.
    unlabelled = [
        {
            name
            for (earlier, _), answer in zip(examples, own, strict=True)
            if answer is None and " = " in earlier
            for code, _ in examples
            for name in re.findall(rf"(\w+)\({re.escape(earlier.split()[0])}\b", code)
        }
        for own in answers
    ]
    for teacher, tree in enumerate(trees):
        others = [other for other in range(len(trees)) if other != teacher]
        shared = {name for other in others for name in defined[other] & defined[teacher]}
        functions = sorted(shared - failed[teacher])
        tests = [
            f"assert {code} == {want}" if want else code if " = " in code else f"print({code})"
            for (code, want), answer in zip(examples, answers[teacher], strict=True)
            if answer is not None and (not want or _agrees(answer, want))
        ]
        works = [
            Work(
                f"{_author(files[other])}/{name}",
                _text(trees[other]),
                (name,),
                name not in failed[other],
            )
            for other in others
            for name in functions
            if name in defined[other] and name not in unlabelled[other]
        ]
        if functions:
            solution = _text(tree) + "\n".join(tests) + "\n"
            name = f"{number}-{_author(files[teacher])}"
            yield Problem("exam", name, number, solution, tuple(functions), works)


def _author(file: Path) -> str:
    return next(author[:2] for author in AUTHORS if author in file.parts)


def school_entries(folder: Path) -> list[dict[str, Any]]:
    files = sorted((folder / "code2aes2vec").rglob("*_exercises.json"))
    return [entry for file in files for entry in json.loads(file.read_bytes(), object_hook=_tuples)]


def _tuples(value: dict[str, Any]) -> Any:
    return tuple(value["items"]) if "__tuple__" in value else value


def school(entries: list[dict[str, Any]], number: int) -> Iterator[Problem]:
    """The teacher gives half of the sample inputs. The wrong solutions are mutants that pass
    those and fail one of the others; the right ones are the set's other solutions, if any."""
    entry = entries[number]
    name, source = entry["funcname"], _used(entry)
    calls = [f"{name}{e!r}" if type(e) is tuple else f"{name}({e!r})" for e in entry["entries"]]
    calls = list(dict.fromkeys(calls))
    changed = [mutant.text for mutant in mutants(source)][:40]
    rivals = [_used(other) for other in entries if other["funcname"] == name]
    rivals = [text for text in dict.fromkeys(rivals) if text != source]
    ours, *theirs = plain([source, *rivals, *changed], calls)
    sound = [index for index, answer in enumerate(ours) if answer is not None]
    given = sound[: max(2, (len(sound) + 1) // 2)]
    tests = [
        f"assert {calls[i]} == {ours[i]}"
        if _is_literal(ours[i] or "") and ours[i] != "None"
        else f"print({calls[i]})"
        for i in given
    ]
    right, wrong = [], []
    for at, (text, own) in enumerate(zip([*rivals, *changed], theirs, strict=True)):
        differs = {i for i in sound if own[i] != ours[i] and not _agrees(own[i], ours[i] or "")}
        if at < len(rivals) and not differs and any(ours[i] != "None" for i in sound):
            right.append(Work(f"other-{at}", text, (name,), True))
        elif differs and differs.isdisjoint(given):
            wrong.append(Work(f"changed-{at}", text, (name,), False))
    if f"def {name}(" in source:
        solution = source + "\n".join(tests) + "\n"
        yield Problem(
            "school", f"{number}-{name}", number, solution, (name,), right + wrong[:MUTANTS]
        )


def _used(entry: dict[str, Any]) -> str:
    """The function and what it needs: one file holds the solutions of several exercises."""
    nodes, needed = _definitions(entry["solution"]), {entry["funcname"]}
    for _ in range(3):
        own = [node for node in nodes if getattr(node, "name", "") in needed]
        needed |= {getattr(part, "id", "") for node in own for part in ast.walk(node)} - {""}
    return _text([n for n in nodes if not isinstance(n, ast.FunctionDef) or n.name in needed])


def _allowed_calls(question: int) -> list[str]:
    """All the small inputs on which Refactory's statement leaves no doubt."""
    if question == 1:
        lists = [list(items) for size in range(4) for items in combinations((1, 3, 5), size)]
        return [
            f"search({x}, {kind(t)})" for t in lists for x in range(7) for kind in (list, tuple)
        ]
    if question == 2:
        dates = list(product(("May", "June"), ("1", "2", "12")))
        tables = [table for size in (1, 2, 3) for table in permutations(dates, size)]
        asked = ("unique_day('1'", "unique_month('May'", "contains_unique_day('May'")
        return [f"{start}, {table})" for table in tables for start in asked]
    lists = [list(items) for size in range(6) for items in product((1, 2, 3), repeat=size)]
    return [f"remove_extras({items})" for items in lists]


def refactory(folder: Path, number: int) -> Iterator[Problem]:
    question = next(folder.rglob(f"question_{number}"))
    shared = question / "code" / "global.py"
    start = shared.read_text("utf-8") + "\n" if shared.exists() else ""
    reference = start + (question / "code" / "reference" / "reference.py").read_text("utf-8")
    tests = []
    for call in sorted((question / "ans").glob("input_*.txt")):
        result = call.with_name(call.name.replace("input", "output"))
        tests.append(
            f"assert {call.read_text('utf-8').strip()} == {result.read_text('utf-8').strip()}"
        )
    works = []
    for label in ("correct", "wrong"):
        files = sorted((question / "code" / label).glob("*.py"))
        for file in files[:: max(1, len(files) // SAMPLE)][:SAMPLE]:
            works.append(Work(file.stem, start + file.read_text("utf-8"), (), label == "correct"))
    # The labels come from the set's few examples, so some "correct" programs are wrong.
    sources = (work.source if work.is_right else "" for work in works)
    ours, *theirs = plain([reference, *sources], _allowed_calls(number))
    works = [
        replace(work, is_right=work.is_right and own == ours)
        for work, own in zip(works, theirs, strict=True)
    ]
    names = tuple(n.name for n in _definitions(reference) if isinstance(n, ast.FunctionDef))
    solution = reference + "\n\n" + "\n".join(tests) + "\n"
    yield Problem("refactory", str(number), number + 1, solution, names, works)
