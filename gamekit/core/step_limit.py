"""Calling a student's own function, and stopping it if it never returns.

Work is counted in lines executed, not seconds, so the verdict does not depend on the machine, and
no signal or second process is needed. Only the student's lines count, not a library's. One endless
call into compiled code, such as `sum(itertools.count())`, runs no lines and cannot be stopped.
"""

import dis
import linecache
import os
import sys
import sysconfig
import traceback
from collections.abc import Callable
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

from gamekit.core.errors import GameError, quoted

MAX_LINES = 200_000

_LIBRARIES = tuple(
    os.path.normcase(os.path.join(folder, ""))
    for folder in (
        os.path.dirname(os.path.dirname(__file__)),
        *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    )
)


class FunctionFailed(GameError):
    """The function gave no answer. `kind` is "endless", "recursion" or "error".

    The message is a clause with no subject, to follow a name: f"Your function {failure}."
    """

    def __init__(self, kind: str, words: str, line: int | None = None) -> None:
        super().__init__(words)
        self.kind, self.line = kind, line


def call_guarded(function: Callable[..., Any], *args: Any, max_lines: int = MAX_LINES) -> Any:
    """`function(*args)`, or `FunctionFailed` if it raises or runs more than `max_lines` lines."""
    counter = _Counter(getattr(getattr(function, "__code__", None), "co_filename", ""), max_lines)
    earlier = sys.gettrace()
    try:
        try:
            sys.settrace(counter.on_call)
            result = function(*args)
        finally:
            counter.running = False
            sys.settrace(earlier)
    except _Stop:
        pass
    except (Exception, SystemExit) as error:
        if counter.stopped_at is None:
            raise _in_words(error, counter) from None
    if counter.stopped_at is not None:
        file, line = counter.stopped_at
        words = f"was still running after {max_lines:,} lines, so it was stopped"
        raise FunctionFailed("endless", words + _place(file, line), line)
    return result


class _Counter:
    """The trace functions that count down the lines allowed."""

    def __init__(self, home: str, lines: int) -> None:
        self.home, self.left, self.running = home, lines, True
        self.stopped_at: tuple[str, int] | None = None

    def counts(self, file: str) -> bool:
        return file == self.home or not _is_library(file)

    def on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        if not self.counts(frame.f_code.co_filename):
            return None
        frame.f_trace_opcodes = _jumps_on_the_spot(frame.f_code)
        return self.on_line

    def on_line(self, frame: FrameType, event: str, arg: Any) -> Any:
        if event in ("line", "opcode") and self.running:
            self.left -= 1
            if self.left < 0:
                self.stopped_at = self.stopped_at or (frame.f_code.co_filename, frame.f_lineno)
                raise _Stop(self, frame)
        return self.on_line


class _Stop(BaseException):
    """Not an `Exception`, so `except Exception` lets it through."""

    def __del__(self) -> None:
        # Python stops tracing once a trace function raises. If a bare `except:` has swallowed
        # this, start again, so that the next line raises too.
        counter, frame = self.args
        if counter.running:
            frame.f_trace = counter.on_line
            sys.settrace(counter.on_call)


@lru_cache(maxsize=1024)
def _is_library(file: str) -> bool:
    return file.startswith("<frozen") or os.path.normcase(file).startswith(_LIBRARIES)


@lru_cache(maxsize=1024)
def _jumps_on_the_spot(code: CodeType) -> bool:
    """Whether it has a loop such as `while True: pass`, which never reports a new line."""
    return any("JUMP" in op.opname and op.argval == op.offset for op in dis.get_instructions(code))


def _in_words(error: BaseException, counter: _Counter) -> FunctionFailed:
    frames = [(f.f_code.co_filename, line) for f, line in traceback.walk_tb(error.__traceback__)]
    own = [(file, line) for file, line in frames if counter.counts(file)]
    file, line = own[-1] if own else ("", None)
    if isinstance(error, RecursionError):
        file, line = max(own, key=own.count) if own else (file, line)
        words = "kept calling itself and never returned, so it was stopped"
        return FunctionFailed("recursion", words + _place(file, line), line)
    detail = f": {quoted(error, 200)[1:-1].rstrip('.')}" if str(error) else ""
    words = f"raised {type(error).__name__}{_place(file, line)}{detail}"
    return FunctionFailed("error", words, line)


def _place(file: str, line: int | None) -> str:
    if line is None:
        return ""
    source = linecache.getline(file, line).strip()
    return f" at line {line}" + (f" ({quoted(source, 80)[1:-1]})" if source else "")
