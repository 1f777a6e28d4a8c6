"""A pytest plugin that makes up for two ways in which Wine is not Windows."""

import pytest

from grader.sandbox.spawned import _Spawned

# Wine reports no processor time, so a worker at work passes for one asleep.
_Spawned.max_idle_seconds = 120


@pytest.fixture(autouse=True)
def _unwatched_folder(request, monkeypatch):
    """Wine cannot remove a folder while the grader is measuring it."""
    if "scratch_folder" not in request.node.name:
        monkeypatch.setattr("grader.execution.backstops.is_overfull", lambda folder: False)
