"""Stepping through a search, on a tree whose leaves and order of moves can be changed."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

import ipywidgets

from gamekit.ask.answer_parsing.lists import read_items
from gamekit.core.errors import GameError, at
from gamekit.core.parsing.coerce import Exact
from gamekit.core.prose import counted, say
from gamekit.display.extensive_form.tree_plots import search_picture
from gamekit.extensive_form.alpha_beta import alpha_beta
from gamekit.extensive_form.examples import chance_tree, pruning_tree
from gamekit.extensive_form.expectiminimax import expectiminimax
from gamekit.extensive_form.position import Path, as_number
from gamekit.extensive_form.search_result import narrated, searchable
from gamekit.extensive_form.steps.search import letter_names
from gamekit.extensive_form.tree import Node, Tree, leaves_of, walk, with_leaves
from gamekit.widgets.base.controls import FULL_LABEL, MoveButtons, button, row, tick
from gamekit.widgets.base.panel import Panel, View

MAX_LEAVES = 40
SIZE = (7.0, 3.7)


def search_steps(
    tree: Tree | Node | None = None, bounds: tuple[Exact, Exact] | None = None
) -> Panel:
    """Step through alpha-beta, edit the leaves and reorder the moves.

    >>> gk.widgets.search_steps(gk.catalog.cut_off_tree()).sentence
    'Nothing has been read yet. Press Next.'
    """
    root, players = searchable(pruning_tree() if tree is None else tree)
    names = letter_names(root)
    if not names or len(leaves_of(root)) > MAX_LEAVES:
        raise GameError(
            f"this widget takes a written-out tree with up to {MAX_LEAVES} leaves and 1 to 26 "
            "other nodes. For others, use gk.alpha_beta(tree).steps and .picture(step=…)"
        )
    movable = {names[path]: path for path, node in walk(root) if len(node.keys) > 1}
    movable = dict(sorted(movable.items()))

    @lru_cache(maxsize=8)
    def run(leaves: str, order: tuple[int, ...], prune: bool, bounded: bool = False) -> Any:
        changed = _reordered(_with_typed_leaves(root, leaves), dict(zip(movable.values(), order)))
        if prune:
            found = alpha_beta(changed, bounds=bounds if bounded else None)
        else:
            found = expectiminimax(changed)
        found = replace(found, players=players)
        return found, narrated(found, names)

    def view(step: int, **setting: Any) -> View:
        search, steps = run(**setting)
        step = min(step, len(steps))
        sentence = say("Nothing has been read yet. Press Next.")
        if step:
            sentence = steps[step - 1].sentence
        if step == len(steps):
            total = counted(len(leaves_of(root)), "leaf", "leaves")
            sentence += say(" The search read {} of {}.", search.leaves_visited, total)
        return View(sentence, search_picture(search, step, size=SIZE, names=names, steps=steps))

    def turned(order: tuple[int, ...], name: str) -> tuple[int, ...]:
        return tuple(clicks + (own == name) for clicks, own in zip(order, movable))

    step = ipywidgets.IntSlider(description="Step", style=FULL_LABEL).add_class("gk-slider")
    typed = ", ".join(str(leaf.score()) for _, leaf in leaves_of(root))
    box = ipywidgets.Text(typed, description="Leaves", continuous_update=False, style=FULL_LABEL)
    order = MoveButtons(movable, (0,) * len(movable), turned)
    setting = {"leaves": box.add_class("gk-slider"), "order": order, "prune": tick("Prune", True)}
    if bounds is not None:
        alpha_beta(root, bounds=bounds)  # refuses bad bounds here, where they were given
        low, high = bounds
        setting["bounded"] = tick(f"Use the bounds {low} to {high}", True)

    def fit_slider(_change: Any = None) -> None:
        """At the end of one search, stay at the end of the next."""
        with suppress(GameError):  # the panel reports it
            steps = run(**{name: control.value for name, control in setting.items()})[1]
            ended, step.max = step.value == step.max, len(steps)
            step.value = step.max if ended else step.value

    fit_slider()
    for control in setting.values():
        control.observe(fit_slider, "value")
    moves = {"Back": -1, "Next": 1, "End": 10**6}
    buttons = [button(k, partial(_shift, step, by)) for k, by in moves.items()]
    ticks = list(setting.values())[2:]
    reorder = row(ipywidgets.Label("Reorder the moves at"), order)
    arranged = [step, row(*buttons, *ticks), box, reorder]
    return Panel("Which leaves must the search read?", view, {"step": step, **setting}, arranged)


def chance_steps(
    tree: Tree | Node | None = None, bounds: tuple[Exact, Exact] | None = None
) -> Panel:
    """Step through alpha-beta with chance nodes, with and without bounds on the leaves.

    >>> gk.widgets.chance_steps().sentence
    'Nothing has been read yet. Press Next.'
    """
    root, _ = searchable(tree := chance_tree() if tree is None else tree)
    scores = [leaf.score() for _, leaf in leaves_of(root)] if isinstance(root, Node) else [0]
    return search_steps(tree, bounds or (min(0, *scores), max(10, *scores)))


def _shift(slider: Any, by: int) -> None:
    slider.value += by


def _with_typed_leaves(root: Node, text: str) -> Node:
    words = [word for item in read_items(text) for word in str(item).split()]
    if len(words) != (count := len(leaves_of(root))):
        raise GameError(f"The tree has {count} leaves, and you have typed {len(words)}.")
    values = []
    for n, word in enumerate(words, start=1):
        with at(f"Leaf {n}"):
            values.append(as_number(word))
    return with_leaves(root, lambda _: values.pop(0))


def _reordered(node: Node, clicks: dict[Path, int], path: Path = ()) -> Node:
    """Each click sends a node's first move to the back. After a full turn they run in reverse."""
    if not (keys := list(node.keys)):
        return node
    turns, shift = divmod(clicks.get(path, 0), len(keys))
    keys = keys[::-1] if turns % 2 and len(keys) > 2 else keys
    keys = keys[shift:] + keys[:shift]
    return node.with_moves({key: _reordered(node.play(key), clicks, (*path, key)) for key in keys})
