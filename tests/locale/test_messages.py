import re

import polib
from support import ROOT

from grader.locale import Wording
from grader.model.results import Message

ENGLISH, FRENCH = (polib.pofile(ROOT / f"grader/locale/{name}.po") for name in ("en", "fr"))
CATALOGUE = {a.msgid: (a.msgstr, b.msgstr) for a, b in zip(ENGLISH, FRENCH, strict=True)}
SOURCE = "\n".join(
    path.read_text(encoding="utf-8")
    for path in (ROOT / "grader").rglob("*")
    if path.suffix in (".py", ".html") and "messages" not in path.parts
)


def test_both_languages_have_the_same_blanks():
    for key, (english, french) in CATALOGUE.items():
        assert set(re.findall(r"\{\w+\}", english)) == set(re.findall(r"\{\w+\}", french)), key
        assert english.count("`") % 2 == french.count("`") % 2 == 0, key


def test_every_key_in_the_code_is_worded():
    used = re.findall(
        r"""\b(?:Message\.of|Message|t|words|said|_refuse)\(\s*["'](\w+\.[\w.]*\w)["']""", SOURCE
    )
    assert len(used) > 100
    assert sorted(set(used) - set(CATALOGUE)) == []


def test_a_value_is_never_read_as_markup():
    message = Message.of("task.misspelt", name="`{found}", found="x")
    assert ("`{found}", True) in Wording("en").pieces(message)
