"""Code that has no algorithm, or gives it up, as a student in a hurry might write it."""

from __future__ import annotations

import ast
import random
import re
from collections.abc import Collection, Iterable, Iterator

from grader.authoring.stubs import functions_in
from grader.execution.outcome import read_outcome
from grader.model.exercise import Check
from grader.model.plan import Batch
from grader.values.show import show

_MAX_CONSTANTS = 4
_MAX_CONSTANT_LENGTH = 200
_WRONG_VERSIONS = 10
_NUMBER = re.compile(r"\d+")
_WORD = re.compile(r"[^\W\d]+")

# Ways to tell a large argument.
IS_LONG = "hasattr(value, '__len__') and len(value) > {limit}"
IS_GREAT = "type(value) is int and value > {limit}"


def is_public_example(check: Check) -> bool:
    """Whether a student can read all its cases, and so answer them by rote."""
    return not check.hidden and check.kind.is_written_out()


def answers_in(batches: Iterable[Batch]) -> list[str]:
    """The first few of the reference's answers that can be written as constants."""
    lines = (line for batch in batches for line in batch.answers[0])
    texts = dict.fromkeys(show(value) for line in lines for value in read_outcome(line).values)
    return [text for text in texts if _is_constant(text)][:_MAX_CONSTANTS]


def _is_constant(text: str) -> bool:
    try:
        ast.literal_eval(text)
    except (ValueError, SyntaxError):
        return False
    return len(text) <= _MAX_CONSTANT_LENGTH


def giving_up(source: str, names: Collection[str], is_large: str, then: str) -> str:
    """The same code, whose named functions run the statement `then` on a large argument."""
    tree = ast.parse(source)
    for top in tree.body:
        if getattr(top, "name", "") in names:
            for function in functions_in(top):
                parameters = (*function.args.posonlyargs, *function.args.args)
                values = ", ".join(parameter.arg for parameter in parameters)
                guard = f"if any({is_large} for value in [{values}]): {then}"
                function.body[:0] = ast.parse(guard).body
    return ast.unparse(tree)


def printing_everything(batch: Batch) -> str:
    """A script that reads nothing, and prints each right output among many wrong ones."""
    right = list(dict.fromkeys(read_outcome(line).printed for line in batch.answers[0]))
    wrong = list(_wrong_versions(right))
    half = len(wrong) // 2
    return f"print({''.join([*wrong[:half], *right, *wrong[half:]])!r})"


def _wrong_versions(texts: list[str]) -> Iterator[str]:
    rng, words = random.Random(0), _WORD.findall(" ".join(texts))
    for turn in range(_WRONG_VERSIONS):
        text = texts[turn % len(texts)]
        yield _NUMBER.sub(lambda _: str(rng.randrange(100)), text)
        yield _WORD.sub(lambda _: rng.choice(words), text)
