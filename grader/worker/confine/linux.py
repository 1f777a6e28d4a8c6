"""Linux: a size-capped scratch folder, Landlock, seccomp and resource limits, without root."""

from __future__ import annotations

import ctypes
import os
import signal
import stat
import struct
import sys
from contextlib import suppress
from typing import Any

from grader.worker.confine import seccomp
from grader.worker.confine.posix import limit_resources
from grader.worker.protocol import MEMORY_BYTES, SCRATCH_BYTES, SCRATCH_FILES

assert sys.platform == "linux"

_libc = ctypes.CDLL(None, use_errno=True)

# From <linux/landlock.h>, <linux/prctl.h>, <linux/sched.h> and <linux/mount.h>.
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_WRITE_FILE, _READ_FILE, _READ_DIR = 1 << 1, 1 << 2, 1 << 3
_REMOVE_DIR, _REMOVE_FILE, _MAKE_DIR, _MAKE_REG = 1 << 4, 1 << 5, 1 << 7, 1 << 8
_REFER, _TRUNCATE = 1 << 13, 1 << 14
_SCRATCH_RIGHTS = (
    _WRITE_FILE | _READ_FILE | _READ_DIR | _REMOVE_DIR | _REMOVE_FILE | _MAKE_DIR | _MAKE_REG
) | (_REFER | _TRUNCATE)
_PR_SET_PDEATHSIG, _PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS = 1, 22, 38
_CLONE_NEWNS, _CLONE_NEWUSER = 0x00020000, 0x10000000
_MS_NOSUID_NODEV_NOEXEC, _MNT_DETACH = 2 | 4 | 8, 2
_CAPABILITY_VERSION_3 = 0x20080522


def _call(function: Any, *arguments: int | bytes | None) -> int:
    result: int = function(*[ctypes.c_long(a) if isinstance(a, int) else a for a in arguments])
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def enter_own_namespace(folder: str) -> bool:
    """Gain the right to mount scratch folders. Many systems refuse it, some only halfway."""
    pid = os.fork()
    if pid == 0:
        try:
            _unshare()
            mount_scratch(folder)
            os._exit(0)
        finally:
            os._exit(1)
    if os.waitpid(pid, 0)[1] != 0:
        return False
    _unshare()
    return True


def _unshare() -> None:
    user, group = os.geteuid(), os.getegid()
    _call(_libc.unshare, _CLONE_NEWUSER | _CLONE_NEWNS)
    for name, content in (
        ("setgroups", "deny"),
        ("uid_map", f"{user} {user} 1"),
        ("gid_map", f"{group} {group} 1"),
    ):
        with open(f"/proc/self/{name}", "w", encoding="ascii") as file:
            file.write(content)


def mount_scratch(folder: str) -> None:
    options = f"size={SCRATCH_BYTES},nr_inodes={SCRATCH_FILES}".encode()
    _call(_libc.mount, b"tmpfs", os.fsencode(folder), b"tmpfs", _MS_NOSUID_NODEV_NOEXEC, options)


def unmount_scratch(folder: str) -> None:
    _call(_libc.umount2, os.fsencode(folder), _MNT_DETACH)


def prepared(policy: dict[str, Any], capped: bool = False) -> dict[str, Any]:
    """The policy, with what is the same for every worker and can be done before forking."""
    with open("/proc/self/statm", encoding="ascii") as file:
        memory = int(file.read().split()[0]) * os.sysconf("SC_PAGE_SIZE") + MEMORY_BYTES
    rules = [(os.devnull, _READ_FILE | _WRITE_FILE)]
    rules += [(path, _READ_DIR) for path in policy["listable"]]
    for path in policy["readable"]:
        with suppress(OSError):
            is_folder = stat.S_ISDIR(os.stat(path).st_mode)
            rules.append((path, _READ_FILE | _READ_DIR if is_folder else _READ_FILE))
    return policy | {
        "filter": seccomp.program(),
        "capped": capped,
        "memory": memory,
        "rules": rules,
    }


def confine(scratch: str, policy: dict[str, Any]) -> list[str]:
    if "rules" not in policy:
        policy = prepared(policy)
    layers = ["rlimit"]
    limit_resources(policy["memory"])
    if policy["capped"]:
        layers.append("tmpfs")
    _call(_libc.prctl, _PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    rules = policy["ruleset"] if "ruleset" in policy else ruleset(policy, scratch)
    if rules is not None:
        _call(_libc.syscall, _RESTRICT_SELF, rules, 0)
        os.close(rules)
        layers.append("landlock")
    _call(_libc.capset, struct.pack("Ii", _CAPABILITY_VERSION_3, 0), bytes(24))
    _call(_libc.prctl, _PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)
    if policy["filter"]:
        with suppress(OSError):
            code = ctypes.create_string_buffer(policy["filter"])
            program = struct.pack("HP", len(policy["filter"]) // 8, ctypes.addressof(code))
            _call(_libc.prctl, _PR_SET_SECCOMP, 2, program, 0, 0)
            layers.append("seccomp")
    return layers


def ruleset(policy: dict[str, Any], writable: str) -> int | None:
    """A Landlock ruleset, if this kernel has any. Its hundreds of rules are worth reusing."""
    try:
        version = _call(_libc.syscall, _CREATE_RULESET, None, 0, 1)
    except OSError:
        return None
    # Ask for every right that this kernel knows: what is asked for and not granted is denied.
    files = (1 << {1: 13, 2: 14, 3: 15, 4: 15}.get(version, 16)) - 1
    wanted = struct.pack("QQQ", files, 0b11 if version >= 4 else 0, 0b11 if version >= 6 else 0)
    rules = _call(_libc.syscall, _CREATE_RULESET, wanted, len(wanted), 0)
    for path, rights in [*policy["rules"], (writable, _SCRATCH_RIGHTS)]:
        try:
            descriptor = os.open(path, os.O_PATH)
        except OSError:
            continue
        rule = struct.pack("=Qi", rights & files, descriptor)
        _libc.syscall(_ADD_RULE, rules, 1, rule, 0)  # a refused rule only grants less
        os.close(descriptor)
    return rules
