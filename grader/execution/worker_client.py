"""One worker at a time for one student, replaced whenever it can no longer be relied on."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any

from grader.errors import SandboxError
from grader.execution.backstops import END, LOADING, collect
from grader.execution.outcome import Outcome, is_stopped, outcome_of, read_outcome, stopped_line
from grader.message import Message
from grader.model.plan import Batch
from grader.sandbox.process import Process, Sandbox
from grader.values.decode import MalformedError, decode
from grader.worker import protocol

LOAD_STEPS = 10_000_000
MAX_REPLY_BYTES = 32 << 20

_BYTES_PER_CHARACTER = 6  # as JSON spells most of those that are not ASCII
_MAX_RETRIES = 12
_MAX_WAITS = 3
_SLOW_LIMITS = ("time", "idle")
_START_SECONDS = 120.0
_READY = protocol.line_start(protocol.READY)

Site = tuple[str, int]


@dataclass(frozen=True)
class Encounter:
    """A device that the code met. `grader.worker.devices` lists them."""

    device: str
    detail: str
    cases: tuple[int, ...]  # in order


@dataclass(frozen=True)
class Reply:
    lines: tuple[bytes, ...] = ()  # one per case, until a limit is reached
    missing: tuple[str, ...] = ()
    problems: dict[Site, Outcome] = field(default_factory=dict)  # top-level statements that failed
    steps: int = 0
    seconds: float = 0.0
    costs: dict[str, int] = field(default_factory=dict)
    first_use: bool = True  # nothing else had run in that worker
    reused: bool = False  # an earlier batch had run in that namespace
    encounters: tuple[Encounter, ...] = ()

    @property
    def devices(self) -> set[str]:
        return {encounter.device for encounter in self.encounters}

    @property
    def stopped(self) -> bool:
        return bool(self.lines) and is_stopped(self.lines[-1])


class WorkerClient:
    def __init__(
        self,
        sandbox: Sandbox,
        files: dict[str, bytes],
        *,
        essential: tuple[str, ...] = (),
        draws: bool = False,
        pictures: bool = False,
        guard: bool = True,
        skipped: dict[Site, Outcome] | None = None,
    ) -> None:
        self._sandbox = sandbox
        self._setup = {
            "files": files,
            "essential": essential,
            "guard": guard,
            "draws": draws,
            "pictures": pictures,
        }
        self._skipped = {} if skipped is None else skipped
        self._process: Process | None = None
        self._program: bytes | None = None
        self.layers: list[str] = []

    def retire(self) -> None:
        if self._process:
            self._process.end()
        self._process = self._program = None

    def cpu_seconds(self) -> float:
        return self._process.usage().cpu_seconds if self._process else 0.0

    def _started(self) -> Process:
        if self._process is None:
            self._process = self._sandbox.start()
            self._process.send(protocol.pack(self._setup))
            lines, limit = collect(self._process, _READY, _START_SECONDS, 1 << 20)
            if limit:
                self.retire()
                detail = b" ".join(lines[-3:]).decode(errors="replace") or limit
                raise SandboxError(Message.of("sandbox.no_start", detail=detail))
            self.layers = decode(lines[-1])[1]
        return self._process

    def run(self, program: bytes, batch: Batch, seed: int = 0) -> Reply:
        # Answers are sent in bulk, so a worker that dies takes its last ones with it.
        eager, waits = batch.count == 1, 0
        for _ in range(_MAX_RETRIES):
            known = len(self._skipped)
            reply, limit = self._exchange(program, batch, seed, eager, batch.seconds)
            waits += limit in _SLOW_LIMITS
            if waits == _MAX_WAITS:
                break
            if len(self._skipped) > known:
                continue
            if reply.stopped and not reply.first_use and _may_be_inherited(reply):
                eager = True
            elif limit in _SLOW_LIMITS and not eager:
                reply = self._culprit(program, batch, seed, reply)
                break
            elif limit and not eager:
                eager = True
            else:
                break
        return replace(reply, problems=self._skipped | reply.problems) if self._skipped else reply

    def _culprit(self, program: bytes, batch: Batch, seed: int, first: Reply) -> Reply:
        """Which case overran. Those whose answers were lost were quick, so a short wait tells."""
        reply, _ = self._exchange(program, batch, seed, True, batch.seconds / 6)
        if len(reply.lines) >= len(first.lines):
            return reply
        return self._exchange(program, batch, seed, True, batch.seconds)[0]

    def _exchange(
        self, program: bytes, batch: Batch, seed: int, eager: bool, seconds: float
    ) -> tuple[Reply, str | None]:
        process, first_use = self._started(), self._program is None
        request = {
            "program": None if program is self._program else program,
            "batch": batch.payload,
            "skipped": list(self._skipped),
            "load_steps": max(LOAD_STEPS, batch.steps),
            "seed": seed,
            "eager": eager,
        }
        self._program = program
        process.send(protocol.pack(request))
        room = MAX_REPLY_BYTES
        if batch.answers and not self._setup["draws"]:
            printed = _BYTES_PER_CHARACTER * batch.count * batch.printed_room
            room = min(room, (4 << 20) + printed + 20 * sum(map(len, batch.answers[0])))
        lines, limit = collect(process, END, seconds, room)
        answers = [line for line in lines if not line.startswith((LOADING, END))]
        if limit is None:
            reply = self._read(answers, lines[-1], batch, first_use)
            if reply:
                return reply, None
        self.retire()
        limit = limit or "crash"
        match _decoded(lines[-1]) if lines and lines[-1].startswith(LOADING) else None:
            case [_, str(file), int(line)] if file:
                self._skipped[file, line] = Outcome(limit=limit)
        done = answers[1 : batch.count]
        return Reply((*done, stopped_line(limit)), first_use=first_use), limit

    def _read(self, lines: list[bytes], end: bytes, batch: Batch, first_use: bool) -> Reply | None:
        match _decoded(lines[0]) if lines else None, _decoded(end):
            case (
                [_, list(missing), bool(reused)],
                [
                    _,
                    int(steps),
                    float(seconds),
                    list(costs),
                    list(problems),
                    bool(spent),
                    list(met),
                ],
            ) if len(lines) <= batch.count + 1:
                reply = Reply(
                    tuple(lines[1:]),
                    tuple(name for name in batch.wanted if name in missing),
                    _problems(problems),
                    min(max(steps, 0), 1 << 62),
                    seconds if 0 <= seconds < 1e6 else 0.0,
                    _costs(costs),
                    first_use,
                    reused,
                    _encounters(met),
                )
            case _:
                return None
        overruns = {site: why for site, why in reply.problems.items() if why.limit}
        self._skipped.update(overruns)
        if spent or overruns or reply.stopped:
            self.retire()
        return reply if reply.lines or reply.missing else None


def _may_be_inherited(reply: Reply) -> bool:
    """An earlier check may have used up the worker's memory or folder, or damaged it."""
    return read_outcome(reply.lines[-1]).limit in ("memory", "disk", "crash")


def _decoded(line: bytes) -> Any:
    try:
        return decode(line)
    except MalformedError:
        return None


def _problems(problems: list[Any]) -> dict[Site, Outcome]:
    sound = {}
    for problem in problems[:50]:
        match problem:
            case [str(file), int(line), outcome]:
                sound[file, line] = outcome_of(outcome)
    return sound


def _encounters(reported: list[Any]) -> tuple[Encounter, ...]:
    sound = []
    for entry in reported[:50]:
        match entry:
            case [str(device), str(detail), [int(), *_] as cases]:
                indices = sorted(case for case in cases if isinstance(case, int))
                sound.append(Encounter(device, detail[:200], tuple(indices)))
    return tuple(sound)


def _costs(costs: list[Any]) -> dict[str, int]:
    sound = {}
    for entry in costs[:5000]:
        match entry:
            case [str(site), int(cost)] if 0 < cost < 1 << 62:
                sound[site] = cost
    return sound
