"""Folders, zips and patterns; the limits on them; links."""

import os
import stat
import struct
import zipfile
import zlib

import pytest
from conftest import require
from school import AUTOMATIC, RIGHT, School, refused, zipped
from support import results, write

from grader.classroom.intake import tree
from grader.classroom.intake.classes import read_class
from grader.classroom.intake.tree import folder_files, read_submission
from grader.planning.store import load_plan
from grader.text import decode


@pytest.fixture(scope="module")
def exercise(tmp_path_factory):
    return load_plan(School(tmp_path_factory.mktemp("school")).spec).exercise


def contents(path, exercise, pattern=None):
    found = read_class(path, exercise, pattern).submissions
    return {c.id: sorted(read_submission(c.id, list(c.files())).files) for c in found}


def link(path, target):
    try:
        path.symlink_to(target)
    except OSError:
        require(False, "links cannot be made here")


CLASS = {
    "ana/work.py": RIGHT,
    "ana/.DS_Store": "",
    "ana/__pycache__/work.pyc": "",
    "Léo.py": RIGHT,
    "zoe.zip": zipped({"tp/inner.zip": zipped({"work.py": RIGHT}), "__MACOSX/tp/._x.py": ""}),
    "marks.csv": "",
}
FOUND = {"ana": ["work.py"], "Léo": ["Léo.py"], "zoe": ["zoe/tp/inner/work.py"]}


@pytest.mark.parametrize("wrapper", [None, "", "1G2/TP/"])
def test_a_folder_and_its_zip_give_the_same_class(tmp_path, exercise, wrapper):
    if wrapper is None:
        write(tmp_path, {f"class/{name}": data for name, data in CLASS.items()})
    else:
        write(tmp_path, {"class": zipped({wrapper + name: data for name, data in CLASS.items()})})
    assert contents(tmp_path / "class", exercise) == FOUND


@pytest.mark.parametrize("encoding", ["utf-8", "cp850"])
def test_zip_names_without_the_unicode_flag(tmp_path, exercise, encoding):
    raw = "Hélène Èze".encode(encoding)
    data = zipped({"x" * len(raw) + ".py": RIGHT, "b.py": RIGHT}).replace(b"x" * len(raw), raw)
    assert "Hélène Èze" in contents(write(tmp_path, {"c.zip": data}) / "c.zip", exercise)


@pytest.mark.parametrize("name", ["LEFÈVRE Léo", "Łukasz Nowak"])
def test_zip_names_in_a_field_of_their_own(tmp_path, exercise, name):
    raw, true = (f"{name}.py".encode(encoding, "replace") for encoding in ("cp850", "utf-8"))
    info = zipfile.ZipInfo("x" * len(raw))
    info.extra = struct.pack("<HHBL", 0x7075, 5 + len(true), 1, zlib.crc32(raw)) + true
    path = tmp_path / "c.zip"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(info, RIGHT)
    path.write_bytes(path.read_bytes().replace(b"x" * len(raw), raw))
    assert list(contents(path, exercise)) == [name]


def test_canvas_names_in_any_script_and_anonymous_entries(tmp_path, exercise):
    named = ["शर्मा_11_901_work.py", "ใจดี_LATE_12_902_work-1.py", "roy_13_text.html"]
    hidden = ["anon_x7Kq2_901_work.py", "anon_b8Lr3_text.html", "LATE_anon_c9Ms4_link.html"]
    for names, ids in ((named, ["शर्मा", "ใจดี", "roy"]), (hidden, ["x7Kq2", "b8Lr3", "c9Ms4"])):
        path = write(tmp_path, {"c.zip": zipped(dict.fromkeys(names, RIGHT))}) / "c.zip"
        intake = read_class(path, exercise)
        assert intake.platform == "canvas" and not intake.ignored
        assert {c.id.removeprefix("anon (").rstrip(")") for c in intake.submissions} == set(ids)


@pytest.mark.parametrize("pattern", [None, "*/{student}"])
def test_the_teachers_own_tool_folders_are_no_students(tmp_path, exercise, pattern):
    names = ["ana/venv/work.py", "leo/work.py", "venv/a.py", ".ipynb_checkpoints/b.ipynb"]
    path = write(tmp_path, {"c.zip": zipped({f"1G2/{name}": RIGHT for name in names})}) / "c.zip"
    assert contents(path, exercise, pattern) == {"ana": ["venv/work.py"], "leo": ["work.py"]}


@pytest.mark.parametrize("text", ["print('·')", "print('`x` doit être un nombre')"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_short_code_is_not_taken_for_another_encoding(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_a_pattern_keeps_the_highest_version(tmp_path, exercise):
    names = ["Ana/TP/Version 2/old.py", "Ana/TP/Version 10/new.py", "Léo/Other/Version 1/a.py"]
    write(tmp_path, {f"Submitted files/{name}": RIGHT for name in names})
    pattern = "Submitted files\\{student}\\TP\\Version {version}"
    assert contents(tmp_path, exercise, pattern) == {"Ana": ["new.py"]}
    with refused("usage.no_match"):
        contents(tmp_path, exercise, "Elsewhere/{student}")
    with refused("usage.bad_pattern"):
        contents(tmp_path, exercise, "*/TP")


@pytest.mark.parametrize(
    ("name", "content", "key"),
    [
        ("c.zip", b"PK cut short", "usage.bad_archive"),
        ("c.zip", zipped({}), "usage.no_students"),
        ("ana.py", RIGHT, "usage.one_file"),
        ("list.csv", "Nom\nROY Léo\n", "git.no_addresses"),
    ],
)
def test_what_is_no_class_says_why(tmp_path, exercise, name, content, key):
    with refused(key):
        contents(write(tmp_path, {name: content}) / name, exercise)


def test_results_are_not_written_among_the_submissions(tmp_path):
    school = School(tmp_path)
    school.hand_in({"ana.py": RIGHT})
    assert "mix with the submissions" in school.grade("--out", school.work, status=2)
    assert os.listdir(school.work) == ["ana.py"]


def test_a_download_with_too_many_files_is_refused(tmp_path, exercise, monkeypatch):
    monkeypatch.setattr(tree, "MAX_ARCHIVE_FILES", 1)
    with refused("usage.big_archive"):
        contents(write(tmp_path, {"c.zip": zipped(CLASS)}) / "c.zip", exercise)


def test_limits_spare_the_code(tmp_path, monkeypatch):
    monkeypatch.setattr(tree, "MAX_STUDENT_FILES", 3)
    big = zipped({"zeros.csv": bytes(tree.MAX_FILE_BYTES + 1)})
    write(tmp_path, {"work.py": RIGHT, "big.zip": big})
    read = read_submission("", folder_files(tmp_path))
    assert (list(read.files), read.oversized) == (["work.py"], ("big/zeros.csv",))
    write(tmp_path, {f"{n}.txt": "" for n in range(5)})
    read = read_submission("", folder_files(tmp_path))
    assert list(read.files) == ["work.py", "0.txt"]  # the zip may hold code, and comes before data


def test_zips_nest_only_so_deep(tmp_path):
    data = zipped({"work.py": RIGHT})
    for _ in range(tree.MAX_ZIP_NESTING):
        data = zipped({"z.zip": data})
    read = read_submission("", folder_files(write(tmp_path, {"z.zip": data})))
    assert not read.files and len(read.oversized) == 1


def test_paths_in_a_zip_stay_inside_and_its_links_are_not_read(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        for name in ("../../up.py", "/root.py", "C:\\drive.py"):
            archive.writestr(name, RIGHT)
        info = zipfile.ZipInfo("link.py")
        info.external_attr = (stat.S_IFLNK | 0o777) << 16
        archive.writestr(info, "../solution.py")
    read = read_submission("", folder_files(tmp_path))
    assert sorted(read.files) == ["a/C_/drive.py", "a/root.py", "a/up.py"]
    assert read.links == ("a/link.py",)


def test_links_earn_nothing_and_broken_archives_are_not_zeros(tmp_path):
    school = School(tmp_path)
    school.hand_in({"honest/work.py": RIGHT, "file/a.txt": "", "cut.zip": b"PK\x03\x04"})
    link(school.work / "file" / "work.py", school.spec.with_name("solution.py"))
    link(school.work / "folder", school.work / "honest")
    if hasattr(os, "mkfifo"):  # reading it would never end
        os.mkfifo(school.work / "honest" / "pipe.csv")
    school.grade(*AUTOMATIC)
    found = results(school.run)
    assert found["honest"]["score"] == 20
    assert not found["file"]["score"] and not found["folder"]["score"]
    assert found["cut"]["score"] is None and not found["cut"].get("missing")
    assert "is a link" in (school.run / "index.html").read_text("utf-8")
