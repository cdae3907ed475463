"""The layout of a table with two payoffs in a cell."""

import re
from collections.abc import Collection

from gamekit.core.errors import GameError, quoted
from gamekit.formats.table.cells import is_pair, parts_of
from gamekit.formats.table.grid import Entry, Row
from gamekit.formats.table.headers import HeaderDetector, is_word, words_of


class BimatrixDetector(HeaderDetector):
    """`paired` lists the rows that hold pairs. If there are none, this detector does not apply."""

    def __init__(
        self, rows: list[Row], separator: str, decimal: str, letters: Collection[str]
    ) -> None:
        super().__init__(rows, separator, decimal, letters)
        self.pairs = {entry for row in rows for entry in row if self._holds_a_pair(entry)}
        header = next((row for row in rows if len(row) > 1), rows[0])
        if separator != " " and not self.pairs.intersection(header):  # under an empty corner: names
            self.pairs -= {e for row in rows for e in row[:1] if e.column == 0 < header[0].column}
        self.paired = self._rows_of_pairs()

    def _holds_a_pair(self, entry: Entry) -> bool:
        """Words with a comma among them, as in a title, are not payoffs."""
        wordy = r"^[^\W\d]{2,} [\w ]+$|[^\W\d]{2} [^\W\d]{2}|[:!?]|^$"
        return is_pair(entry, self.decimal) and not any(
            re.search(wordy, part) for part in parts_of(entry.text, self.decimal)
        )

    def _rows_of_pairs(self) -> list[int]:
        counts = [sum(entry in self.pairs for entry in row) for row in self.rows]
        wide = max(counts) > 1 or not all(is_word(entry) for row in self.rows for entry in row)

        def is_prose(row: Row) -> bool:
            parts = (p for e in row if e in self.pairs for p in parts_of(e.text, self.decimal))
            return wide and all(re.fullmatch(r"[^\W\d]{2,}[.:]?", part) for part in parts)

        return [
            n
            for n, row in enumerate(self.rows)
            if counts[n] and not (counts[n] == 1 and is_prose(row))
        ]

    def _span(self) -> tuple[int, int]:
        """Take in a neighbouring row of single numbers, so that it is reported and not dropped."""
        first, last = self.paired[0], self.paired[-1]

        def belongs(n: int, beside: int) -> bool:
            row, neighbour = self.rows[n], self.rows[beside]
            starts_alike = n > beside or is_word(row[0]) == is_word(neighbour[0])
            return len(row) == len(neighbour) and not is_word(row[-1]) and starts_alike

        while last + 1 < len(self.rows) and belongs(last + 1, last):
            last += 1
        while first > 0 and len(self.rows[first]) > 2 and belongs(first - 1, first):
            if is_word(self.rows[first - 1][-2]):
                break
            first -= 1
        return first, last

    def _split(self, above: list[Row], body: list[Row]) -> None:
        """Whatever stands before a row's pairs is its name."""
        starts = [next((k for k, e in enumerate(row) if e in self.pairs), len(row)) for row in body]
        fewest, shortest = min(starts), min(map(len, body))
        if self.separator != " " and above and 1 < len(above[-1]) < shortest:
            fewest = min(fewest, shortest - len(above[-1]))
        spaced_name = self.separator == " " and fewest > 0
        leads = []
        for row, start in zip(body, starts):
            fits = spaced_name and len(row) - start == len(body[starts.index(fewest)]) - fewest
            is_name = fewest < start < len(row) and (is_word(row[start - 1]) or fits)
            leads.append(start if is_name else fewest)
        self._take_rows(above, body, leads)
        self._take_header(above)
        if self.found.header and not self.found.rows and self.separator == " ":
            self.found.notes.append(
                f"The line {quoted(words_of(self.found.header))} was read as the columns' names."
            )
        lone = [row[0] for row in body if self.found.rows] if not self.found.header else []
        lone = self.found.header if not self.found.rows else lone
        if lone and not any(map(is_word, lone)):
            pair = next(entry for row in body for entry in row if entry in self.pairs)
            raise GameError(
                f"{lone[0].place} is one number, but {pair.place} is two. "
                "If it is a name, name both the rows and the columns"
            )
