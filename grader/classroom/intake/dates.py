"""Dates and numbers, as teachers type them and as platforms export them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from datetime import datetime, timedelta, timezone
from math import copysign, isfinite

from grader.errors import UsageError
from grader.locale import Wording
from grader.message import Message
from grader.text import fold

_MONTHS = (
    *("jan", "fe[bv]", "mar(?!di)", "a[pv]r", "ma[iy]", "june?|juin"),
    *("jul|juil", "aug|aou", "sep", "oct", "nov", "dec"),
)
_TIME = re.compile(
    r"t?(?P<hour>\d{1,2}) ?(?:(?::|h ?)(?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.\d+)?)?"
    r"|h|(?=[ap]m)) ?(?P<half>[ap]m)?"
    r"(?: ?\(?(?P<zone>z|utc|gmt|cest|cet)?(?: ?(?P<offset>[+-]\d\d?)(?::?(?P<part>\d\d))?)?\)?)?$"
)
_ZONE_HOURS = {"z": 0, "utc": 0, "gmt": 0, "cet": 1, "cest": 2}  # other short names are ambiguous
_IN_FIGURES = re.compile(r"(\d\d?)[/.-](\d\d?)[/.-]\d{2,4}\b")
# A cell that has lost its date format shows the days since this one.
_SERIAL, _SERIAL_START = re.compile(r"[3-7] ?\d ?\d{3}(?:[.,]\d+)?"), datetime(1899, 12, 30)


def day_comes_first(texts: Iterable[str], language: str) -> bool | None:
    """In dates that one program wrote. None if neither they nor the language tell."""
    pairs = [(int(m[1]), int(m[2])) for m in map(_IN_FIGURES.match, texts) if m]
    proofs = {first > 12 for first, second in pairs if max(first, second) > 12}
    if len(proofs) == 1:
        return proofs.pop()
    return Wording(language).day_first


def parse_date(text: str, language: str, end: bool = True) -> str:
    """In ISO form. What is left unsaid goes the student's way: a deadline is the `end` of its
    day or minute, and work was handed in at the start."""
    try:
        return iso_date(text, Wording(language).day_first, end)
    except ValueError as error:
        raise UsageError(Message.of("teacher.bad_date", text=text)) from error


def iso_date(text: str, day_first: bool | None, end: bool) -> str:
    """Raises ValueError if it is no date, or can be read in two ways."""
    plain = " ".join(fold(text).replace("\N{MINUS SIGN}", "-").split())
    if _SERIAL.fullmatch(plain):
        days = float(plain.replace(" ", "").replace(",", "."))
        plain = str(_SERIAL_START + timedelta(seconds=round(days * 86_400)))
        plain = plain.removesuffix(" 00:00:00")
    time = _TIME.search(plain)
    hour, minute, second = (23, 59, 59) if end else (0, 0, 0)
    zone = None
    if time:
        hour, minute = int(time["hour"]), int(time["minute"] or 0)
        if time["half"]:
            hour = hour % 12 + (12 if time["half"] == "pm" else 0)
        second = int(time["second"] or second)
        zone = _zone(time)
    try:
        day = _day(plain[: time.start()] if time else plain, day_first)
        moment = datetime(*day, hour, minute, second, tzinfo=zone)
        return (moment if zone else moment.astimezone()).isoformat()
    except (OSError, OverflowError) as error:
        raise ValueError(text) from error


def _zone(time: re.Match[str]) -> timezone | None:
    if time["offset"]:
        hours = float(time["offset"])
        return timezone(timedelta(hours=hours, minutes=copysign(int(time["part"] or 0), hours)))
    return timezone(timedelta(hours=_ZONE_HOURS[time["zone"]])) if time["zone"] else None


def _day(text: str, day_first: bool | None) -> tuple[int, int, int]:
    numbers = re.findall(r"\d+", text)
    named = [n for n, start in enumerate(_MONTHS, 1) if re.search(rf"\b(?:{start})", text)]
    if len(named) == 1:
        day, year = map(int, numbers)
        month = named[0]
    elif numbers and len(numbers[0]) == 4:
        year, month, day = map(int, numbers)
    else:
        day, month, year = map(int, numbers)
        if day_first is False or (day_first is None and month > 12):
            day, month = month, day
        elif day_first is None and day <= 12 and day != month:
            raise ValueError("3/4 is in April in London, and in March in New York")
    if year < 100:
        year += 2000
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
        problem = Message.of("teacher.bad_number", text=text, low=f"{low:g}", high=f"{high:g}")
        raise UsageError(problem)
    return number
