"""The web application. It answers only this computer, and only who knows its address.

The token is the first part of every path, rather than a cookie, which a browser would also send
to any other program that listens on this computer.
"""

from __future__ import annotations

import mimetypes
import secrets
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from flask import Flask, Response, abort, jsonify, request, send_from_directory, url_for
from jinja2 import ChoiceLoader, PackageLoader
from werkzeug.serving import BaseWSGIServer, WSGIRequestHandler, make_server

from grader.app.changes import entries_in, lines_of
from grader.app.edits import EDITS, overrules
from grader.app.forms import StaleError, check_named, fields_of, up_to_date
from grader.app.questions import has_questions, save_answer
from grader.app.reusable import reusable_comments
from grader.app.session import ReviewSession
from grader.app.views import VIEWS
from grader.classroom.gradebook import COMMENT, WHOLE_MARK, Gradebook, entries_of
from grader.classroom.intake.dates import shown_date
from grader.classroom.store.folder import RunFolder, slug
from grader.errors import GraderError, UsageError, explained
from grader.locale import Wording
from grader.message import Message
from grader.model.overrides import Overrides
from grader.reports.student.markup import environment
from grader.reports.whole_class.overview import summary

_LOOPBACK = "127.0.0.1"
_CONTENT_SECURITY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src {scripts}; "
    "connect-src 'self'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'"
)


def create_app(session: ReviewSession, token: str, language: str) -> Flask:
    # The Windows registry may say `text/plain`, which a browser would refuse to run.
    mimetypes.add_type("text/javascript", ".js")
    app = Flask(__name__, static_url_path=f"/{token}/static")
    app.config["MAX_CONTENT_LENGTH"] = 1 << 20
    words = Wording(language)
    loaders = [PackageLoader("grader.app"), PackageLoader("grader.reports.student")]
    templates = environment(language).overlay(loader=ChoiceLoader(loaders))
    functions = {"url": url_for, "slug": slug, "date": shown_date, "WHOLE_MARK": WHOLE_MARK}
    functions |= {"overrules": overrules, "summary": summary, "COMMENT": COMMENT}
    functions |= {"entries_of": entries_of, "has_questions": has_questions}
    functions |= {f.__name__: partial(f, words=words) for f in (fields_of, entries_in, lines_of)}

    def page(name: str, **values: Any) -> bytes:
        text = templates.get_template(f"review_{name}.html").render(functions | values)
        return text.encode(errors="backslashreplace")

    @app.before_request
    def refuse_strangers() -> None:
        known = secrets.compare_digest(request.path.split("/")[1].encode(), token.encode())
        is_local = request.host.partition(":")[0] in (_LOOPBACK, "localhost")
        own_origin = request.host_url.rstrip("/")
        if not known or not is_local or request.headers.get("Origin", own_origin) != own_origin:
            abort(403)

    @app.after_request
    def protect(response: Response) -> Response:
        # The class page is a file of its own, with its script inside.
        scripts = "'unsafe-inline'" if request.endpoint == "report" else "'self'"
        response.headers["Content-Security-Policy"] = _CONTENT_SECURITY.format(scripts=scripts)
        response.headers["Referrer-Policy"] = "same-origin"
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Cache-Control"] = "no-store"
        return response

    @app.errorhandler(GraderError)
    @app.errorhandler(OSError)
    def explain(error: GraderError | OSError) -> tuple[Response | bytes, int]:
        message = explained(error).message
        if request.method == "POST":
            return jsonify(said=words.plain(message)), 400
        return page("error", message=message), 400

    @app.errorhandler(StaleError)
    def show_what_changed(error: StaleError) -> tuple[Response, int]:
        said = words.plain(error.message)
        return jsonify(said=said, fields=error.fields, clash=error.is_touched), 409

    @app.get(f"/{token}/", defaults={"name": "home"})
    @app.get(f"/{token}/<any({', '.join(VIEWS)}):name>")
    def view(name: str) -> bytes:
        gradebook = session.gradebook()
        has_pages = (session.folder.path / "index.html").exists()
        shown = VIEWS[name](gradebook, request.args) | {"stale": session.stale}
        return page(name, gradebook=gradebook, current=name, has_pages=has_pages, **shown)

    @app.get(f"/{token}/report/<path:file>")
    def report(file: str) -> Response:
        if not file.endswith(".html"):
            abort(404)
        session.publish()
        return send_from_directory(session.folder.path.resolve(), file)

    @app.post(f"/{token}/save/<any({', '.join(EDITS)}):kind>")
    def save(kind: str) -> Response:
        form, reusable = request.form, None

        def edit(gradebook: Gradebook) -> Overrides:
            now = fields_of(gradebook, kind, form, words)
            return EDITS[kind](gradebook, up_to_date(form, now), language)

        with session.folder.locked():
            before = session.gradebook()
            after = session.change(kind, edit)
            rechosen = _files_rechosen(before, after)
            if kind == "points" and form["check"] != WHOLE_MARK:
                slots = reusable_comments(after, check_named(after.run.outline, form["check"]))
                reusable = [slot and slot.shown(words) for slot in slots]
        if "regrade" in form or rechosen:
            session.regrade()
        return jsonify(
            said=words("review.saved"),
            warning=session.stale and words.plain(session.stale),
            fields=fields_of(after, kind, form, words),
            reusable=reusable,
        )

    @app.post(f"/{token}/answer")
    def answer() -> Response:
        with session.folder.locked():
            save_answer(session.gradebook(), request.form["question"], request.form["answer"])
        session.regrade()
        return jsonify(said=words("review.saved"))

    @app.post(f"/{token}/regrade")
    def regrade() -> Response:
        session.regrade()
        return jsonify(said=words("review.saved"))

    return app


def _files_rechosen(before: Gradebook, after: Gradebook) -> bool:
    """Whether the choice of a file has changed, by a form or by undoing one."""
    chosen = {student.record.submission: student.overrides.file for student in before.students}
    changed = False
    for student in after.students:
        submission, file = student.record.submission, student.overrides.file
        if submission and chosen.get(submission, file) != file:
            changed = True
            if student.summary.chosen_file is None:  # so that the mark waits if grading fails
                summary = replace(student.summary, chosen_file=chosen[submission] or "")
                findings = after.folder.findings_of(student.record)
                after.folder.save_findings(submission, summary, findings)
                after.folder.save_run(after.run)
    return changed


class _Quiet(WSGIRequestHandler):
    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        """Paths hold the token and students' names."""


@contextmanager
def reviewing(
    run: Path, language: str | None, port: int = 0
) -> Iterator[tuple[BaseWSGIServer, str]]:
    """A server that is ready to serve, and its address."""
    session, token = ReviewSession(RunFolder(run)), secrets.token_hex(16)
    gradebook = session.gradebook()  # a folder that is no run is refused here
    app = create_app(session, token, language or gradebook.run.language)
    try:
        listener = socket.create_server((_LOOPBACK, port))
    except OSError as error:
        raise UsageError(Message.of("review.port", port=port)) from error
    with session.publishing(), listener:
        port = listener.getsockname()[1]
        server = make_server(
            _LOOPBACK, port, app, threaded=True, request_handler=_Quiet, fd=listener.fileno()
        )
        try:
            yield server, f"http://{_LOOPBACK}:{port}/{token}/"
        finally:
            server.server_close()
