"""A game for a page with no pictures, labelled as its questions and solutions refer to it."""

from itertools import count
from typing import Any

from gamekit.core.prose import say
from gamekit.display.blocks import Aside, Code, blocks_of
from gamekit.extensive_form.steps.search import letter_names
from gamekit.extensive_form.tic_tac_toe import TicTacToe
from gamekit.extensive_form.tree import Tree, walk


def labelled(game: Any) -> Any:
    if isinstance(game, TicTacToe):
        return [game, Aside(say("The squares are numbered 0 to 8, row by row. A dot is empty."))]
    if not isinstance(game, Tree):
        return game
    note = say("Each line is a move and where it leads, set in beneath the node that it leaves.")
    if game.players != ("Max", "Min"):
        return [game, Aside(say("{} {}", note, _payoffs(game)))]
    blocks = blocks_of(game)
    return [[_lettered(game, b) if isinstance(b, Code) else b for b in blocks], Aside(note)]


def _payoffs(tree: Tree) -> str:
    knowing = "" if tree.has_perfect_information else " Brackets show all that the player knows."
    if all(len(getattr(node, "payoffs", ())) < 2 for _, node in walk(tree.root)):
        return f"A leaf shows what {tree.players[0]} wins.{knowing}"
    return f"A leaf shows what {' and '.join(tree.players)} get, in that order.{knowing}"


def _lettered(tree: Tree, outline: Code) -> Code:
    names, leaves, lines = letter_names(tree.root), count(1), outline.text.splitlines()
    if len(lines) != tree.root.size:
        return outline
    labels = (
        (f"node {names[path]}" if names else "") if node.children else f"leaf #{next(leaves)}"
        for path, node in walk(tree.root)
    )
    width = max(map(len, lines)) + 4
    return Code("\n".join(line.ljust(width) + label for line, label in zip(lines, labels)))
