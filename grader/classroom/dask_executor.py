"""Graders on the nodes of a Dask cluster. No disk is shared, so everything is sent to them."""

from __future__ import annotations

import pickle
import sys
import threading
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from importlib.util import find_spec
from typing import Any

from grader import __version__
from grader.classroom.executor import Executor
from grader.classroom.teachers_grader import teachers_grader
from grader.errors import UsageError
from grader.grading.grader import Grader, faulted
from grader.message import Message
from grader.model.plan import Plan
from grader.model.results import Findings
from grader.model.submission import Submission

_CONNECT_SECONDS = 15

# On a node: by plan, its grader and the isolation found there. One grader works at a time.
_graders: dict[str, tuple[Grader, str]] = {}
_one_at_a_time = threading.Lock()


def _versions() -> str:
    return f"grader {__version__}, Python {sys.version_info[0]}.{sys.version_info[1]}"


def _grader_for(plan: Plan) -> tuple[Grader, str]:
    if plan.fingerprint not in _graders:
        grader = teachers_grader(plan)
        _graders[plan.fingerprint] = grader, grader.isolation()
    return _graders[plan.fingerprint]


def _isolation(plan: Plan) -> str:
    with _one_at_a_time:
        return _grader_for(plan)[1]


def _grade(plan: Plan, promised: str, packed: bytes) -> list[Findings]:
    submissions = pickle.loads(packed)
    with _one_at_a_time:
        grader, isolation = _grader_for(plan)
        if isolation not in (promised, "kernel"):  # a node that joined later
            return [faulted(plan, each.student, f"isolation: {isolation}") for each in submissions]
        return list(map(grader.grade, submissions))


def _close_grader(fingerprint: str) -> None:
    with _one_at_a_time:
        if fingerprint in _graders:
            _graders.pop(fingerprint)[0].close()


class DaskExecutor(Executor):
    def __init__(self, plan: Plan, address: str) -> None:
        if not find_spec("distributed"):
            raise UsageError(Message.of("cluster.not_installed"))
        from distributed.client import Client

        try:
            self._client: Any = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
            self._client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
            versions = self._client.run(_versions)
        except (OSError, ValueError, TypeError, RuntimeError, ImportError) as error:
            raise UsageError(
                Message.of("cluster.unreachable", address=address, detail=error)
            ) from error
        if others := set(versions.values()) - {_versions()}:
            self._client.close()
            raise UsageError(Message.of("cluster.different", ours=_versions(), theirs=min(others)))
        super().__init__(plan, len(versions))
        self._nodes = list(versions)
        self._name = f"{plan.fingerprint} {self._client.id}"  # runs never share a grader
        # A task rather than scattered data, so that it is made again if its node dies.
        self._plan = self._client.submit(
            pickle.loads, pickle.dumps(replace(plan, fingerprint=self._name))
        )
        self._remote = self._client.get_executor(pure=False)
        self._promised = "guard"

    def isolation(self) -> str:
        options = {"pure": False, "allow_other_workers": True}
        probes = [
            self._client.submit(_isolation, self._plan, workers=[n], **options) for n in self._nodes
        ]
        self._promised = "kernel" if set(self._client.gather(probes)) == {"kernel"} else "guard"
        return self._promised

    def submit(self, submissions: list[Submission]) -> Future[list[Findings]]:
        future: Future[list[Findings]]
        future = self._remote.submit(_grade, self._plan, self._promised, pickle.dumps(submissions))
        return future

    def close(self, at_once: bool = False) -> None:
        with suppress(OSError):
            self._client.run(_close_grader, self._name, on_error="ignore")
        self._client.close()
