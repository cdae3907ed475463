"""What a release promises, as plain data: names, signatures, flags, questions and draws.

`python tests/support/released.py FOLDER` records it for the gamekit that Python imports. Make a new
folder under tests/release for each release, and never change an old one.
"""

import argparse
import inspect
import json
import sys
from pathlib import Path

import gamekit as gk
from gamekit import cli
from gamekit.assignments.generators import FAMILIES, generate
from gamekit.assignments.problem import kinds
from gamekit.assignments.spec import read_spec, ready_specs
from gamekit.course.registry import entries

DRAWS = 12
# A league is simulated to set these. Their words do not depend on its size, so a tiny one will do.
EXPERIMENTS = {
    *(f"learning/{name}" for name in ("table", "table-column", "kicker", "keeper", "nearest")),
    *(f"learning-off-policy/{name}" for name in ("memory", "corridor")),
}


def parameters(function):
    """Each parameter's name, its kind, and its default if it has one."""
    try:
        found = inspect.signature(function).parameters.values()
    except ValueError:  # an exception's
        return []
    return [
        [p.name, p.kind.name, *([] if p.default is p.empty else [_default(p.default)])]
        for p in found
    ]


def _default(value):
    return value.__name__ if inspect.isroutine(value) else repr(value)


def members(thing):
    """The public attributes that the kit itself defines, with the parameters of its methods."""
    kind = thing if inspect.isclass(thing) else type(thing)
    own = [base for base in kind.__mro__ if base.__module__.startswith("gamekit")]
    names = {name for base in own for name in (*vars(base), *inspect.get_annotations(base))}
    found = {}
    for name in sorted(name for name in names if not name.startswith("_")):
        value = getattr(kind, name, None)
        found[name] = parameters(value) if callable(value) else None
    return found


def results():
    """One of each thing that a public function gives."""
    catalog = gk.catalog
    table, letters, dilemma = catalog.chicken(), catalog.hawk_dove_biology(), catalog.give_or_take()
    solution, tree = gk.solve(letters), gk.solve(catalog.bluffing_game())
    question = gk.ask.probability(table)
    met = gk.league(table, [gk.FictitiousPlay(), gk.RegretMatching()], rounds=5, runs=2)
    return {
        "solve(table).cases": solution.cases,
        "solve(table).cases[0]": solution.cases[0],
        "solve(table).components[0]": gk.solve(table).components[0],
        "solve(table).steps[0]": solution.steps[0],
        "solve(tree)": tree,
        "solve(tree)[0]": tree[0],
        "solve(tree)[0].strategies[0]": tree[0].strategies[0],
        "indifference()": gk.indifference(table),
        "maximin()": gk.maximin(table),
        "eliminate_dominated()": gk.eliminate_dominated(dilemma),
        "eliminate_dominated().removed[0]": gk.eliminate_dominated(dilemma).removed[0],
        "correlated()": gk.correlated(table),
        "pareto()": gk.pareto(table),
        "pareto().picture()": gk.pareto(table).picture(),
        "alpha_beta()": gk.alpha_beta(catalog.pruning_tree()),
        "backward_induction()": gk.backward_induction(catalog.entry_game()),
        "nash_condition()": gk.nash_condition(dilemma, "tit for tat"),
        "nash_condition().deviations[0]": gk.nash_condition(dilemma, "tit for tat").deviations[0],
        "check_strategies()": gk.check_strategies(dilemma, "tit for tat", rounds=2),
        "unravel()": gk.unravel(dilemma, 2),
        "play_match()": gk.play_match(dilemma, "tit for tat", "grim trigger", rounds=2),
        "tournament()": gk.tournament(dilemma, rounds=2),
        "learn()": met.first,
        "league()": met,
        "estimate()": gk.estimate([1, 2, 3]),
        "ask.probability().check()": question.check("0"),
        "widgets.hawk_dove()": gk.widgets.hawk_dove(),
        "widgets.sandbox()": gk.widgets.sandbox(),
    }


def names():
    """Every public name, with its parameters if it can be called."""
    spaces = {"gk": (gk, dir(gk))}
    for name in ("ask", "catalog", "widgets"):
        spaces[f"gk.{name}"] = getattr(gk, name), getattr(gk, name).__all__
    found, owners = {}, results()
    for prefix, (space, public) in spaces.items():
        for name in public:
            thing = getattr(space, name)
            found[f"{prefix}.{name}"] = parameters(thing) if callable(thing) else None
            if inspect.isclass(thing):
                owners[f"{prefix}.{name}"] = thing
    for owner, thing in owners.items():
        found |= {f"{owner}.{name}": value for name, value in members(thing).items()}
    return found | {f"kind {n}": parameters(make) for n, make in kinds().items() if "/" not in n}


def flags():
    """Each command's arguments, with how many values each takes."""
    [commands] = [a for a in cli._parser()._actions if isinstance(a, argparse._SubParsersAction)]
    found = {}
    for command, parser in commands.choices.items():
        places = iter(range(len(parser._actions)))
        for action in parser._actions:
            for name in action.option_strings or [f"argument {next(places) + 1}"]:
                found[f"{command} {name}"] = {"values": action.nargs, "required": action.required}
    return found


def exercise(name):
    default = entries()[name].default()
    given = None
    if name in EXPERIMENTS:
        learners = [gk.FictitiousPlay(), gk.RegretMatching()]
        given = gk.league(gk.catalog.penalty_kick(), learners, rounds=2, runs=2)
    question = gk.exercise(name, given)
    return {"prompt": str(question.prompt), "fields": list(question.fields), "game": _game(default)}


def _game(game):
    if isinstance(game, gk.Game):
        return str([game.players, game.actions, game.payoffs, game.assume])
    return None if game is None else str(game)


def draws(family):
    return [generate(family, "seed", f"student {n}", "q1") for n in range(DRAWS)]


def sheet_code(lesson):
    """The fingerprint of all that a ready spec gives one student."""
    spec = read_spec(lesson)
    return spec.sheet_for("007").code_in(spec.title)


def record(folder):
    parts = {
        "names": names(),
        "flags": flags(),
        "exercises": {name: exercise(name) for name in entries()},
        "draws": {family: draws(family) for family in FAMILIES},
        "specs": {lesson: sheet_code(lesson) for lesson in ready_specs()},
    }
    for part, data in parts.items():
        lines = (f"{json.dumps(k)}: {json.dumps(v, ensure_ascii=False)}" for k, v in data.items())
        (folder / f"{part}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    record(Path(sys.argv[1]))
