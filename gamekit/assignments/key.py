"""The key: every sheet that has been issued, with its problems. It is only ever added to."""

import json
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from gamekit.assignments.problem import Problem, Sheet, require_version
from gamekit.assignments.roster import Student, file_stem, unused
from gamekit.core.atomic_write import write_atomically
from gamekit.core.errors import GameError, at
from gamekit.formats.encodings import decoded

FORMAT, VERSION = "gamekit key", 1


@dataclass
class Key:
    """`sheets` are listed by code, with the most recently issued last."""

    title: str
    seed: str
    students: dict[str, Student] = field(default_factory=dict)
    sheets: dict[str, Sheet] = field(default_factory=dict)

    def enrol(self, roster: list[Student]) -> list[Student]:
        """The students as the key knows them, even if a spreadsheet has cut their IDs' zeros."""
        listed, taken = {s.id for s in roster}, {s.file for s in self.students.values()}
        alike = {
            (s.id.lstrip("0"), s.name): s for s in self.students.values() if s.id not in listed
        }
        taken.add(EVERYONE.file)
        enrolled = []
        for student in roster:
            known = self.students.get(student.id)
            known = known or alike.pop((student.id.lstrip("0"), student.name), None)
            if known is None:
                known = replace(student, file=unused(file_stem(student.name, student.id), taken))
            self.students[known.id] = replace(known, name=student.name)
            enrolled.append(self.students[known.id])
        return enrolled

    def issue(self, sheet: Sheet) -> str:
        code = sheet.code_in(self.title)
        if self.sheets.pop(code, sheet).student != sheet.student:
            raise GameError("by rare chance two sheets have the same code: change the seed")
        self.sheets[code] = sheet
        return code

    def latest(self) -> dict[str, str]:
        """The code of each student's current sheet."""
        return {sheet.student: code for code, sheet in self.sheets.items()}

    def save(self, path: Path) -> None:
        """One student, or one problem, to a line."""

        def lines(items: Any) -> str:
            return ",\n".join("   " + json.dumps(item, ensure_ascii=False) for item in items)

        def opened(data: dict[str, Any]) -> str:
            return json.dumps(data, ensure_ascii=False)[:-1]

        sheets = ",\n".join(
            "  "
            + opened({"code": code, "student": sheet.student, "feedback": sheet.feedback})
            + f', "problems": [\n{lines(problem.plain() for problem in sheet.problems)}]}}'
            for code, sheet in self.sheets.items()
        )
        head = opened(
            {"format": FORMAT, "version": VERSION, "title": self.title, "seed": self.seed}
        )
        students = lines(map(asdict, self.students.values()))
        text = f'{head},\n "students": [\n{students}],\n "sheets": [\n{sheets}]}}\n'
        write_atomically(path, text.encode())


EVERYONE = Student("", "", "homework")


def read_key(path: Path) -> Key:
    path = path / "key.json" if path.is_dir() else path
    with at(str(path)):
        try:
            data = json.loads(decoded(path.read_bytes()))
            if data["format"] != FORMAT:
                raise KeyError("format")
            require_version(data, VERSION, "the key")
            students = {s["id"]: Student(s["id"], s["name"], s["file"]) for s in data["students"]}
            sheets = {
                s["code"]: Sheet(
                    s["student"], tuple(Problem(**p) for p in s["problems"]), s["feedback"]
                )
                for s in data["sheets"]
            }
            return Key(data["title"], data["seed"], students, sheets)
        except GameError:
            raise
        except (ValueError, LookupError, TypeError, RecursionError):
            raise GameError(
                "this is not a key that gamekit assign wrote, or it is damaged"
            ) from None
