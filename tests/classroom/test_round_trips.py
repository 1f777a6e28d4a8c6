"""From each platform's download to the files that go back to it."""

import pytest
from python_calamine import CalamineWorkbook
from school import AUTOMATIC, HALF, RIGHT, WHY, School, csv_rows, text_of, unzipped
from support import results, scores

pytestmark = pytest.mark.slow

WORKSHEET = """\ufeffIdentifiant,"Nom complet",Groupe,Note,"Note maximale",\
"Dernière modification (travail remis)","Dernière modification (note)","Feedback par commentaires"
Participant41,"Léo Roy",A,,"10,00","lundi 12 octobre 2026, 18:00",-,
Participant42,"Léo Roy",A,,"10,00","mardi 13 octobre 2026, 09:00",-,
Participant58,"Zoé D'Orval",B,,"10,00","lundi 12 octobre 2026, 08:00",-,
Participant60,"Ana Sol",B,,"10,00",-,-,"Vu, à rattraper"
"""
DOUBLE_THAT_NAMES = "def double(n):\n    print('Zoé')\n    raise ValueError('Brévan')\n\n"


@pytest.fixture
def school(tmp_path):
    return School(tmp_path)


@pytest.mark.parametrize("layout", ["/", "_/", "_"])
def test_moodle(school, layout):
    work = {"Léo Roy_41": RIGHT, "Léo Roy_42": HALF, "Zoé DOrval_58": RIGHT}
    school.download({f"{who}_assignsubmission_file{layout}work.py": work[who] for who in work})
    sheet = school.file("notes.csv", WORKSHEET)
    school.grade(
        "--class-list", sheet, "--deadline", "12/10/2026 18h", "--late", "10%", "--lang=fr"
    )
    school.enter("points", student="Léo Roy (41)", check=WHY, points="1,5", comment="")
    school.enter("points", student="Léo Roy (42)", check=WHY, points="2", comment="")
    school.enter("student", student="Léo Roy (42)", comment='<b>a\\"\nb')

    assert "Zoé D'Orval" in school.export("moodle")
    before, after = csv_rows(sheet.read_bytes()), csv_rows(school.exported("moodle-worksheet.csv"))
    assert [row[3] for row in after] == ["Note", "9.5", "5", "", ""]
    assert [row[:3] + row[4:7] for row in after] == [row[:3] + row[4:7] for row in before]
    assert after[2][7].startswith("<p>&lt;b&gt;a&#92;&quot;<br>b<br>double")
    assert after[4][7] == "Vu, à rattraper"
    pages = unzipped(school.exported("moodle-feedback.zip"))
    assert [name.split("_", 1)[1] for name in pages] == [
        f"{number}_assignsubmission_file_feedback.html" for number in (41, 42, 58)
    ]
    assert all(name.isascii() for name in pages)
    assert "de retard" in list(pages.values())[1]


def test_moodle_teams_are_placed_by_group_and_never_by_number(school):
    school.download(
        {"A_58_assignsubmission_file/work.py": HALF, "B_41_assignsubmission_file/work.py": RIGHT}
    )
    school.grade(*AUTOMATIC)
    school.export("moodle", "--worksheet", school.file("notes.csv", WORKSHEET))
    marks = [row[3] for row in csv_rows(school.exported("moodle-worksheet.csv"))[1:]]
    assert marks == ["5", "5", "10", "10"]
    assert len(unzipped(school.exported("moodle-feedback.zip"))) == 4


def test_moodle_with_hidden_identities(school):
    work = {"Participant_7": RIGHT, "Participant_8": HALF}
    school.download({f"{who}_assignsubmission_file/work.py": work[who] for who in work})
    school.grade(*AUTOMATIC)
    assert "--worksheet" in school.export("moodle")
    header = "Identifier,Grade,Maximum grade,Last modified (grade)\n"
    sheet = school.file(
        "s.csv", header + "".join(f"Participant {n},,100.00,-\n" for n in (8, 9, 7))
    )
    school.export("moodle", "--worksheet", sheet, "--missing", "Abs")
    marks = [row[1] for row in csv_rows(school.exported("moodle-worksheet.csv"))[1:]]
    assert marks == ["50", "", "100"]
    words = school.file("s.csv", header.replace("Maximum grade", "Scale") + "Participant 7,,A,-\n")
    assert "scale" in school.export("moodle", "--worksheet", words, status=2)
    other = school.file("s.csv", "Name\nAna\n")
    assert "not a Moodle" in school.export("moodle", "--worksheet", other, status=2)


def test_canvas(school):
    school.download(
        {"brévanzoé_5821_904417_work-1.py": RIGHT, "royléo_LATE_77_904418_work.py": HALF}
    )
    school.grade(*AUTOMATIC)
    school.export("canvas")
    assert csv_rows(school.exported("canvas-gradebook.csv")) == [
        ["Student", "ID", "Section", "Test"],
        ["Points Possible", "", "", "20"],
        ["brévanzoé", "5821", "", "20"],
        ["royléo", "77", "", "10"],
    ]
    book = school.file(
        "book.csv",
        "Student,ID,SIS Login ID,Section,Quiz (1),TP sums (7710),Final Score\n"
        '    Points Possible,,,,5.00,10.00,(read only)\n"Roy, Léo",76,lr1,L1,4,,\n'
        '"Roy, Léo",77,lr2,L1,4,,\n"Brévan, Zoé",5821,zb,L1,3,,\n',
    )
    school.grade(*AUTOMATIC, "--class-list", book)
    assert scores(school.run) == {"Roy, Léo (76)": None, "Roy, Léo (77)": 10, "Brévan, Zoé": 20}
    school.export("canvas", "--column", "tp sums")
    assert csv_rows(school.exported("canvas-gradebook.csv")) == [
        ["Student", "ID", "SIS Login ID", "Section", "TP sums (7710)"],
        ["Points Possible", "", "", "", "10"],
        ["Roy, Léo", "77", "lr2", "L1", "5"],
        ["Brévan, Zoé", "5821", "zb", "L1", "10"],
    ]
    assert "TP sums (7710)" in school.export("canvas", "--column", "other", status=2)


def test_capytale_to_pronote(school):
    school.download(
        {
            "rapport.txt": "Archive créée le 12/10/2026\r\n\r\n1/3 Inès LEBŒUF (1G2) : rendu\r\n"
            "2/3 Jean D'ORVAL (1G2) : corrigé (14)\r\n3/3 Jean DORVAL (1G4) : en cours\r\n",
            "lebuf_ines.py": "from outils import TWO\n" + RIGHT.replace("2 *", "TWO *"),
            "dorval_jean.py": HALF,
            "dorval_jean(1).py": RIGHT,
            "outils.py": "TWO = 2\n",
            "consigne.html": "",
        }
    )
    school.grade(*AUTOMATIC)
    assert "--class-list" in school.export("pronote", status=2)
    names = "Élève\nSOL Ana\nD'ORVAL Jean\nDORVAL Jean\nLEBOEUF Inès\n"
    listed = school.file("1G2.csv", names.encode("cp1252"))
    said = school.grade(*AUTOMATIC, "--class-list", listed, "--out-of", "15")
    assert "You have yet to name the author" in said
    school.export("pronote", "--missing", "0", status=2)
    school.enter("owners", copy="Jean D'ORVAL", owner="D'ORVAL Jean")
    school.enter("owners", copy="Jean DORVAL", suggested="DORVAL Jean")
    school.export("pronote")
    assert school.exported("pronote.txt") == b"\r\n7,5\r\n15\r\n15\r\n"
    school.export("pronote", "--missing", "N.Rdu")
    assert csv_rows(school.exported("pronote-names.txt"), "\t")[:2] == [
        ["SOL Ana", "N.Rdu"],
        ["D'ORVAL Jean", "7,5"],
    ]


def test_spreadsheets_hold_text_as_text_and_no_unmarked_zero(school):
    school.hand_in({"=1+1.py": HALF, "ana.py": RIGHT})
    school.grade()
    school.enter("points", student="=1+1", check=WHY, points="0.25", comment="")
    assert "ana" in school.export("csv", "--to", "xlsx", "--to", "print", "--lang", "fr")
    rows = csv_rows(school.exported("grades.csv"), ";")
    assert [row[:2] for row in rows] == [["Élève", "Note"], ["'=1+1", "8,5"], ["ana", ""]]
    book = CalamineWorkbook.from_path(school.run / "export" / "grades.xlsx")
    rows = book.get_sheet_by_index(0).to_python()
    assert [[*row[:2], row[-1]] for row in rows[1:]] == [["=1+1", 8.5, 0.25], ["ana", "", ""]]
    sheets = school.exported("print.html").decode().split('<article class="sheet">')[1:]
    assert len(sheets) == 2 and "… / 2" in sheets[1] and "0 / 2" not in sheets[1]
    assert "4,25 points sur 10, soit 8,5 / 20." in sheets[0]


def test_the_anonymous_export_names_nobody(school):
    signed = "# Zoé Brévan, avec Maxence (zb@example.org)\nauteur_brevan = 'ZoeBrevan'\n"
    wrong = DOUBLE_THAT_NAMES + HALF.partition("\n\n")[2]
    school.hand_in({"Zoé Brévan/brevan.py": signed + wrong, "Maxence Quillard.py": RIGHT})
    school.grade(*AUTOMATIC)
    school.enter("student", student="Zoé Brévan", comment="Courage Zoé")
    school.export("anonymous", "--with-text")
    export = school.run / "export" / "anonymous"
    assert sorted(scores(export).values()) == sorted(scores(school.run).values())
    assert set(results(export)) == {"anon-1", "anon-2"}
    files = [path for path in export.rglob("*") if path.is_file()]
    everything = "".join(p.name + p.read_text("utf-8") for p in files).lower()
    for trace in ("zoé", "zo\\u00e9", "brevan", "brévan", "maxence", "quillard", "example.org"):
        assert trace not in everything
    pages = "".join(text_of(path.read_text("utf-8")) for path in export.glob("students/*"))
    assert "Courage XXX" in pages and "def total(values)" in pages
