"""A game as the text of one of Gambit's files: .nfg for a table, and .efg for a tree."""

import re
from collections.abc import Iterator
from itertools import count

from gamekit.core.errors import GameError
from gamekit.extensive_form.position import Path
from gamekit.extensive_form.tree import Chance, Leaf, Node, Tree
from gamekit.formats.encodings import MAX_CELLS
from gamekit.formats.read_gambit import first_player_fastest
from gamekit.normal_form.game import Game, payoffs_at, require_numbers


def nfg_text(game: Game) -> str:
    require_numbers(game, "a .nfg file")
    cells = first_player_fastest(game.shape)
    return "\n".join(
        [
            f"NFG 1 R {_strings(game.title)} {{ {_strings(*game.players)} }}",
            "{ " + " ".join(f"{{ {_strings(*own)} }}" for own in game.actions) + " }",
            _strings(game.source),
            "{",
            *(f'{{ "" {", ".join(map(str, payoffs_at(game, cell)))} }}' for cell in cells),
            "}",
            " ".join(str(n + 1) for n in range(len(cells))) + "\n",
        ]
    )


def efg_text(tree: Tree) -> str:
    """Nodes come parents first. Each player's information sets are numbered from 1."""
    if tree.parameters:
        example = ", ".join(f"{symbol}=…" for symbol in tree.parameters)
        raise GameError(f"an .efg file needs numbers, not letters: use tree.subs({example})")
    if tree.root.size > MAX_CELLS:
        raise GameError(f"an .efg file may have {MAX_CELLS:,} nodes, not {tree.root.size:,}")
    set_numbers = [count(1) for _ in tree.players]
    numbers = [next(set_numbers[each.player]) for each in tree.information_sets]
    chances, outcomes = count(1), count(1)

    def lines(node: Node, path: Path) -> Iterator[str]:
        keys = {str(key): key for key in node.keys}
        if isinstance(node, Leaf):
            yield f't "" {next(outcomes)} "" {{ {", ".join(map(str, tree.payoffs_at(node)))} }}'
        elif isinstance(node, Chance):
            moves = (f"{_names(key)} {chance}" for key, chance in zip(keys, node.probabilities))
            yield f'c "" {next(chances)} "" {{ {" ".join(moves)} }} 0'
        else:
            own, number = tree.information_sets[tree.set_at[path]], numbers[tree.set_at[path]]
            keys = {move: keys[move] for move in own.moves}  # in one order throughout the set
            yield f'p "" {own.player + 1} {number} {_names(own.name)} {{ {_names(*keys)} }} 0'
        for key in keys.values():
            yield from lines(node.play(key), (*path, key))

    heading = f"EFG 2 R {_strings(tree.title)} {{ {_names(*tree.players)} }}"
    return "\n".join([heading, _strings(tree.source), "", *lines(tree.root, ()), ""])


def _names(*names: str) -> str:
    return _strings(*(" ".join(name.split()) for name in names))


def _strings(*texts: str) -> str:
    r"""Gambit undoes \" and nothing else, so a backslash is left single wherever it can be.

    One at the end would hide the closing quote, and so is followed by a space.
    """
    escaped = (re.sub(r'"|\\(?=["\\]| \Z)', r"\\\g<0>", text) for text in texts)
    return " ".join(f'"{text} "' if text.endswith("\\") else f'"{text}"' for text in escaped)
