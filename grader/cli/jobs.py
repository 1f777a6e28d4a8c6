"""What the jobs that hold the full spec run: `python -m grader.cli.jobs grade|gradescope`."""

from __future__ import annotations

import os
import subprocess
import sys
from base64 import b64encode
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from grader.ci.workflows import MARKS, TOKEN
from grader.classroom.gradebook import Gradebook, read_gradebook
from grader.classroom.store.folder import RunFolder
from grader.cli import exit_status_of
from grader.cli.common import say, words
from grader.errors import UsageError
from grader.execution.isolation import isolation_level
from grader.files import write_atomically
from grader.model.results import Message
from grader.planning.store import load_plan
from grader.reports.ci import actions, scores
from grader.reports.ci.entries import entries_of
from grader.reports.ci.junit import junit_xml
from grader.reports.ci.student import JUNIT
from grader.reports.student.feedback import feedback_of
from grader.reports.student.terminal import printable
from grader.sandbox import open_sandbox
from grader.selfcheck.checker import check_file
from grader.spec.locate import find_spec

# All that the grader gets of the job's environment. A worker gets less still.
_KEPT = ("PATH", "HOME", "LANG", "TZ", "TMPDIR", "LD_LIBRARY_PATH", "GRADER_LANG", "GRADER_CACHE")
_FOR_GIT = ("GIT_SSL_CAINFO", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY")


def grade(*arguments: str) -> int:
    """The arguments are those of `grader grade`, whose words about marks go to a file."""
    _require_private()
    if _isolation() != "kernel" and os.environ.get("GRADER_TRUST_STUDENTS") != "1":
        raise UsageError(Message.of("ci.no_isolation"))
    done = subprocess.run(
        [sys.executable, "-I", "-X", "utf8", "-m", "grader", "grade", *arguments, "--out", MARKS],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        env=_environment(),
    )
    write_atomically(Path(MARKS, "log.txt"), done.stdout + done.stderr)
    if done.returncode:
        print(printable(done.stderr.decode(errors="replace")), file=sys.stderr)
        return done.returncode
    gradebook = read_gradebook(RunFolder(Path(MARKS)))
    write_atomically(Path(MARKS, JUNIT), class_junit(gradebook))
    rows = gradebook.run.students
    if unread := [row.id for row in rows if Message.of("git.not_cloned") in row.notices]:
        _tell(Message.of("ci.not_cloned", names=", ".join(unread), token=TOKEN), "warning")
    _tell(Message.of("ci.graded", count=len(gradebook.students), artifact=MARKS), "notice")
    return 0


def gradescope(spec: str, tasks: str | None = None) -> int:
    root = scores.gradescope_folder()
    feedback = check_file(load_plan(find_spec(spec)).keeping(tasks), root / "submission")
    results = scores.gradescope(feedback, words())
    scores.write_results(root / "results" / "results.json", results)
    print(f"isolation: {_isolation()}")  # only the staff see this
    return 0 if results else 3


def _environment() -> dict[str, str]:
    """Git sends the token to this forge only, and writes it nowhere."""
    kept = {k: v for k, v in os.environ.items() if k.upper() in (*_KEPT, *_FOR_GIT)}
    token = os.environ.get(TOKEN, "").strip()
    server = os.environ.get("CI_SERVER_URL") or os.environ.get("GITHUB_SERVER_URL")
    if not (token and server):
        return kept
    login = b64encode(f"oauth2:{token}".encode()).decode()
    return kept | {
        "GIT_CONFIG_COUNT": "1",
        "GIT_CONFIG_KEY_0": f"http.{server.rstrip('/')}/.extraHeader",
        "GIT_CONFIG_VALUE_0": f"Authorization: Basic {login}",
    }


def _require_private() -> None:
    if os.environ.get("REPOSITORY_IS_PRIVATE") not in ("true", "private"):
        raise UsageError(Message.of("ci.not_private"))


def _isolation() -> str:
    with closing(open_sandbox()) as sandbox:
        return isolation_level(sandbox)


def class_junit(gradebook: Gradebook) -> bytes:
    outline, suites = gradebook.run.outline, {}
    for student in gradebook.students:
        found = gradebook.folder.findings_of(student.record)
        settings = gradebook.overrides.settings.for_student(student.overrides)
        feedback = feedback_of(outline, found, student.mark, settings)
        suites[student.id] = entries_of(feedback, words())
    return junit_xml(suites, outline.file)


def _tell(message: Message, level: str) -> None:
    say(message)
    actions.annotate(level, words().plain(message))
    actions.add_to_summary(actions.as_text(words().plain(message)) + "\n")


def main(job: str, *arguments: str) -> int:
    jobs: dict[str, Callable[..., int]] = {"grade": grade, "gradescope": gradescope}
    return exit_status_of(lambda: jobs[job](*arguments))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
