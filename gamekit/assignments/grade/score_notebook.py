"""Marking one notebook against the sheet that it holds."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from typing import Any

from gamekit.ask.question import BLANK
from gamekit.assignments import html_page
from gamekit.assignments.answer_cell_parser import variables_in
from gamekit.assignments.check_answer import NEEDS_CODE, as_shown, is_unmarked, verdict_on
from gamekit.assignments.grade.find_answers import FoundAnswer, contents_of, found_for
from gamekit.assignments.problem import Problem, Sheet
from gamekit.core.errors import quoted
from gamekit.display.blocks import Callout, Code, Fold

_BY_HAND = "The mark for this is your instructor's to give."


@dataclass(frozen=True)
class MarkedAnswer:
    """`points` is None if a person must decide. `html` is this question's part of the feedback."""

    problem: Problem
    points: Decimal | None
    slip: str
    text: str  # what the student gave
    message: str
    flags: tuple[str, ...]
    html: str


@dataclass(frozen=True)
class Marked:
    marks: tuple[MarkedAnswer, ...]
    flags: tuple[str, ...]

    @property
    def total(self) -> Decimal:
        return sum((mark.points or Decimal(0) for mark in self.marks), Decimal(0))

    @property
    def answers(self) -> list[str]:
        return [mark.text for mark in self.marks]


def earned(credit: Fraction, points: float) -> Decimal:
    """The share of the points, to two decimal places."""
    share = Decimal(str(points)) * credit.numerator / credit.denominator
    return share.quantize(Decimal("0.01"), ROUND_HALF_UP)


def figure(number: Decimal | float | None) -> str:
    return "" if number is None else f"{Decimal(str(number)).normalize():f}"


def marked(cells: tuple[str, ...], sheet: Sheet, code: str) -> Marked:
    contents = contents_of(cells)
    foreign = sorted(name for name in contents.calls if name[-8:] != code and contents.calls[name])
    flags = [f"has cells from another sheet: {', '.join(foreign)}"] if foreign else []
    variables = {name for text in cells for name in variables_in(text)}
    marks = (_mark(p, found_for(p, code, contents), variables) for p in sheet.problems)
    return Marked(tuple(marks), tuple(flags))


def _mark(problem: Problem, found: FoundAnswer, variables: set[str]) -> MarkedAnswer:
    def result(points: Any, slip: str, shown: Any, *flags: str, message: str = "") -> MarkedAnswer:
        solution = html_page.worked(problem)
        folded = Fold("Worked solution", solution) if solution else None
        html = html_page.section("", [problem.statement(), shown, folded])
        return MarkedAnswer(
            problem, points, slip, found.text, message, (*found.flags, *flags), html
        )

    shown: list[Any]
    if found.answer is None and (found.text or found.flags):
        shown = [Code(found.text) if found.text else "No answer was found.", Callout(_BY_HAND)]
        return result(None, "written" if problem.is_written and found.text else "not found", shown)
    feedback = (
        None if found.answer is None else verdict_on(found.answer, problem.question, variables)
    )
    if feedback is None or feedback.slip == BLANK:
        return result(Decimal(0), BLANK, Callout("You left this blank.", "wrong"), "left blank")
    if is_unmarked(feedback):
        why = "needs code to be run" if feedback.slip == NEEDS_CODE else "could not be read"
        shown = [Code(found.text), as_shown(feedback), _BY_HAND]
        flag = f"{quoted(found.answer, 80)} {why}"
        return result(None, feedback.slip, shown, flag, message=str(feedback.words))
    if found.guessed and not feedback.correct:  # it may have been only rough work
        return result(None, "not found", [Code(found.text), feedback, _BY_HAND], "it is not right")
    points = earned(feedback.credit, problem.points)
    return result(points, feedback.slip, feedback, message=str(feedback.words))
