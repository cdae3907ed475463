"""`gamekit demo`: one widget on a page of its own, for a projector."""

import argparse

from gamekit.cli.options import add_reading_options, add_server_options, reading_options

EXAMPLES = [
    "gamekit demo hawk-dove               one widget, for a projector (no name: all of them)",
    "gamekit demo my-game.csv             your own game, for a projector",
]


def add_to(subparsers: argparse._SubParsersAction) -> None:
    parser = subparsers.add_parser(
        "demo",
        help="show a widget on a page of its own",
        description="Show a widget on a page of its own, with no code in sight. Needs no network.",
    )
    what = "a demo, a lesson, a catalog game, or a file with your own (default: an index)"
    parser.add_argument("name", metavar="NAME | FILE", nargs="?", help=what)
    parser.add_argument("--dark", action="store_true", help="light type on a dark page")
    add_reading_options(parser)
    add_server_options(parser)
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    from gamekit.cli.demo_server import open_demo
    from gamekit.course.demos import Wanted

    wanted = Wanted(options.name, reading_options(options))
    open_demo(wanted, options.port, browser=not options.no_browser, dark=options.dark)
