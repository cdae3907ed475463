"""The `gamekit` command. Its subcommands are the modules of `gamekit.classroom.commands`."""

import argparse
import importlib
import io
import os
import pkgutil
import sys
from collections.abc import Sequence
from types import ModuleType
from typing import NoReturn

from gamekit import __version__
from gamekit.classroom import commands
from gamekit.exact.errors import GameError


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one subcommand and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.errors == "strict":
        sys.stdout.reconfigure(errors="backslashreplace")  # not every encoding has δ or ≤
    sys.set_int_max_str_digits(0)  # exact answers can be long, and inputs have their own limit
    parser = _parser()
    options = parser.parse_args(arguments)
    if options.command is None:
        parser.print_help()
        return 0
    try:
        status = options.run(options) or 0
        sys.stdout.flush()
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (GameError, OSError) as error:
        print(f"gamekit {options.command}: {_one_line(error)}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return status


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {' '.join(message.split())} (see {self.prog} --help)\n")


def _parser() -> argparse.ArgumentParser:
    modules = _command_modules()
    examples = [line for module in modules for line in getattr(module, "EXAMPLES", [])]
    parser = _Parser(
        prog="gamekit",
        description="A course in game theory as live notebooks, with an exact solver.",
        epilog="\n  ".join(["examples:", *examples]) + "\n\nFor more: gamekit COMMAND --help",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"gamekit {__version__}")
    subparsers = parser.add_subparsers(title="commands", dest="command", metavar="COMMAND")
    for module in modules:
        module.add_to(subparsers)
    return parser


def _command_modules() -> list[ModuleType]:
    names = sorted(module.name for module in pkgutil.iter_modules(commands.__path__))
    return [
        importlib.import_module(f"{commands.__name__}.{name}")
        for name in names
        if not name.startswith("_")
    ]


def _one_line(error: Exception) -> str:
    text = str(error)
    if isinstance(error, OSError) and error.strerror:
        text = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return " ".join(line.strip() for line in text.splitlines())
