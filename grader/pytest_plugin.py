"""`pytest --exercise EXERCISE FILE`. Pytest loads this for every run, so it imports nothing."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("grader").addoption(
        "--exercise",
        metavar="EXERCISE",
        help="show each check of an exercise as a test: a bundled id, a spec or a check.pyz",
    )


def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    # A `conftest.py` beside the student's file is the student's code too.
    if early_config.known_args_namespace.exercise:
        early_config.known_args_namespace.noconftest = True


def pytest_configure(config: pytest.Config) -> None:
    if exercise := config.getoption("exercise"):
        from grader.plugin.collection import ExercisePlugin

        config.pluginmanager.register(ExercisePlugin(exercise), "grader-exercise")
