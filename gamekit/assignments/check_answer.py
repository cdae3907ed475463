"""Judging an answer that was read from a cell: the one step that notebook and marker share."""

from collections.abc import Set
from dataclasses import replace

from gamekit.ask.question import UNREADABLE, Feedback, Question, wrong
from gamekit.assignments.answer_cell_parser import ParsedAnswer

NEEDS_CODE = "needs-code"
_NEEDS_CODE = (
    "Only running code could give this answer, and marking runs no code. Work the value out, and "
    "type it between the quotes."
)


def verdict_on(answer: ParsedAnswer, question: Question, variables: Set[str]) -> Feedback:
    """`variables` are the student's own, which may share a name with a letter of the game."""
    if answer.runs_code:
        return wrong(NEEDS_CODE, _NEEDS_CODE)
    try:
        feedback = question.check(**answer.values)
    except Exception as error:  # one odd answer must not stop the marking of a class
        return wrong(UNREADABLE, "The kit could not judge this answer ({}).", type(error).__name__)
    if not feedback.correct and (own := [name for name in answer.unquoted if name in variables]):
        return wrong(NEEDS_CODE, "{} is a variable of yours. {}", own[0], _NEEDS_CODE)
    if feedback.slip == UNREADABLE and answer.unquoted:
        words = (
            "Only running code could give {}, and marking runs no code. Type the value itself. {}"
        )
        return wrong(NEEDS_CODE, words, ", ".join(answer.unquoted), feedback.words)
    return feedback


def is_unmarked(feedback: Feedback) -> bool:
    return feedback.slip in (UNREADABLE, NEEDS_CODE)


def as_shown(feedback: Feedback) -> Feedback:
    """An answer that needs code is headed "Not marked", like any other that cannot be read."""
    return replace(feedback, slip=UNREADABLE) if is_unmarked(feedback) else feedback
