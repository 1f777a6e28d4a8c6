"""What the CI jobs that hold the full spec run: `python -m grader.cli.jobs grade|gradescope`."""

from __future__ import annotations

import io
import os
import sys
from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout

import grader
from grader.ci.workflows import MARKS, TOKEN
from grader.cli.common import exit_status_of, say, words
from grader.cli.grade import api_keywords, conclude, grade_command
from grader.files import write_atomically
from grader.message import Message
from grader.reports.ci import actions, scores
from grader.reports.ci.junit import junit_xml
from grader.reports.ci.rows import rows_of
from grader.reports.ci.student import JUNIT

# All that grading gets of the job's environment. A worker gets less still.
_KEPT = ("PATH", "HOME", "LANG", "TZ", "TMPDIR", "LD_LIBRARY_PATH", "GRADER_LANG", "GRADER_CACHE")
_FOR_GIT = ("GIT_SSL_CAINFO", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY")


def grade(*arguments: str) -> int:
    """The arguments are those of `grader grade`, whose words about marks go to a file."""
    if os.environ.get("REPOSITORY_IS_PRIVATE") not in ("true", "private"):
        raise grader.UsageError(Message.of("ci.not_private"))
    if grader.isolation_level() != "kernel" and os.environ.get("GRADER_TRUST_STUDENTS") != "1":
        raise grader.UsageError(Message.of("ci.no_isolation"))
    options = grade_command.make_context("grader grade", [*arguments, "--out", MARKS]).params
    with _without_secrets():
        run = grader.grade_class(**api_keywords(options))
    with redirect_stdout(io.StringIO()) as log, redirect_stderr(io.StringIO()) as faults:
        status = conclude(run)
    write_atomically(run.path / "log.txt", (log.getvalue() + faults.getvalue()).encode())
    if status:
        print(faults.getvalue(), file=sys.stderr)
        return status
    write_atomically(run.path / JUNIT, class_junit(run))
    not_cloned = Message.of("git.not_cloned")
    if unread := [each.id for each in run.gradebook.run.students if not_cloned in each.notices]:
        _tell(Message.of("ci.not_cloned", names=", ".join(unread), token=TOKEN), "warning")
    _tell(Message.of("ci.graded", count=len(run.students), artifact=MARKS), "notice")
    return 0


def gradescope(spec: str, tasks: str | None = None) -> int:
    root = scores.gradescope_folder()
    feedback = grader.check_file(spec, root / "submission", tasks=tasks).feedback
    results = scores.gradescope(feedback, words())
    scores.write_results(root / "results" / "results.json", results)
    print(f"isolation: {grader.isolation_level()}")  # only the staff see this
    return 0 if results else grader.GraderError.exit_status


@contextmanager
def _without_secrets() -> Iterator[None]:
    """Git, and the teacher's own helpers, run without the job's other variables."""
    whole = dict(os.environ)
    kept = {k: v for k, v in whole.items() if k.upper() in (*_KEPT, *_FOR_GIT)} | _git_login()
    os.environ.clear()
    os.environ.update(kept)
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(whole)


def _git_login() -> dict[str, str]:
    """Git sends the token to this forge only, and writes it nowhere."""
    token = os.environ.get(TOKEN, "").strip()
    server = os.environ.get("CI_SERVER_URL") or os.environ.get("GITHUB_SERVER_URL")
    if not (token and server):
        return {}
    login = b64encode(f"oauth2:{token}".encode()).decode()
    return {
        "GIT_CONFIG_COUNT": "1",
        "GIT_CONFIG_KEY_0": f"http.{server.rstrip('/')}/.extraHeader",
        "GIT_CONFIG_VALUE_0": f"Authorization: Basic {login}",
    }


def class_junit(run: grader.Run) -> bytes:
    suites = {student.id: rows_of(student.feedback, words()) for student in run.students}
    return junit_xml(suites, run.gradebook.run.outline.file)


def _tell(message: Message, level: str) -> None:
    say(message)
    actions.annotate(level, words().plain(message))
    actions.add_to_summary(actions.as_text(words().plain(message)) + "\n")


def main(job: str, *arguments: str) -> int:
    jobs: dict[str, Callable[..., int]] = {"grade": grade, "gradescope": gradescope}
    return exit_status_of(lambda: jobs[job](*arguments))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
