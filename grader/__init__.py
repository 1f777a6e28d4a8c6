"""An automatic grader for Python exercises. docs/api.md describes what it exports."""

# Every worker and every pack imports this file, so a name is loaded only when it is first used.
# `__init__.pyi` gives the same names to type checkers and editors.
__version__ = "0.1.0"

_EXPORTS = {
    "api.authoring": (
        "Drafts",
        "Validation",
        "copy_exercise",
        "draft_exercise",
        "validate_exercise",
    ),
    "api.checking": ("Checker", "check_file"),
    "api.exercise": ("LoadedExercise", "list_exercises", "load_exercise"),
    "api.exporting": ("export_run",),
    "api.grading": ("grade_class", "grade_sample_class", "regrade"),
    "api.isolation": ("examine_sandbox", "isolation_level"),
    "api.packing": ("write_ci", "write_pack"),
    "api.questions": ("answer_question", "open_questions"),
    "api.results": ("CheckResult", "Result", "TaskResult", "Written"),
    "api.run": ("Run", "open_run"),
    "classroom.setting_changes": ("SettingChanges",),
    "errors": ("Cancelled", "FileError", "GraderError", "SandboxError", "SpecError", "UsageError"),
    "reports.questions": ("OpenQuestion",),
}
__all__ = sorted(name for names in _EXPORTS.values() for name in names)


def __getattr__(name: str) -> object:
    for module, names in _EXPORTS.items():
        if name in names:
            return getattr(__import__(f"grader.{module}", fromlist=[name]), name)
    raise AttributeError(f"module 'grader' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
