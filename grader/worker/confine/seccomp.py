"""The system calls that a worker may make, as a classic BPF program. All others fail."""

from __future__ import annotations

import errno
import os
import struct
import sys
from itertools import groupby

assert sys.platform == "linux"

# Column in the tables below, and AUDIT_ARCH value.
_MACHINES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}

# Numbers on x86-64 and AArch64, from <asm/unistd_64.h> and <asm-generic/unistd.h>.
# fmt: off
_ALLOWED: dict[str, tuple[int, int | None]] = {
    # Files: Landlock decides which.
    "read": (0, 63), "write": (1, 64), "readv": (19, 65), "writev": (20, 66),
    "pread64": (17, 67), "pwrite64": (18, 68), "close": (3, 57), "lseek": (8, 62),
    "fstat": (5, 80), "stat": (4, None), "lstat": (6, None), "newfstatat": (262, 79),
    "statx": (332, 291), "access": (21, None), "faccessat": (269, 48), "faccessat2": (439, 439),
    "readlink": (89, None), "readlinkat": (267, 78), "getdents64": (217, 61),
    "getcwd": (79, 17), "chdir": (80, 49), "fchdir": (81, 50), "mkdir": (83, None),
    "mkdirat": (258, 34), "rmdir": (84, None), "unlink": (87, None), "unlinkat": (263, 35),
    "rename": (82, None), "renameat": (264, 38), "renameat2": (316, 276),
    "ftruncate": (77, 46), "fsync": (74, 82), "fdatasync": (75, 83),
    "dup": (32, 23), "dup2": (33, None), "dup3": (292, 24), "umask": (95, 166),
    # Memory and threads.
    "mmap": (9, 222), "munmap": (11, 215), "mremap": (25, 216), "mprotect": (10, 226),
    "msync": (26, 227),
    "madvise": (28, 233), "brk": (12, 214), "futex": (202, 98), "rseq": (334, 293),
    "set_robust_list": (273, 99), "sched_yield": (24, 124), "sched_getaffinity": (204, 123),
    "rt_sigaction": (13, 134), "rt_sigprocmask": (14, 135), "rt_sigreturn": (15, 139),
    "sigaltstack": (131, 132), "restart_syscall": (219, 128), "exit": (60, 93),
    "exit_group": (231, 94),
    # Clocks, and facts about itself.
    "poll": (7, None), "ppoll": (271, 73), "select": (23, None), "pselect6": (270, 72),
    "nanosleep": (35, 101), "clock_nanosleep": (230, 115), "clock_gettime": (228, 113),
    "clock_getres": (229, 114), "gettimeofday": (96, 169), "time": (201, None),
    "times": (100, 153), "getrusage": (98, 165), "getrandom": (318, 278), "getpid": (39, 172),
    "gettid": (186, 178), "getppid": (110, 173), "getuid": (102, 174), "geteuid": (107, 175),
    "getgid": (104, 176), "getegid": (108, 177), "uname": (63, 160), "sysinfo": (99, 179),
    "getcpu": (309, 168),
}
# fmt: on
_OPEN, _OPENAT, _CLONE, _CLONE3 = (2, None), (257, 56), (56, 220), (435, 435)
_FCNTL, _IOCTL, _PRLIMIT = (72, 25), (16, 29), (302, 261)
_FLOCK, _LIST_ATTRIBUTES = (73, 32), ((194, 11), (195, 12), (196, 13))

_CLONE_THREAD = 0x10000
# Duplicate, descriptor flags, and asking about a lock. F_SETOWN could send signals.
_SAFE_FCNTL = (0, 1, 2, 3, 5, 1030)
_SET_LOCK, _SET_LOCK_AND_WAIT = 6, 7
_SAFE_IOCTL = (0x5401, 0x5450, 0x5451)  # TCGETS, FIONCLEX, FIOCLEX

_LOAD, _AND, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
_ALLOW, _ERRNO, _KILL = 0x7FFF0000, 0x00050000, 0x80000000
_DENY = _ERRNO | errno.EPERM
_DO_NOTHING = _ERRNO | 0


def _op(code: int, value: int, if_true: int = 0, if_false: int = 0) -> bytes:
    return struct.pack("HBBI", code, if_true, if_false, value)


def _when(number: int, body: bytes) -> bytes:
    return _op(_IF_EQUAL, number, 0, len(body) // 8) + body


def _argument(index: int, half: int = 0) -> bytes:
    return _op(_LOAD, 16 + 8 * index + 4 * half)


def _any_of(values: tuple[int, ...], then: int, otherwise: int) -> bytes:
    tests = [_op(_IF_EQUAL, value, len(values) - index) for index, value in enumerate(values)]
    return b"".join(tests) + _op(_RETURN, otherwise) + _op(_RETURN, then)


def _by_halves(cases: list[tuple[int, bytes]]) -> bytes:
    """Runs the body of the last case whose number is at most the call's.

    The kernel tries a new filter on every call number, so a shallow one is quicker to install.
    """
    if len(cases) == 1:
        return cases[0][1]
    middle = len(cases) // 2
    lower = _by_halves(cases[:middle])
    return _op(_IF_AT_LEAST, cases[middle][0], len(lower) // 8) + lower + _by_halves(cases[middle:])


def _no_truncating_read(flags: int) -> bytes:
    """Before Linux 6.2, Landlock lets O_RDONLY | O_TRUNC empty a file that may only be read."""
    masked = _argument(flags) + _op(_AND, os.O_ACCMODE | os.O_TRUNC)
    return masked + _any_of((os.O_TRUNC, os.O_ACCMODE | os.O_TRUNC), _DENY, _ALLOW)


def program() -> bytes:
    """Empty on a processor whose numbers are not listed."""
    if os.uname().machine not in _MACHINES or sys.maxsize < 2**32:
        return b""
    column, architecture = _MACHINES[os.uname().machine]
    only_threads = _argument(0) + _op(_AND, _CLONE_THREAD) + _any_of((0,), _DENY, _ALLOW)
    only_reads_limits = (
        _argument(2) + _when(0, _argument(2, half=1) + _any_of((0,), _ALLOW, _DENY))
    ) + _op(_RETURN, _DENY)
    # SQLite and dbm lock their files. A lone process gains nothing from a real lock, and one on a
    # library's file would be felt outside.
    granted = _op(_RETURN, _DO_NOTHING)
    locks = _when(_SET_LOCK, granted) + _when(_SET_LOCK_AND_WAIT, granted)
    rules = dict.fromkeys(_ALLOWED.values(), _op(_RETURN, _ALLOW)) | {
        _OPENAT: _no_truncating_read(2),
        _OPEN: _no_truncating_read(1),
        _CLONE: only_threads,
        # Its flags are out of a filter's sight; on ENOSYS the C library falls back to clone.
        _CLONE3: _op(_RETURN, _ERRNO | errno.ENOSYS),
        _FLOCK: granted,
        _FCNTL: _argument(1) + locks + _any_of(_SAFE_FCNTL, _ALLOW, _DENY),
        _IOCTL: _argument(1) + _any_of(_SAFE_IOCTL, _ALLOW, _DENY),
        _PRLIMIT: only_reads_limits,
    }
    # `shutil` copies a file's extended attributes, unless the disk has none.
    rules |= dict.fromkeys(_LIST_ATTRIBUTES, _op(_RETURN, _ERRNO | errno.ENOTSUP))
    bodies = {numbers[column]: body for numbers, body in rules.items()}
    every = range(max(filter(None, bodies)) + 2)  # the last one stands for all above it
    runs = groupby(every, lambda number: bodies.get(number, _op(_RETURN, _DENY)))
    start = _op(_LOAD, 4) + _op(_IF_EQUAL, architecture, 1) + _op(_RETURN, _KILL) + _op(_LOAD, 0)
    return start + _by_halves([(next(numbers), body) for body, numbers in runs])
