"""A class list, as a school or a platform exports it."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path

from grader.classroom.intake.dates import day_comes_first, iso_date
from grader.classroom.intake.sheets import Rows, Sheet, read_sheets, tidy
from grader.errors import UsageError
from grader.message import Message
from grader.model.serialiser import stored_as
from grader.text import fold

# What a column holds, by its heading without case, accents, spaces or punctuation.
_HEADINGS = {
    "full": "eleves?|etudiante?s?|students?|pupils?|nomcomplet|fullname|studentname"
    "|noms?(et)?prenoms?|prenoms?(et)?noms?|nomdeleleve|apprenante?s?",
    "family": "noms?|nomdefamille|lastname|surname|familyname|names?",
    "given": "prenoms?1?|firstname|givenname|forename|prenomdeleleve",
    "identifier": "identifier|identifiant",
    "id": "id",
    "login": "e?mail|emailaddress|adressee?mail|(adressede)?courriel|login|username|sisloginid"
    "|nomdutilisateur|github(username)?",
    "class": "classe?|section|division",
    "group": "groupe?",
    "team": "binomes?|trinomes?|equipes?|teams?|pairs?",
    "handed_in": "lastmodifiedsubmission|dernieremodificationtravailremis|remisle|rendule"
    "|handedin|submitted(at|on)",
    "born": "nee?le|datedenaissance|dateofbirth",
    "grade": "grade|note",
    "maximum": "maximumgrade|notemaximale",
    "scale": "scale|bareme",
    "graded_at": "lastmodifiedgrade|dernieremodificationnote",
    "feedback": "feedbackcomments|feedbackparcommentaires",
}
_NOT_A_STUDENT = re.compile(
    r"#.*|points possible|\d+ (eleve|student)s?|\W*"
    r"|(class )?(moyennes?|total|effectif|mean|average)( de la classe| du groupe| generale)?[\W\d]*"
)
_TITLE_ROWS = 15


@dataclass(frozen=True)
class RosterEntry:
    id: str  # the name, and what tells namesakes apart
    name: str
    number: str = ""  # on the platform that exported the list
    login: str = ""
    group: str = ""
    team: str = ""  # those of one team share a submission
    handed_in: str | None = None
    row: int = 0  # in the list's table


@dataclass(frozen=True)
class ClassList:
    roster: tuple[RosterEntry, ...] = field(default=(), metadata=stored_as("pupils"))
    platform: str = ""  # `moodle` for a grading worksheet, `canvas` for a gradebook


@dataclass(frozen=True)
class Table:
    path: Path
    header: list[str]
    rows: Rows
    numbers: list[int]  # of the rows, as a spreadsheet shows them
    columns: dict[str, int]

    def cell(self, row: list[str], column: str) -> str:
        index = self.columns.get(column, len(row))
        return tidy(row[index]) if index < len(row) else ""

    @property
    def platform(self) -> str:
        if {"identifier", "grade", "graded_at"} <= self.columns.keys():
            return "moodle"
        has_section = "section" in (tidy(heading).lower() for heading in self.header)
        return "canvas" if "id" in self.columns and has_section else ""


def read_table(path: Path) -> Table:
    sheets = read_sheets(path)
    for rows in sheets:
        headed = [_table(path, row, rows[at + 1 :]) for at, row in enumerate(rows[:_TITLE_ROWS])]
        named = [t for t in headed if t.platform or t.columns.keys() & {"full", "family", "given"}]
        if named:  # a title may hold one such word too
            return max(named, key=lambda table: len(table.columns))
    if not sheets or any(len(_columns(row)) > 1 for row in sheets[0][:_TITLE_ROWS]):
        raise UsageError(Message.of("list.no_names", path=path))
    return _table(path, [], sheets[0])


def _table(path: Path, header: list[str], rows: Sheet) -> Table:
    return Table(path, header, list(rows), [row.number for row in rows], _columns(header))


def _columns(header: list[str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for index, heading in enumerate(header):
        plain = re.sub(r"[\W_]", "", fold(heading))
        for column, spellings in _HEADINGS.items():
            if re.fullmatch(spellings, plain):
                columns.setdefault(column, index)
    return columns


def read_class_list(path: Path, language: str) -> ClassList:
    found = class_list_of(read_table(path), language)
    if not found.roster:
        raise UsageError(Message.of("list.no_names", path=path))
    return found


def class_list_of(table: Table, language: str | None) -> ClassList:
    """Dates are read only if their language is given."""
    roster, platform = [], table.platform
    day_first = day_comes_first((table.cell(r, "handed_in") for r in table.rows), language or "")
    for index, row in enumerate(table.rows):
        name = _name(table, row)
        if _NOT_A_STUDENT.fullmatch(fold(name)) or row == table.header:
            continue
        number = table.cell(row, "identifier" if platform == "moodle" else "id") if platform else ""
        number = re.sub(r"\D", "", number)
        login, group, team = (table.cell(row, column) for column in ("login", "group", "team"))
        handed_in = _handed_in(table, index, day_first) if language else None
        roster.append(RosterEntry(name, name, number, login, group, team, handed_in, index))
    return ClassList(_told_apart(roster, table), platform)


def _handed_in(table: Table, index: int, day_first: bool | None) -> str | None:
    text = table.cell(table.rows[index], "handed_in")
    try:
        return iso_date(text, day_first, end=False) if re.search(r"\d", text) else None
    except ValueError as error:
        problem = Message.of("list.bad_date", path=table.path, row=table.numbers[index], text=text)
        raise UsageError(problem) from error


def _name(table: Table, row: list[str]) -> str:
    if not table.header:
        cells = [tidy(cell) for cell in row]
        names = [cell for cell in cells if len(cell) > 1 and not re.search(r"[\d@]", cell)]
        return " ".join(names[:2]) or (cells[0] if len(cells) == 1 else "")
    if len(table.header) == 1:  # a comma in `Family, Given` separates nothing
        return tidy(", ".join(filter(str.strip, row)))
    full, family, given = (table.cell(row, column) for column in ("full", "family", "given"))
    if family and given:
        return f"{family} {given}"
    if full and given and given not in full:
        return f"{full} {given}"
    hidden = table.cell(row, "identifier") if table.platform == "moodle" else ""
    return full or family or given or hidden


def _told_apart(roster: list[RosterEntry], table: Table) -> tuple[RosterEntry, ...]:
    count = Counter(listed.name for listed in roster)
    ids: dict[int, str] = {}
    for name in (name for name, times in count.items() if times > 1):
        namesakes = [listed for listed in roster if listed.name == name]
        choices = [[listed.number for listed in namesakes]]
        for column in ("class", "login", "born"):
            choices.append([table.cell(table.rows[listed.row], column) for listed in namesakes])
        choices.append([str(rank + 1) for rank in range(len(namesakes))])
        tails = next(tails for tails in choices if len(set(tails) - {""}) == len(namesakes))
        ids |= {p.row: f"{name} ({tail})" for p, tail in zip(namesakes, tails, strict=True)}
    return tuple(replace(listed, id=ids.get(listed.row, listed.id)) for listed in roster)
