"""Class lists as schools export them, names as platforms spell them, dates as people type them."""

import unicodedata
from datetime import datetime, timezone

import pytest
from school import refused, zipped
from xlsxwriter import Workbook

from grader.classroom.intake.class_list import ClassList, RosterEntry, read_class_list
from grader.classroom.intake.dates import parse_date, parse_number
from grader.classroom.intake.names import Claim, Lookalikes, Matcher
from grader.classroom.intake.sheets import read_sheets
from grader.errors import UsageError

NAMES = ["LE BRÉVAN Zoé", "D'ORVAL Jean-Noël", "LEBŒUF Inès"]
SPLIT = "LE BRÉVAN;Zoé\nD'ORVAL;Jean-Noël\nLEBŒUF;Inès\n"
LINES = "\n".join(NAMES) + "\n"
SPELLINGS = {
    "two columns": ("Nom;Prénom\n" + SPLIT).encode(),
    "excel": ("NOM;PRENOM\n" + SPLIT).replace("\n", "\r\n").encode("cp1252"),
    "unicode text": ("Nom;Prénom\n" + SPLIT).replace(";", "\t").encode("utf-16"),
    "commas": ("Last name, First name\n" + SPLIT.replace(";", ", ")).encode("utf-8-sig"),
    "decomposed": unicodedata.normalize("NFD", "Élève\n" + LINES).encode(),
    "no header": SPLIT.encode(),
    "bare names": LINES.encode(),
    "title and footer": f"Élèves;\n1G2, NSI;\n;\nNom;Prénom\n\n{SPLIT};\nMoyenne;\n".encode(),
    "separator line": ("sep=;\nNom;Prénom\n" + SPLIT).encode(),
    "pronote": "".join(
        f"{row}\n" for row in ("Élève\tNé(e) le\tClasse", *(f"{n}\t01/02/2010\t1G2" for n in NAMES))
    ).encode(),
}


def listed(tmp_path, content, name="list.csv"):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return [pupil.id for pupil in read_class_list(tmp_path / name, "fr").roster]


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling_of_a_list_gives_the_same_pupils(tmp_path, spelling):
    assert listed(tmp_path, SPELLINGS[spelling]) == NAMES


def test_xlsx_with_notes_on_its_first_sheet(tmp_path):
    with Workbook(tmp_path / "made.xlsx") as book:
        book.add_worksheet().write(0, 0, "To do")
        book.add_worksheet().write_column(2, 1, ["Élève", *NAMES])
    assert listed(tmp_path, (tmp_path / "made.xlsx").read_bytes(), "list.xlsx") == NAMES


def test_ods(tmp_path):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(f"<table:table-row>{cell.format(n)}</table:table-row>" for n in ["Nom", *NAMES])
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    files = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest/>",
        "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
        f'<table:table table:name="A">{rows}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>",
    }
    assert listed(tmp_path, zipped(files), "list.ods") == NAMES


def test_a_pupil_is_not_taken_for_a_footer(tmp_path):
    assert listed(tmp_path, "Nom\nMEAN Dara\nEffectif : 1\n") == ["MEAN Dara"]


def test_namesakes_stay_apart(tmp_path):
    assert listed(tmp_path, "Élève;Classe\nROY Léo;1G2\nROY Léo;1G4\n") == [
        "ROY Léo (1G2)",
        "ROY Léo (1G4)",
    ]
    assert listed(tmp_path, "ROY Léo\nROY Léo\n") == ["ROY Léo (1)", "ROY Léo (2)"]


@pytest.mark.parametrize(
    ("content", "key"),
    [
        (b"", "list.no_names"),
        (b"Nom;Classe\n", "list.no_names"),
        (b"Qui;Classe;Courriel\nA B;1G2;a@example.org\n", "list.no_names"),
        (b"%PDF-1.7 ...", "list.unreadable"),
        (b"PK\x03\x04 cut short", "list.unreadable"),
    ],
)
def test_a_list_that_cannot_be_read_says_why(tmp_path, content, key):
    with refused(key):
        listed(tmp_path, content)


def owners(names, *claims, platform=""):
    pupils = [
        n if isinstance(n, RosterEntry) else RosterEntry(n, n, row=row)
        for row, n in enumerate(names)
    ]
    claims = [c if isinstance(c, Claim) else Claim(c, c) for c in claims]
    found = Matcher(ClassList(tuple(pupils), platform), claims, platform, "sorting").owners()
    return {claim: [pupil.id for pupil in pupils] for claim, pupils in found.items()}


@pytest.mark.parametrize(
    ("claim", "who"),
    [
        ("Zoé Le Brévan", [0]),
        ("le-brevan_zoe", [0]),
        ("lebrévanzoé", [0]),
        ("Jean-Noël DOrval", [1]),
        ("InesLeboeuf", [2]),
        ("TP3 sorting - ines leboeuf 1G2", [2]),
        ("ines_leboeuf et zoe_le_brevan", [0, 2]),
    ],
)
def test_names_match_across_accents_case_and_order(claim, who):
    assert owners(NAMES, claim) == {claim: [NAMES[index] for index in who]}


@pytest.mark.parametrize(
    "claim", ["leboeuf", "Ines Lebeuf", "Anne Inès Leboeuf", "Sein Leboeuf", "ines_leboeuf_et_tom"]
)
def test_a_near_miss_is_only_suggested(claim):
    assert owners(NAMES, claim) == {}
    assert Lookalikes(NAMES).of(claim)[0] == "LEBŒUF Inès"


def test_doubt_is_left_to_the_teacher():
    assert owners(["MARTIN Thomas", "THOMAS Martin"], "MARTIN Thomas") == {}
    assert owners(NAMES, "ines_leboeuf", "ines_leboeuf_v2") == {}


def test_a_platforms_numbers_tell_namesakes_apart_but_not_a_teams():
    first, second = (RosterEntry(f"Léo Roy ({n})", "Léo Roy", n) for n in ("41", "42"))
    alone = RosterEntry("Ana Sol", "Ana Sol", "58")
    claims = Claim("a", "Léo Roy", "42"), Claim("t", "Binôme 3", "58"), Claim("b", "Ana Sol", "77")
    assert owners([first, second, alone], *claims, platform="moodle") == {"a": [second.id]}


@pytest.mark.parametrize(
    "text",
    [
        "2026-10-13 18:04",
        "2026-10-13T18:04",
        "13/10/2026 18h04",
        "13.10.26 à 18 h 04",
        "mardi 13 octobre 2026, 18:04",
        "Tuesday, 13 October 2026, 6:04 PM",
        "October 13, 2026 6:04pm",
    ],
)
@pytest.mark.parametrize("language", ["fr", "en"])
def test_dates(text, language):
    assert parse_date(text, language, end=False).startswith("2026-10-13T18:04:00")


def test_what_a_deadline_leaves_unsaid_goes_the_students_way():
    assert parse_date("3/4/2026", "fr").startswith("2026-04-03T23:59:59")
    assert parse_date("1er août 2026 18h", "fr").startswith("2026-08-01T18:00:59")
    assert parse_date("2026-10-13T16:00:00Z", "fr") == "2026-10-13T16:00:00+00:00"


@pytest.mark.parametrize("text", ["3/4/2026", "tomorrow", "2026-02-30", "12 October", "1-1-9999"])
def test_a_doubtful_date_is_refused(text):
    with refused("teacher.bad_date"):
        parse_date(text, "en")


@pytest.mark.parametrize("text", ["nan", "inf", "-1", "12/20", ""])
def test_numbers(text):
    assert parse_number(" 1,5 ") == 1.5
    with refused("teacher.bad_number"):
        parse_number(text)


def handed_in(tmp_path, language, *dates):
    rows = "".join(f'Sample {"abc"[n]};"{date}"\n' for n, date in enumerate(dates))
    (tmp_path / "list.csv").write_text(f"1G2\n\nName;Handed in\n{rows}", "utf-8")
    pupils = read_class_list(tmp_path / "list.csv", language).roster
    return [datetime.fromisoformat(pupil.handed_in) for pupil in pupils]


@pytest.mark.parametrize(
    "text",
    [
        "2026-10-13 18:04:00 UTC",
        "Tue, 13 Oct 2026 18:04:00 GMT",
        "13/10/2026 20:04 (UTC+2)",
        "2026-10-13 20:04 CEST",
        "2026-10-13 11:04:00 -0700",
        "2026-10-13 14:34 -03:30",
        "October 13, 2026 6:04 PM UTC",
    ],
)
def test_a_date_with_its_zone(tmp_path, text):
    assert handed_in(tmp_path, "fr", text) == [datetime(2026, 10, 13, 18, 4, tzinfo=timezone.utc)]


def test_a_spreadsheets_serial_number_is_a_date(tmp_path):
    found = handed_in(tmp_path, "fr", "46308,7527777778", "46308.7527777778", "46308")
    assert [f"{date:%Y-%m-%d %H:%M}" for date in found] == ["2026-10-13 18:04"] * 2 + [
        "2026-10-13 00:00"
    ]


def test_the_other_dates_tell_which_number_is_the_day(tmp_path):
    assert handed_in(tmp_path, "en", "3/10/2026", "13/10/2026")[0].month == 10
    assert handed_in(tmp_path, "fr", "10/3/2026", "10/13/2026")[0].month == 10


@pytest.mark.parametrize("text", ["3/4/2026", "2026-10-13 18:04 CST", "12"])
def test_a_doubtful_date_is_named_with_its_file_and_row(tmp_path, text):
    with pytest.raises(UsageError) as refusal:
        handed_in(tmp_path, "en", "2026-10-13", text)
    said = refusal.value.message.values
    assert (said["path"], said["row"], said["text"]) == (str(tmp_path / "list.csv"), "5", text)


def test_a_workbooks_rows_are_numbered_as_it_shows_them(tmp_path):
    with Workbook(tmp_path / "list.xlsx") as book:
        book.add_worksheet().write_column(2, 1, ["Élève", "", "ROY Léo"])
    assert [row.number for row in read_sheets(tmp_path / "list.xlsx")[0]] == [3, 5]


@pytest.mark.parametrize("separator", ",;\t")
def test_a_cell_of_several_lines_does_not_decide_the_separator(tmp_path, separator):
    code = '"' + 'if a:\n\tb = 1; print(b, ""x"") | c\n' * 9 + '"'
    rows = [("Élève", "Texte en ligne"), *((name, code) for name in NAMES)]
    assert listed(tmp_path, "".join(separator.join(row) + "\n" for row in rows)) == NAMES
