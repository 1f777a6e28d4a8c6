"""All that teachers and students read, in each language that has a catalogue.

A message is looked up by its key. docs/translating.md describes the catalogues.
"""

from __future__ import annotations

import locale
import os
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from grader.locale.catalogues import LANGUAGES, catalogue
from grader.message import Message, Text

__all__ = ["LANGUAGES", "Wording", "asked_language", "default_language", "in_language"]

_FALLBACK = "en"
# `{days}` is a value. `{days:count.days}` is the message `count.days`, in the form for that value.
_BLANK = re.compile(r"(\{\w+(?::[\w.]+)?\})")
_NUMBER = re.compile(r"(\d{1,9})([.,]\d+)?")
_DAY_FIRST = {"day-month": True, "month-day": False}

T = TypeVar("T")


def default_language() -> str:
    names = ("GRADER_LANG", "LC_ALL", "LC_MESSAGES", "LANG")
    setting = next(filter(None, map(os.environ.get, names)), "")
    if not setting and sys.platform == "win32":
        setting = locale.setlocale(locale.LC_CTYPE)
    code = setting.lower().partition(".")[0].replace("_", "-")  # `pt-br`, or `french-france`
    short = code.partition("-")[0]
    choices = (code, short, locale.normalize(short).partition("_")[0])
    return next((language for language in choices if language in LANGUAGES), _FALLBACK)


def asked_language(arguments: Sequence[str]) -> str | None:
    """Read straight from the arguments, since errors in them must be worded too."""
    given = " ".join(arguments).lower().replace("--lang=", "--lang ") + " "
    return next((language for language in LANGUAGES if f"--lang {language} " in given), None)


def in_language(versions: Mapping[str, T], language: str) -> T | None:
    """The version in that language, or else the English one, or else the first."""
    return versions.get(language) or versions.get(_FALLBACK) or next(iter(versions.values()), None)


class Wording:
    """How one language words messages, and writes numbers and dates."""

    def __init__(self, language: str) -> None:
        # A run may have been graded on a machine that had one more catalogue.
        self.language = language if language in LANGUAGES else _FALLBACK
        header = catalogue(self.language).info()
        self.decimal_mark = header.get("x-decimal-mark") or "."
        # Without it, a date such as 3/4 is refused: English readers disagree about it.
        self.day_first = _DAY_FIRST.get(header.get("x-date-order", ""))
        self._unbreakable = [
            *(f" {sign}" for sign in header.get("x-no-break-before", "")),
            *(f"{sign} " for sign in header.get("x-no-break-after", "")),
        ]

    def __call__(self, key: str, /, **values: object) -> str:
        return self.plain(Message.of(key, **values))

    def pieces(self, said: Message | Text) -> Iterator[tuple[str, bool]]:
        """Runs of text, each with whether it is code. A value is never read as markup."""
        if isinstance(said, Message):
            template, values = self._template(said), said.values
        else:
            template, values = in_language(said, self.language) or "", {}
        for index, run in enumerate(template.split("`")):
            is_code = index % 2 == 1
            text = run if is_code else self._typeset(run)
            for part in _BLANK.split(text) if values else [text]:
                value = _filled(part, values)
                if isinstance(value, Message):
                    yield from self.pieces(value)
                elif value:
                    yield value, is_code

    def plain(self, said: Message | Text) -> str:
        return "".join(text for text, _ in self.pieces(said))

    def number(self, value: float, decimals: int = 2) -> str:
        text = f"{value:.{decimals}f}"
        text = text.rstrip("0").rstrip(".") if decimals else text
        return text.replace(".", self.decimal_mark)

    def _template(self, message: Message) -> str:
        """gettext gives the key back when it has no wording for it."""
        key, count = message.key, _count(message.values)
        for language in (self.language, _FALLBACK):
            wordings = catalogue(language)
            for template in (wordings.ngettext(key, key, count), wordings.gettext(key)):
                if template != key:
                    return template
        return key

    def _typeset(self, text: str) -> str:
        for pair in self._unbreakable:
            text = text.replace(pair, pair.replace(" ", "\N{NO-BREAK SPACE}"))
        return text


def _filled(part: str, values: Mapping[str, str | Message]) -> str | Message:
    """What stands for this part of a template: itself, unless it is a blank with a value."""
    name, _, counted = part[1:-1].partition(":")
    if name not in values or not _BLANK.fullmatch(part):
        return part
    return Message(counted, {**values, "count": values[name]}) if counted else values[name]


def _count(values: Mapping[str, str | Message]) -> int:
    """The whole number that chooses a plural form: `count`, or else how many `names` there are."""
    number = _NUMBER.fullmatch(str(values.get("count")))
    if not number:
        return len(str(values.get("count") or values.get("names")).split(", "))
    whole = int(number[1])
    # 1.5 agrees as 0 does: "1.5 points" and "0 points", but "1,5 point" and "0 point".
    return 0 if whole == 1 and number[2] else whole
