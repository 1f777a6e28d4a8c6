import os
import threading
from io import StringIO

import pytest

from grader.classroom.pool import Pool


class Exits(StringIO):
    """Unpickling this ends the process that does it."""

    def __reduce__(self):
        return os._exit, (1,)


@pytest.fixture(params=["alone", "beside a thread"])
def pool(request):
    done = threading.Event()
    if request.param == "beside a thread":  # which rules out forking
        threading.Thread(target=done.wait).start()
    pool = Pool(1, StringIO)
    yield pool
    done.set()
    pool.close()


def test_a_process_keeps_its_object_until_it_dies_and_is_replaced(pool):
    assert pool.submit(StringIO.write, "abc").result() == 3
    assert isinstance(pool.submit(StringIO.write, 1).exception(), TypeError)
    assert pool.submit(StringIO.getvalue).result() == "abc"
    assert isinstance(pool.submit(StringIO.write, Exits()).exception(), ChildProcessError)
    assert pool.submit(StringIO.getvalue).result() == ""
