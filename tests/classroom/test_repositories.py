"""Folders of clones and lists of repositories. All of them are made here, on this disk."""

import os
import shutil
import subprocess

import pytest
from conftest import require
from school import AUTOMATIC, HALF, RIGHT, School, refused
from support import results, scores, write

from grader.classroom.intake.git import Repository
from grader.classroom.intake.repositories import read_repositories

pytestmark = pytest.mark.slow

DEADLINE = ("--deadline", "2026-10-12T18:00Z")


@pytest.fixture
def school(tmp_path):
    require(shutil.which("git"), "Git is not installed")
    return School(tmp_path)


def git(folder, *arguments, day=1):
    settings = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    for role in ("AUTHOR", "COMMITTER"):
        settings[f"GIT_{role}_DATE"] = f"2026-10-{day:02}T12:00:00Z"
        settings |= {f"GIT_{role}_NAME": "Sample", f"GIT_{role}_EMAIL": "sample@example.org"}
    outer = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    return subprocess.check_output(
        ["git", *arguments], cwd=folder, env=outer | settings, text=True
    ).strip()


def commit(folder, day, files):
    write(folder, files)
    git(folder, "init", "-q")
    git(folder, "add", ".")
    git(folder, "commit", "-qm", "Work", day=day)
    return git(folder, "rev-parse", "HEAD")


def test_the_deadline_picks_the_commit(school):
    in_time = commit(school.work / "late", 10, {"work.py": HALF})
    commit(school.work / "late", 14, {"work.py": RIGHT})
    commit(school.work / "late", 20, {"README.md": "Done"})
    commit(school.work / "readme", 10, {"work.py": RIGHT})
    commit(school.work / "readme", 14, {"README.md": "Done"})
    commit(school.work / "never", 14, {"work.py": RIGHT})
    git(school.work / "readme", "gc", "-q")

    school.grade(*AUTOMATIC, *DEADLINE)
    assert scores(school.run) == {"late": 10, "never": None, "readme": 20}
    assert results(school.run)["late"]["commit"] == in_time
    assert in_time[:12] in school.page("late")
    assert "2 commits were made after the deadline" in (school.run / "index.html").read_text(
        "utf-8"
    )

    school.grade(*AUTOMATIC, "--late", "1", "--extension", "never=2026-10-15")
    assert scores(school.run) == {"late": 18, "never": 20, "readme": 20}

    school.grade(*AUTOMATIC, "--commit", f"late={in_time[:8]}", "--commit", "readme=0000000")
    assert scores(school.run) == {"late": 10, "never": 20, "readme": None}


def test_work_that_was_not_committed_counts_unless_there_is_a_deadline(school):
    commit(school.work / "ana", 10, {"work.py": HALF})
    school.hand_in({"ana/work.py": RIGHT})
    school.grade(*AUTOMATIC)
    assert scores(school.run) == {"ana": 20}
    school.grade(*AUTOMATIC, *DEADLINE)
    assert scores(school.run) == {"ana": 10}
    assert "never committed" in (school.run / "index.html").read_text("utf-8")


def test_a_list_of_repositories(school, tmp_path):
    first = commit(tmp_path / "tp-ana", 10, {"work.py": HALF})
    commit(tmp_path / "tp-ana", 11, {"work.py": RIGHT})
    commit(tmp_path / "tp-leo", 11, {"src/work.py": RIGHT})
    git(tmp_path, "clone", "-q", "--depth=1", (tmp_path / "tp-ana").as_uri(), "shallow one")
    school.work = school.file(
        "repositories.csv",
        f"Élève;Dépôt;Commit\nAna Sol;{(tmp_path / 'tp-ana').as_uri()};{first}\n\n"
        f";{(tmp_path / 'tp-leo').as_uri()};\nZoé;shallow one;\n"
        f"Gone;{(tmp_path / 'gone').as_uri()};\nTom;;\n",
    )
    school.grade(*AUTOMATIC)
    found = results(school.run)
    assert scores(school.run) == {"Ana Sol": 10, "tp-leo": 20, "Zoé": 20, "Gone": None, "Tom": None}
    assert found["Tom"]["missing"] and not found["Gone"].get("missing")


def test_two_lines_for_one_name_are_refused(school):
    lines = "".join(f"Ana {(school.folder / name).as_uri()}\n" for name in "ab")
    with refused("git.twice"):
        read_repositories(school.file("list.txt", lines))


def test_a_students_git_settings_are_never_read(school):
    folder, trace = school.work / "ana", school.folder / "trace"
    head = commit(folder, 10, {"work.py": RIGHT, ".gitattributes": "* filter=own diff=own\n"})
    program = f"echo > '{trace.as_posix()}'"
    for key in ("core.fsmonitor", "core.pager", "filter.own.smudge", "diff.own.textconv"):
        git(folder, "config", key, program)
    write(folder, {".git/hooks/post-checkout": f"#!/bin/sh\n{program}\n"})
    (folder / ".git/hooks/post-checkout").chmod(0o755)
    school.grade(*AUTOMATIC, *DEADLINE)
    assert results(school.run)["ana"]["commit"] == head and scores(school.run) == {"ana": 20}
    assert not trace.exists()
    write(folder, {".git/config": "[ Git stops at once if it reads this"})
    assert Repository(folder / ".git").history(head)[0][1] == head


def test_a_repository_cannot_borrow_a_classmates_work(school):
    head = commit(school.work / "ana", 10, {"work.py": RIGHT})
    commit(school.work / "leo", 10, {"work.py": HALF})
    alternates = str(school.work / "ana" / ".git" / "objects")
    write(school.work / "leo/.git", {"objects/info/alternates": alternates, "HEAD": head})
    school.grade(*AUTOMATIC, *DEADLINE)
    assert scores(school.run) == {"ana": 20, "leo": 10}


def test_a_committed_link_is_not_followed(school):
    folder = school.work / "ana"
    commit(folder, 10, {"target": "../../sums/solution.py"})
    blob = git(folder, "hash-object", "target")
    git(folder, "update-index", "--add", "--cacheinfo", f"120000,{blob},work.py")
    git(folder, "commit", "-qm", "Link")
    repository = Repository(folder / ".git")
    assert [f.path for f in repository.files(repository.head) if f.read is None] == ["work.py"]


def reftable(*records):
    """Laid out as Git 2.56 writes it, less the footer's offsets and checksum."""
    header, body = b"REFT\x01\x00\x10\x00" + bytes(16), b"".join(records) + b"\0\0\x1c\0\x01"
    return header + b"r" + (28 + len(body)).to_bytes(3, "big") + body + header + bytes(44)


def test_a_reftable_clone_is_read_whatever_the_version_of_git(school):
    folder = school.work / "ana"
    old, new = (commit(folder, day, {"work.py": text}) for day, text in ((10, HALF), (14, RIGHT)))
    shutil.rmtree(folder / ".git/refs/heads")
    tables = {
        "reftable/1.ref": reftable(
            b"\0#HEAD\0\x10refs/heads/main2",
            b"\0yrefs/heads/main\x01" + bytes.fromhex(new),
            b"\x0f\t2\x02" + bytes.fromhex(old),  # after the 15 bytes of the name before
        ),
        "reftable/2.ref": reftable(b"\0\x80\x01refs/heads/main2\0" + bytes.fromhex(new)),
        "HEAD": "ref: refs/heads/.invalid\n",
    }
    write(folder / ".git", tables | {"reftable/tables.list": "1.ref\n"})
    assert Repository(folder / ".git").head == old
    write(folder / ".git", {"reftable/tables.list": "1.ref\n2.ref\n"})
    assert [commit for _, commit in Repository(folder / ".git").history(new)] == [new, old]
    assert Repository(folder / ".git").head == new
    write(folder / ".git", {"reftable/2.ref": tables["reftable/2.ref"][:40]})
    with pytest.raises(OSError):
        Repository(folder / ".git")


def test_work_in_an_ignored_environment_is_not_lost(school):
    for name in ("ana", "leo"):
        commit(school.work / name, 10, {"main.py": "print('Hi')", ".gitignore": "venv"})
    commit(school.work / "leo", 11, {"work.py": RIGHT})
    school.hand_in({"ana/venv/work.py": RIGHT, "leo/venv/bin/activate_this.py": "x = 1"})
    school.grade(*AUTOMATIC)
    assert scores(school.run) == {"ana": 20, "leo": 20}
    assert results(school.run)["leo"]["commit"]
