"""The references of a clone in Git's reftable format, which Git itself reads only from 2.45 on."""

from __future__ import annotations

import io

_HEADER_BYTES = {1: 24, 2: 28}  # by version
_DELETED, _SYMBOLIC = 0, 3  # the other kinds, 1 and 2, hold that many hashes


def references(table: bytes) -> dict[str, str]:
    """Each value as a loose reference's file would hold it, or empty if it was deleted.

    Raises ValueError if the table is damaged.
    """
    if table[:4] != b"REFT" or (header := _HEADER_BYTES.get(_number(table[4:5]))) is None:
        raise ValueError("not a reftable")
    hash_bytes = 32 if table[24:header] == b"s256" else 20
    found: dict[str, str] = {}
    start, at = 0, header  # the first block's length counts the header too
    while table[at : at + 1] == b"r":
        end = start + _number(table[at + 1 : at + 4])
        if not at < end <= len(table):
            raise ValueError("a block's length")
        index_bytes = 3 * _number(table[end - 2 : end]) + 2
        found |= _block(table[at + 4 : end - index_bytes], hash_bytes)
        while table[end : end + 1] == b"\0":  # padding
            end += 1
        start = at = end
    return found


def _block(records: bytes, hash_bytes: int) -> dict[str, str]:
    stream, name, found = io.BytesIO(records), b"", {}
    while stream.tell() < len(records):
        shared = _varint(stream)
        length, kind = divmod(_varint(stream), 8)
        name = name[: min(shared, 1000)] + stream.read(length)
        _varint(stream)  # when it was written
        if kind == _SYMBOLIC:
            value = "ref: " + stream.read(_varint(stream)).decode(errors="replace")
        else:
            value = "" if kind == _DELETED else stream.read(kind * hash_bytes)[:hash_bytes].hex()
        found[name.decode(errors="replace")] = value
    return found


def _number(data: bytes) -> int:
    return int.from_bytes(data, "big")


def _varint(stream: io.BytesIO) -> int:
    value = -1
    for _ in range(8):
        (byte,) = stream.read(1)
        value = (value + 1) << 7 | byte & 0x7F
        if byte < 0x80:
            return value
    raise ValueError("a number is too long")
