"""When two printed texts count as the same."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grader.text import fold

_EXACT_FLOATS = 2**53  # below this, a float can be any whole number
_COLOUR = re.compile(r"\x1b\[[\d;]*[A-Za-z]")


class Number(NamedTuple):
    value: float
    digits: str | None  # of a whole number, which may be too long for a float


Token = str | Number


class Notation:
    """A way to write numbers: the signs of its decimal point, and of its thousands."""

    def __init__(self, points: str, separators: str = "", sign: str = "") -> None:
        self._plain = str.maketrans(points, "." * len(points), separators)
        grouped = ""
        if separators:
            grouped = rf"(?<![\d{points}])[1-9]\d{{0,2}}(?:[{separators}]\d{{3}})+(?!\d)|"
        # A minus sign right after a digit is a subtraction or a dash, not the number's own.
        self.pattern = re.compile(
            rf"(?P<number>(?:(?<![\d-])-)?(?:{grouped}\d+)(?:[{points}]\d+)?(?:e[-+]?\d+)?)"
            r"|[^\W\d_]+|[<>!=]=|[*#+<>/|%-]"
        )
        self._sign = re.compile(sign)  # without which a text is not read this way

    def may_apply(self, text: str) -> bool:
        return bool(self._sign.search(text))

    def number(self, text: str) -> Number:
        text = text.translate(self._plain)
        if not text.lstrip("-").isdigit():
            return Number(float(text), None)
        digits = text.lstrip("-0")
        return Number(float(text), f"-{digits}" if digits and text[0] == "-" else digits)

    def tokens(self, text: str, mode: str) -> list[Token]:
        matches = self.pattern.finditer(text)
        if mode == "numbers":
            return [self.number(match[0]) for match in matches if match["number"]]
        return [self.number(match[0]) if match["number"] else match[0] for match in matches]


_PYTHONS, _FRENCH = Notation("."), Notation(".,", sign=r"\d,\d")
_GROUPED = (
    Notation(".", ",", r"\d,\d{3}"),
    Notation(".,", " _'", r"\d[ _']\d{3}"),
    Notation(",", ".", r"\d\.\d{3}(?:\.\d{3}|,\d\d?(?!\d|\.\d))"),  # a lone 1.234 is Python's
)


def notations(text: str, *, grouped: bool = True) -> Iterator[Notation]:
    """ "3,500" is one number, a French one or two others: any of these may be what was meant."""
    yield _PYTHONS
    others = (_FRENCH, *_GROUPED) if grouped else (_FRENCH,)
    yield from (notation for notation in others if notation.may_apply(text))


def folded(text: str) -> str:
    return fold(_COLOUR.sub("", text)).replace("\N{MINUS SIGN}", "-")


def same_text(expected: str, obtained: str, mode: str, tolerance: float) -> bool:
    """`words` ignores case, accents, spacing and punctuation; `numbers` all but the numbers;
    `ending` whatever comes first; `exact` only the spaces at the ends of lines."""
    if mode == "any":
        return True
    if mode == "exact" or is_drawing(expected):
        return _lines(expected) == _lines(obtained)
    expected, obtained = folded(expected), folded(obtained)
    theirs = [notation.tokens(obtained, mode) for notation in notations(obtained)]
    # Where words count, grouping the digits may be the very exercise.
    for notation in notations(expected, grouped=mode == "numbers"):
        ours = notation.tokens(expected, mode)
        start = -len(ours) if mode == "ending" else 0
        if any(same_tokens(ours, tokens[start:], tolerance) for tokens in theirs):
            return True
    return False


def is_drawing(text: str) -> bool:
    """It is then all in its layout."""
    return not re.search(r"[^\W_]", _COLOUR.sub("", text))


def numbers_in(text: str) -> list[float]:
    return [float(match[0]) for match in _PYTHONS.pattern.finditer(fold(text)) if match["number"]]


def words_in(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", fold(text))


def _lines(text: str) -> list[str]:
    return [line.rstrip() for line in _COLOUR.sub("", text).strip("\n").rstrip().splitlines()]


def same_tokens(expected: Sequence[Token], obtained: Sequence[Token], tolerance: float) -> bool:
    return len(expected) == len(obtained) and all(
        _same_number(ours, theirs, tolerance)
        if isinstance(ours, Number) and isinstance(theirs, Number)
        else ours == theirs
        for ours, theirs in zip(expected, obtained, strict=True)
    )


def _same_number(ours: Number, theirs: Number, tolerance: float) -> bool:
    gap, is_huge = abs(ours.value - theirs.value), abs(ours.value) >= _EXACT_FLOATS
    if ours.digits is not None and theirs.digits is not None:
        return ours.digits == theirs.digits or (not is_huge and gap <= tolerance)
    if gap >= max(0.5, 2 * tolerance) and not is_huge:
        return False
    return math.isclose(ours.value, theirs.value, rel_tol=1e-14, abs_tol=tolerance)
