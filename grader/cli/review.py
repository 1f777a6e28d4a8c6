"""`grader review`."""

from __future__ import annotations

from pathlib import Path

import click

from grader.cli.common import PATH, chosen_language, command, option, say
from grader.message import Message


@command("review")
@click.argument("run", type=PATH)
@option("--port", type=click.IntRange(0, 65535), default=0, metavar="N")
@option("--no-browser", is_flag=True)
def review_command(run: Path, port: int, no_browser: bool) -> int:
    import webbrowser

    from grader.app.server import reviewing

    with reviewing(run, chosen_language(), port) as (server, address):
        say(Message.of("review.open", address=address))
        if not no_browser:
            webbrowser.open(address)
        server.serve_forever()  # until Ctrl-C
    say(Message.of("review.closed", run=run))
    return 0
