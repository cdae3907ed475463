import sys
from fractions import Fraction

import pytest

from gamekit.core.step_limit import FunctionFailed, call_guarded


def student(source):
    names = {}
    exec(compile(source, "<cell>", "exec"), names)
    return names["f"]


def failure(source, *args):
    with pytest.raises(FunctionFailed) as caught:
        call_guarded(student(source), *args, max_lines=20_000)
    return caught.value


def test_a_good_function_gives_its_answer():
    assert call_guarded(lambda a, b: a + b, 1, 2) == 3


@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "while True:\n  x = 1",
        "while True:\n  try:\n   x = 1\n   y = 2\n  except Exception:\n   pass",
        "while True:\n  try:\n   while True: x = 1\n  except:\n   pass",
        "def g():\n  while True: x = 1\n while True:\n  try: g()\n  except: pass",
        "try:\n  while True: x = 1\n except BaseException:\n  return 0",
        "import itertools\n return [0 for _ in itertools.count() if False]",
    ],
)
def test_an_endless_function_is_stopped(body):
    stopped = failure(f"def f():\n {body}")
    assert stopped.kind == "endless"
    assert "20,000 lines" in str(stopped)


def test_endless_recursion_names_the_line_that_repeats():
    stopped = failure("def f(n):\n m = n + 1\n return f(m)", 0)
    assert (stopped.kind, stopped.line) == ("recursion", 3)


def test_an_error_is_placed_in_the_students_code_not_the_librarys():
    stopped = failure("from fractions import Fraction\ndef f():\n return Fraction(1, 0)")
    assert (stopped.kind, stopped.line) == ("error", 3)
    assert str(stopped).startswith("raised ZeroDivisionError at line 3")


def test_exit_and_wrong_arguments_are_failures():
    assert failure("def f():\n raise SystemExit").kind == "error"
    assert "TypeError" in str(failure("def f():\n pass", 1))


def test_library_lines_are_free():
    assert call_guarded(lambda: sum([Fraction(1, 3)] * 300), max_lines=5) == 100


def test_an_earlier_trace_function_is_put_back():
    def tracer(frame, event, arg):
        return None

    before = sys.gettrace()
    sys.settrace(tracer)
    try:
        call_guarded(lambda: 1)
        failure("def f():\n while True: pass")
        failure("def f():\n return f()")
        after = sys.gettrace()
    finally:
        sys.settrace(before)
    assert after is tracer
