"""What differs off Linux. macOS is only simulated: nothing here runs Seatbelt."""

import multiprocessing
import os
import re
import sys
import tempfile
import time
from contextlib import closing, nullcontext
from io import StringIO

import pytest
from support import write

from grader.classroom.pool import Pool
from grader.execution.isolation import run_expression
from grader.files import write_atomically
from grader.sandbox.policy import make_policy
from grader.sandbox.spawned import SpawningSandbox
from grader.worker.confine.macos import profile


@pytest.mark.parametrize("refusals", [2, 99])
def test_a_file_that_is_held_is_replaced_once_free(tmp_path, monkeypatch, refusals):
    replace, tries = os.replace, []

    def held(draft, path):
        tries.append(path)
        if len(tries) <= refusals:
            raise PermissionError(13, "Access is denied")
        replace(draft, path)

    marks = write(tmp_path, {"marks": "old"}) / "marks"
    monkeypatch.setattr(os, "replace", held)
    monkeypatch.setattr(time, "sleep", lambda seconds: None)
    with pytest.raises(PermissionError, match="marks") if refusals == 99 else nullcontext():
        write_atomically(marks, b"new")
    assert os.listdir(tmp_path) == ["marks"]
    assert marks.read_text() == ("old" if refusals == 99 else "new")


def test_a_spawned_worker_preloads_and_lists_the_fonts_once(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    policy = make_policy((), ["matplotlib.font_manager"]) | {"hash_seed": 0}
    loaded, stamps = "'matplotlib.font_manager' in __import__('sys').modules", set()
    with closing(SpawningSandbox(policy)) as sandbox:
        for _ in range(2):
            assert run_expression(sandbox, loaded, guard=True)[0].values == (True,)
            (cache,) = tmp_path.glob("*/fontlist*.json")
            stamps.add(cache.stat().st_mtime_ns)
    assert len(stamps) == 1


def test_ending_a_pool_spares_other_processes():
    bystander = multiprocessing.get_context("spawn").Process(target=time.sleep, args=[600])
    bystander.start()
    try:
        pool = Pool(1, StringIO)
        assert pool.submit(StringIO.write, "abc").result() == 3
        pool.close(at_once=True)
        bystander.join(0.2)
        assert bystander.is_alive()
    finally:
        bystander.kill()


if sys.platform != "win32":

    def test_the_seatbelt_profile_is_short_and_hides_the_grader(tmp_path, monkeypatch):
        packages = [f"one_of_the_packages_of_anaconda_{n}.py" for n in range(1500)]
        site = write(tmp_path.resolve(), dict.fromkeys([*packages, "grader/solution.py"], ""))
        monkeypatch.syspath_prepend(site)
        monkeypatch.setattr("site.getusersitepackages", lambda: str(site))
        monkeypatch.setattr("grader.sandbox.policy._system_files", list)  # Linux has hundreds
        text = profile("/scratch", make_policy((), ()))
        assert len(text) < 10_000
        assert text.count("(") == text.count(")")
        assert text.count(f'"{site}"') == 3  # to read, to run, and to list
        assert f'(require-all (subpath "{site}") (require-not (subpath "{site}/grader")))' in text

    def test_the_seatbelt_profile_lets_python_load_homebrews_libraries():
        (pattern,) = set(re.findall(r'\(regex #"(.*?)"\)', profile("/s", make_policy((), ()))))
        assert re.search(pattern, "/opt/homebrew/Cellar/expat/2.7.1/lib/libexpat.1.10.2.dylib")
        assert not re.search(pattern, "/Users/teacher/a.dylib/solution.py")
