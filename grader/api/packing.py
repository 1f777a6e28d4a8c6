"""Writing what students and CI jobs get of an exercise."""

from __future__ import annotations

from pathlib import Path

from grader.api.exercise import AnyExercise, AnyPath, Tasks, one_of, plan_of, task_list, wording
from grader.api.results import Written
from grader.ci import setups
from grader.ci.workflows import PATHS
from grader.errors import UsageError, explaining_file_errors
from grader.message import Message
from grader.pack import folder
from grader.pack.summary import summary

CI_PLATFORMS = (*PATHS, "classroom50", "gradescope")


@explaining_file_errors()
def write_pack(
    exercise: AnyExercise,
    out: AnyPath,
    *,
    tasks: Tasks = None,
    web: bool = False,
    pyodide: AnyPath | None = None,
    language: str | None = None,
) -> Written:
    """Write the students' folder, with `check.pyz` in it."""
    plan, out, runtime = plan_of(exercise, tasks), Path(out), Path(pyodide) if pyodide else None
    written = folder.write_pack(plan, out, wording(language).language, web, runtime)
    return Written(out, tuple(summary(plan.exercise, written, out)))


@explaining_file_errors()
def write_ci(
    exercise: AnyExercise,
    out: AnyPath,
    *,
    platform: str = "github",
    teacher: bool = False,
    submissions: str | None = None,
    tasks: Tasks = None,
    language: str | None = None,
) -> Written:
    """Set up grading on each push. `submissions` is where the class lies in a teacher's `out`."""
    platform = one_of(CI_PLATFORMS, "platform", platform)
    teacher = teacher or submissions is not None
    if teacher and platform == "classroom50":
        raise UsageError(Message.of("ci.classroom50_is_public"))
    out, words, tasks = Path(out), wording(language), task_list(tasks)
    plan = plan_of(exercise, tasks)
    if platform == "gradescope":
        said = setups.gradescope(plan, out, words, tasks)
    elif platform == "classroom50":
        said = setups.classroom50(plan, out, words)
    elif teacher:
        inside = _inside(out, submissions or "students")
        said = setups.teacher_repository(plan, platform, out, words, tasks, inside)
    else:
        said = setups.student_repository(plan, platform, out, words)
    return Written(out, tuple(said))


def _inside(repository: Path, submissions: str) -> str:
    """The path as the job will name it, even if it was typed on Windows."""
    root = repository.resolve()
    path = (root / submissions.replace("\\", "/")).resolve()
    if root not in path.parents:
        raise UsageError(Message.of("ci.class_outside", path=submissions, folder=repository))
    return path.relative_to(root).as_posix()
