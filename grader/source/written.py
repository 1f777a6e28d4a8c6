"""The modules that a student's code writes for itself, where there is no `%%writefile`."""

from __future__ import annotations

import re

from grader.source.notebook import WrittenFile
from grader.source.repair import parse
from grader.source.variables import Variables

_MAX_WRITES = 200


def modules_written(text: str) -> list[WrittenFile]:
    """The `.py` files that it fills with a plain text."""
    if ".write" not in text or not re.search(r"\.py[\"']", text):
        return []
    variables = Variables(parse(text)[0])
    writes = [c for c in variables.calls if variables.called(c) in ("write", "write_text")]
    written: dict[str, WrittenFile] = {}
    for call in sorted(writes[:_MAX_WRITES], key=lambda call: call.lineno):
        about, content = variables.texts(call.func), variables.texts(*call.args[:1])
        paths = [path for path in about if path.endswith(".py")]
        if len(paths) == len(content) == 1:
            before = written.get(paths[0], WrittenFile(paths[0], "", "a" in about))
            new = content[0].encode(errors="replace").decode()
            written[paths[0]] = before._replace(text=before.text + new)
    return list(written.values())
