"""What one student handed in."""

from __future__ import annotations

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Submission:
    """The files are bytes, by relative path."""

    student: str
    files: dict[str, bytes]
    links: tuple[str, ...] = ()
    oversized: tuple[str, ...] = ()
    unreadable: tuple[str, ...] = ()
    attached: dict[str, bytes] = field(default_factory=dict)  # the teacher's, from the platform
    chosen: str | None = None  # the file to grade, when the teacher has settled it
