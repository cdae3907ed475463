"""From a key and the hand-ins to a gradebook, feedback and a summary. No student code runs."""

from pathlib import Path

from gamekit.assignments.grade import reports
from gamekit.assignments.grade.gradebook import Gradebook
from gamekit.assignments.grade.match_students import Owners
from gamekit.assignments.grade.score_notebook import marked
from gamekit.assignments.grade.student_results import MarkedClaim, results_of
from gamekit.assignments.grade.submissions import collected
from gamekit.assignments.key import Key, read_key
from gamekit.assignments.parallel import parallel_map
from gamekit.core.atomic_write import write_atomically
from gamekit.core.errors import GameError
from gamekit.core.progress_bar import progress
from gamekit.core.prose import counted

MAX_LISTED = 20


def grade(key_path: Path, submissions: Path, out: Path, *, workers: int = 1) -> list[str]:
    """Write the marks into `out`, and say what the instructor should look at."""
    key = read_key(key_path)
    questions = [p.id for sheet in reversed(key.sheets.values()) for p in sheet.problems]
    book = Gradebook(out, key.title, list(dict.fromkeys(questions)))
    book.load()
    results, strays = results_of(key, _attempts(key, submissions, out, workers))
    book.fill(results)
    book.save()
    entries = list(zip(results, book.rows))
    for result, row in progress(entries, "Writing feedback"):
        path = out / "feedback" / f"{result.student.file}.html"
        if result.work or not (row["file"] and path.exists()):
            write_atomically(path, reports.feedback_page(key.title, result, row))
    write_atomically(out / "summary.html", reports.summary_page(key.title, entries, strays))
    write_atomically(out / "to-mark.html", reports.to_mark_page(key.title, entries))
    return _report(entries, strays, out)


def _attempts(key: Key, submissions: Path, out: Path, workers: int) -> list[MarkedClaim]:
    owners = Owners(key)
    claims = [owners.claim(handin) for handin in progress(collected(submissions, out), "Reading")]
    if not claims:
        raise GameError(f"there are no files in {submissions}")
    jobs = {
        n: (claim.handin.cells, key.sheets[claim.code], claim.code)
        for n, claim in enumerate(claims)
        if claim.code and not claim.handin.fault
    }
    done = dict(zip(jobs, parallel_map(marked, list(jobs.values()), "Marking", workers)))
    return [(claim, done.get(n)) for n, claim in enumerate(claims)]


def _report(entries: list[reports.ResultAndRow], strays: list[str], out: Path) -> list[str]:
    done = sum(result.work is not None for result, _ in entries)
    lines = [f"Marked {done:,} of {counted(len(entries), 'student')}: {out / 'gradebook.csv'}"]
    flags = [f"{row['name']}: {row['flags']}" for _, row in entries if row["flags"]]
    for heading, items in (("Flagged", flags), ("Not marked for anyone", strays)):
        if items:
            lines += [f"{heading}:", *(f"  {_printable(item)}" for item in items[:MAX_LISTED])]
        if len(items) > MAX_LISTED:
            lines.append(f"  and {len(items) - MAX_LISTED:,} more")
    if waiting := sum(result.awaits_marks for result, _ in entries):
        lines.append(f"For you to mark, from {counted(waiting, 'student')}: {out / 'to-mark.html'}")
    return [
        *lines,
        f"Feedback to hand back: {out / 'feedback'}",
        f"The commonest mistakes, and every flag: {out / 'summary.html'}",
    ]


def _printable(text: str) -> str:
    return "".join(c if c.isprintable() else " " for c in text[:300])
