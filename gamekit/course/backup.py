"""A student's work as one zip file, to carry from one Binder visit to the next."""

import json
import os
import zipfile
import zlib
from io import BytesIO
from itertools import count
from pathlib import Path, PurePosixPath, PureWindowsPath

from gamekit.core.atomic_write import write_atomically
from gamekit.core.errors import GameError, quoted
from gamekit.course.progress import standing
from gamekit.course.student_copy import MARKER, enclosing_copy, stored_course, without_outputs
from gamekit.widgets.base.backup_buttons import BackupButtons

MAX_ZIP = 8_000_000  # bytes; a browser's upload to a notebook must stay under 10 MB
MAX_UNPACKED = 200_000_000
MAX_FILES = 5_000


def my_work() -> BackupButtons:
    """Show which exercises you have solved, with buttons to download and upload all your work.

    >>> gk.my_work()
    Buttons to download and upload your work.
    You have solved 0 of ... exercises...
    """
    copy = enclosing_copy()
    open_now = Path(os.environ.get("JPY_SESSION_NAME", "")).name

    def folder() -> Path:
        if copy is None:
            raise GameError("This is not your own copy of the course. Open that with: gamekit lab")
        return copy

    return BackupButtons(
        lambda: standing(copy),
        lambda: export_work(folder()),
        lambda data: import_work(data, folder(), open_now),
    )


def export_work(copy: Path) -> bytes:
    """Every file of the student's, and their record. Outputs are left out only if they must be."""
    names = (path.relative_to(copy) for path in copy.rglob("*") if path.is_file())
    paths = [copy / name for name in sorted(names) if _is_work(PurePosixPath(name.as_posix()))]
    if len(paths) <= MAX_FILES and sum(path.stat().st_size for path in paths) <= MAX_UNPACKED:
        for read in (Path.read_bytes, _light):
            with zipfile.ZipFile(packed := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
                for path in paths:
                    archive.writestr(path.relative_to(copy).as_posix(), read(path))
            if packed.tell() <= MAX_ZIP:
                return packed.getvalue()
    largest = max(paths, key=lambda path: path.stat().st_size)
    raise GameError(
        f"Your work is over {MAX_ZIP // 10**6} MB, and {largest.name} is the largest file. "
        "Download that from the file browser, delete it here, and try again."
    )


def _light(path: Path) -> bytes:
    try:
        return without_outputs(path)
    except GameError:
        return path.read_bytes()


def _is_work(name: PurePosixPath) -> bool:
    if name.parts[:2] == (MARKER, "solved"):
        return len(name.parts) == 3 and name.name != ".."
    return not any(part.startswith((".", "__pycache__", "__MACOSX")) for part in name.parts)


def import_work(packed: bytes, copy: Path, open_now: str = "") -> list[str]:
    """Put the files back, and return a line about each one that needs the student's attention.

    Nothing is lost: where this copy has work of its own in a file, or it is the notebook named
    `open_now`, the uploaded file is saved beside it.
    """
    notes = []
    for name, content in _contents(packed).items():
        target = copy / name
        if target.is_file() and target.read_bytes() == content:
            continue
        if target.exists() and (name == open_now or not _replaceable(target, name, content)):
            if target.is_file() and _typed(target.read_bytes()) == _typed(content):
                continue
            target = _beside(target, content)
            notes.append(f"{name} was kept, and your uploaded one is {target.name}.")
        write_atomically(target, content)
    return notes


def _beside(kept: Path, content: bytes) -> Path:
    """The first spare name that is free, or that already holds this upload."""
    marks = ("uploaded" if n == 1 else f"uploaded {n}" for n in count(1))
    spares = (kept.with_stem(f"{kept.stem} ({mark})") for mark in marks)
    return next(p for p in spares if not p.exists() or (p.is_file() and p.read_bytes() == content))


def _contents(packed: bytes) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(BytesIO(packed)) as archive:
            files = [info for info in archive.infolist() if not info.is_dir()]
            if len(files) > MAX_FILES or sum(info.file_size for info in files) > MAX_UNPACKED:
                raise GameError("That file is too big to be a download of your work.")
            for info in files:
                path = PureWindowsPath(info.filename)
                if path.anchor or ".." in path.parts:
                    raise GameError(
                        f"{quoted(info.filename)} in that file lies outside the course."
                    )
            contents = {PurePosixPath(info.filename): archive.read(info) for info in files}
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
        raise GameError(
            "That is not the zip file that you downloaded here, or it is damaged."
        ) from None
    # Some browsers unzip a download, and zipping it again puts everything in one folder.
    tops = {name.parts[0] for name in contents if name.parts[0] != "__MACOSX"}
    wrapped = len(tops) == 1 and all(len(name.parts) > 1 for name in contents) and tops != {MARKER}
    names = {
        name: PurePosixPath(*name.parts[wrapped:])
        for name in contents
        if "__MACOSX" not in name.parts
    }
    return {str(short): contents[name] for name, short in names.items() if _is_work(short)}


def _replaceable(target: Path, name: str, content: bytes) -> bool:
    """Whether the file holds nothing typed that is not also in the upload or the stored lesson."""
    stored = stored_course() / name
    known = [content, *([stored.read_bytes()] if stored.is_file() else [])]
    return target.is_file() and _typed(target.read_bytes()) in map(_typed, known)


def _typed(content: bytes) -> object:
    """What a person typed into a notebook; for any other file, all of it."""
    try:
        texts = ("".join(cell["source"]) for cell in json.loads(content)["cells"])
        return [text for text in texts if text.strip()]
    except (ValueError, KeyError, TypeError):
        return content
