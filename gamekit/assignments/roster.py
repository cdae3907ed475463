"""Reading a class list as course sites export it."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from gamekit.assignments.csv_rows import Rows, read_rows
from gamekit.core.errors import GameError, at, quoted

MAX_STUDENTS = 10_000
LONGEST_NAME = 200

# Headings, with the most trusted first.
_HEADINGS = {
    "id": "sisuserid studentid studentnumber studentno idnumber orgdefinedid matriculationnumber "
    "matrikelnummer sid id userid sisloginid netid username login identifier emailaddress email "
    "studentemail",
    "name": "fullname studentname name student displayname sortablename",
    "first": "firstname givenname forename first firstnames givennames vorname prenom nombre",
    "last": "lastname surname familyname last nachname nom apellidos apellido",
    "role": "role roles",
}
_NOT_STUDENTS = {"pointspossible", "teststudent", "studenttest"}
_STAFF = {"teacher", "instructor", "ta", "teachingassistant", "observer", "designer", "grader"}
_UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


@dataclass(frozen=True)
class Student:
    """`id` is the roster's, or the name if there is none. `file` names their files."""

    id: str
    name: str
    file: str = ""

    @property
    def name_and_id(self) -> str:
        return self.name if self.id == self.name else f"{self.name} ({self.id})"


def words_of(text: str) -> list[str]:
    """Small letters and digits without accents, for comparing names."""
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_UNACCENTED))
    bare = "".join(c for c in letters if not unicodedata.combining(c) and c not in "'’")
    return re.findall(r"[^\W_]+", bare)


def file_stem(*parts: str) -> str:
    """A file name that is safe on every system."""
    words = ("-".join(words_of(part)).encode()[:60].decode(errors="ignore") for part in parts)
    stem = unicodedata.normalize("NFC", "-".join(filter(None, dict.fromkeys(words)))) or "student"
    return f"{stem}-x" if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem) else stem


def unused(stem: str, taken: set[str]) -> str:
    """The stem, numbered if it is taken. It is then taken too."""
    name, count = stem, 1
    while name in taken:
        count += 1
        name = f"{stem}-{count}"
    taken.add(name)
    return name


def read_roster(path: Path) -> tuple[list[Student], list[str]]:
    """The students, and what the instructor should know about how the list was read."""
    notes: list[str] = []
    with at(path.name):
        rows, top = read_rows(path, lambda row: any(_columns(row)[part] for part in _NAMING))
        if top is None:
            rows, top = _headed(rows), 0
            notes.append("No heading was recognised, so each line was read as one name.")
        elif len(rows[top]) == 1:
            rows[top + 1 :] = [[", ".join(filter(None, row))] for row in rows[top + 1 :]]
        _require_whole(rows, top)
        columns = _columns(rows[top])
        lines = [
            (number, {part: [_cell(row, n) for n in places] for part, places in columns.items()})
            for number, row in enumerate(rows[top + 1 :], start=top + 2)
            if any(map(words_of, row)) and row != rows[top] and not _is_remark(row, rows[top])
        ]
        if len(lines) > MAX_STUDENTS:
            raise GameError(f"a roster may have at most {MAX_STUDENTS:,} students")
        found = [(n, _student(n, cells, notes)) for n, cells in lines]
        students = _told_apart([(n, student) for n, student in found if student], notes)
        if not students:
            raise GameError("there are no students under the headings")
        return students, notes


_NAMING = ("id", "name", "first", "last")


def _columns(header: list[str]) -> dict[str, list[int]]:
    names = ["".join(words_of(cell)) for cell in header]
    return {
        part: [names.index(name) for name in headings.split() if name in names]
        for part, headings in _HEADINGS.items()
    }


def _headed(rows: Rows) -> Rows:
    """A bare list, with one name to a line. Two words with a comma between are "Last, First"."""
    filled = [[cell for cell in row if cell] for row in rows]
    split = [row for row in filled if len(row) > 1]
    if any(len(row) > 2 or re.search(r"[\d@]", "".join(row)) for row in split):
        raise GameError(
            'no heading was recognised. Head the columns "ID" and "Name", '
            'or "ID", "First name" and "Last name"'
        )
    return [["name"], *([", ".join(row)] for row in filled)]


def _require_whole(rows: Rows, top: int) -> None:
    for number, row in enumerate(rows[top + 1 :], start=top + 2):
        if any(row[len(rows[top]) :]) and not _is_remark(row, rows[top]):
            raise GameError(
                f"row {number} has more cells than there are headings. "
                'Put quotes round a name with a comma, as in "Lee, Ann"'
            )
        if any(cell.count("\n") and re.search(r"\n.*[,;\t]", cell) for cell in row[-1:]):
            raise GameError(f"row {number} runs on into the next: is a quote left open?")


def _is_remark(row: list[str], header: list[str]) -> bool:
    return row[0].startswith("# ") and len(row) != len(header)


def _cell(row: list[str], n: int) -> str:
    text = unicodedata.normalize("NFC", " ".join(row[n].split())) if n < len(row) else ""
    return "".join(c for c in text if unicodedata.category(c) != "Cc" and c not in "\u200b\ufeff")


def _student(number: int, cells: dict[str, list[str]], notes: list[str]) -> Student | None:
    part = {name: next(filter(None, found), "") for name, found in cells.items()}
    if part["first"] and (part["last"] or part["first"] not in part["name"]):
        name = f"{part['first']} {part['last'] or part['name']}".strip()
    else:
        name = part["name"] or part["last"] or part["first"]
    if re.fullmatch(r"[^,]+,[^,]+", name) and not re.search(r",\s*([JS]r\.?|II+|IV)$", name):
        name = " ".join(piece.strip() for piece in reversed(name.split(",")))
    identity = part["id"].removeprefix("#")
    if max(len(name), len(identity)) > LONGEST_NAME:
        raise GameError(f"row {number} has over {LONGEST_NAME} characters: is a quote left open?")
    if re.fullmatch(r"\d[.,]\d+E\+\d+", identity):
        raise GameError(
            f"row {number}: a spreadsheet has rounded the ID to {identity}. Export again"
        )
    if "".join(words_of(name)) in _NOT_STUDENTS or "".join(words_of(part["role"])) in _STAFF:
        notes.append(f"Row {number}, {quoted(name)}, is not a student and was left out.")
        return None
    if not (name or identity):
        notes.append(f"Row {number} has no name or ID and was left out.")
        return None
    if cells["id"] and not identity:
        notes.append(f"Row {number}, {quoted(name)}, has no ID, so the name stands for it.")
    return Student(identity, name or identity)


def _told_apart(found: list[tuple[int, Student]], notes: list[str]) -> list[Student]:
    students: dict[str, Student] = {}
    namesakes = Counter[str]()
    for number, student in found:
        if not student.id:
            namesakes[student.name] += 1
            count = namesakes[student.name]
            number_after = f" ({count})" if count > 1 else ""
            student = replace(student, id=student.name + number_after)
            if count > 1:
                notes.append(f"Row {number} repeats a name and has no ID: it is {student.id}.")
        if (other := students.get(student.id)) is None:
            students[student.id] = student
        elif other == student:
            notes.append(f"Row {number} lists {student.name} again, and was left out.")
        else:
            both = f"{quoted(other.name)} and {quoted(student.name)}"
            raise GameError(f"row {number}: {both} both have the ID {quoted(student.id)}")
    return list(students.values())
