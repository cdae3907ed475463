"""The slowest checks that seeded, awkward answers can cause.

python benchmarks/checks.py [COUNT]

Every exercise that is answered in text gets long and garbled answers. Those with letters also get
COUNT random formulas each, from small ones up to and past the limits. Times are processor times,
taken after one ordinary check has paid for the imports and for solving the game.
"""

import random
import sys
import time
from collections import Counter

import gamekit as gk
from gamekit.ask.answer_types import ConditionQuestion
from gamekit.course.registry import entries

PIECES = [*"0123456789,,,;()[]/-+*^=<>. ", " and ", "max(", "sqrt(", "1e999", "1-999 ", "none"]


def polynomial(rng, letters, size):
    def term():
        digits = rng.choices([1, 3, 10, 20, 900], weights=[60, 10, 5, 5, 1])[0]
        powers = rng.choices(letters, k=rng.randint(0, rng.choice([1, 1, 2, 2, 3, 6])))
        return "*".join([str(rng.randrange(1, 10**digits)), *powers])

    return "(" + "".join(rng.choice("+-") + term() for _ in range(size)) + ")"


def formula(rng, letters):
    def part():
        return polynomial(rng, letters, rng.choice([1, 1, 2, 2, 2, 3, 3, 5, 20]))

    shape = rng.choice(["P", "P/P", "P/P", "P*P/P", "P^2", "P^4/P^3", "P/P+P/P", "P/P+P/P+P/P+P/P"])
    return "".join(part() if character == "P" else character for character in shape)


def condition(rng, letters):
    def comparison():
        shape = rng.choice(["F", "F", "F", "max(F, F)", "sqrt(F)", "min(F, sqrt(2) F)"])
        side = "".join(formula(rng, letters) if c == "F" else c for c in shape)
        return f"{rng.choice(letters)} {rng.choice(['<', '<=', '=', '>='])} {side}"

    return rng.choice([" and ", " or "]).join(comparison() for _ in range(rng.choice([1, 1, 2, 5])))


def answers(rng, question, count):
    right = question.model_answer()
    for text in map(str, right.values()):
        yield ((text + ", ") * 5_000)[:4_900]
        yield ((text + " ") * 5_000)[:2_400]
        yield "(" * 1_000 + text + ")" * 1_000
    yield from (
        "1e999",
        "9" * 999,
        "1/7+" * 600 + "1",
        "1-999 " * 800,
        "a " * 2_400,
        " " * 4_000 + ".",
    )
    for length in (5, 20, 100, 1_000):
        yield "".join(rng.choices(PIECES, k=length))
    letters = [symbol.name for symbol in getattr(getattr(question, "region", 0), "symbols", ())]
    for _ in range(count if letters else 0):
        if isinstance(question, ConditionQuestion):
            yield condition(rng, letters)
        elif "row" in question.fields:
            first, second = formula(rng, letters), formula(rng, letters)
            yield f"{first}, {second}, 1 - ({first}) - ({second})"
        else:
            yield formula(rng, letters)


def main(count):
    rng, timed, slips = random.Random(1), [], Counter()
    for name in entries():
        question = gk.exercise(name)
        if question.fields == ("function",):
            continue
        question.check(**question.model_answer())
        for answer in answers(rng, question, count):
            started = time.process_time()
            feedback = question.check(*[answer] * len(question.fields))
            feedback._repr_html_()
            timed.append((time.process_time() - started, name, answer))
            slips["not marked" if feedback.slip == "unreadable" else "marked"] += 1
    timed.sort(reverse=True)
    print(
        f"{len(timed):,} answers: {dict(slips)}; median {timed[len(timed) // 2][0] * 1000:.1f} ms"
    )
    for seconds, name, answer in timed[:8]:
        print(f"{seconds:6.2f} s  {name}  {answer[:150]}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
