"""`gamekit merge`: the merge driver that git calls on a hub when a lesson is updated."""

import argparse
from pathlib import Path


def add_to(subparsers: argparse._SubParsersAction) -> None:
    parser = subparsers.add_parser(
        "merge",
        help="update a student's lesson cell by cell (git calls this, on a hub)",
        description="Bring the changes from OLD to NEW into OWN, keeping the student's work. "
        'To have git call it: git config --system merge.gamekit.driver "gamekit merge %O %A %B"',
    )
    parser.add_argument("old", metavar="OLD", type=Path, help="the lesson as it was handed out")
    parser.add_argument("own", metavar="OWN", type=Path, help="the student's, which is rewritten")
    parser.add_argument("new", metavar="NEW", type=Path, help="the lesson as it is now")
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    from gamekit.core.atomic_write import write_atomically
    from gamekit.course.merge_lessons import merged_lesson

    versions = (path.read_bytes() for path in (options.old, options.own, options.new))
    write_atomically(options.own, merged_lesson(*versions))
