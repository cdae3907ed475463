"""Three general shapes of question: a formula, a condition, and a choice.

Each is handed what makes an answer right, freshly worked out from a game by its caller.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import sympy
from sympy.logic.boolalg import Boolean

from gamekit.exact.polynomials import tidy
from gamekit.exact.prose import Prose, joined, listed, prose, say, values_given
from gamekit.exact.region import Region
from gamekit.exact.signs import NONZERO, POSITIVE, ZERO, Formula, all_of, any_of, negated, strict
from gamekit.exercises.answers import read_action, read_value, read_when, says_none, typed
from gamekit.exercises.question import UNREADABLE, Feedback, Question, right, wrong

ROUNDED_CREDIT = "1/2"
_UNDECIDED = "That is too intricate to check as it stands. Simplify it and try again."


class Slip(NamedTuple):
    """Where a usual mistake leads, its name, and what to tell someone who made it."""

    leads_to: Any
    name: str
    words: Prose


def is_rounding_of(answer: sympy.Expr, value: sympy.Expr) -> bool:
    """Whether `answer` looks like `value` cut short as a decimal."""
    if (
        not (answer.is_Rational and value.is_Rational)
        or answer == value
        or answer.q in (1, 2, 4, 5)
    ):
        return False
    places = next((k for k in range(1, 20) if 10**k % answer.q == 0), None)
    return places is not None and abs(answer - value) < sympy.Rational(1, max(10**places, 20))


def differs(region: Region, answer: sympy.Expr, value: sympy.Expr) -> Formula:
    """Where the answer is not the value, or is not defined."""
    undefined = region.has_sign(sympy.denom(tidy(answer)), ZERO)
    return any_of([undefined, region.has_sign(answer - value, NONZERO)])


def telling_point(region: Region, formula: Formula) -> dict[sympy.Symbol, sympy.Expr]:
    """Simple values at which the formula holds: positive and off boundaries, if they can be."""
    positive = all_of([formula, *(region.has_sign(x, POSITIVE) for x in region.symbols)])
    tries = map(region.example, (strict(positive), strict(formula), formula))
    return next(filter(None, tries), {})


@dataclass(repr=False, eq=False, kw_only=True)
class _Worked(Question):
    prompt: Prose
    nudge: Any
    working: Callable[[], Any]
    fields: tuple[str, ...] = ("answer",)
    game: Any = None

    def _hint(self) -> Any:
        return self.nudge

    def _working(self) -> Any:
        return self.working()


@dataclass(repr=False, eq=False, kw_only=True)
class FormulaQuestion(_Worked):
    """Right if the answer equals `value` wherever `where` holds. A `value` of None means "none".

    `consequence` says what a wrong number would lead to; it is given the letters' values and the
    answer at those values. `because` says why the right answer is right.
    """

    value: sympy.Expr | None
    because: Prose
    consequence: Callable[[dict[sympy.Symbol, sympy.Expr], sympy.Expr], Prose]
    region: Region = field(default_factory=lambda: Region([]))
    where: Boolean = sympy.true
    slips: Sequence[Slip] = ()
    also_right: Callable[[sympy.Expr], bool] = lambda answer: False  # if `value` is one of many

    def __post_init__(self) -> None:
        if self.region.symbols:
            letters = sorted(map(str, self.region.symbols))
            self.form = f"a formula in {listed(letters)}, such as 3{letters[0]}/(1 + {letters[-1]})"
        else:
            self.form = "an exact number, such as 2/7"

    def _read(self, field: str, given: Any) -> sympy.Expr | None:
        letters = {symbol.name: symbol for symbol in self.region.symbols}
        return None if says_none(given) else tidy(read_value(given, letters))

    def _in_words(self, value: Any) -> Prose:
        return prose("none" if value is None else value)

    def _judge(self, **values: Any) -> Feedback:
        [answer] = values.values()
        if answer is None:
            found = self.value is not None
            return (
                wrong("none", "There is one. {}", self.nudge)
                if found
                else right("{}", self.because)
            )
        where = self.region.formula(self.where)
        failing = where
        if self.value is not None:
            failing = all_of([where, differs(self.region, answer, self.value)])
            if (fails := self.region.possible(failing)) is None:
                return wrong(UNREADABLE, _UNDECIDED)
            if not fails or self.also_right(answer):
                return right("{}", self.because)
            if is_rounding_of(answer, self.value):
                words = (
                    "That is close, but it is a rounded decimal. Give the exact value, as a "
                    "fraction."
                )
                return wrong("rounded", words, credit=ROUNDED_CREDIT)
        made = [s for s in self.slips if s.leads_to is not None and tidy(answer - s.leads_to) == 0]
        if made:
            guesses = joined(dict.fromkeys(slip.words for slip in made), " ")
            return wrong(made[0].name, "{} {}", guesses, self._failure(answer, failing))
        if self.region.symbols and (
            lucky := self.region.example(all_of([where, negated(failing)]))
        ):
            words = "That is right only for some values, such as {}. {}"
            return wrong("some-values", words, values_given(lucky), self._failure(answer, failing))
        return wrong("other", "{}", self._failure(answer, failing))

    def _failure(self, answer: sympy.Expr, failing: Formula) -> Prose:
        defined = self.region.has_sign(sympy.denom(answer), NONZERO)
        point = telling_point(self.region, all_of([failing, defined]))
        if not self.region.symbols:
            return self.consequence({}, answer)
        if not point:
            at = telling_point(self.region, failing)
            return say("It divides by zero when {}.", values_given(at)) if at else prose("")
        value = answer.xreplace(point)
        return say(
            "Try {}: your answer gives {}. {}",
            values_given(point),
            value,
            self.consequence(point, value),
        )

    def _right_answer(self) -> dict[str, Any]:
        return {self.fields[0]: "none" if self.value is None else typed(self.value)}


@dataclass(repr=False, eq=False, kw_only=True)
class ConditionQuestion(_Worked):
    """Right if the answer holds at exactly the allowed points where `condition` does.

    `consequence` says what really happens at a point where the two disagree.
    """

    condition: Boolean
    because: Prose
    consequence: Callable[[dict[sympy.Symbol, sympy.Expr]], Prose]
    region: Region
    slips: Sequence[Slip] = ()
    form: str = 'a condition such as x < 2y, with >= for "at least" and "and" or "or" between parts'

    def _read(self, field: str, given: Any) -> Boolean:
        return read_when(given, {symbol.name: symbol for symbol in self.region.symbols})

    def _disagreement(self, first: Boolean, second: Boolean) -> Formula:
        a, b = self.region.formula(first), self.region.formula(second)
        return any_of([all_of([a, negated(b)]), all_of([b, negated(a)])])

    def _judge(self, **values: Any) -> Feedback:
        [answer] = values.values()
        apart = self._disagreement(answer, self.condition)
        if (fails := self.region.possible(apart)) is None:
            return wrong(UNREADABLE, _UNDECIDED)
        if not fails:
            return right("{}", self.because)
        failure = prose("")
        if point := telling_point(self.region, apart):
            says = "allows" if answer.xreplace(point) == sympy.true else "leaves out"
            failure = say(
                "Your condition {} {}. {}", says, values_given(point), self.consequence(point)
            )
        for slip in self.slips:
            if self.region.possible(self._disagreement(answer, slip.leads_to)) is False:
                return wrong(slip.name, "{} {}", slip.words, failure)
        if self.region.is_thin(apart):
            return wrong("boundary", "Only the boundary is wrong. {}", failure, credit="1/2")
        return wrong("other", "{}", failure)

    def _right_answer(self) -> dict[str, Any]:
        return {self.fields[0]: typed(self.condition)}


@dataclass(repr=False, eq=False, kw_only=True)
class ChoiceQuestion(_Worked):
    """`verdicts` gives each option its own feedback, made with `right` or `wrong`."""

    verdicts: Mapping[str, Feedback]

    def __post_init__(self) -> None:
        self.form = f"one of {listed(self.verdicts, 'or')}"

    def _read(self, field: str, given: Any) -> str:
        options = list(self.verdicts)
        given = {True: "yes", False: "no"}[given] if isinstance(given, bool) else given
        return options[read_action(given, options)]

    def _judge(self, **values: Any) -> Feedback:
        [answer] = values.values()
        return self.verdicts[answer]

    def _right_answer(self) -> dict[str, Any]:
        return {self.fields[0]: next(option for option, v in self.verdicts.items() if v.correct)}
