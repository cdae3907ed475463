"""The record of which exercises are solved, kept in a student's copy of the course.

Each solved exercise is one empty file, so that several notebooks can add to the record at once.
"""

import contextlib
from pathlib import Path
from urllib.parse import quote, unquote

MARKER = ".gamekit"  # the hidden folder that marks a student's copy


def enclosing_copy(start: Path | None = None) -> Path | None:
    """The student's copy that holds `start` (by default the working folder), if any does."""
    start = (start or Path.cwd()).resolve()
    return next((path for path in (start, *start.parents) if (path / MARKER).is_dir()), None)


def record_solved(name: str) -> None:
    """Outside a copy, or where nothing can be written, do nothing: feedback matters more."""
    with contextlib.suppress(OSError):
        if copy := enclosing_copy():
            (copy / MARKER / "solved").mkdir(exist_ok=True)
            (copy / MARKER / "solved" / quote(name, safe="")).touch()


def solved_in(copy: Path) -> set[str]:
    return {unquote(path.name) for path in (copy / MARKER / "solved").glob("*")}
