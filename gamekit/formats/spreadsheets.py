"""Reading xlsx workbooks, and writing text that a spreadsheet will not run."""

import warnings
import zipfile
from collections.abc import Iterator
from io import BytesIO
from typing import Any

from gamekit.exact.errors import GameError
from gamekit.formats.decoding import check_cells

MAX_UNPACKED = 50_000_000
_LIVE = ("=", "+", "-", "@", "\t", "\r", "'")

Rows = list[list[Any]]


def sheet_rows(data: bytes) -> Rows:
    """The values in the first sheet that has a table, from cell A1. An empty cell is None."""
    return first_sheet(data)[0]


def first_sheet(data: bytes) -> tuple[Rows, str]:
    """Those values, and the sheet's name if the workbook has other sheets too."""
    import openpyxl

    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            if sum(info.file_size for info in archive.infolist()) > MAX_UNPACKED:
                raise GameError(f"it is too big: unpacked, the limit is {MAX_UNPACKED // 10**6} MB")
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which are not read
            book = openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=True)
            sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            found = None
            for sheet in sheets:
                rows = list(_rows(sheet))
                named = rows, sheet.title if len(sheets) > 1 else ""
                if any(len(row) > 1 for row in rows):
                    return named
                found = found or (named if any(rows) else None)
    except GameError:
        raise
    except Exception:  # a damaged workbook can fail in any of openpyxl's many ways
        raise GameError(
            "it is not an xlsx workbook, or it is damaged. Save it as xlsx or CSV"
        ) from None
    if found is None:
        raise GameError("the workbook is empty")
    return found


def _rows(sheet: Any) -> Iterator[list[Any]]:
    sheet.reset_dimensions()  # some programs record a wrong size
    count = 0
    for values in sheet.iter_rows(values_only=True):
        row = list(values)
        while row and row[-1] is None:
            row.pop()
        check_cells((count := count + max(len(values), 1)) // 20)
        yield row


def inert(text: str) -> str:
    """Text for a CSV cell, with an apostrophe in front if a spreadsheet might run it."""
    return f"'{text}" if text.startswith(_LIVE) else text


def revived(text: str) -> str:
    return text[1:] if text.startswith("'") and text[1:].startswith(_LIVE) else text
