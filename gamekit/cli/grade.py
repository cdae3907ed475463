"""`gamekit grade`: a gradebook and feedback, from the text of the hand-ins."""

import argparse
from pathlib import Path

EXAMPLES = ["gamekit grade hw1/key.json handins.zip --out marks       mark it"]


def add_to(subparsers: argparse._SubParsersAction) -> None:
    parser = subparsers.add_parser(
        "grade",
        help="mark homework, without running any of it",
        description="Write a gradebook, a feedback page for each student and a class summary. "
        "Marks that you type into the gradebook are kept when you run it again.",
    )
    parser.add_argument("key", metavar="KEY", type=Path, help="the key.json that assign wrote")
    parser.add_argument("submissions", metavar="SUBMISSIONS", type=Path, help="a folder or a zip")
    parser.add_argument("--out", metavar="DIR", type=Path, help="default: marks, beside the key")
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    from gamekit.assignments.grade.main import grade
    from gamekit.assignments.parallel import cores

    out = options.out or (options.key if options.key.is_dir() else options.key.parent) / "marks"
    print(*grade(options.key, options.submissions, out, workers=cores()), sep="\n")
