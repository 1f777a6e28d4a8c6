"""The serialiser, and the form of what it stores."""

import json
from abc import ABC
from dataclasses import MISSING, dataclass, field, is_dataclass
from pathlib import Path
from typing import ClassVar, Literal, get_args, get_type_hints

import pytest
from support import DATA

from grader.checks import KINDS
from grader.classroom.store.records import ResultSummary, RunRecord
from grader.model.overrides import Overrides
from grader.model.results import Findings
from grader.model.serialiser import (
    DamagedError,
    dumps,
    from_data,
    loads,
    stored_as,
    stored_fields,
    to_data,
)
from grader.selfcheck.stored import PACK_FORMAT, StoredPlan


class Shape(ABC):
    name: ClassVar[str]


@dataclass(frozen=True)
class Disc(Shape):
    name: ClassVar[str] = "round"
    radius: float


@dataclass(frozen=True)
class Drawing:
    shapes: tuple[Shape, ...]
    title: str | None = field(default=None, metadata=stored_as("caption"))
    state: Literal["draft", "done"] = "draft"
    corner: tuple[int, str] = (0, "")
    files: dict[str, bytes] = field(default_factory=dict)
    tags: frozenset[str] = frozenset()
    source: Path = Path()
    framed: bool = False


def test_a_value_comes_back_whole_and_no_class_is_named():
    files, tags = {"é": bytes(range(256))}, frozenset("ba")
    drawing = Drawing((Disc(1.5),), "\ud800", "done", (1, "a"), files, tags, Path("a.py"), True)
    assert loads(dumps(drawing), Drawing) == drawing
    stored = {"shapes": [{"is": "round", "radius": 2}], "caption": "x"}
    assert to_data(Drawing((Disc(2),), "x")) == stored


@pytest.mark.parametrize(
    ("fault", "where"),
    [
        ({"shapes": None}, "shapes"),
        ({"shapes": [{"is": "square"}]}, "shapes > is"),
        ({"shapes": [{"is": "round"}]}, "shapes > radius"),
        ({"shapes": [{"is": "round", "radius": "1"}]}, "shapes > radius"),
        ({"title": "x"}, "title"),
        ({"caption": 1}, "caption"),
        ({"state": "lost"}, "state"),
        ({"corner": [1]}, "corner"),
        ({"files": {"a": 1}}, "files > a"),
        ({"framed": 1}, "framed"),
    ],
)
def test_damage_is_reported_with_its_place(fault, where):
    with pytest.raises(DamagedError, match=f"^{where}$"):
        from_data({"shapes": []} | fault, Drawing)


def test_a_teacher_may_put_quotes_around_a_number_or_a_boolean():
    typed = {"policy": {"out_of": "20", "withhold": "true", "file_dates": 0}}
    settings = from_data(typed, Overrides, hand_written=True).settings
    assert (settings.out_of, settings.withhold, settings.file_dates) == (20, True, False)


def keys_and_defaults(annotation, path, seen):
    """A line for each key that a file may hold. A class is described where it first appears."""
    for argument in get_args(annotation):
        yield from keys_and_defaults(argument, path, seen)
    if is_dataclass(annotation) and annotation not in seen:
        seen.add(annotation)
        hints = get_type_hints(annotation)
        for name, (key, default) in stored_fields(annotation).items():
            yield f"{path}.{key}" + ("" if default is MISSING else f" = {dumps(default).decode()}")
            yield from keys_and_defaults(hints[name], f"{path}.{key}", seen)


def stored_form():
    files = {"run": RunRecord, "findings": Findings, "summary": ResultSummary, "teacher": Overrides}
    seen = set()
    return [line for name, cls in files.items() for line in keys_and_defaults(cls, name, seen)]


def test_the_stored_form_changes_only_on_purpose():
    """A renamed field needs `stored_as`. A default is not stored, so it must never change.

    Add a new key to the list. If the last release cannot read it, its file needs a higher format.
    """
    assert stored_form() == json.loads((DATA / "stored_form.json").read_bytes())


def test_the_form_of_a_packs_plan_changes_only_with_its_format():
    seen = set()
    lines = list(keys_and_defaults(StoredPlan, "plan", seen))
    pinned = json.loads((DATA / "stored_plan_form.json").read_bytes())
    for name in pinned["kinds"]:  # a new kind changes no pack that exists
        lines += keys_and_defaults(KINDS[name], name, seen)
    assert (PACK_FORMAT, lines) == (pinned["format"], pinned["keys"])
