"""The `turtle` module without a screen: turtles move, and know where they are."""

from __future__ import annotations

import math
from collections.abc import Callable
from copy import copy
from typing import Any

_SIMULATED = (
    "back backward bk circle clone degrees distance down fd forward getpen getscreen getturtle "
    "goto heading home isdown left lt pd pendown penup pos position pu radians reset right rt "
    "seth setheading setpos setposition setx sety teleport towards up xcor ycor "
    "begin_poly end_poly get_poly begin_fill end_fill filling hideturtle ht showturtle st "
    "isvisible pensize width speed"
)
# These change only what is seen.
_LOOKS = (
    "clear clearstamp clearstamps color dot fill fillcolor get_shapepoly onclick ondrag onrelease "
    "pen pencolor poly resizemode settiltangle setundobuffer shape shapesize shapetransform "
    "shearfactor stamp tilt tiltangle turtlesize undobufferentries write"
)
_SCREEN = (
    "Screen ScrolledCanvas Shape TurtleScreen addshape animation bgcolor bgpic bye "
    "colormode delay done exitonclick getcanvas getshapes listen mainloop no_animation numinput "
    "onkey onkeypress onkeyrelease onscreenclick ontimer register_shape save screensize setup "
    "setworldcoordinates svg textinput title tracer turtles update window_height window_width "
    "write_docstringdict"
)
_SPEEDS = {"fastest": 0, "fast": 10, "normal": 6, "slow": 3, "slowest": 1}


class Vec2D(tuple[float, float]):
    def __new__(cls, x: float, y: float) -> Vec2D:
        return super().__new__(cls, (x, y))

    def __getnewargs__(self) -> Any:
        return tuple(self)

    def __add__(self, other: Any) -> Vec2D:
        return Vec2D(self[0] + other[0], self[1] + other[1])

    def __sub__(self, other: Any) -> Vec2D:
        return Vec2D(self[0] - other[0], self[1] - other[1])

    def __mul__(self, other: Any) -> Any:
        if isinstance(other, Vec2D):
            return self[0] * other[0] + self[1] * other[1]
        return Vec2D(self[0] * other, self[1] * other)

    __rmul__ = __mul__

    def __neg__(self) -> Vec2D:
        return Vec2D(-self[0], -self[1])

    def __abs__(self) -> float:
        return math.hypot(*self)

    def rotate(self, angle: float) -> Vec2D:
        cosine, sine = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        return Vec2D(self[0] * cosine - self[1] * sine, self[1] * cosine + self[0] * sine)

    def __repr__(self) -> str:
        return f"({self[0]:.2f},{self[1]:.2f})"


class _Turtle:
    screen: Any  # a stand-in, which also takes the calls that change only what is seen

    def __init__(self, *arguments: object, **options: object) -> None:
        self._full_circle, self._speed = 360.0, 3
        self._polygon: tuple[Vec2D, ...] | None = None
        self._records_polygon = False
        _Turtle.reset(self)
        self._is_visible = bool(options.get("visible", True))

    def __getattr__(self, name: str) -> Any:
        if name not in _LOOKS.split():
            raise AttributeError(f"'Turtle' object has no attribute {name!r}")
        return self.screen

    def reset(self) -> None:
        self._at, self._facing, self._is_down = Vec2D(0.0, 0.0), Vec2D(1.0, 0.0), True
        self._width: float = 1
        self._is_visible, self._is_filling = True, False

    def _move_to(self, point: Vec2D) -> None:
        self._at = point
        if self._records_polygon and self._polygon:
            self._polygon += (point,)

    def degrees(self, fullcircle: float = 360.0) -> None:
        self._full_circle = fullcircle

    def radians(self) -> None:
        self._full_circle = math.tau

    def forward(self, distance: float) -> None:
        self._move_to(self._at + self._facing * distance)

    def backward(self, distance: float) -> None:
        _Turtle.forward(self, -distance)

    def left(self, angle: float) -> None:
        self._facing = self._facing.rotate(angle * (360 / self._full_circle))

    def right(self, angle: float) -> None:
        _Turtle.left(self, -angle)

    def goto(self, x: Any, y: float | None = None) -> None:
        self._move_to(_point(x, y))

    def teleport(self, x: float | None = None, y: float | None = None, **options: object) -> None:
        self._at = Vec2D(self._at[0] if x is None else x, self._at[1] if y is None else y)

    def setx(self, x: float) -> None:
        self._move_to(Vec2D(x, self._at[1]))

    def sety(self, y: float) -> None:
        self._move_to(Vec2D(self._at[0], y))

    def setheading(self, to_angle: float) -> None:
        self._facing = Vec2D(1.0, 0.0).rotate(to_angle * (360 / self._full_circle))

    def home(self) -> None:
        self._move_to(Vec2D(0, 0))
        self._facing = Vec2D(1.0, 0.0)

    def circle(self, radius: float, extent: float | None = None, steps: int | None = None) -> None:
        turn = 360 if extent is None else extent * (360 / self._full_circle)
        turn = turn if radius >= 0 else -turn
        to_centre = self._facing.rotate(90) * radius
        if not self._records_polygon:
            steps = 1
        elif steps is None:  # as many sides as the real module draws
            steps = 1 + int(min(11 + abs(radius) / 6, 59) * abs(turn) / 360)
        start = self._at
        for step in range(1, steps + 1):
            self._move_to(start + (to_centre - to_centre.rotate(turn * step / steps)))
        self._facing = self._facing.rotate(turn)

    def begin_poly(self) -> None:
        self._polygon, self._records_polygon = (self._at,), True

    def end_poly(self) -> None:
        self._records_polygon = False

    def get_poly(self) -> tuple[Vec2D, ...] | None:
        return self._polygon

    def begin_fill(self) -> None:
        self._is_filling = True

    def end_fill(self) -> None:
        self._is_filling = False

    def filling(self) -> bool:
        return self._is_filling

    def hideturtle(self) -> None:
        self._is_visible = False

    def showturtle(self) -> None:
        self._is_visible = True

    def isvisible(self) -> bool:
        return self._is_visible

    def pensize(self, width: float | None = None) -> float | None:
        if width is None:
            return self._width
        self._width = width
        return None

    def speed(self, speed: float | str | None = None) -> int | None:
        if speed is None:
            return self._speed
        number = _SPEEDS[speed] if isinstance(speed, str) else speed
        self._speed = round(number) if 0.5 < number < 10.5 else 0
        return None

    def penup(self) -> None:
        self._is_down = False

    def pendown(self) -> None:
        self._is_down = True

    def isdown(self) -> bool:
        return self._is_down

    def position(self) -> Vec2D:
        return self._at

    def xcor(self) -> float:
        return self._at[0]

    def ycor(self) -> float:
        return self._at[1]

    def heading(self) -> float:
        return self._angle_of(self._facing)

    def towards(self, x: Any, y: float | None = None) -> float:
        return self._angle_of(_point(x, y) - self._at)

    def distance(self, x: Any, y: float | None = None) -> float:
        return abs(_point(x, y) - self._at)

    def _angle_of(self, vector: Vec2D) -> float:
        in_degrees = round(math.degrees(math.atan2(vector[1], vector[0])), 10) % 360
        return in_degrees / (360 / self._full_circle) % self._full_circle

    def clone(self) -> _Turtle:
        return copy(self)

    def getturtle(self) -> _Turtle:
        return self

    def getscreen(self) -> Any:
        return self.screen

    fd, back, bk, lt, rt, seth = forward, backward, backward, left, right, setheading
    setpos, setposition, pos, getpen = goto, goto, position, getturtle
    up, pu, down, pd = penup, penup, pendown, pendown
    ht, st, width = hideturtle, showturtle, pensize


def _point(x: Any, y: float | None) -> Vec2D:
    if isinstance(x, _Turtle):
        return x.position()
    return Vec2D(*x) if y is None else Vec2D(x, y)


def turtle_names(screen: Any, rely: Callable[..., Any]) -> dict[str, Any]:
    """The module's names. `rely` stands for the calls that would move a turtle in other ways."""
    turtle = type("Turtle", (_Turtle,), {"screen": screen, "undo": rely})
    first = turtle()
    names = {name: getattr(first, name) for name in f"{_SIMULATED} {_LOOKS}".split()}
    names |= dict.fromkeys(_SCREEN.split(), screen)
    names |= dict.fromkeys(("Turtle", "RawTurtle", "Pen", "RawPen"), turtle)
    names |= dict.fromkeys(("clearscreen", "resetscreen"), first.reset)
    return names | {"Vec2D": Vec2D, "Terminator": _TerminatorError, "undo": rely, "mode": rely}


class _TerminatorError(Exception):
    """What drawing raises once the window is closed."""
