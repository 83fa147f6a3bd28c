#!/usr/bin/env python3
"""Times a Python loop over `perm 10` against the same loop over `itertools.permutations`.

Run it with a Python that has the package, from `pip install ./bindings/python`.
"""

import itertools
import sys
import time
from collections.abc import Callable, Iterable

import ways

SIZE = 10
ROUNDS = 5
GREATEST_RATIO = 3


def seconds_to_loop(members: Callable[[], Iterable[object]]) -> float:
    start = time.perf_counter()
    for _member in members():
        pass
    return time.perf_counter() - start


def ours() -> Iterable[tuple[int, ...]]:
    return ways.family(f"perm {SIZE}")


def theirs() -> Iterable[tuple[int, ...]]:
    return itertools.permutations(range(1, SIZE + 1))


def main() -> int:
    if any(one != other for one, other in zip(ours(), theirs(), strict=True)):
        print("the members differ")
        return 1
    rounds = [(seconds_to_loop(ours), seconds_to_loop(theirs)) for _ in range(ROUNDS)]
    own, peer = map(min, zip(*rounds, strict=True))
    print(f"ways {own:.3f} s, itertools {peer:.3f} s: {own / peer:.2f} times as long")
    return 0 if own <= GREATEST_RATIO * peer else 1


if __name__ == "__main__":
    sys.exit(main())
