"""Stand-ins for libraries that draw or open windows: they accept anything and do nothing.

Importing pyplot alone would take longer than grading a whole class. Code that needs a true
answer from a stand-in gets none, so that is noted.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from importlib.machinery import ModuleSpec
from opcode import opmap
from types import FunctionType, ModuleType
from typing import Any

from grader.worker import devices
from grader.worker.turtles import turtle_names

PLOTTING = frozenset({"matplotlib", "mpl_toolkits", "pylab", "seaborn"})
WINDOWS = frozenset({"turtle", "tkinter", "IPython", "ipywidgets", "basthon", "capytale"})

# What `import *` is most often expected to bring.
_STAR_NAMES = {
    "matplotlib.pyplot": "annotate axes axhline axis axvline bar barh boxplot cla clf close "
    "colorbar draw figure fill fill_between gca gcf grid hist imshow ion legend loglog pause pie "
    "plot savefig scatter semilogx semilogy show subplot subplots suptitle text tight_layout "
    "title xlabel xlim xticks ylabel ylim yticks",
    "tkinter": "BOTH BOTTOM Button CENTER Canvas Checkbutton END Entry Frame IntVar LEFT Label "
    "Listbox Menu PhotoImage RIGHT Radiobutton Scale StringVar TOP Text Tk Toplevel mainloop",
    "IPython.display": "HTML Image Markdown clear_output display",
}


class StandIn:
    """Each device has a subclass, whose name shows in any value or error that it ends up in."""

    def _relied_on(self) -> None:
        raise NotImplementedError

    def __init__(self, *arguments: object, **options: object) -> None:
        pass

    def __getattr__(self, name: str) -> StandIn:
        if name.startswith("__"):
            raise AttributeError(name)
        if "-packages" in sys._getframe(1).f_code.co_filename:  # pandas, for one, draws for real
            self._relied_on()
        return self

    def __call__(self, *arguments: Any, **options: object) -> Any:
        decorates = len(arguments) == 1 and type(arguments[0]) in (FunctionType, type)
        return arguments[0] if decorates else self

    def __iter__(self) -> Iterator[StandIn]:
        """Yield as many items as the caller unpacks, as in `figure, axes = subplots()`."""
        caller = sys._getframe(1)
        operation, count = caller.f_code.co_code[caller.f_lasti : caller.f_lasti + 2]
        if operation == opmap["UNPACK_SEQUENCE"]:
            return iter([self] * count)
        self._relied_on()
        return iter(())

    def _answer_yes(self) -> bool:
        self._relied_on()
        return True

    def __eq__(self, other: object) -> bool:
        self._relied_on()
        return self is other

    __hash__ = object.__hash__

    def _absorb(self, *arguments: object) -> StandIn:
        return self

    __getitem__ = __setitem__ = __enter__ = _absorb

    def __exit__(self, *error: object) -> None:
        pass

    def __mro_entries__(self, bases: object) -> tuple[type, ...]:
        return (type(self),)


# What a plot returns is often used to lay out the next one.
for _operator in ("add", "sub", "mul", "truediv", "floordiv", "pow", "mod"):
    setattr(StandIn, f"__{_operator}__", StandIn._absorb)
    setattr(StandIn, f"__r{_operator}__", StandIn._absorb)


class StubFinder:
    """The import hook that gives the stand-ins."""

    def __init__(self, met: devices.Devices) -> None:
        self.packages = PLOTTING | WINDOWS
        self._devices = met
        self._stand_ins: dict[str, StandIn] = {}  # by device
        self._imported_whole: set[str] = set()

    def note_any_in(self, outcome: str) -> None:
        """A stand-in may be in a value or an error, or have lacked a name for `import *`."""
        for device, stand_in in self._stand_ins.items():
            lacked_name = device in self._imported_whole and "NameError" in outcome
            if lacked_name or type(stand_in).__name__ in outcome:
                self._devices.note(device)

    def forget_turtles(self) -> None:
        sys.modules.pop("turtle", None)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name.partition(".")[0] not in self.packages:
            return None
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        names: dict[str, Any] = vars(module)
        name = module.__name__
        device = devices.PLOTS if name.partition(".")[0] in PLOTTING else devices.WINDOWS
        stand_in = self._stand_in(device)
        if name == "turtle":
            names.update(turtle_names(stand_in, lambda *_, **__: self._devices.note(device)))
            return
        star_names = _STAR_NAMES.get(name, "").split()
        if name == "pylab":
            exec("from numpy import *; from matplotlib.pyplot import *; import numpy as np", names)
            # As in the real pylab, these stay Python's own.
            for builtin in ("abs", "bool", "max", "min", "pow", "round"):
                names.pop(builtin, None)
            star_names = ["plt", *(known for known in names if not known.startswith("_"))]

        def missing(attribute: str) -> Any:
            if attribute == "__all__":
                self._imported_whole.add(device)
                return star_names
            if attribute.startswith("__"):
                raise AttributeError(attribute)
            if "-packages" in sys._getframe(1).f_code.co_filename:
                self._devices.note(device)
            return stand_in

        names["__getattr__"] = missing

    def _stand_in(self, device: str) -> StandIn:
        if device not in self._stand_ins:
            methods: dict[str, Any] = {"_relied_on": lambda _: self._devices.note(device)}
            if device == devices.WINDOWS:  # a plot's yes or no only ever settles how it is shown
                methods["__bool__"] = StandIn._answer_yes
            self._stand_ins[device] = type(f"{device.title()}StandIn", (StandIn,), methods)()
        return self._stand_ins[device]
