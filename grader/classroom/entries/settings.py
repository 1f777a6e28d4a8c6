"""Turns what a teacher types, in a command or a form, into settings."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from grader.classroom.intake.dates import parse_date, parse_number, shown_date
from grader.model.overrides import ClassSettings, Overrides

SWITCHES = ("file_dates", "withhold", "answers_released")


def is_none(text: str) -> bool:
    return text.strip().lower() in ("", "none", "aucun", "aucune")


def edited_date(text: str, before: str | None, language: str, end: bool = True) -> str | None:
    """A form shows no seconds: sent back untouched, a date keeps its own."""
    if is_none(text):
        return None
    return before if text == shown_date(before) else parse_date(text, language, end)


def with_settings(overrides: Overrides, typed: Mapping[str, Any], language: str) -> Overrides:
    """A setting that is absent from `typed`, or None, stays as it is."""
    changes = {k: typed[k] for k in SWITCHES if typed.get(k) is not None}
    if (text := typed.get("deadline")) is not None:
        changes["deadline"] = edited_date(text, overrides.settings.deadline, language)
    if (text := typed.get("late")) is not None:
        amount, percent, rest = text.partition("%")
        changes["late_penalty"] = 0 if is_none(text) else parse_number(amount + rest, high=100)
        changes["late_in_percent"] = bool(percent)
    if (text := typed.get("out_of")) is not None:
        changes["out_of"] = None if is_none(text) else parse_number(text, low=1)
    if (text := typed.get("rounding")) is not None:
        usual = ClassSettings.rounding
        changes["rounding"] = usual if is_none(text) else parse_number(text, 0.01, 10)
    return replace(overrides, settings=replace(overrides.settings, **changes))
