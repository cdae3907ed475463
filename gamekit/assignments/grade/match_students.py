"""Whose a hand-in is: what its cells say, checked against what its file name says."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import PurePosixPath

from gamekit.assignments.answer_cell_parser import TAG
from gamekit.assignments.grade.submissions import HandIn
from gamekit.assignments.key import Key
from gamekit.assignments.roster import Student, words_of

_CODE = re.compile(rf'{TAG}|(?<=Sheet `)[0-9a-f]{{8}}|(?<="sheet": ")[0-9a-f]{{8}}')
_SIGNED = re.compile(r"""\.sign\(\s*(?:name\s*=\s*)?(["'])(.{1,200}?)\1\s*\)""")
_LONGEST_RUN = 8  # words of a file name that may make up one name


@dataclass(frozen=True)
class Claim:
    """`student` handed it in, and `code` is the sheet that it holds. Either may be unknown."""

    handin: HandIn
    student: Student | None
    code: str | None


class Owners:
    def __init__(self, key: Key) -> None:
        self.key = key
        self.names: dict[str, set[str]] = defaultdict(set)
        self.ids: dict[str, set[str]] = defaultdict(set)
        for student in key.students.values():
            words = words_of(student.name)
            for n in range(len(words)):  # "Ann Lee" and "Lee, Ann", with or without a middle name
                self.names["".join(words[n:] + words[:n])].add(student.id)
            for ends in (words[:1] + words[1:][-1:], words[1:][-1:] + words[:1]):
                self.names["".join(ends)].add(student.id)
            for form in {student.id, student.id.partition("@")[0]}:
                if len(spelt := " ".join(words_of(form))) >= 3:
                    self.ids[spelt].add(student.id)

    def claim(self, handin: HandIn) -> Claim:
        found = _CODE.findall("\n".join(handin.cells) + handin.scraps)
        codes = Counter(text[-8:] for text in found if text[-8:] in self.key.sheets)
        code = codes.most_common(1)[0][0] if codes else None
        holder = self.key.students.get(self.key.sheets[code].student) if code else None
        named = self._named(" ".join(words_of(handin.name)), holder)
        if holder and (not named or holder.id in named):
            return Claim(handin, holder, code)
        if len(named) == 1:
            return Claim(handin, self.key.students[named.pop()], code)
        if holder:
            return Claim(handin, None, code)
        return Claim(handin, self._signer(handin) if code or not self.key.students else None, code)

    def _named(self, path: str, holder: Student | None) -> set[str]:
        """Course sites put the sender's name before the name that the file was issued under."""
        if holder:
            path = re.sub(rf"\b{' '.join(words_of(holder.file))}\b", "/", path, count=1)
        words = path.split()
        runs = {
            " ".join(words[start:end])
            for start in range(len(words))
            for end in range(start + 1, min(start + _LONGEST_RUN, len(words)) + 1)
        }
        by_id = {who for run in runs & self.ids.keys() for who in self.ids[run]}
        names = {run.replace(" ", "") for run in runs} & self.names.keys()
        whole = [name for name in names if not any(name in other for other in names - {name})]
        by_name = {who for name in whole for who in self.names[name]}
        return (by_name & by_id) or by_name or by_id

    def _signer(self, handin: HandIn) -> Student:
        """With no roster, a student is known by the name that they signed, or by their file."""
        signed = [" ".join(m[2].split()) for text in handin.cells for m in _SIGNED.finditer(text)]
        path = str(PurePosixPath(handin.name).with_suffix(""))
        name = next(filter(None, reversed(signed)), "")
        listed = self.names.get("".join(words_of(name)), set()) if name else set()
        if len(listed) == 1:
            return self.key.students[next(iter(listed))]
        return Student(path, name or path)
