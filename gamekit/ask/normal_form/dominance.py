"""Questions about dominated actions."""

from fractions import Fraction
from typing import Any

from gamekit.ask.answer_parsing.formulas import FormulaReader
from gamekit.ask.answer_parsing.mixes import read_chances
from gamekit.ask.answer_parsing.names import none_word, read_actions, says_none
from gamekit.ask.normal_form.indifference import numeric, two_player
from gamekit.ask.normal_form.nash import MIX_FORM, none_form, not_a_mix
from gamekit.ask.question import Feedback, Question, right, typed, wrong
from gamekit.core.labels import index_of
from gamekit.core.prose import Prose, joined, listed, prose, say
from gamekit.normal_form.game import (
    Game,
    GameLike,
    others_choices,
    payoff_matrix,
    player_number,
)
from gamekit.normal_form.iterated_dominance import (
    eliminate_dominated,
    find_dominating_mix,
    why_undominated,
)
from gamekit.normal_form.mixed_strategy import Mix, mixed_row
from gamekit.normal_form.steps.iterated_dominance import removal_step
from gamekit.normal_form.steps.phrases import actions_of, name_of


def dominated(game: GameLike) -> Question:
    """Which rows and columns go when strictly dominated actions are removed, again and again?

    >>> gk.ask.dominated(gk.catalog.pure_exercise("a")).check(rows="b1", columns="b2").correct
    True
    """
    return _Dominated(numeric(two_player(game)))


class _Dominated(Question):
    fields = ("rows", "columns")

    def __init__(self, game: Game) -> None:
        self.game, self.result = game, eliminate_dominated(game)
        form = 'the actions that go, with commas between them, or "none"'
        self.form = none_form(form, *game.actions[0], *game.actions[1])
        self.gone = [(r.player, r.action) for r in self.result.removed]
        self.prompt = say(
            "Remove strictly dominated actions until none is left. Which rows go, and which "
            "columns?"
        )

    def _read(self, field: str, given: Any) -> list[str]:
        labels = self.game.actions[self.fields.index(field)]
        return [labels[n] for n in read_actions(given, labels)]

    def _in_words(self, value: list[str]) -> Prose:
        return listed(value) if value else prose(none_word(sum(self.game.actions, ())))

    def _judge(self, rows: list[str], columns: list[str]) -> Feedback:
        named = [(player, action) for player, own in enumerate((rows, columns)) for action in own]
        if set(named) == set(self.gone):
            return right("Everything that is left is a best reply to something.")
        credit = Fraction(len({*named} & {*self.gone}), len({*named, *self.gone}))
        left = self.result.game
        for player, action in (pair for pair in named if pair not in self.gone):
            reason = why_undominated(left, player, left.actions[player].index(action), weak=False)
            return wrong("survives", "{}", reason.sentence, credit=credit)
        first = next(r for r in self.result.removed if (r.player, r.action) not in named)
        slip, advice = "missed", "Look again once the others are gone."
        if len(first.by.support) > 1:
            slip, advice = "missed-mix", "It takes a mix of two or more actions to beat it."
        elif find_dominating_mix(
            self.game, first.player, self.game.actions[first.player].index(first.action), False
        ).by:
            advice = "Compare their actions payoff by payoff."
        return wrong(
            slip,
            "Another of {}'s actions can go. {}",
            name_of(self.game, first.player),
            advice,
            credit=credit,
        )

    def _hint(self) -> Any:
        return (
            "An action that is a best reply to something that is left cannot go. For each of the "
            "rest, look for an action or a mix that always beats it. After each removal, look "
            "again."
        )

    def _working(self) -> Any:
        return self.result.steps

    def model_answer(self) -> dict[str, Any]:
        return {
            f: ", ".join(a for who, a in self.gone if who == n) or none_word(self.game.actions[n])
            for n, f in enumerate(self.fields)
        }


def dominating_mix(game: GameLike, action: str | int, player: int | str = 0) -> Question:
    """Give a mix that strictly dominates this action, or say that there is none.

    >>> gk.ask.dominating_mix(gk.catalog.dominance_exercise(), "A").check("none").correct
    True
    """
    game = numeric(game)
    player = player_number(game, player)
    return _DominatingMix(game, player, index_of(action, game.actions[player], "an action"))


class _DominatingMix(Question):
    fields = ("mix",)

    def __init__(self, game: Game, player: int, action: int) -> None:
        self.game, self.player, self.action = game, player, action
        self.form = none_form(MIX_FORM, *game.actions[player])
        self.by, self.victim = (
            find_dominating_mix(game, player, action, weak=False).by,
            actions_of(game, player, [action]),
        )
        self.prompt = say(
            'Give a mix of {} that strictly dominates {}, or "none".',
            joined(game.actions[player]),
            self.victim,
        )

    def _read(self, field: str, given: Any) -> Mix | None:
        actions = self.game.actions[self.player]
        return None if says_none(given, actions) else read_chances(given, actions, FormulaReader())

    def _judge(self, mix: Mix | None) -> Feedback:
        if mix is None:
            return (
                wrong("none", "There is one. {}", self._hint())
                if self.by
                else right("{}", self._working().sentence)
            )
        if (flaw := not_a_mix(mix, "The")) is not None:
            return flaw
        table = payoff_matrix(self.game, self.player)
        compared = list(
            zip(others_choices(self.game, self.player), mixed_row(table, mix), table[self.action])
        )
        for choice, mine, theirs in sorted(compared, key=lambda row: row[1] - row[2])[:1]:
            if mine <= theirs:
                words = (
                    "Against {}, that earns {} and {} earns {}. To dominate strictly, it must "
                    "always earn more."
                )
                return wrong(
                    "weak" if mine == theirs else "behind", words, choice, mine, self.victim, theirs
                )
        return right(
            "It earns {}.",
            listed(say("{} rather than {} against {}", a, b, c) for c, a, b in compared),
        )

    def _hint(self) -> Any:
        return say(
            "Find actions that beat {} in different places. A blend of them can beat it "
            "everywhere.",
            self.victim,
        )

    def _working(self) -> Any:
        if self.by:
            return removal_step(self.game, self.player, self.action, self.by, weak=False)
        return why_undominated(self.game, self.player, self.action, weak=False)

    def model_answer(self) -> dict[str, Any]:
        return {"mix": typed(self.by) if self.by else none_word(self.game.actions[self.player])}
