"""A Job Object: one process, capped memory, no desktop, and death when the grader goes."""

from __future__ import annotations

import ctypes
import subprocess
import sys
from ctypes import byref, c_int64, c_size_t, sizeof
from ctypes.wintypes import DWORD, HANDLE
from typing import Any

from grader.sandbox.process import ResourceUse
from grader.worker.protocol import MEMORY_BYTES

assert sys.platform == "win32"

# With no console, a worker gets no Ctrl-C and needs no conhost.exe.
DETACHED: dict[str, Any] = {"creationflags": subprocess.DETACHED_PROCESS}

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = HANDLE

# From <winnt.h>.
_UI_RESTRICTIONS, _EXTENDED_LIMITS = 4, 9
_ACTIVE_PROCESS, _PROCESS_MEMORY, _DIE_ON_EXCEPTION, _KILL_ON_CLOSE = 0x8, 0x100, 0x400, 0x2000
_UILIMIT_ALL = 0xFF
_TERMINATE, _SET_QUOTA, _QUERY_INFORMATION = 0x1, 0x100, 0x400


class _BasicLimits(ctypes.Structure):
    _fields_ = (
        ("user_times", c_int64 * 2),
        ("flags", DWORD),
        ("working_set", c_size_t * 2),
        ("active_processes", DWORD),
        ("affinity", c_size_t),
        ("priority_and_scheduling", DWORD * 2),
    )


class _ExtendedLimits(ctypes.Structure):
    _fields_ = (
        ("basic", _BasicLimits),
        ("io_counters", c_int64 * 6),
        ("process_memory", c_size_t),
        ("job_memory_and_peaks", c_size_t * 3),
    )


class _MemoryCounters(ctypes.Structure):
    _fields_ = (("size_and_faults", DWORD * 2), ("peak", c_size_t), ("others", c_size_t * 7))


def _checked(result: int | None) -> int:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result


class Job:
    def __init__(self, pid: int) -> None:
        self._job = HANDLE(_checked(_kernel.CreateJobObjectW(None, None)))
        access = _TERMINATE | _SET_QUOTA | _QUERY_INFORMATION
        self._process = HANDLE(_checked(_kernel.OpenProcess(access, False, pid)))
        limits = _ExtendedLimits(process_memory=MEMORY_BYTES)
        limits.basic.flags = _ACTIVE_PROCESS | _PROCESS_MEMORY | _DIE_ON_EXCEPTION | _KILL_ON_CLOSE
        limits.basic.active_processes = 1
        set_limits = _kernel.SetInformationJobObject
        _checked(set_limits(self._job, _EXTENDED_LIMITS, byref(limits), sizeof(limits)))
        _checked(_kernel.AssignProcessToJobObject(self._job, self._process))
        # Refused when the grader is itself in a job, as under some terminals and CI runners.
        set_limits(self._job, _UI_RESTRICTIONS, byref(DWORD(_UILIMIT_ALL)), sizeof(DWORD))

    def usage(self) -> ResourceUse:
        created, exited, system, user = (c_int64() for _ in range(4))
        _kernel.GetProcessTimes(self._process, *map(byref, (created, exited, system, user)))
        memory = _MemoryCounters()
        _kernel.K32GetProcessMemoryInfo(self._process, byref(memory), sizeof(memory))
        seconds = (system.value + user.value) / 1e7
        return ResourceUse(seconds, asleep=True, over_memory=memory.peak > MEMORY_BYTES)

    def close(self) -> None:
        _kernel.CloseHandle(self._process)
        _kernel.CloseHandle(self._job)
