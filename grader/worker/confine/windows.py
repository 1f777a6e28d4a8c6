"""Windows: the worker drops its privileges and falls to low integrity, for good.

The kernel then refuses it any write outside the scratch folder, and any hold on the
teacher's processes. Its Job Object is made on the grader's side: see `grader.sandbox.windows`.
"""

from __future__ import annotations

import _winapi
import ctypes
import sys
from contextlib import suppress
from ctypes import byref, c_void_p, wintypes
from typing import Any

assert sys.platform == "win32"

_advapi = ctypes.WinDLL("advapi32", use_last_error=True)

# From <winnt.h>.
_CURRENT_PROCESS = c_void_p(-1)
_TOKEN_QUERY_AND_ADJUST = 0x0008 | 0x0020 | 0x0080
_TOKEN_PRIVILEGES, _TOKEN_INTEGRITY_LEVEL = 3, 25
_SE_GROUP_INTEGRITY, _SE_PRIVILEGE_REMOVED = 0x20, 0x4
_LABEL_SECURITY_INFORMATION = 0x10
_CHANGE_NOTIFY_PRIVILEGE = 23  # needed to walk a path
_LOW_INTEGRITY = "S-1-16-4096"
_WRITABLE_AT_LOW_INTEGRITY = "S:(ML;OICI;NW;;;LW)"


class _Label(ctypes.Structure):
    _fields_ = (("sid", c_void_p), ("attributes", wintypes.DWORD))


def _check(succeeded: int) -> None:
    if not succeeded:
        raise ctypes.WinError(ctypes.get_last_error())


def confine(scratch: str, policy: dict[str, Any]) -> list[str]:
    ctypes.windll.kernel32.SetErrorMode(0x8003)  # a crash must not open a dialog
    vars(_winapi).pop("CopyFile2", None)  # `shutil` then opens files, which the guard can check
    layers = ["job"]
    token = c_void_p()
    with suppress(OSError):
        _check(_advapi.OpenProcessToken(_CURRENT_PROCESS, _TOKEN_QUERY_AND_ADJUST, byref(token)))
        _remove_privileges(token)
        _open_to_low_integrity(scratch)
        _lower_integrity(token)
        layers.append("low-integrity")
    return layers


def _open_to_low_integrity(folder: str) -> None:
    descriptor = c_void_p()
    convert = _advapi.ConvertStringSecurityDescriptorToSecurityDescriptorW
    _check(convert(_WRITABLE_AT_LOW_INTEGRITY, 1, byref(descriptor), None))
    _check(_advapi.SetFileSecurityW(folder, _LABEL_SECURITY_INFORMATION, descriptor))


def _remove_privileges(token: c_void_p) -> None:
    # A count, then three words per privilege: two of identifier, one of attributes.
    words, size = (wintypes.DWORD * 512)(), wintypes.DWORD()
    read = _advapi.GetTokenInformation
    _check(read(token, _TOKEN_PRIVILEGES, words, ctypes.sizeof(words), byref(size)))
    for start in range(1, 1 + 3 * words[0], 3):
        if words[start] != _CHANGE_NOTIFY_PRIVILEGE:
            words[start + 2] = _SE_PRIVILEGE_REMOVED
    _check(_advapi.AdjustTokenPrivileges(token, False, words, 0, None, None))


def _lower_integrity(token: c_void_p) -> None:
    sid = c_void_p()
    _check(_advapi.ConvertStringSidToSidW(_LOW_INTEGRITY, byref(sid)))
    label = _Label(sid, _SE_GROUP_INTEGRITY)
    size = ctypes.sizeof(label) + _advapi.GetLengthSid(sid)
    _check(_advapi.SetTokenInformation(token, _TOKEN_INTEGRITY_LEVEL, byref(label), size))
