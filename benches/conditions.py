"""The measures and conditions that `unseen.py` asks about: each as `ways` text, and again in plain Python."""

import bisect
import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass

from families import Family, Member


@dataclass(frozen=True)
class Measure:
    text: str
    of: Callable[[Member], int]


@dataclass(frozen=True)
class Condition:
    text: str
    # 0 if the entries meet the condition; otherwise a rough distance, which guides the search for a true member.
    faults: Callable[[Member], int]


def inversions(it: Member) -> int:
    seen: list[int] = []
    total = 0
    for entry in it:
        total += len(seen) - bisect.bisect_right(seen, entry)
        bisect.insort(seen, entry)
    return total


def cycles(it: Member) -> int:
    arrows, total = dict(enumerate(it, 1)), 0
    while arrows:
        total += 1
        place = next(iter(arrows))
        while place in arrows:
            place = arrows.pop(place)
    return total


def runs(it: Member) -> list[int]:
    return [len(list(run)) for _, run in itertools.groupby(it)]


def neighbours(test: Callable[[int, int], bool], ring: bool = False) -> Callable[[Member], int]:
    return lambda it: sum(itertools.starmap(test, itertools.pairwise(it + it[:1] if ring else it)))


def occurrences(pattern: Member, ring: bool = False) -> Callable[[Member], int]:
    def count(it: Member) -> int:
        text = it + it[: len(pattern) - 1] if ring else it
        return sum(text[start : start + len(pattern)] == pattern for start in range(len(text)))

    return count


def how_many(test: Callable[[int], bool]) -> Callable[[Member], int]:
    return lambda it: sum(map(test, it))


def holds(text: str, test: Callable[[Member], object]) -> Condition:
    return Condition(text, lambda it: 0 if test(it) else 1)


def is_prime(n: int) -> bool:
    return n > 1 and all(n % d for d in range(2, math.isqrt(n) + 1))


def value(it: Member) -> int:
    return int("".join(map(str, it)))


SIZE = Measure("size", len)
SUM = Measure("sum", sum)
MAX = Measure("max", lambda it: max(it))
MIN = Measure("min", lambda it: min(it))
FIRST = Measure("first", lambda it: it[0])
LAST = Measure("last", lambda it: it[-1])
DISTINCT = Measure("distinct", lambda it: len(set(it)))
EVENS = Measure("count(even)", how_many(lambda x: x % 2 == 0))
ODDS = Measure("count(odd)", how_many(lambda x: x % 2 == 1))
PRIMES = Measure("count(prime)", how_many(is_prime))
ONES = Measure("count(1)", lambda it: it.count(1))
DESCENTS = Measure("descents", neighbours(lambda a, b: a > b))
ASCENTS = Measure("ascents", neighbours(lambda a, b: a < b))
INVERSIONS = Measure("inversions", inversions)
RUNS = Measure("size(runs)", lambda it: len(runs(it)))
LONGEST_RUN = Measure("max(runs)", lambda it: max(runs(it)))

NO_DOUBLES = Condition("all((a, b) in pairs: a != b)", neighbours(lambda a, b: a == b))
SHORT_RUNS = Condition("max(runs) <= 3", lambda it: sum(max(0, run - 3) for run in runs(it)))
PALINDROME = Condition("palindrome", lambda it: sum(a != b for a, b in zip(it, reversed(it))))
UNIQUE = Condition("unique", lambda it: len(it) - len(set(it)))
ALL_ODD = Condition("all(odd)", EVENS.of)
SPACED = Condition("all((a, b) in pairs: b - a >= 2)", neighbours(lambda a, b: b - a < 2))
SAME_ENDS = holds("first = last", lambda it: it[0] == it[-1])

Catalogue = tuple[list[Measure], list[Condition]]


def of_orders(family: Family) -> Catalogue:
    n, ring = family.size, family.kind == "table"
    beside = neighbours(lambda a, b: {a, b} == {1, 2}, ring)
    trio = neighbours(lambda a, b: a <= 3 and b <= 3, ring)
    seating = [
        holds("adjacent(1, 2)", beside),
        Condition("not adjacent(3, 4)", neighbours(lambda a, b: {a, b} == {3, 4}, ring)),
        Condition("together(1, 2, 3)", lambda it: 2 - trio(it)),
        Condition("apart(1, 2, 3)", trio),
        Condition(f"apart(1..{n // 3})", neighbours(lambda a, b: max(a, b) <= n // 3, ring)),
    ]
    if ring:
        return [], seating
    fixed = Measure("fixed", lambda it: sum(place == entry for place, entry in enumerate(it, 1)))
    where = Measure("pos(1)", lambda it: it.index(1) + 1)
    return [fixed, fixed, INVERSIONS, DESCENTS, ASCENTS, Measure("cycles", cycles), FIRST, LAST, where], [
        *seating,
        Condition("fixed = 0", fixed.of),
        holds("before(1, 2)", lambda it: it.index(1) < it.index(2)),
        holds("first < last", lambda it: it[0] < it[-1]),
        holds("it[2] in even", lambda it: it[1] % 2 == 0),
        Condition("all((a, b) in pairs: b != a + 1)", neighbours(lambda a, b: b == a + 1)),
        Condition(
            f"all(i in 1..{n}: abs(it[i] - i) <= 2)",
            lambda it: sum(max(0, abs(entry - place) - 2) for place, entry in enumerate(it, 1)),
        ),
    ]


def of_letters(family: Family) -> Catalogue:
    n, ring, a, b = family.size, family.kind == "necklaces", family.letters[0], family.letters[1]
    counts = [Measure(f'count("{a}")', lambda it: it.count(0)), Measure(f'count("{b}")', lambda it: it.count(1))]
    measures = [Measure(f'occurrences("{a}{b}")', occurrences((0, 1), ring))]
    conditions = [
        holds(f'contains("{a}{b}{b}")', occurrences((0, 1, 1), ring)),
        Condition(f'not contains("{a}{b}{a}")', occurrences((0, 1, 0), ring)),
        Condition(f'apart("{b}")', occurrences((1, 1), ring)),
    ]
    if ring:
        return measures + counts, conditions
    measures += [RUNS, LONGEST_RUN, DESCENTS]
    conditions += [SHORT_RUNS, SAME_ENDS, holds(f'starts("{b}{a}")', lambda it: it[:2] == (1, 0))]
    if family.kind == "anagrams":
        return [*measures, INVERSIONS, Measure(f'pos("{b}")', lambda it: it.index(1) + 1)], conditions
    if family.kind == "passwords":
        vowels = {family.letters.index(vowel) for vowel in "AEIOU"}
        measures += [DISTINCT, Measure("count(vowel)", how_many(lambda x: x in vowels))]
        conditions.append(Condition("apart(vowels)", neighbours(lambda x, y: x in vowels and y in vowels)))
    window = Condition(f"all(i in 1..{n - 2}: it[i] != it[i+2])", lambda it: sum(x == y for x, y in zip(it, it[2:])))
    return measures + counts, [*conditions, PALINDROME, window]


def of_digits(family: Family) -> Catalogue:
    measures = [SUM, SUM, EVENS, PRIMES, ONES, DISTINCT, DESCENTS, ASCENTS, LONGEST_RUN, FIRST]
    conditions = [
        NO_DOUBLES, SHORT_RUNS, SAME_ENDS,
        holds("product mod 4 = 0", lambda it: math.prod(it) % 4 == 0),
        Condition("not contains([1, 3])", occurrences((1, 3))),
        Condition("all((a, b) in pairs: abs(a - b) <= 2)", neighbours(lambda a, b: abs(a - b) > 2)),
    ]
    if family.kind == "dice":
        return measures, [*conditions, holds("10 in sums", lambda it: 10 in itertools.accumulate(it))]
    divisible = [
        holds("value mod 7 = 0", lambda it: value(it) % 7 == 0),
        holds("11 divides value", lambda it: value(it) % 11 == 0),
    ]
    return measures, [*conditions, *divisible, PALINDROME, Condition("not has(7)", lambda it: it.count(7))]


def catalogue(family: Family) -> Catalogue:
    """The measures and the ready-made conditions that make sense on a family."""
    if family.letters:
        return of_letters(family)
    has_three = holds("has(3)", lambda it: 3 in it)
    small = Condition("max <= 4", lambda it: sum(max(0, x - 4) for x in it))
    match family.kind:
        case "perm" | "table":
            return of_orders(family)
        case "dice" | "numbers":
            return of_digits(family)
        case "sets":
            return [SUM, SUM, EVENS, PRIMES, MAX, MIN], [has_three]
        case "subsets":
            return [SUM, SUM, SIZE, EVENS, PRIMES], [has_three, SPACED]
        case "multisets":
            return [SUM, EVENS, ONES, DISTINCT, LONGEST_RUN], [has_three]
        case "compositions":
            return [SIZE, MAX, ONES, EVENS, DISTINCT, DESCENTS, FIRST], [ALL_ODD, NO_DOUBLES, has_three, small]
        case "partitions":
            return [SIZE, MAX, MIN, ONES, ODDS, DISTINCT], [ALL_ODD, UNIQUE, has_three]
        case "solutions":
            return [MAX, MIN, FIRST, EVENS, Measure("count(0)", lambda it: it.count(0))], [has_three]
        case "boxes":
            return [MAX, MIN, FIRST, EVENS], [Condition("min >= 1", lambda it: it.count(0))]
        case "groups":
            return [SIZE, MAX, ONES, EVENS], [Condition("min >= 2", ONES.of), has_three]
    raise ValueError(family.kind)
