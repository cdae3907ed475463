"""The layout of a table with one payoff in a cell, where only places and words show the names."""

from gamekit.core.errors import quoted
from gamekit.formats.table.grid import Row
from gamekit.formats.table.headers import HeaderDetector, is_letter, is_word, words_of


class ZeroSumDetector(HeaderDetector):
    def _span(self) -> tuple[int, int]:
        rows = self.rows
        with_payoffs = (n for n, row in enumerate(rows) if self._has_payoffs(row))
        first = last = max(with_payoffs, default=len(rows) - 1)
        while first > 0 and self._continues(rows[first - 1], rows[first], rows[last]):
            first -= 1
        return first, last

    def _has_payoffs(self, row: Row) -> bool:
        return any(not is_word(e) or is_letter(e) or e.text in self.letters for e in row[-1:])

    def _continues(self, row: Row, below: Row, last: Row) -> bool:
        """Whether a row above the payoffs found so far is one more row of them."""
        width, named = min(len(below), len(last)), is_word(last[0]) and not is_letter(last[0])
        if all(map(is_word, row)):
            letters = all(map(is_letter, row[len(row) - width + 1 :] or row))
            like_below = len(row) == width and all(map(is_word, below[1:] or below))
            fits = len(row) == width or (named and len(row) > width)
            return fits and (letters or like_below) and row[0].column <= below[0].column
        indented = row[0].column > min(below[0].column, last[0].column)
        if len(row) == width - 1 and (indented or (is_word(last[0]) and not is_word(row[0]))):
            return False  # columns named by numbers
        starts_with_a_name = is_word(row[0]) and not is_letter(row[0])
        return not starts_with_a_name or is_word(last[0]) or len(row) == width > 2

    def _split(self, above: list[Row], body: list[Row]) -> None:
        shortest, header = min(map(len, body)), above[-1] if above else []
        heads = [row[0] for row in body]
        cornerless = (
            bool(header)
            and len(header) in (len(row) - 1 for row in body)
            and (header[0].column > 0 or all(map(is_word, heads)))
        )
        if cornerless and not all(map(is_word, header)):
            self.found.notes.append(
                "The first row is one cell short, so it was read as the columns' names."
            )
        if not above and len(body) > 1 and self._are_names(body[0], body[1:], "row"):
            above.append(body.pop(0))
            header, heads = above[-1], heads[1:]
        if cornerless:
            spare = [len(row) - len(header) for row in body]  # words that may make up a name
            leads = [
                n if n > 1 and is_word(row[0]) and is_word(row[n - 1]) else 1
                for n, row in zip(spare, body)
            ]
        else:
            named = shortest > 1 and self._are_names(heads, [row[1:] for row in body], "column")
            leads = [int(named)] * len(body)
        self._take_rows(above, body, leads)
        if header and all(map(is_word, header)) and not self.found.rows and len(header) == shortest:
            self.found.notes.append(
                f"The line {quoted(words_of(header))} was read as the columns' names."
            )
        if cornerless or all(map(is_word, header)):
            self._take_header(above)

    def _are_names(self, line: Row, rest: list[Row], what: str) -> bool:
        """Whether a first row or column of words holds names, rather than payoffs in letters."""
        texts = {entry.text for entry in line}
        if not all(map(is_word, line)) or len(texts) < len(line) or texts & set(self.letters):
            return False
        if all(map(is_letter, line)):
            if any(is_word(entry) for row in rest for entry in row[what == "row" :]):
                return False
            cornered = what == "row" and all(is_word(row[0]) for row in rest)
            if not cornered and not all(map(str.isupper, texts)):
                self.found.notes.append(
                    f"The letters in the first {what} were read as payoffs. If they are names, "
                    f"leave the top left corner empty."
                )
                return False
        elif all(is_word(entry) and not is_letter(entry) for row in rest for entry in row):
            return False
        self.found.notes.append(
            f"The first {what} was read as names. If it holds payoffs, put one of them in brackets."
        )
        return True
