"""Stand-ins for small libraries that only dress up what is printed, used where they are missing.

They print no colours. Whatever else is asked of them is missing as the library is.
"""

from __future__ import annotations

import builtins
import re
from collections.abc import Iterable, Iterator
from functools import partial
from importlib.machinery import ModuleSpec
from types import ModuleType, SimpleNamespace
from typing import Any, NoReturn

from grader.worker.environment import do_nothing

_HUES = ("BLACK", "RED", "GREEN", "YELLOW", "BLUE", "MAGENTA", "CYAN", "WHITE")
_COLOURS = (*_HUES, *(f"LIGHT{hue}_EX" for hue in _HUES), "RESET")
_RICH_TAG = re.compile(r"(?<!\\)\[[a-z#/@][^\[]*?\]")


def _no_codes(names: Iterable[str]) -> SimpleNamespace:
    return SimpleNamespace(**dict.fromkeys(names, ""))


def _colored(text: object, *colours: object, **options: object) -> str:
    return str(text)


def _printing(options: dict[str, Any]) -> dict[str, Any]:
    return {name: options[name] for name in ("sep", "end", "file", "flush") if name in options}


def _cprint(text: object, *colours: object, **options: Any) -> None:
    builtins.print(text, **_printing(options))


def _rich_print(*values: object, **options: Any) -> None:
    plain = [_RICH_TAG.sub("", value) if isinstance(value, str) else value for value in values]
    builtins.print(*plain, **_printing(options))


def _track(sequence: Iterable[Any], *arguments: object, **options: object) -> Iterator[Any]:
    return iter(sequence)


class _Ice:
    """The real one writes to standard error, which nobody reads here."""

    configureOutput = disable = enable = do_nothing

    def __call__(self, *values: object) -> object:
        if len(values) == 1:
            return values[0]
        return values or None


class _ProgressBar:
    close = refresh = set_description = set_postfix = update = __exit__ = do_nothing
    write = staticmethod(_cprint)

    def __getattr__(self, name: str) -> NoReturn:
        _lack("tqdm", name)

    def __init__(self, iterable: Any = None, *arguments: object, **options: object) -> None:
        self._iterable = iterable

    def __iter__(self) -> Iterator[Any]:
        yield from self._iterable

    def __len__(self) -> int:
        return len(self._iterable)

    def __enter__(self) -> _ProgressBar:
        return self


class _Console:
    __init__ = do_nothing
    print = staticmethod(_rich_print)

    def __getattr__(self, name: str) -> NoReturn:
        _lack("rich", name)


def _lack(library: str, name: str) -> NoReturn:
    if name.startswith("_"):
        raise AttributeError(name)
    raise ModuleNotFoundError(f"No module named {library!r}", name=library)


def _trange(*bounds: int, **options: object) -> _ProgressBar:
    return _ProgressBar(range(*bounds))


_TQDM: dict[str, object] = {"tqdm": _ProgressBar, "trange": _trange}
_CONTENTS: dict[str, dict[str, object]] = {
    "colorama": {
        "Fore": _no_codes(_COLOURS),
        "Back": _no_codes(_COLOURS),
        "Style": _no_codes(("BRIGHT", "DIM", "NORMAL", "RESET_ALL")),
        **dict.fromkeys(("init", "deinit", "reinit", "just_fix_windows_console"), do_nothing),
    },
    "icecream": {"ic": _Ice()},
    "rich": {"print": _rich_print},
    "rich.console": {"Console": _Console},
    "rich.progress": {"track": _track},
    "termcolor": {"colored": _colored, "cprint": _cprint},
    **dict.fromkeys(("tqdm", "tqdm.auto", "tqdm.notebook"), _TQDM),
}


class OrnamentFinder:
    """It goes last among the finders, so that a library that is installed is the one used."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in _CONTENTS:
            return None
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        missing = partial(_lack, module.__name__.partition(".")[0])
        vars(module).update(_CONTENTS[module.__name__], __getattr__=missing)
