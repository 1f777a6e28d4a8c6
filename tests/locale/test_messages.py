"""The catalogues agree with each other, with the code, and with the runs that users have stored."""

import re
from pathlib import Path

import polib
import pytest

import grader
from grader.locale import LANGUAGES, Wording, default_language
from grader.message import Message

PACKAGE = Path(grader.__file__).parent
SOURCE = "\n".join(
    path.read_text(encoding="utf-8")
    for path in PACKAGE.rglob("*")
    if path.suffix in (".py", ".html", ".js") and "bundled" not in path.parts
)
STORED_LINES = Path(__file__).with_name("stored_messages.txt").read_text("utf-8").splitlines()[1:]
STORED = {key: set(values) for key, *values in map(str.split, STORED_LINES)}


def entries(language):
    return polib.pofile(PACKAGE / "locale" / f"{language}.po").translated_entries()


def forms(language):
    return {e.msgid: list(e.msgstr_plural.values()) or [e.msgstr] for e in entries(language)}


def blanks(template):
    return set(re.findall(r"\{(\w+)[:}]", template))


def inserted(wordings):
    templates = " ".join(template for several in wordings.values() for template in several)
    return set(re.findall(r"\{\w+:([\w.]+)\}", templates))


ENGLISH = forms("en")


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_catalogue_has_the_keys_and_blanks_of_the_english_one(language):
    wordings = forms(language)
    assert len(wordings) == len(entries(language)), "a key is written twice"
    assert wordings.keys() <= ENGLISH.keys()
    assert inserted(wordings) <= ENGLISH.keys()
    for key, templates in wordings.items():
        for template in templates:
            assert blanks(template) == blanks(ENGLISH[key][0]), key
            assert template.count("`") % 2 == 0, key
        if len(templates) > 1:
            assert blanks(templates[0]) & {"count", "names"}, f"nothing chooses the form of {key}"


def test_french_is_complete():
    assert forms("fr").keys() == ENGLISH.keys()


def test_every_key_in_the_code_is_worded():
    used = re.findall(
        r"""\b(?:Message\.of|Message|t|words|said|_refuse)\(\s*["'](\w+\.[\w.]*\w)["']""", SOURCE
    )
    assert len(used) > 100
    assert sorted(set(used) - set(ENGLISH)) == []


def test_every_key_is_used_or_stored_in_old_runs():
    """A key is either written whole, or built from its family and words found in the code."""
    whole = set(re.findall(r"""["']([\w.]+)["']""", SOURCE)) | inserted(ENGLISH) | set(STORED)
    families = set(re.findall(r"""["'](\w+)\.\w*(?:\.?\{|["'] *[~+])""", SOURCE))
    words = set(re.findall(r"[a-z]+", SOURCE))
    for key in ENGLISH.keys() - whole:
        family, *rest = re.split(r"[._]", key)
        assert family in families and words.issuperset(rest), key


def test_what_released_runs_store_is_still_worded():
    for key, values in STORED.items():
        assert blanks(ENGLISH[key][0]) <= values, key


@pytest.mark.parametrize(
    ("days", "penalty", "english", "french"),
    [
        (1, "1", "1 day late, which costs 1 point.", "1 jour de retard, ce qui coûte 1 point."),
        (2, "0", "2 days late, which costs 0 points.", "2 jours de retard, ce qui coûte 0 point."),
        (1, "1.5", "1 day late, which costs 1.5 points.", "coûte 1.5 point."),
        (1, "2,5", "1 day late, which costs 2,5 points.", "coûte 2,5 points."),
    ],
)
def test_each_count_of_a_sentence_has_its_own_plural(days, penalty, english, french):
    assert Wording("en")("page.late", days=days, penalty=penalty).endswith(english)
    assert Wording("fr")("page.late", days=days, penalty=penalty).endswith(french)


def test_a_sentence_agrees_with_its_count_or_its_names():
    words = Wording("en")
    assert words("spec.invalid", count=1) == "The spec has 1 problem."
    assert words("spec.invalid", count=2) == "The spec has 2 problems."
    assert "this student" in words("run.faults", names="12")
    assert "these students" in words("run.faults", names="ana, leo")


def test_a_value_is_never_read_as_markup():
    message = Message.of("task.misspelt", name="`{found}", found="x")
    assert ("`{found}", True) in Wording("en").pieces(message)


def test_french_spaces_do_not_break_outside_code():
    text = Wording("fr").plain({"fr": "« a » : `b : c`"})
    assert text == "«_a_»_: b : c".replace("_", "\N{NO-BREAK SPACE}")


def test_a_run_in_a_language_that_is_not_installed_is_read_in_english():
    assert Wording("tlh")("page.mark") == "Mark"


@pytest.mark.parametrize(
    ("setting", "language"),
    [("fr_CA.UTF-8", "fr"), ("French_France.1252", "fr"), ("FR", "fr"), ("C", "en"), ("fy", "en")],
)
def test_the_systems_language(monkeypatch, setting, language):
    monkeypatch.setenv("GRADER_LANG", setting)
    assert default_language() == language
