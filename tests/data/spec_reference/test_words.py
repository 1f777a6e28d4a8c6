import pytest
from work import shout


@pytest.mark.parametrize("word", ["a", "hello"])
def test_capitals(word):
    assert shout(word).startswith(word.upper())


class TestEnding:
    def test_mark(self):
        assert shout("a").endswith("!")
