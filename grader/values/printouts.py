"""Tells a program's answer from what it prints around it: prompts, a title, the input again.

All the runs of a check are read together. A number that is the same in every run, or is always
the one that was typed, is no answer; so leaving it out cannot help a program that guesses.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, product
from typing import Literal

from grader.values.printed import (
    Notation,
    Number,
    Token,
    folded,
    is_drawing,
    notations,
    numbers_in,
    same_text,
    same_tokens,
)

Parts = tuple[str, ...]  # a printed text, cut wherever `input()` was called
Match = Literal["same", "different", "unsure"]
_Slot = tuple[str, str]  # the word before some numbers on their line, and the word after

_MAX_SLOTS = 7
_MAX_SEARCHED = 200_000  # characters, in all runs
_LETTER = re.compile(r"[^\W\d_]")
_WORD = re.compile(r"[^\W\d_]+|[=:]")
# What stands between the numbers of a series.
_JOINER = re.compile(r"(?:[^\w=:\n]|\b(?:and|et|or|ou|puis|then|x)\b)*|:")
_HEADING = r"(?:exercice|exercise|exo|ex|question|tp|td|partie|part) ?(?:n[o°] ?|#)?\d+(?:\.\d+)?"
_TITLE_LINE = re.compile(rf"(?im)^(?:[^\w\n]*{_HEADING}[^\w\n]*|[-=*#_~ ]{{5,}})$")
_LABEL = re.compile(rf"(?im)^[^\w\n]*{_HEADING}|[²³]|(?<=[ /])[cdkm]?m\^?[23]\b")


@dataclass(frozen=True)
class Printout:
    expected: Parts
    obtained: Parts
    given: str  # what was typed, or passed


class Printouts:
    def __init__(self, runs: dict[int, Printout], mode: str, tolerance: float) -> None:
        self._runs, self._mode, self._tolerance = runs, mode, tolerance
        # If the reference says nothing until it has read all, nothing printed sooner is an answer.
        self._answers_last = not any("".join(r.expected[:-1]).strip() for r in runs.values())

    def match(self, index: int) -> Match:
        return self._unmatched.get(index, "same")

    @cached_property
    def _unmatched(self) -> dict[int, Match]:
        failing = [index for index, run in self._runs.items() if not self._matches(run)]
        size = sum(len(part) for run in self._runs.values() for part in run.obtained)
        if failing and self._mode == "numbers" and size < _MAX_SEARCHED:
            left, is_sure = min(self._ways(), key=_cost, default=(set(self._runs), True))
            if not left:
                return {} if is_sure else dict.fromkeys(failing, "unsure")
            failing = [index for index in failing if index in left] or failing
        return dict.fromkeys(failing, "different")

    def _matches(self, run: Printout) -> bool:
        texts = product(self._expected_texts(run), dict.fromkeys(self._obtained_texts(run)))
        return any(same_text(*pair, self._mode, self._tolerance) for pair in texts)

    def _expected_texts(self, run: Printout) -> list[str]:
        """The reference may print its prompts too."""
        parts = [
            _cut_last_line(part)[0] if place in self._own_prompts else part
            for place, part in enumerate(run.expected[:-1])
        ]
        whole, answer = "".join(run.expected), "".join((*parts, run.expected[-1]))
        others = (text for text in (answer, self._bare(answer)) if not is_drawing(text))
        return list(dict.fromkeys((whole, *others)))

    @cached_property
    def _own_prompts(self) -> set[int]:
        """The inputs that the reference asks for with a line that never varies."""
        lines = defaultdict(list)
        for run in self._runs.values():
            for place, part in enumerate(run.expected[:-1]):
                lines[place].append(_cut_last_line(part)[1])
        return {
            place
            for place, found in lines.items()
            if len(set(found)) == 1 and _is_prompt(found[0]) and (place == 0 or len(found) > 1)
        }

    def _obtained_texts(self, run: Printout) -> Iterator[str]:
        """From the whole text to the least of it, in the same steps for every run."""
        parts, is_exact = run.obtained, self._mode == "exact"
        first_prompt = _shape(_cut_last_line(parts[0])[1])
        answers: list[str] = []
        for part in parts[:-1]:
            rest, line = _cut_last_line(part)
            is_repeated = _LETTER.search(line) and _shape(line) == first_prompt
            # Only a last "Press Enter" can follow the answer.
            is_early = self._answers_last and len(answers) < len(run.expected) - 1
            answers.append(rest if _is_prompt(line) or is_repeated or is_early else part)
        starts = [0] if is_exact else [0, 1]
        if self._answers_last and not is_exact:
            starts.append(len(run.expected) - 1)
        for start, kept in product(starts, (parts, (*answers, parts[-1]))):
            text = "".join(kept[min(start, len(parts) - 1) :])
            yield text
            yield self._bare(text)

    def _bare(self, text: str) -> str:
        """Less titles, and the exponents of units."""
        if self._mode == "exact":
            return text
        return (_LABEL if self._mode == "numbers" else _TITLE_LINE).sub("", text)

    def _ways(self) -> Iterator[tuple[set[int], bool]]:
        """For each way to leave numbers out: the runs that still differ, and whether it is safe."""
        runs = self._runs
        wanted = {
            index: [
                notation.tokens(text, "numbers")
                for text in map(folded, self._expected_texts(run))
                for notation in notations(text)
            ]
            for index, run in runs.items()
        }
        typed = {index: tuple(numbers_in(run.given)) for index, run in runs.items()}
        varies = len({tuple(readings[0]) for readings in wanted.values()}) > 1
        answers_by_echo = any(
            isinstance(token, Number) and token.value in typed[index]
            for index, readings in wanted.items()
            for token in readings[0]
        )
        steps = zip(*(self._obtained_texts(run) for run in runs.values()), strict=True)
        for step in dict.fromkeys(steps):
            texts = dict(zip(runs, map(folded, step), strict=True))
            for notation in notations("\n".join(texts.values())):
                found = {index: list(_series(text, notation)) for index, text in texts.items()}
                echoes, constants = _slots_beside_the_answer(found, typed)
                slots = [*echoes, *constants][:_MAX_SLOTS]
                for size in range(1, len(slots) + 1):
                    for out in combinations(slots, size):
                        left = {i for i in runs if not self._fits(wanted[i], found[i], out)}
                        # With one answer for all runs, a guess looks like a label.
                        is_echo = set(out) <= set(echoes) and not answers_by_echo
                        yield left, varies or is_echo

    def _fits(
        self,
        wanted: list[list[Token]],
        found: list[tuple[_Slot, list[Number]]],
        out: Sequence[_Slot],
    ) -> bool:
        kept = [number for slot, numbers in found if slot not in out for number in numbers]
        return any(same_tokens(tokens, kept, self._tolerance) for tokens in wanted)


def _cost(way: tuple[set[int], bool]) -> tuple[int, bool]:
    return len(way[0]), not way[1]


def _cut_last_line(text: str) -> tuple[str, str]:
    start = text.rstrip().rfind("\n") + 1
    return text[:start], text[start:]


def _is_prompt(line: str) -> bool:
    is_open = not line.endswith("\n") and bool(_LETTER.search(line))
    return is_open or line.rstrip().endswith((":", "?", ">"))


def _shape(line: str) -> str:
    return re.sub(r"\d+", "", line).strip()


def _series(text: str, notation: Notation) -> Iterator[tuple[_Slot, list[Number]]]:
    """The numbers that follow each other go together, or an extra one could pass for a label."""
    for line in text.splitlines():
        gaps: list[str] = []
        series: list[list[Number]] = []
        end = 0
        for match in notation.pattern.finditer(line):
            if match["number"]:
                gap, end = line[end : match.start()], match.end()
                if not series or not _JOINER.fullmatch(gap):
                    gaps.append(gap)
                    series.append([])
                series[-1].append(notation.number(match[0]))
        words = [_WORD.findall(gap) for gap in (*gaps, line[end:])]
        for place, numbers in enumerate(series):
            yield (" ".join(words[place][-2:]), " ".join(words[place + 1][:1])), numbers


def _slots_beside_the_answer(
    found: dict[int, list[tuple[_Slot, list[Number]]]], typed: dict[int, tuple[float, ...]]
) -> tuple[list[_Slot], list[_Slot]]:
    """Those that repeat the input, and those that hold the same numbers in every run."""
    seen: dict[_Slot, list[tuple[int, tuple[float, ...]]]] = defaultdict(list)
    for index, series in found.items():
        for slot, numbers in series:
            if slot != ("", ""):
                seen[slot].append((index, tuple(number.value for number in numbers)))
    echoes, constants = [], []
    for slot, places in seen.items():
        starts = range(len(typed[places[0][0]]))
        if any(all(typed[i][at : at + len(v)] == v for i, v in places) for at in starts):
            echoes.append(slot)
        elif len({v for _, v in places}) == 1 and {i for i, _ in places} == found.keys():
            constants.append(slot)
    return echoes, constants
