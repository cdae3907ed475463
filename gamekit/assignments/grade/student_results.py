"""From marked hand-ins to one result for each student, and the files that belong to nobody."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace

from gamekit.assignments.grade.match_students import Claim
from gamekit.assignments.grade.score_notebook import Marked, MarkedAnswer, figure
from gamekit.assignments.key import Key
from gamekit.assignments.problem import Sheet
from gamekit.assignments.roster import Student, file_stem, unused

NO_HAND_IN = "nothing was handed in"
MarkedClaim = tuple[Claim, Marked | None]


@dataclass
class Result:
    """`work` is None if nothing of the student's own could be marked."""

    student: Student
    sheet: Sheet
    work: Marked | None = None
    file: str = ""
    flags: list[str] = field(default_factory=list)
    awaits_marks: bool = False  # from the instructor; the gradebook knows, and sets it

    @property
    def marks(self) -> tuple[MarkedAnswer, ...]:
        return self.work.marks if self.work else ()

    def all_flags(self) -> list[str]:
        each = [f"{mark.problem.id}: {'; '.join(mark.flags)}" for mark in self.marks if mark.flags]
        return [*self.flags, *(self.work.flags if self.work else ()), *each]


def results_of(key: Key, attempts: list[MarkedClaim]) -> tuple[list[Result], list[str]]:
    latest, newest = key.latest(), next(reversed(key.sheets))
    students, taken = dict(key.students), {s.file for s in key.students.values()}
    own, strays = defaultdict(list), []
    for claim, work in attempts:
        if claim.student is None:
            strays.append(f"{_trouble(key, claim, work)}, and its sender is not known")
            continue
        if claim.student.id not in students:
            stem = unused(file_stem(claim.student.id), taken)
            students[claim.student.id] = replace(claim.student, file=stem)
        own[claim.student.id].append((claim, work))
    results = {
        who: _result(key, Result(student, key.sheets[latest.get(who, newest)]), own[who])
        for who, student in students.items()
    }
    for claim, _ in attempts:
        holder = key.sheets[claim.code].student if claim.code else ""
        if holder in results and (claim.student is None or claim.student.id != holder):
            sender = claim.student.name if claim.student else "somebody else"
            results[holder].flags.append(f"their notebook came from {sender}: {claim.handin.name}")
    signed = Counter(s.name for s in students.values() if s.id not in key.students)
    for result in results.values():
        if result.student.id not in key.students and signed[result.student.name] > 1:
            result.flags.append("another hand-in is signed with the same name")
    return list(results.values()), strays


def _trouble(key: Key, claim: Claim, work: Marked | None) -> str:
    name = claim.handin.name
    if claim.code is None or work is None:
        return f"{name} {claim.handin.fault or 'holds no problems from this key'}"
    holder = key.students[key.sheets[claim.code].student]
    return (
        f"{name} is the notebook of {holder.name} ({holder.id}) and would score "
        f"{figure(work.total)}"
    )


def _lateness(attempt: tuple[Claim, Marked]) -> tuple[object, ...]:
    """Untouched notebooks come first; then by the time saved; then "x" before "x (2)"."""
    handin, work = attempt[0].handin, attempt[1]
    numbers = [int(n) for n in re.findall("[0-9]{1,18}", handin.name)]
    return any(work.answers), handin.saved, len(numbers), numbers, len(handin.name), handin.name


def _result(key: Key, result: Result, attempts: list[MarkedClaim]) -> Result:
    usable = []
    for claim, work in attempts:
        if work and claim.code and key.sheets[claim.code].student in ("", result.student.id):
            usable.append((claim, work))
        else:
            result.flags.append(_trouble(key, claim, work))
    if not usable:
        result.flags = result.flags or [NO_HAND_IN]
        return result
    *earlier, (claim, work) = sorted(usable, key=_lateness)
    sheet = key.sheets[str(claim.code)]
    if earlier:
        others = ", ".join(f"{c.handin.name} (scores {figure(w.total)})" for c, w in earlier)
        result.flags.append(f"{len(usable)} versions: marked {claim.handin.name}, not {others}")
    if sheet is not result.sheet and result.student.id in key.students:
        result.flags.append(f"marked against sheet {claim.code}, which is not their latest")
    return replace(result, sheet=sheet, work=work, file=claim.handin.name)
