import random
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

import gamekit as gk


def test_exactly_the_boards_that_play_can_reach_are_accepted():
    reached, level = set(), {gk.TicTacToe()}
    while level:
        reached |= {position.board for position in level}
        level = {position.play(move) for position in level for move in position.moves()}
    accepted = set()
    for marks in product("XO.", repeat=9):
        try:
            accepted.add(gk.TicTacToe("".join(marks)).board)
        except gk.GameError as error:
            assert "impossible" in str(error)
    assert accepted == reached
    assert len(reached) == 5_478


@pytest.mark.parametrize("text", ["xo.xo....", "XO. / XO. / ...", "XO XO    ", "XO-\nX0_\n...\n"])
def test_a_board_as_people_type_it(text):
    assert gk.TicTacToe(text) == gk.TicTacToe("XO.XO....")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: gk.TicTacToe("XO"), "9 squares"),
        (lambda: gk.TicTacToe("XQ......."), 'not "Q"'),
        (lambda: gk.TicTacToe(5), "is text"),
        (lambda: gk.TicTacToe("XXXOOO..."), "both players"),
        (lambda: gk.TicTacToe("X........").play(0), "not an empty square"),
        (lambda: gk.TicTacToe().play(-1), "not an empty square"),
        (lambda: gk.TicTacToe("XXXOO....").play(8), "is over"),
        (lambda: gk.ConnectFour("0000000"), "move 7: column 0 is full"),
        (lambda: gk.ConnectFour("37"), "move 2: .* not a column"),
        (lambda: gk.ConnectFour("01010101"), "is over"),
        (lambda: gk.DiceDuel(sides=0), "sides must be"),
        (lambda: gk.DiceDuel().play(3), "not a move here"),
    ],
)
def test_impossible_positions(call, words):
    with pytest.raises(gk.GameError, match=words):
        call()


def test_connect_four_against_a_count_of_lines():
    lines = [
        [(r + n * dr, c + n * dc) for n in range(4)]
        for r, c, (dr, dc) in product(range(6), range(7), [(0, 1), (1, 0), (1, 1), (1, -1)])
        if 0 <= r + 3 * dr < 6 and 0 <= c + 3 * dc < 7
    ]
    assert len(lines) == 69
    rng = random.Random(1)
    for _ in range(60):
        position = gk.ConnectFour()
        while position.turn() != "over":
            position = position.play(rng.choice(position.moves()))
            rows = position.rows()
            marks = ["".join(rows[r][c] for r, c in line) for line in lines]
            assert position.score() == 99 * (("XXXX" in marks) - ("OOOO" in marks))
            assert position.estimate() == sum(("O" not in m) - ("X" not in m) for m in marks)
        assert position.score() or "." not in "".join(rows)
        assert gk.ConnectFour(position.played) == position


@pytest.mark.parametrize(("target", "sides"), [(1, 2), (3, 2), (4, 4), (5, 6)])
def test_the_dice_game_against_its_recurrence(target, sides):
    @cache
    def value(total, to_beat):
        if total > target:
            return -1 if to_beat is None else 1
        roll = sum(Fraction(value(total + n, to_beat), sides) for n in range(1, sides + 1))
        if to_beat is None:
            return max(roll, value(0, total))
        return min(roll, (to_beat > total) - (to_beat < total))

    assert gk.alpha_beta(gk.DiceDuel(target, sides), bounds=(-1, 1)).value == value(0, None)
