"""The pages that marking writes: feedback, the class summary, and what is left to mark."""

from collections import defaultdict
from typing import Any

from gamekit.ask.question import BLANK
from gamekit.assignments.grade.gradebook import BookRow, number_in
from gamekit.assignments.grade.score_notebook import MarkedAnswer
from gamekit.assignments.grade.student_results import Result
from gamekit.assignments.html_page import model_answer, page, section, worked
from gamekit.core.prose import counted, prose, say, strong
from gamekit.display.blocks import Aside, Callout, Code, Fold, Table

ResultAndRow = tuple[Result, BookRow]


def feedback_page(title: str, result: Result, row: BookRow) -> bytes:
    head: list[Any] = [
        strong(f"{row['total']} out of {row['possible']}") if row["total"] else None,
        "Some answers are still to be marked." if result.awaits_marks else None,
        "No notebook of yours could be marked. Ask your instructor." if not result.work else None,
        Callout(say("{} {}", strong("Comment:"), row["comment"])) if row.get("comment") else None,
    ]
    sections = [section("", head)]
    for number, mark in enumerate(result.marks, start=1):
        given, most = row[mark.problem.id], f"{mark.problem.points:g}"
        score = f"{given} out of {most}" if given else f"to be marked, out of {most}"
        by_hand = given and (mark.points is None or number_in(given) != mark.points)
        note = Aside(prose("Your instructor gave this mark.")) if by_hand else None
        sections += [section(f"Question {number}: {score}", note), mark.html]
    return page(f"{title}: feedback for {result.student.name}", sections)


def _by_question(entries: list[ResultAndRow]) -> dict[str, list[tuple[MarkedAnswer, BookRow]]]:
    found = defaultdict(list)
    for result, row in entries:
        for mark in result.marks:
            found[mark.problem.id].append((mark, row))
    return found


def commonest_mistakes(entries: list[ResultAndRow]) -> list[tuple[int, str, str, str]]:
    """How many made it, the question, the slip's name and one student's message."""
    made = defaultdict(list)
    for question, marks in _by_question(entries).items():
        for mark, _ in marks:
            if mark.slip and mark.message:
                made[question, mark.slip].append(mark.message)
    found = [(len(said), question, slip, said[0]) for (question, slip), said in made.items()]
    return sorted(found, key=lambda mistake: -mistake[0])


def summary_page(title: str, entries: list[ResultAndRow], strays: list[str]) -> bytes:
    scores = []
    for question, marks in _by_question(entries).items():
        given = [x for _, row in marks if (x := number_in(row[question])) is not None]
        problem, mean = marks[0][0].problem, f"{sum(given) / len(given):.2f}" if given else ""
        full = sum(float(x) >= problem.points for x in given)
        blank = sum(mark.slip == BLANK for mark, _ in marks)
        left = len(marks) - len(given)
        scores.append([question, problem.kind, f"{problem.points:g}", mean, full, blank, left])
    heads = ["question", "kind", "points", "mean", "full marks", "blank", "to mark"]
    mistakes = commonest_mistakes(entries)
    slips = Table(["students", "question", "mistake", "what one of them was told"], mistakes)
    flagged = [[r["name"], r["id"], r["flags"].split(" | ")] for _, r in entries if r["flags"]]
    handed_in = sum(result.work is not None for result, _ in entries)
    sections = [
        section("", f"Marked {handed_in:,} of {counted(len(entries), 'student')}."),
        section("Commonest mistakes", slips if mistakes else "There were none."),
        section("Questions", Table(heads, scores)),
        section("Flags", Table(["name", "id", "flags"], flagged) if flagged else "There are none."),
        section("Files that were not marked for anyone", strays) if strays else "",
    ]
    return page(f"{title}: the class", sections)


def _answer(mark: MarkedAnswer) -> Any:
    return None if mark.problem.is_written else worked(mark.problem)[0]


def to_mark_page(title: str, entries: list[ResultAndRow]) -> bytes:
    """Written explanations, and answers that the marker would not guess at."""
    sections = [section("", "Type each mark into gradebook.csv, then run gamekit grade again.")]
    for question, marks in _by_question(entries).items():
        content: list[Any] = []
        for mark, row in marks:
            if mark.points is None:
                state = f"you gave {row[question]}" if row[question] else "to mark"
                content += [
                    say("{} ({}): {}", strong(row["name"]), row["id"], state),
                    Code(mark.text) if mark.text else None,
                    [Aside(prose(flag)) for flag in mark.flags],
                    Fold("Their question", [mark.problem.statement(), _answer(mark)]),
                ]
        problem = marks[0][0].problem
        if content:
            heading = f"{question}, out of {problem.points:g}"
            sections.append(section(heading, [problem.text, model_answer(problem), content]))
    return page(f"{title}: to mark by hand", sections)
