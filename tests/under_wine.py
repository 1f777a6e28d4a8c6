"""A pytest plugin. Wine reports no processor time, so a worker at work passes for one asleep."""

from grader.sandbox.spawned import _Spawned

_Spawned.patience = 120
