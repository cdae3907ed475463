"""Telling a table's payoffs from its labels, its players' names and its title.

Where the layout leaves room for doubt, the game gets a note that says how it was read.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

from gamekit.exact.errors import GameError, quoted
from gamekit.formats.cells import could_all_be_decimals, is_pair, parts_of
from gamekit.formats.grid import SETTING, Entry, Row
from gamekit.formats.spreadsheets import revived

_NUMERIC = r"[\d\s.,;%$*/−–+\-¼-¾⅐-⅞]+|[-−–+]?[\d.]+[eE][-+]?\d+"
_FORMULA = r"[-−–(\d\\][\w+\-−–*/^().{}\\ ]*|\w[\w ()]*[*/^+][\w+\-−*/^(). ]+|\w ?[-−] ?\w+"


@dataclass
class Layout:
    table: list[Row] = field(default_factory=list)
    rows: list[str] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)
    header: Row = field(default_factory=list)
    players: list[str] = field(default_factory=lambda: ["", ""])
    title: str = ""
    notes: list[str] = field(default_factory=list)

    def name_columns(self, header: Row) -> None:
        self.header, self.columns = header, list(map(name_in, header))

    def check_widths(self) -> None:
        width = len(self.columns) or max(1, *map(len, self.table))
        for n, row in enumerate(self.table):
            name = f"row {self.rows[n] if self.rows else n + 1}"
            if len(row) > width:
                raise GameError(
                    f"{name} has more cells than there are columns: see {row[-1].place}"
                )
            if len(row) < width:
                filled = {entry.column for entry in row}
                full = self.header or max(self.table, key=len)
                gaps = [
                    k for k, entry in enumerate(full) if entry.name and entry.column not in filled
                ]
                gap = gaps[0] if len(gaps) == width - len(row) else len(row)
                raise GameError(
                    f"{name} lacks a cell for column "
                    f"{self.columns[gap] if self.columns else gap + 1}"
                )


def name_in(entry: Entry) -> str:
    if entry.in_quotes:
        return entry.text
    guarded = entry.text[:1] == "'" and SETTING.match(entry.text[1:])
    return entry.text[1:] if guarded else revived(entry.text)


def _is_word(entry: Entry) -> bool:
    """Whether this could be a name: it is not plainly a number or a formula."""
    return entry.in_quotes or not re.fullmatch(f"{_NUMERIC}|{_FORMULA}", entry.text)


def _is_letter(entry: Entry) -> bool:
    return bool(re.fullmatch(r"[^\W\d]\d?", entry.text)) and not entry.in_quotes


def _text(row: Row) -> str:
    return " ".join(map(name_in, row))


def _once(row: Row) -> Row:
    """A merged cell is often saved as the same text in each of its columns."""
    return row[:1] if len({entry.text for entry in row}) == 1 else row


def find_layout(rows: list[Row], separator: str, decimal: str, letters: Collection[str]) -> Layout:
    """`letters` are names that are known to be parameters."""
    return _Finder(rows, separator, decimal, letters).find()


class _Finder:
    def __init__(
        self, rows: list[Row], separator: str, decimal: str, letters: Collection[str]
    ) -> None:
        self.rows, self.separator, self.decimal, self.letters = rows, separator, decimal, letters
        self.pairs = {entry for row in rows for entry in row if self._holds_a_pair(entry)}
        header = next((row for row in rows if len(row) > 1), rows[0])
        if separator != " " and not self.pairs.intersection(header):  # under an empty corner: names
            self.pairs -= {e for row in rows for e in row[:1] if e.column == 0 < header[0].column}
        self.found = Layout()

    def find(self) -> Layout:
        paired = self._rows_of_pairs()
        first, last = self._span_of_pairs(paired) if paired else self._span_of_singles()
        above, body, found = self.rows[:first], self.rows[first : last + 1], self.found
        (self._split_pairs if paired else self._split_singles)(above, body)
        found.check_widths()
        if above and (found.players[0] or (found.columns and above[-1][0].column > 0)):
            found.players[1] = found.players[1] or _text(_once(above.pop()))
        for row in (*above, *self.rows[last + 1 :]):
            if sum(not _is_word(entry) for entry in row) > max(1, len(row) / 2):
                raise GameError(
                    f"{row[0].place} starts a line of numbers that does not fit the table"
                )
        found.title = " ".join(map(_text, above))
        found.notes += [
            f"A line below the table was left out: {quoted(_text(row), 80)}."
            for row in self.rows[last + 1 :][:3]
        ]
        self._note_other_readings(bool(paired))
        return found

    def _note_other_readings(self, paired: bool) -> None:
        found = self.found
        words = (e for row in found.table for e in row if e.text.isalpha() and len(e.text) > 1)
        if word := next((e for e in words if e.text not in self.letters), None):
            found.notes.append(f"The word {quoted(word.text)} was read as a letter: a payoff.")
        if self.separator == ";" and self.decimal != "," and could_all_be_decimals(found.table):
            found.notes.append(
                f"Cells such as {found.table[0][0].text} were read as pairs of payoffs. "
                'If they are decimals, ask for decimal commas (decimal="," or --decimal-comma).'
            )
        if (
            self.separator in ",;"
            and len(found.table[0]) == 2
            and not (paired or found.rows or found.columns)
        ):
            found.notes.append(
                f'Each "{self.separator}" was read as the start of a new column. '
                "For one column of pairs, write each in brackets."
            )

    # Tables with two payoffs in a cell

    def _holds_a_pair(self, entry: Entry) -> bool:
        """Words with a comma among them, as in a title, are not payoffs."""
        wordy = r"^[^\W\d]{2,} [\w ]+$|[:!?]|^$"
        return is_pair(entry, self.decimal) and not any(
            re.search(wordy, part) for part in parts_of(entry.text, self.decimal)
        )

    def _rows_of_pairs(self) -> list[int]:
        counts = [sum(entry in self.pairs for entry in row) for row in self.rows]
        wide = max(counts) > 1 or not all(_is_word(entry) for row in self.rows for entry in row)

        def is_prose(row: Row) -> bool:
            return wide and all(
                re.search(r"[^\W\d]{3}[.:]?$", e.text)
                for e in row
                if e in self.pairs or e is row[-1]
            )

        return [
            n
            for n, row in enumerate(self.rows)
            if counts[n] and not (counts[n] == 1 and is_prose(row))
        ]

    def _span_of_pairs(self, paired: list[int]) -> tuple[int, int]:
        """Take in a neighbouring row of single numbers, so that it is reported and not dropped."""
        first, last = paired[0], paired[-1]

        def belongs(n: int, beside: int) -> bool:
            row, neighbour = self.rows[n], self.rows[beside]
            return (
                len(row) == len(neighbour)
                and not _is_word(row[-1])
                and (n > beside or _is_word(row[0]) == _is_word(neighbour[0]))
            )

        while last + 1 < len(self.rows) and belongs(last + 1, last):
            last += 1
        while (
            first > 0
            and len(self.rows[first]) > 2
            and belongs(first - 1, first)
            and not _is_word(self.rows[first - 1][-2])
        ):
            first -= 1
        return first, last

    def _split_pairs(self, above: list[Row], body: list[Row]) -> None:
        """Whatever stands before a row's pairs is its name."""
        starts = [next((k for k, e in enumerate(row) if e in self.pairs), len(row)) for row in body]
        fewest = min(starts)
        if self.separator != " " and above and 0 < len(above[-1]) < min(map(len, body)):
            fewest = (
                min(fewest, min(map(len, body)) - len(above[-1])) if len(above[-1]) > 1 else fewest
            )
        spaced_name = self.separator == " " and fewest > 0
        leads = []
        for row, start in zip(body, starts):
            is_name = (
                start > fewest
                and start < len(row)
                and (
                    _is_word(row[start - 1])
                    or (
                        spaced_name and len(row) - start == len(body[starts.index(fewest)]) - fewest
                    )
                )
            )
            leads.append(start if is_name else fewest)
        self._take_rows(body, leads)
        self._take_header(above)
        lone = [row[0] for row in body if self.found.rows] if not self.found.header else []
        lone = self.found.header if not self.found.rows else lone
        if lone and not any(map(_is_word, lone)):
            raise GameError(
                f"{lone[0].place} is one number, but other cells hold two. "
                "If it is a name, name both the rows and the columns"
            )

    # Tables with one payoff in a cell

    def _span_of_singles(self) -> tuple[int, int]:
        rows = self.rows
        last = next(
            (n for n in reversed(range(len(rows))) if self._has_payoffs(rows[n])), len(rows) - 1
        )
        first = last
        while first > 0 and self._continues(rows[first - 1], rows[first], rows[last]):
            first -= 1
        return first, last

    def _has_payoffs(self, row: Row) -> bool:
        return any(not _is_word(e) or _is_letter(e) or e.text in self.letters for e in row[-1:])

    def _continues(self, row: Row, below: Row, last: Row) -> bool:
        """Whether a row above the payoffs found so far is one more row of them."""
        width, named = min(len(below), len(last)), _is_word(last[0]) and not _is_letter(last[0])
        if all(map(_is_word, row)):
            wordy_below = all(map(_is_word, below[1:] or below))
            return (
                len(row) >= width
                and (
                    all(map(_is_letter, row[len(row) - width + 1 :] or row))
                    or (wordy_below and len(row) == width)
                )
                and row[0].column <= below[0].column
                and (len(row) == width or named)
            )
        indented = row[0].column > min(below[0].column, last[0].column)
        if len(row) == width - 1 and (indented or (_is_word(last[0]) and not _is_word(row[0]))):
            return False  # columns named by numbers
        return (
            not (_is_word(row[0]) and not _is_letter(row[0]) and not _is_word(last[0]))
            or len(row) == width > 2
        )

    def _split_singles(self, above: list[Row], body: list[Row]) -> None:
        shortest, header = min(map(len, body)), above[-1] if above else []
        heads = [row[0] for row in body]
        cornerless = (
            bool(header)
            and len(header) in (len(row) - 1 for row in body)
            and (header[0].column > 0 or all(map(_is_word, heads)))
        )
        if cornerless and not all(map(_is_word, header)):
            self.found.notes.append(
                "The first row is one cell short, so it was read as the columns' names."
            )
        if not above and len(body) > 1 and self._are_names(body[0], body[1:], "row"):
            above.append(body.pop(0))
            header, heads = above[-1], heads[1:]
        if cornerless:
            width = len(header)
            leads = [
                len(row) - width
                if len(row) > width + 1 and _is_word(row[0]) and _is_word(row[len(row) - width - 1])
                else 1
                for row in body
            ]
        else:
            leads = [
                int(shortest > 1 and self._are_names(heads, [row[1:] for row in body], "column"))
            ] * len(body)
        self._take_rows(body, leads)
        if (
            header
            and all(map(_is_word, header))
            and not self.found.rows
            and len(header) == shortest
        ):
            self.found.notes.append(
                f"The line {quoted(_text(header))} was read as the columns' names."
            )
        if cornerless or all(map(_is_word, header)):
            self._take_header(above)

    def _are_names(self, line: Row, rest: list[Row], what: str) -> bool:
        """Whether a first row or column of words holds names, rather than payoffs in letters."""
        texts = {entry.text for entry in line}
        if not all(map(_is_word, line)) or len(texts) < len(line) or texts & set(self.letters):
            return False
        if all(map(_is_letter, line)):
            if any(_is_word(entry) for row in rest for entry in row[what == "row" :]):
                return False
            cornered = what == "row" and all(_is_word(row[0]) for row in rest)
            if not cornered and not all(map(str.isupper, texts)):
                self.found.notes.append(
                    f"The letters in the first {what} were read as payoffs. If they are names, "
                    f"leave the top left corner empty."
                )
                return False
        elif all(_is_word(entry) and not _is_letter(entry) for row in rest for entry in row):
            return False
        self.found.notes.append(
            f"The first {what} was read as names. If it holds payoffs, put one of them in brackets."
        )
        return True

    # Names

    def _take_rows(self, body: list[Row], leads: list[int]) -> None:
        """Split off each row's name, and the row player's name from beside it."""
        self.found.table = [row[lead:] for row, lead in zip(body, leads)]
        names = [row[:lead] for row, lead in zip(body, leads)]
        if not any(names):
            return
        if not all(names):
            named, bare = next(filter(None, names))[0], body[names.index([])][0]
            raise GameError(f"{named.place} looks like a row's name, but line {bare.line} has none")
        beside = [_text(own[:-1]) for own in names if len(own) > 1]
        indented = any(len(own) == 1 and own[0].column > 0 for own in names)
        if len(set(beside)) == 1 and (self.separator != " " or (len(beside) == 1 and indented)):
            self.found.players[0], names = beside[0], [own[-1:] for own in names]
        self.found.rows = list(map(_text, names))

    def _take_header(self, above: list[Row]) -> None:
        """The line above the payoffs names the columns, unless it is plainly a title."""
        found = self.found
        width, line = max(map(len, found.table)), above[-1] if above else []
        corner = line[: len(line) - width] if found.rows and len(line) > width else []
        if corner and all(
            a.column < b.column for row in found.table for a, b in zip(corner[-1:], row)
        ):
            names = re.split(r"\s*[/\\]\s*", _text(corner))
            if len(names) == 2 and all(names):
                found.players, line = list(names), line[-width:]
            elif len(corner) <= 1 + bool(found.players[0]) and (
                self.separator != " " or line[0].column == 0
            ):
                line = line[-width:]
        if line and (
            len(line) == width
            or (found.rows and (line[0].column > 0 or self.separator != " ") and len(line) > 1)
        ):
            found.name_columns(line)
            above.pop()
