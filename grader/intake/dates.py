"""Dates and numbers, as teachers type them and as platforms export them."""

from __future__ import annotations

import re
from datetime import datetime
from math import isfinite

from grader.errors import UsageError
from grader.findings import Message
from grader.text import fold

_MONTHS = (
    *("jan", "fe[bv]", "mar(?!di)", "a[pv]r", "ma[iy]", "june?|juin"),
    *("jul|juil", "aug|aou", "sep", "oct", "nov", "dec"),
)
_TIME = re.compile(
    r"t?(?P<hour>\d{1,2}) ?(?:(?::|h ?)(?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.\d+)?)?"
    r"|h|(?=[ap]m)) ?(?P<half>[ap]m)?(?P<zone>z|[+-]\d\d:\d\d)?$"
)


def parse_date(text: str, language: str, end: bool = True) -> str:
    """In ISO form. What is left unsaid goes the student's way: a deadline is the `end` of its
    day or minute, and work was handed in at the start."""
    plain = " ".join(fold(text).split())
    time = _TIME.search(plain)
    try:
        year, month, day = _day(plain[: time.start()] if time else plain, language)
        hour, minute, second = (23, 59, 59) if end else (0, 0, 0)
        zone = ""
        if time:
            hour, minute = int(time["hour"]), int(time["minute"] or 0)
            hour = hour % 12 + 12 * (time["half"] == "pm") if time["half"] else hour
            second = int(time["second"] or second)
            zone = (time["zone"] or "").replace("z", "+00:00")
        written = datetime(year, month, day, hour, minute, second).isoformat() + zone
        moment = datetime.fromisoformat(written)
        return (moment if zone else moment.astimezone()).isoformat()
    except (ValueError, OSError, OverflowError) as error:
        raise UsageError(Message.of("teacher.bad_date", text=text)) from error


def _day(text: str, language: str) -> tuple[int, int, int]:
    numbers = re.findall(r"\d+", text)
    named = [n for n, start in enumerate(_MONTHS, 1) if re.search(rf"\b(?:{start})", text)]
    if len(named) == 1:
        day, year = map(int, numbers)
        month = named[0]
    elif numbers and len(numbers[0]) == 4:
        year, month, day = map(int, numbers)
    else:
        day, month, year = map(int, numbers)
        if language != "fr" and month > 12:
            day, month = month, day
        elif language != "fr" and day <= 12 and day != month:
            raise ValueError("3/4 is in April in London, and in March in New York")
    year += 2000 * (year < 100)
    if not 1971 < year < 3000:
        raise ValueError(year)
    return year, month, day


def shown_date(iso: str | None) -> str:
    return datetime.fromisoformat(iso).astimezone().strftime("%Y-%m-%d %H:%M") if iso else ""


def parse_number(text: str, low: float = 0, high: float = 10_000) -> float:
    """With a decimal point or comma."""
    try:
        number = float("".join(text.split()).replace(",", "."))
    except ValueError:
        number = float("nan")
    if not isfinite(number) or not low <= number <= high:
        raise UsageError(
            Message.of("teacher.bad_number", text=text, low=f"{low:g}", high=f"{high:g}")
        )
    return number
