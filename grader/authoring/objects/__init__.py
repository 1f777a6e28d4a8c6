"""Drafts checks for classes, and for functions that take objects, trees or graphs."""

from __future__ import annotations

import ast

from grader.authoring.material import Drafted, Subject
from grader.authoring.objects.for_classes import draft_class
from grader.authoring.objects.for_functions import draft_function
from grader.authoring.objects.outline import given_classes

__all__ = ["draft_objects", "given_classes"]


def draft_objects(subject: Subject) -> Drafted | None:
    """None for a function whose inputs are ordinary data."""
    if isinstance(subject.node, ast.ClassDef):
        return draft_class(subject)
    return draft_function(subject, subject.node)
