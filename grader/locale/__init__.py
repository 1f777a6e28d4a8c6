"""All that teachers and students read, in English and French.

Each catalogue maps a key to both wordings, side by side so that they change together.
Text between backticks is code.
"""

from __future__ import annotations

import locale
import os
import re
import sys
from collections.abc import Iterator, Sequence

from grader.locale import (
    authoring,
    ci,
    commands,
    exceptions,
    feedback,
    growth,
    intake,
    mistakes,
    pages,
    selfcheck,
    specs,
    systems,
    teacher,
    values,
)
from grader.model.results import Message, Text

LANGUAGES = ("en", "fr")
CATALOGUE: dict[str, tuple[str, str]] = {
    **authoring.CATALOGUE,
    **ci.CATALOGUE,
    **commands.CATALOGUE,
    **exceptions.CATALOGUE,
    **feedback.CATALOGUE,
    **growth.CATALOGUE,
    **intake.CATALOGUE,
    **mistakes.CATALOGUE,
    **pages.CATALOGUE,
    **selfcheck.CATALOGUE,
    **specs.CATALOGUE,
    **systems.CATALOGUE,
    **teacher.CATALOGUE,
    **values.CATALOGUE,
}

_FRENCH_SPACE = re.compile(r" (?=[:;?!»%])|(?<=«) ")


def default_language() -> str:
    names = ("GRADER_LANG", "LC_ALL", "LC_MESSAGES", "LANG")
    setting = next(filter(None, map(os.environ.get, names)), "")
    if not setting and sys.platform == "win32":  # `French_France`
        setting = locale.setlocale(locale.LC_CTYPE)
    return "fr" if setting.lower().startswith("fr") else "en"


def asked_language(arguments: Sequence[str]) -> str | None:
    """Read straight from the arguments, since errors in them must be worded too."""
    given = " ".join(arguments).lower().replace("--lang=", "--lang ") + " "
    return next((language for language in LANGUAGES if f"--lang {language} " in given), None)


class Wording:
    def __init__(self, language: str) -> None:
        self.language = language
        self._column = LANGUAGES.index(language)

    def __call__(self, key: str, /, **values: object) -> str:
        return self.plain(Message.of(key, **values))

    def pieces(self, said: Message | Text) -> Iterator[tuple[str, bool]]:
        """Runs of text, each with whether it is code. A value is never read as markup."""
        if isinstance(said, Message):
            wordings = CATALOGUE.get(said.key, (said.key, said.key))
            template, values = wordings[self._column], said.values
        else:
            template, values = said.get(self.language) or next(iter(said.values()), ""), {}
        for index, run in enumerate(template.split("`")):
            is_code = index % 2 == 1
            if self.language == "fr" and not is_code:
                run = _FRENCH_SPACE.sub("\N{NO-BREAK SPACE}", run)
            for position, part in enumerate(re.split(r"\{(\w+)\}", run) if values else [run]):
                value = values.get(part, f"{{{part}}}") if position % 2 else part
                if isinstance(value, Message):
                    yield from self.pieces(value)
                elif value:
                    yield value, is_code

    def plain(self, said: Message | Text) -> str:
        return "".join(text for text, _ in self.pieces(said))

    def number(self, value: float, decimals: int = 2) -> str:
        text = f"{value:.{decimals}f}"
        text = text.rstrip("0").rstrip(".") if decimals else text
        return text.replace(".", ",") if self.language == "fr" else text
