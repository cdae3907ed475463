"""`gamekit lab`: copy the course and open the copy in JupyterLab."""

import argparse
from pathlib import Path

from gamekit.cli.options import add_server_options

EXAMPLES = [
    "gamekit lab                          open your copy of the course",
    "gamekit lab my-course --port 9000    keep the copy in another folder",
]


def add_to(subparsers: argparse._SubParsersAction) -> None:
    parser = subparsers.add_parser(
        "lab",
        help="copy the course and open it in JupyterLab",
        description="Copy the course and open it in JupyterLab. Your work is never overwritten.",
    )
    where = "where your copy lives (default: the copy you are in, or gamekit-course)"
    parser.add_argument("folder", metavar="DIR", nargs="?", type=Path, help=where)
    add_server_options(parser)
    parser.add_argument(
        "--copy-only", action="store_true", help="make or update the copy, and stop"
    )
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    from gamekit.cli.lab_server import open_lab
    from gamekit.course.student_copy import copy_course, default_copy, lessons_in

    folder = (options.folder or default_copy()).expanduser().resolve()
    report = copy_course(folder)
    print(f"Your copy of the course is in {folder}")
    for name in report.updated:
        print(f"Updated {name}, which you had not changed.")
    for name in report.outdated:
        print(f"Kept your {name}. To get its newer version, rename yours and start again.")
    if options.copy_only:
        return
    print("Starting JupyterLab ...", flush=True)
    open_lab(folder, lessons_in()[0].name, port=options.port, browser=not options.no_browser)
