#!/usr/bin/env python3
"""Solves seeded linear recurrences with ways and with SymPy's rsolve, and compares them.

Each formula is evaluated, and judged by the recurrence's own terms. rsolve finds none for about
two in five, so enough are drawn for 100 that both solve, and only those are timed. The time of ways
is that of a whole process. That of SymPy is rsolve alone, without starting Python.
"""

import json
import random
import statistics
import sys
from dataclasses import asdict, dataclass
from pathlib import Path

import harness
from peers import programs

CASES = 190
INDICES = [*range(8), 20, 41]
WANTED_RATIO = 10
ROOTS = [-3, -2, -1, 1, 2, 3, 4, 5]
# Each is (b, c) for r^2 + b r + c, whose roots are real surds.
QUADRATICS = [(-1, -1), (-2, -1), (-2, -2), (-4, 1), (-1, -3), (-3, 1), (0, -2)]


@dataclass(frozen=True)
class Recurrence:
    multiples: list[int]
    # Each is (scale, degree, base), for scale * n^degree * base^n.
    rest: list[tuple[int, int, int]]
    first: list[int]

    def query(self) -> str:
        cases = [f"let a({n}) = {term}" for n, term in enumerate(self.first)]
        terms = [f"({by}) * a(n - {lag})" for lag, by in enumerate(self.multiples, 1)]
        terms += [f"({scale}) * n^{degree} * ({base})^n" for scale, degree, base in self.rest]
        return "; ".join([*cases, f"let a(n) = {' + '.join(terms)}", "formula a(n) for n"])

    def values(self) -> list[str]:
        terms = list(self.first)
        for n in range(len(terms), max(INDICES) + 1):
            earlier = sum(by * terms[n - lag] for lag, by in enumerate(self.multiples, 1))
            terms.append(earlier + sum(scale * n**d * base**n for scale, d, base in self.rest))
        return [str(terms[n]) for n in INDICES]


def times(left: list[int], right: list[int]) -> list[int]:
    product = [0] * (len(left) + len(right) - 1)
    for i, a in enumerate(left):
        for j, b in enumerate(right):
            product[i + j] += a * b
    return product


def recurrence(chance: random.Random) -> Recurrence:
    """One of order 1 to 5. Roots may repeat, be surds, or be bases of the right side."""
    has_surds = chance.random() < 0.3
    polynomial = [1, *chance.choice(QUADRATICS)] if has_surds else [1]
    roots = chance.choices(ROOTS, k=chance.randint(0, 1) if has_surds else chance.randint(1, 4))
    if roots and chance.random() < 0.3:
        roots.append(roots[0])
    for root in roots:
        polynomial = times(polynomial, [1, -root])
    bases = chance.sample([1, 2, 3, -1], chance.randint(0, 2))
    return Recurrence(
        multiples=[-coefficient for coefficient in polynomial[1:]],
        rest=[(chance.randint(1, 5), chance.randint(0, 2), base) for base in bases],
        first=[chance.randint(-5, 9) for _ in polynomial[1:]],
    )


def solve(ways: Path, case: Recurrence) -> tuple[float, list[str] | None]:
    """The seconds taken, and the values of the formula if it is proved from 0."""
    done = harness.run([ways, "--format", "json"], case.query())
    answer = {} if done.failure() else json.loads(done.output)
    if answer.get("status") != "proved" or answer.get("from") != "0" or "coeff" in answer["value"]:
        return done.seconds, None
    script = "\n".join(f"let n = {n}; {answer['value']}" for n in INDICES)
    return done.seconds, harness.run([ways], script).output.split()


def main() -> int:
    parser = harness.arguments(__doc__, "recurrences whose query has this text")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--python", type=Path, help="a Python with SymPy (default: install one)")
    options = parser.parse_args()
    ways = harness.binary(options.binary)
    if not options.python:
        programs.install_python_peers()
    chance = random.Random(options.seed)
    cases = [recurrence(chance) for _ in range(CASES)]
    cases = [case for case in cases if options.only in case.query()]

    lines = "".join(json.dumps({**asdict(case), "indices": INDICES}) + "\n" for case in cases)
    peer = [options.python or programs.PYTHON, programs.SOURCES / "solve_recurrences.py"]
    done = harness.run(peer, lines, limit=3600)
    if failure := done.failure():
        sys.exit(f"SymPy: {failure}")
    theirs = [json.loads(line) for line in done.output.splitlines()]

    wrong = 0
    own_seconds, their_seconds = [], []
    for case, their in zip(cases, theirs, strict=True):
        seconds, values = solve(ways, case)
        if values != case.values():
            wrong += 1
            print(f"ways is {'wrong' if values else 'without a formula'}: {case.query()}")
        elif values == their["values"]:
            own_seconds.append(seconds)
            their_seconds.append(their["seconds"])
        elif their["values"]:
            print(f"SymPy is wrong: {case.query()}")

    print(f"{len(cases) - wrong} of {len(cases)} are right; {len(own_seconds)} agree with SymPy")
    if not own_seconds:
        return 1
    ratio = sum(their_seconds) / sum(own_seconds)
    for name, all_seconds in (("ways", own_seconds), ("rsolve", their_seconds)):
        median = statistics.median(all_seconds) * 1000
        print(f"{name}: {sum(all_seconds):.2f} s in all, median {median:.1f} ms")
    print(f"ways is {ratio:.1f} times as fast; the goal is {WANTED_RATIO}")
    return int(wrong > 0 or ratio < WANTED_RATIO)


if __name__ == "__main__":
    sys.exit(main())
