"""Checking one student's work."""

from __future__ import annotations

import os
from dataclasses import replace
from pathlib import Path

from grader.api.exercise import AnyExercise, AnyPath, LoadedExercise, Tasks, plan_of, task_list
from grader.api.results import Result, task_results
from grader.classroom.intake.single import read_one
from grader.classroom.teachers_grader import teachers_grader
from grader.errors import explaining_file_errors
from grader.model.submission import Submission
from grader.selfcheck.checker import SelfChecker, pack_checker


class Checker:
    """Checks files one after the other, keeping its sandbox open. Use it in a `with` block.

    `exercise` may also be a `check.pyz`. With `pictures`, the feedback holds the student's figures.
    """

    @explaining_file_errors()
    def __init__(self, exercise: AnyExercise, *, tasks: Tasks = None, pictures: bool = False):
        if isinstance(exercise, LoadedExercise) or not os.fspath(exercise).lower().endswith(".pyz"):
            plan = replace(plan_of(exercise, tasks), pictures=pictures)
            self._checker = SelfChecker(plan, teachers_grader(plan))
        else:
            from grader.selfcheck.stored import load_pack

            plan = load_pack(Path(exercise))[0].keeping(task_list(tasks))
            self._checker = pack_checker(replace(plan, pictures=pictures))
        self.outline = self._checker.outline

    @explaining_file_errors()
    def check(self, work: AnyPath | Submission) -> Result:
        """`work` is a file, a notebook, a zip or a folder."""
        submission = work if isinstance(work, Submission) else read_one(Path(work))
        feedback = self._checker.check(submission)
        mark, found = feedback.mark, feedback.findings
        growth = {
            view.outline.key: view.verdict.growth for task in feedback.tasks for view in task.checks
        }
        tasks = task_results(self.outline, mark, growth)
        return Result(
            found.student,
            mark.score,
            mark.out_of,
            mark.final,
            found.missing,
            tasks,
            lambda: feedback,
        )

    def close(self) -> None:
        self._checker.close()

    def __enter__(self) -> Checker:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()


def check_file(exercise: AnyExercise, file: AnyPath, *, tasks: Tasks = None) -> Result:
    """Grade one file, notebook, zip or folder, and write nothing."""
    with Checker(exercise, tasks=tasks) as checker:
        return checker.check(file)
