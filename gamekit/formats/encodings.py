"""From the bytes of a file, however it was saved, to text."""

import codecs
import re

from gamekit.core.errors import GameError

MAX_BYTES = 5_000_000
MAX_CELLS = 100_000

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]


def check_length(size: int) -> None:
    if size > MAX_BYTES:
        raise GameError(f"it is too big: the limit is {MAX_BYTES // 10**6} MB")


def check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise GameError(f"it is too big: the limit is {MAX_CELLS:,} cells")


def decoded(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252, with any byte-order mark and any line endings."""
    encodings = [name for mark, name in _MARKS if data.startswith(mark)][:1]
    if not encodings and data.count(0) > len(data) // 4:
        encodings = ["utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            return cleaned(data.decode(encoding))
        except UnicodeDecodeError:
            continue
    raise GameError("it is not text in UTF-8, UTF-16 or Windows-1252")


def cleaned(text: str) -> str:
    """Text with "\\n" between its lines, and none of the marks that pasting leaves behind."""
    text = re.sub("\r*\n|[\r\v\x85\u2028\u2029]", "\n", text).replace("\ufeff", "").rstrip("\x1a\0")
    if re.search("[\0-\x08\x0e-\x1f\ud800-\udfff]", text):
        raise GameError("it is not text. Save it as CSV, xlsx or plain text")
    return text
