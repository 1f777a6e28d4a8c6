"""When two printed texts count as the same."""

from __future__ import annotations

import math
import re

from grader.text import fold

# A minus sign right after a digit is a subtraction or a dash, not the number's own.
_TOKEN = (
    r"(?P<number>(?:(?<![\d-])-)?\d+(?:{point}\d+)?(?:e[-+]?\d+)?)|[^\W\d_]+|[<>!=]=|[*#+<>/|%-]"
)
_COLOUR = re.compile(r"\x1b\[[\d;]*[A-Za-z]")
_WITH_POINT = re.compile(_TOKEN.format(point=r"\."))
_WITH_COMMA = re.compile(_TOKEN.format(point="[.,]"))


def same_text(expected: str, obtained: str, mode: str, tolerance: float) -> bool:
    """`words` ignores case, accents, spacing and punctuation; `numbers` all but the numbers;
    `ending` whatever comes first; `exact` only the spaces at the ends of lines."""
    if mode == "any":
        return True
    expected, obtained = _COLOUR.sub("", expected), _COLOUR.sub("", obtained)
    if mode == "exact" or not re.search(r"[^\W_]", expected):  # a drawing is all in its layout
        return _lines(expected) == _lines(obtained)
    # "3,5" is one French number or two others: either reading may be the one that was meant.
    return any(
        _same_tokens(
            _tokens(expected, ours, mode), _tokens(obtained, theirs, mode), mode, tolerance
        )
        for ours in (_WITH_POINT, _WITH_COMMA)
        for theirs in (_WITH_POINT, _WITH_COMMA)
    )


def numbers_in(text: str) -> list[float]:
    return [token for token in _tokens(text, _WITH_POINT, "numbers") if isinstance(token, float)]


def words_in(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", fold(text))


def _lines(text: str) -> list[str]:
    return [line.rstrip() for line in text.strip("\n").rstrip().splitlines()]


def _tokens(text: str, pattern: re.Pattern[str], mode: str) -> list[str | float]:
    tokens: list[str | float] = []
    for match in pattern.finditer(fold(text)):
        if match["number"]:
            exact = len(match[0]) > 15 and match[0].lstrip("-").isdigit()  # too long for a float
            tokens.append(match[0] if exact else float(match[0].replace(",", ".")))
        elif mode != "numbers":
            tokens.append(match[0])
    return tokens


def _same_tokens(
    expected: list[str | float], obtained: list[str | float], mode: str, tolerance: float
) -> bool:
    if mode == "ending" and expected:
        obtained = obtained[-len(expected) :]
    return len(expected) == len(obtained) and all(
        math.isclose(ours, theirs, rel_tol=1e-14, abs_tol=tolerance)
        if isinstance(ours, float) and isinstance(theirs, float)
        else ours == theirs
        for ours, theirs in zip(expected, obtained, strict=True)
    )
