"""Bringing a lesson's new version into a student's copy of the old one, cell by cell.

git merges lines. Running a cell changes the lines next to the place where a cell would be added or
removed, so git sees a conflict there, and nbgitpuller settles it by dropping the update.
"""

import json
import secrets
import subprocess
import tempfile
from difflib import SequenceMatcher
from itertools import product
from pathlib import Path
from typing import Any

from gamekit.core.errors import GameError
from gamekit.course.student_copy import as_saved

ALIKE = 0.6  # how similar two cells' texts must be for one to count as an edit of the other

NotebookCell = dict[str, Any]


def merged_lesson(old: bytes, own: bytes, new: bytes) -> bytes:
    """`new` with the student's work from `own`. Where both changed a line of `old`, theirs is kept.

    If any of them is not a notebook, they are merged as text.
    """
    try:
        before, student, after = (json.loads(version) for version in (old, own, new))
        student["cells"] = _merged_cells(before["cells"], student["cells"], after["cells"])
    except (ValueError, KeyError, TypeError, AttributeError):
        return _merged_lines(old, own, new)
    return as_saved(student)


def _merged_cells(
    old: list[NotebookCell], own: list[NotebookCell], new: list[NotebookCell]
) -> list[NotebookCell]:
    in_own, in_new = _matches(old, own), _matches(old, new)
    was = {place: n for n, place in in_new.items()}
    own_was = {place: old[n] for n, place in in_own.items()}

    # A cell that only the student has stays beneath the one that it followed.
    beneath: dict[int | None, list[NotebookCell]] = {}
    staying, above = {in_own[n] for n in in_new if n in in_own}, None
    for place, cell in enumerate(own):
        if place in staying:
            above = place
        elif place not in own_was or _text(cell) != _text(own_was[place]):
            beneath.setdefault(above, []).append(cell)

    cells = beneath.get(None, [])
    for place, cell in enumerate(new):
        n = was.get(place)
        if n is not None and n in in_own:
            cells += [_merged_cell(old[n], own[in_own[n]], cell), *beneath.get(in_own[n], [])]
        elif n is None or _text(cell) != _text(old[n]):  # else the student has deleted it
            cells.append(cell)
    return _with_distinct_ids(cells)


def _merged_cell(old: NotebookCell, own: NotebookCell, new: NotebookCell) -> NotebookCell:
    """It takes the new id, by which the next update will look for it."""
    new_id = {"id": new["id"]} if "id" in new else {}
    if _text(new) in (_text(old), _text(own)) and new["cell_type"] == old["cell_type"]:
        return own | new_id
    if _text(own) == _text(old):
        return new
    text = _merged_lines(*(f"{_text(cell)}\n".encode() for cell in (old, own, new))).decode()
    return own | new_id | {"source": text.removesuffix("\n").splitlines(keepends=True)}


def _matches(old: list[NotebookCell], other: list[NotebookCell]) -> dict[int, int]:
    """Where each old cell is among the others: by its id, or else by the most similar text."""
    places = {cell["id"]: place for place, cell in enumerate(other) if "id" in cell}
    found = {n: places.pop(cell["id"]) for n, cell in enumerate(old) if cell.get("id") in places}
    left = product(set(range(len(old))) - set(found), set(range(len(other))) - set(found.values()))
    ranked = sorted((-_likeness(old[n], other[place]), n, place) for n, place in left)
    for minus_likeness, n, place in ranked:
        if -minus_likeness >= ALIKE and n not in found and place not in found.values():
            found[n] = place
    return found


def _likeness(first: NotebookCell, second: NotebookCell) -> float:
    if first["cell_type"] != second["cell_type"]:
        return 0
    return SequenceMatcher(None, _text(first), _text(second)).ratio()


def _with_distinct_ids(cells: list[NotebookCell]) -> list[NotebookCell]:
    seen = set()
    for cell in cells:
        if "id" in cell:
            if cell["id"] in seen:
                cell["id"] = secrets.token_hex(6)
            seen.add(cell["id"])
    return cells


def _text(cell: NotebookCell) -> str:
    return "".join(cell["source"])


def _merged_lines(old: bytes, own: bytes, new: bytes) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        versions = {"own": own, "old": old, "new": new}
        for name, content in versions.items():
            Path(folder, name).write_bytes(content)
        command = ["git", "merge-file", "--stdout", "--ours", *versions]
        done = subprocess.run(command, cwd=folder, capture_output=True)
    if done.returncode:
        raise GameError(f"git could not merge the lines: {done.stderr.decode(errors='replace')}")
    return done.stdout
