"""The gradebook, which the instructor edits and the marker rewrites without losing their edits.

Beside it, marks.json records what the marker last worked out. A cell that differs from that was
entered by the instructor. If the record is lost, so is any cell that differs from the new mark.
"""

import csv
import io
import json
import re
from collections import defaultdict
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Any

from gamekit.assignments.csv_rows import read_rows
from gamekit.assignments.grade.score_notebook import earned, figure
from gamekit.assignments.grade.student_results import NO_HAND_IN, Result
from gamekit.assignments.problem import require_version
from gamekit.assignments.seeded_random import fingerprint
from gamekit.core.atomic_write import write_atomically
from gamekit.core.errors import GameError, at
from gamekit.formats.xlsx import inert

VERSION = 1
BookRow = dict[str, str]
_LAST = ("total", "possible", "status", "flags", "file", "comment")


def number_in(text: str) -> Decimal | None:
    """A mark as people type it: 1.5, 1,5 or 3/2."""
    if not re.fullmatch(r"[-+]?(\d{1,9}([.,]\d{0,20})?|[.,]\d{1,20}|\d{1,9}/[1-9]\d{0,8})", text):
        return None
    return earned(Fraction(text.replace(",", ".")), 1)


def _same(first: str, second: str) -> bool:
    return first == second or (
        number_in(first) is not None and number_in(first) == number_in(second)
    )


def _total(marks: BookRow) -> str:
    return figure(sum(number_in(m) or 0 for m in marks.values())) if any(marks.values()) else ""


@dataclass
class Gradebook:
    """`old` has the rows that were there before, and `record` what the marker knew of each."""

    folder: Path
    title: str
    questions: list[str]
    old: list[BookRow] = field(default_factory=list)
    record: dict[str, Any] = field(default_factory=dict)
    rows: list[BookRow] = field(default_factory=list)

    @property
    def path(self) -> Path:
        return self.folder / "gradebook.csv"

    def load(self) -> None:
        if (path := self.folder / "marks.json").exists():
            try:
                data = json.loads(path.read_bytes())
                require_version(data, VERSION, str(path))
                title, self.record = data["title"], dict(data["students"])
            except GameError:
                raise
            except (ValueError, LookupError, TypeError, AttributeError):
                raise GameError(f"{path} is damaged: delete it, and run again") from None
            if title != self.title:
                raise GameError(f"{self.folder} holds the marks of {title}: choose another --out")
        if self.path.exists():
            with at(str(self.path)):
                self.old = _read(self.path)

    def fill(self, results: list[Result]) -> None:
        """A row for each result, and then any that the instructor added."""
        for result, old in zip(results, self._paired(results)):
            self.rows.append(self._row(result, old))
        self.rows += self.old

    def _paired(self, results: list[Result]) -> list[BookRow]:
        """Each student's old row. A spreadsheet may have cut an ID's zeros, or rounded it."""
        paired: list[BookRow] = [{} for _ in results]
        for mark in (
            lambda i, n: (i, n),
            lambda i, n: (i.lstrip("0"), n),
            lambda i, n: i,
            lambda i, n: n,
        ):
            rows, students = defaultdict(list), defaultdict(list)
            for row in self.old:
                rows[mark(row["id"], row.get("name", ""))].append(row)
            for n, result in enumerate(results):
                if not paired[n]:
                    students[mark(result.student.id, result.student.name)].append(n)
            for name, places in students.items():
                if len(places) == len(rows[name]) == 1:
                    paired[places[0]] = rows[name][0]
            used = set(map(id, paired))
            self.old = [row for row in self.old if id(row) not in used]
        return paired

    def _row(self, result: Result, old: BookRow) -> BookRow:
        before, flags = self.record.get(result.student.id, {}), result.all_flags()
        marks = result.marks
        worked_out = {mark.problem.id: figure(mark.points) for mark in marks}
        answers, file = {mark.problem.id: fingerprint(mark.text) for mark in marks}, result.file
        if not marks and before.get("file"):
            worked_out, answers, file = before["marks"], before["answers"], before["file"]
            flags = [flag for flag in flags if flag != NO_HAND_IN]
            flags.append(f"{file} is no longer among the hand-ins: its marks were kept")
        entered = self._entered(old, before, worked_out, answers)
        row = {q: old[q] if q in entered else worked_out.get(q, "") for q in self.questions}
        total = _total(row)
        own_total = old.get("total", "")
        if _same(own_total, before.get("total", _total(worked_out))) or _same(own_total, total):
            own_total = ""
        self.record[result.student.id] = {
            "marks": worked_out,
            "answers": answers,
            "entered": entered,
            "total": total,
            "file": file,
        }
        warnings = _warnings(result, row, entered, answers)
        if own_total:
            warnings.append(f"the total is yours: the marks add up to {total or 0}")
        waiting = [p.id for p in result.sheet.problems if not row[p.id] and not own_total]
        status = "check" if flags or warnings else "marked"
        if waiting:
            result.awaits_marks = flags != [NO_HAND_IN]
            status = f"to mark: {' '.join(waiting)}" if result.awaits_marks else "missing"
        row |= {
            "id": result.student.id,
            "name": result.student.name,
            "total": own_total or total,
            "possible": figure(sum(Decimal(str(p.points)) for p in result.sheet.problems)),
            "status": status,
            "flags": " | ".join(flags + warnings),
            "file": file,
        }
        return old | row

    def _entered(self, old: BookRow, before: Any, worked_out: BookRow, answers: BookRow) -> BookRow:
        """The questions that the instructor marked, each with the answer that they then saw."""
        known, last = before.get("entered", {}), before.get("marks", worked_out)
        return {
            q: known.get(q, before.get("answers", answers).get(q, ""))
            for q in self.questions
            if old.get(q) and (q in known or not _same(old[q], last.get(q, "")))
        }

    def save(self) -> None:
        ours = ["id", "name", *self.questions, *_LAST]
        columns = list(dict.fromkeys([*ours, *(name for row in self.rows for name in row)]))
        text = io.StringIO()
        lines = [columns, *([row.get(name, "") for name in columns] for row in self.rows)]
        csv.writer(text).writerows(
            [cell if number_in(cell) is not None else inert(cell) for cell in line]
            for line in lines
        )
        content = text.getvalue().encode("utf-8-sig", errors="replace")  # the mark that Excel needs
        if self.path.exists() and (previous := self.path.read_bytes()) != content:
            write_atomically(self.folder / "gradebook-previous.csv", previous)
        write_atomically(self.path, content)
        record = {"version": VERSION, "title": self.title, "students": self.record}
        write_atomically(self.folder / "marks.json", json.dumps(record).encode())


def _warnings(result: Result, row: BookRow, entered: BookRow, answers: BookRow) -> list[str]:
    warnings, most = [], {problem.id: problem.points for problem in result.sheet.problems}
    for q, seen in entered.items():
        if (mark := number_in(row[q])) is None:
            warnings.append(f"{q}: your mark is not a number, so it is not in the total")
        elif not 0 <= mark <= Decimal(str(most.get(q, 0))):
            warnings.append(f"{q}: your mark is not from 0 to {most.get(q, 0)}")
        if seen != answers.get(q, ""):
            warnings.append(f"{q}: the answer has changed since you marked it")
    return warnings


def _read(path: Path) -> list[BookRow]:
    rows, top = read_rows(path, lambda row: {"id", "name"} <= {cell.lower() for cell in row})
    if top is None:
        raise GameError('the headings "id" and "name" are gone. Put them back, or move the file')
    header = [
        name.lower() if name.lower() in ("id", "name", *_LAST) else name for name in rows[top]
    ]
    header = [name.lower() if re.fullmatch(r"Q\d+", name) else name for name in header]
    header += [""] * (max(map(len, rows)) - len(header))
    names = [
        name if name and name not in header[:n] else f"column {n + 1}"
        for n, name in enumerate(header)
    ]
    body = [row for row in rows[top + 1 :] if any(row) and row != rows[top]]
    return [
        {"id": ""} | {name: cell for name, cell in zip(names, row) if cell or name in header}
        for row in body
    ]
