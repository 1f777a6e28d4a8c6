"""Which words of a class's work name nobody: Python's, the exercise's, and those that many use."""

from __future__ import annotations

import builtins
import keyword
import re
import sys
from collections import Counter
from collections.abc import Iterable
from functools import cache

from grader.classroom.intake.names import words_of
from grader.model.exercise import Exercise
from grader.model.results import Case
from grader.text import decode

IDENTIFIER = re.compile(r"[^\W\d][\w\u0300-\u036f]*")
# Of an identifier: `total`, `De` and `MD` in `total_DeMD2`.
PART = re.compile(r"[A-Z]+(?![^\W\d_A-Z])|[A-Z]?(?:[^\W\d_A-Z]|[\u0300-\u036f])+")
LIBRARIES = sys.stdlib_module_names | {"numpy", "matplotlib", "pandas", "scipy", "pylab"}

_PYTHON = frozenset(
    {*keyword.kwlist, *keyword.softkwlist, *dir(builtins), *dir(object), *LIBRARIES}
    | {"self", "cls", "np", "plt", "pd", "array", "deque", "inf", "nan", "NoneType", "__main__"}
)
_PYTHON_STRINGS = frozenset({"__main__", "utf-8", "utf8", "inf", "-inf", "nan", "rb", "wb"})
_QUOTED = re.compile(r"""(?=(["'])([^"'\n]*)\1)""")
_COMMENT_OR_DOCSTRING = re.compile(r'''#.*|"""[\s\S]*?"""''')
_MANY = 3  # submissions; what two friends both wrote may still be one's nickname
_DISTINCTIVE = 4  # letters, from which a name is looked for inside other words
_LONG_NUMBER = 5  # digits; a shorter one may be a mere row of the class list


class Vocabulary:
    def __init__(self, names: Iterable[str], numbers: Iterable[str]) -> None:
        plain = " ".join(word for name in names for word in words_of(name))
        self._names = set(re.findall(r"[^\W\d_]{2,}", plain))
        self._longest = max(map(len, self._names), default=0)
        self.numbers = {number for number in numbers if len(number) >= _LONG_NUMBER}
        self.identifiers = set(_PYTHON)  # kept whole, even if a student bears that name
        self.data = set(_PYTHON_STRINGS)  # strings, likewise
        self._words: set[str] = set()  # of the exercise
        self._users = Counter[str]()  # by part of an identifier
        self.is_name = cache(self._is_name)

    def add_exercise(self, exercise: Exercise) -> None:
        sources = (exercise.reference, *exercise.also_right, *exercise.starters.values())
        for source in (*sources, *filter(None, [exercise.helpers])):
            self.add_code(source.text)
        for name, content in exercise.provides.items():
            text = decode(content) or ""
            if name.endswith(".py"):
                self.add_code(text)
            else:
                self.data.update(cell.strip(' "') for cell in re.split(r"[,;\t\n]", text))
        spec = decode(exercise.spec.read_bytes()) or ""
        self.data.update(string for _, string in _QUOTED.findall(spec))
        self.data.update((exercise.file, *exercise.provides))
        self.identifiers.update(exercise.graded_names)
        self._words.update(_parts(spec))

    def add_code(self, code: str) -> None:
        """The teacher's."""
        self._words.update(_parts(code))
        code = _COMMENT_OR_DOCSTRING.sub("", code)
        self.data.update(string for _, string in _QUOTED.findall(code))
        self.identifiers.update(IDENTIFIER.findall(re.sub(r"""(["']).*?\1""", "", code)))

    def add_case(self, case: Case) -> None:
        self.add_code("\n".join((case.setup, *case.lines)))
        self.data.update(case.typed.split("\n"))
        self.data.update(string for _, string in _QUOTED.findall(case.expected or ""))

    def add_submission(self, identifiers: Iterable[str]) -> None:
        self._users.update(_parts(" ".join(identifiers)))

    def is_ordinary(self, part: str) -> bool:
        plain = part.casefold()
        known = plain in self._words or plain in _PYTHON or self._users[plain] >= _MANY
        return len(part) == 1 or (known and not self.is_name(part))

    def _is_name(self, word: str) -> bool:
        """Whether it is or holds a name of the class, as `mdupont` and `LiWu` do."""
        plain = "".join(words_of(word))[:200]
        whole = {0}  # lengths of the beginnings that are made of names alone
        for end in range(2, len(plain) + 1):
            for start in range(max(0, end - self._longest), end - 1):
                if plain[start:end] in self._names:
                    if end - start >= _DISTINCTIVE:
                        return True
                    if start in whole:
                        whole.add(end)
        return bool(plain) and len(plain) in whole


def _parts(text: str) -> set[str]:
    return {part.casefold() for part in PART.findall(text)}
