"""Keeps the grader's own devices from costing a point. `grader.worker.devices` lists them."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from importlib.util import find_spec
from typing import NamedTuple

from grader.execution.comparator import Mismatch
from grader.execution.worker_client import Reply
from grader.message import Message
from grader.model.exercise import Check
from grader.model.plan import Batch
from grader.worker import devices

_LIFTABLE = {devices.LEFTOVERS, devices.PAUSES, devices.TRACING, devices.PLOTS}
_MAX_RETRIES = 6
# What they draw is not seen by a check on figures.
_OTHER_DRAWING = frozenset({"turtle", "tkinter", "PIL", "plotly", "bokeh", "pygame", "folium"})


class Trial(NamedTuple):
    """One run of a batch. It passed if it has no mismatch."""

    batch: Batch
    reply: Reply
    mismatches: list[Mismatch]


def retries(first: Trial, run: Callable[[Batch], Trial], skips: set[str]) -> Iterator[Trial]:
    """The batch again, with all the devices that it met lifted, then with each one alone.

    `skips` holds the devices that a worker cannot know of: statements that were not run.
    """
    tried = {first.batch.lifted: first}
    trials = [first]
    for batch, reply, _ in trials:  # a retry may go further, and meet other devices
        met = _LIFTABLE.intersection(reply.devices) | skips
        if devices.PLOTS in met and not find_spec("matplotlib"):
            met.remove(devices.PLOTS)
        for more in (met, *({device} for device in sorted(met))):
            lifted = tuple(sorted(more.union(batch.lifted)))
            if lifted not in tried and len(tried) <= _MAX_RETRIES:
                tried[lifted] = run(replace(batch, lifted=lifted))
                trials.append(tried[lifted])
                yield tried[lifted]


def most_telling(first: Trial, retried: list[Trial]) -> Trial:
    """Of runs that all failed, the one that went furthest, since it shows the real mistake."""
    if devices.QUESTIONS in first.reply.devices:  # what follows from an empty answer means nothing
        retried = [trial for trial in retried if devices.QUESTIONS not in trial.reply.devices]

    def shortfall(trial: Trial) -> tuple[int, ...]:
        batch, reply, mismatches = trial
        gave_nothing = mismatches[0].why in ("raised", "stopped", "figures")
        ended_early = devices.PAUSES not in batch.lifted
        stood_in, flooded = devices.PLOTS in reply.devices, devices.FLOOD in reply.devices
        return stood_in, gave_nothing, ended_early, flooded, len(reply.problems)

    return min([first, *retried], key=shortfall)


def doubt(check: Check, trial: Trial, packages: Collection[str]) -> Message | None:
    """Why a failure proves nothing, if a device that stayed may explain each of its cases."""
    batch, reply, mismatches = trial
    for name in sorted(_OTHER_DRAWING.intersection(packages)):
        if all(mismatch.why == "figures" for mismatch in mismatches):
            return Message.of("pending.drawing", module=name)
    reads_a_part = check.comparison.output not in ("words", "exact") or batch.probes[0].holds
    possible = {
        devices.WINDOWS: True,
        devices.PLOTS: True,
        devices.FIGURES: True,
        devices.FLOOD: batch.reads_output and reads_a_part,
        # The statement of any other check says exactly what is typed.
        devices.QUESTIONS: batch.keep_going,
    }
    for met in reply.encounters:
        lasts = met.cases[0] == devices.WHILE_LOADING or batch.in_sequence
        explained = (m.index >= met.cases[0] if lasts else m.index in met.cases for m in mismatches)
        if possible.get(met.device) and all(explained):
            return Message(f"pending.{met.device}")
    return None
