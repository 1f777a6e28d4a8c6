"""Something to tell a person, before it is put in their language."""

from __future__ import annotations

from dataclasses import dataclass, field

# A teacher's words, by language code.
Text = dict[str, str]


@dataclass(frozen=True)
class Message:
    """A key of the message catalogue, and what fills its blanks."""

    key: str
    values: dict[str, str | Message] = field(default_factory=dict)

    @classmethod
    def of(cls, key: str, /, **values: object) -> Message:
        return cls(key, {k: v if isinstance(v, Message) else str(v) for k, v in values.items()})
