"""`grader doctor`."""

from __future__ import annotations

import platform

import click

import grader
from grader.cli.common import command, words

_COLOURS = {"kernel": "green", "guard": "yellow", "open": "red"}


@command("doctor")
def doctor_command() -> int:
    said = words()
    system = f"Python {platform.python_version()}, {platform.platform()}"
    click.echo(f"grader {grader.__version__}, {system}")
    layers, levels = grader.examine_sandbox()
    click.echo(said("doctor.layers", layers=", ".join([*layers, "guard"])))
    for name, level in levels.items():
        verdict = click.style(said(f"doctor.{level}"), fg=_COLOURS[level])
        click.echo(f"  {said(f'doctor.{name}'):<30}{verdict}")
    click.echo(f"isolation: {'kernel' if levels['read'] == 'kernel' else 'guard'}")
    return int("open" in levels.values())
