"""Collecting handed-in files from a folder or a zip, as the text of their cells."""

import io
import json
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path, PurePosixPath
from typing import IO, Any

from gamekit.core.errors import GameError
from gamekit.formats.encodings import decoded

MAX_BYTES = 50_000_000  # of one file, unpacked
MAX_FILES = 50_000
MAX_CELLS = 5_000
LONGEST_CELL = 100_000
_LITTER = ("__MACOSX", "Thumbs.db", "desktop.ini", "__pycache__")


@dataclass(frozen=True)
class HandIn:
    """`name` is the path within the hand-ins. `fault` says why there are no cells.

    `scraps` is whatever text a broken file has, which may still show whose it is.
    """

    name: str
    saved: tuple[int, ...]  # year, month, day, hour, minute
    cells: tuple[str, ...] = ()
    fault: str = ""
    scraps: str = ""


def collected(source: Path, ignoring: Path) -> Iterator[HandIn]:
    """Every file but litter, and what lies in the folder `ignoring`."""
    if not source.exists():
        raise GameError(f"{source} does not exist: give the folder or zip of hand-ins")
    if source.is_dir():
        paths = [p for p in sorted(source.rglob("*")) if p.is_file() or p.is_symlink()]
        if source.resolve() in ignoring.resolve().parents:
            paths = [p for p in paths if not p.resolve().is_relative_to(ignoring.resolve())]
        _require_few(paths)
        for path in paths:
            yield from _from_disk(path, path.relative_to(source).as_posix())
    elif zipfile.is_zipfile(source):
        with source.open("rb") as file:
            yield from _from_zip(file, "", depth=0)
    elif source.suffix.lower() in (".ipynb", ".json"):
        yield from _from_disk(source, source.name)
    else:
        raise GameError(f"{source} is not a folder, a notebook or a zip that can be opened")


def _require_few(files: list[Any]) -> None:
    if len(files) > MAX_FILES:
        raise GameError(f"there are {len(files):,} files, and the limit is {MAX_FILES:,}")


def _is_litter(name: str) -> bool:
    parts = PurePosixPath(name).parts
    return any(part in _LITTER or (part.startswith(".") and part != "..") for part in parts)


def _from_disk(path: Path, name: str) -> Iterator[HandIn]:
    name = name.encode(errors="replace").decode()
    if _is_litter(name):
        return
    try:
        if not path.is_file():
            raise OSError(0, "it is a link to no file")
        saved = tuple(datetime.fromtimestamp(path.stat().st_mtime).timetuple()[:5])
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        yield HandIn(name, (), fault=f"cannot be opened ({error.strerror})")
    else:
        yield from _opened(name, saved, data, depth=0)


def _from_zip(file: IO[bytes], prefix: str, depth: int) -> Iterator[HandIn]:
    try:
        archive = zipfile.ZipFile(file)
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
        yield HandIn(prefix.rstrip("/") or "the zip", (), fault="is a damaged zip")
        return
    _require_few(archive.infolist())
    for member in sorted(archive.infolist(), key=lambda member: member.filename):
        name = prefix + _member_name(member)
        if name.endswith("/") or _is_litter(name):
            continue
        try:
            with archive.open(member) as packed:
                data = packed.read(MAX_BYTES + 1)
        except Exception:  # each method of compression has errors of its own
            yield HandIn(name, (), fault="is damaged or locked in the zip")
        else:
            yield from _opened(name, member.date_time[:5], data, depth + 1)


def _member_name(member: zipfile.ZipInfo) -> str:
    name = member.filename.replace("\\", "/")
    try:  # many programs write UTF-8 without saying so
        return name if member.flag_bits & 0x800 else name.encode("cp437").decode()
    except UnicodeError:
        return name


def _opened(name: str, saved: tuple[int, ...], data: bytes, depth: int) -> Iterator[HandIn]:
    if len(data) > MAX_BYTES:
        yield HandIn(name, saved, fault=f"is larger than {MAX_BYTES // 10**6} MB")
    elif name.lower().endswith(".zip") and depth < 2:
        yield from _from_zip(io.BytesIO(data), f"{name}/", depth + 1)
    else:
        yield _notebook(name, saved, data)


def _notebook(name: str, saved: tuple[int, ...], data: bytes) -> HandIn:
    text = ""
    try:
        text = decoded(data)
        cells = json.loads(text, strict=False)["cells"]
        if not isinstance(cells, list) or len(cells) > MAX_CELLS:
            return HandIn(name, saved, fault=f"does not have from 0 to {MAX_CELLS:,} cells")
        return HandIn(name, saved, tuple(map(_source, cells)))
    except (ValueError, LookupError, TypeError, RecursionError):
        damaged = "is empty" if not data.strip() else "is damaged"
        fault = damaged if name.lower().endswith(".ipynb") else "is not a notebook"
        return HandIn(name, saved, fault=fault, scraps=text[:LONGEST_CELL])


def _source(cell: Any) -> str:
    source = cell.get("source") if isinstance(cell, dict) else None
    text = "".join(map(str, source)) if isinstance(source, list) else str(source or "")
    text = text[:LONGEST_CELL].encode(errors="replace").decode()
    return text.replace("\r\n", "\n").replace("\xa0", " ")
