"""Stand-ins for libraries that draw or open windows: they accept anything and do nothing.

Importing pyplot alone would take longer than grading a whole class.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from importlib.machinery import ModuleSpec
from opcode import opmap
from types import ModuleType
from typing import Any

PLOTTING = frozenset({"matplotlib", "mpl_toolkits", "pylab"})
WINDOWS = frozenset({"turtle", "tkinter", "IPython", "seaborn", "basthon", "capytale"})

# What `import *` is most often expected to bring.
_STAR_NAMES = {
    "matplotlib.pyplot": "axis bar clf figure grid hist imshow legend plot savefig scatter show "
    "subplot subplots text title xlabel xlim ylabel ylim",
    "turtle": "Screen Turtle backward begin_fill circle color done dot down end_fill fd forward "
    "goto hideturtle left mainloop pendown penup right speed up width write",
}


class Anything:
    def __getattr__(self, name: str) -> Anything:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __iter__(self) -> Iterator[Anything]:
        """Yield as many items as the caller unpacks, as in `figure, axes = subplots()`."""
        caller = sys._getframe(1)
        operation, count = caller.f_code.co_code[caller.f_lasti : caller.f_lasti + 2]
        return iter([self] * (count if operation == opmap["UNPACK_SEQUENCE"] else 0))

    def _absorb(self, *arguments: object, **options: object) -> Anything:
        return self

    __call__ = __getitem__ = __setitem__ = __enter__ = _absorb

    def __exit__(self, *error: object) -> None:
        pass

    def __mro_entries__(self, bases: object) -> tuple[type, ...]:
        return (Anything,)


# What a plot returns is often used to lay out the next one.
for _operator in ("add", "sub", "mul", "truediv", "floordiv", "pow", "mod"):
    setattr(Anything, f"__{_operator}__", Anything._absorb)
    setattr(Anything, f"__r{_operator}__", Anything._absorb)


class ScreenFinder:
    def __init__(self, packages: frozenset[str]) -> None:
        self.packages = packages

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name.partition(".")[0] not in self.packages:
            return None
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        names: dict[str, Any] = vars(module)
        name = module.__name__
        names["__getattr__"] = Anything().__getattr__
        names["__all__"] = _STAR_NAMES.get(name, "").split()
        if name == "pylab":
            exec("from numpy import *; from matplotlib.pyplot import *", names)
            del names["__all__"]
            # As in the real pylab, these stay Python's own.
            for builtin in ("abs", "bool", "max", "min", "pow", "round"):
                names.pop(builtin, None)
