"""One new file in a copy of the package gives a new language everywhere."""

import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from support import command, write, write_exercise

import grader

pytestmark = pytest.mark.slow

# Not real Spanish: it has three plural forms, and lacks most messages.
CATALOGUE = r"""
msgid ""
msgstr ""
"Plural-Forms: nplurals=3; plural=(n == 1 ? 0 : n == 2 ? 1 : 2);\n"
"X-Date-Order: day-month\n"
"X-Decimal-Mark: ,\n"
"X-No-Break-After: ¡\n"

msgid "count.students"
msgid_plural "count.students"
msgstr[0] "un alumno"
msgstr[1] "un par de alumnos"
msgstr[2] "{count} alumnos"

msgid "help.Usage"
msgstr "Uso: "

msgid "page.mark"
msgstr "Nota"

msgid "usage.missing"
msgstr "¡ Falta `{name}`!"

msgid "web.heading"
msgstr "Comprueba tu trabajo"

msgid "wrong.value"
msgstr "El resultado no es el esperado."

#, fuzzy
msgid "page.expected"
msgstr "Borrador"
"""
SPEC = """
    tasks:
      - id: double
        title: {fr: Doubler, es: Duplicar}
        checks:
          - {id: zero, points: 0.5, examples: ">>> double(0)"}
          - {id: three, hint: {fr: Multiplie., en: Multiply.}, examples: ">>> double(3)"}
"""
RIGHT, WRONG = "def double(n):\n    return 2 * n\n", "def double(n):\n    return n * n\n"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("spanish")
    package = folder / "site" / "grader"
    shutil.copytree(Path(grader.__file__).parent, package, ignore=shutil.ignore_patterns("bundled"))
    # As Notepad saves it.
    (package / "locale" / "es.po").write_text(CATALOGUE, "utf-8-sig", newline="\r\n")
    write_exercise(folder / "double", RIGHT, SPEC)
    return write(folder, {"class/ana.py": RIGHT, "class/leo.py": WRONG})


@pytest.fixture
def run(folder):
    return partial(command, cwd=folder, PYTHONPATH=str(folder / "site"), GRADER_LANG="es_MX.UTF-8")


def test_the_command_line(run):
    helped = run("grade", "--help")
    assert helped.startswith("Uso: ") and "en|es|fr" in helped
    assert "¡\N{NO-BREAK SPACE}Falta EXERCISE!" in run("check", status=2)


def test_a_class(run, folder):
    said = run("grade", "double", "class", "--out=run", "--lang=es", "--deadline=3/4/2031")
    assert "un par de alumnos, with a mean of 1 " in said
    assert "2031-04-03" in (folder / "run" / "teacher.json").read_text("utf-8")
    table = (folder / "run" / "grades.csv").read_text("utf-8-sig")
    assert ";Nota;" in table and ";0,5;" in table
    page = next((folder / "run").rglob("leo*.html")).read_text("utf-8")
    for text in ('lang="es"', "Duplicar", "El resultado no es", "Multiply.", "Expected"):
        assert text in page


def test_a_pack_and_its_page(run, folder):
    run("pack", "double", "--out=pack", "--web")
    assert "Comprueba tu trabajo" in (folder / "pack" / "index.html").read_text("utf-8")
    check = [sys.executable, "-IS", "-Xutf8", "pack/check.pyz", "class/leo.py", "--lang=es"]
    done = subprocess.run(check, cwd=folder, capture_output=True, encoding="utf-8", check=False)
    assert "El resultado no es" in done.stdout and "Nota 0,5/1,5" in done.stdout


def test_a_damaged_catalogue_is_named_and_english_is_used(run, folder):
    damaged = write(folder, {"site/grader/locale/it.po": 'msgid "page.mark"\nmsgstring Voto\n'})
    said = run("--help", "--lang=it")
    (damaged / "site/grader/locale/it.po").unlink()
    assert "it.po" in said and "line 2" in said and "Usage: " in said
