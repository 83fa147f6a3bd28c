"""The families that `unseen.py` asks about, each written out from its definition.

A family has a plain generator of its members, in order, for small sizes. At any size it can also make one member from
a list of numbers in [0, 1), its genes, so that changing one gene gives a member nearby.
"""

import itertools
import string
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

Member = tuple[int, ...]
Genes = Sequence[float]


def spaced(member: Member) -> str:
    return " ".join(map(str, member))


def braced(member: Iterable[int]) -> str:
    return "{" + ", ".join(map(str, member)) + "}"


def added(member: Member) -> str:
    return "+".join(map(str, member))


@dataclass(frozen=True)
class Family:
    kind: str
    text: str
    size: int
    members: Callable[[], Iterable[Member]]
    grow: Callable[[Genes], Member]
    printed: Callable[[Member], str] = spaced
    entries: Callable[[Member], Member] = lambda member: member
    # Letters are held as their places in this text.
    letters: str = ""
    # The members that a symmetry makes of one. None where there is no symmetry.
    images: Callable[[Member], list[Member]] | None = None


def ranked(genes: Genes) -> Member:
    return tuple(sorted(range(1, len(genes) + 1), key=lambda item: genes[item - 1]))


def picked(genes: Genes, items: range) -> Member:
    return tuple(items[int(gene * len(items))] for gene in genes)


def tallied(member: Member, boxes: int) -> Member:
    return tuple(member.count(box) for box in range(boxes))


def cut(genes: Genes, chance: float) -> Member:
    ends = [place for place, gene in enumerate(genes[:-1], 1) if gene < chance]
    return tuple(b - a for a, b in itertools.pairwise([0, *ends, len(genes)]))


def sums_to(total: int) -> Iterator[Member]:
    if total == 0:
        yield ()
    for first in range(1, total + 1):
        yield from ((first, *rest) for rest in sums_to(total - first))


def turns(member: Member) -> list[Member]:
    return [member[start:] + member[:start] for start in range(len(member))]


def spelled(letters: str, separator: str = "") -> Callable[[Member], str]:
    return lambda member: separator.join(letters[place] for place in member)


def permutations(n: int, _: Random) -> Family:
    return Family("perm", f"perm {n}", n, lambda: itertools.permutations(range(1, n + 1)), ranked)


def round_table(n: int, _: Random) -> Family:
    members = permutations(n, _).members
    return Family("table", f"perm {n} up to rotation", n, members, ranked, images=turns)


def anagrams(n: int, style: Random) -> Family:
    letters = "ABCD"[: style.randint(2, 4)]
    stock = sorted(place % len(letters) for place in range(n))
    copies = ", ".join(f"{letter}: {stock.count(place)}" for place, letter in enumerate(letters))
    return Family(
        "anagrams", f"perm {{{copies}}}", n, lambda: sorted(set(itertools.permutations(stock))),
        lambda genes: tuple(stock[item - 1] for item in ranked(genes)), spelled(letters, " "), letters=letters,
    )


def over(kind: str, text: str, n: int, letters: str, images: Callable[[Member], list[Member]] | None = None) -> Family:
    places = range(len(letters))
    return Family(
        kind, text, n, lambda: itertools.product(places, repeat=n), lambda genes: picked(genes, places),
        spelled(letters), letters=letters, images=images,
    )


def words(n: int, style: Random) -> Family:
    letters = style.choice(["AB", "ABC", "ACGT", "ABCDE"])
    return over("words", f'words {n} of "{letters}"', n, letters)


def passwords(n: int, _: Random) -> Family:
    n = n if n >= 40 else 3
    return over("passwords", f'words {n} of "{string.ascii_uppercase}"', n, string.ascii_uppercase)


def coins(n: int, _: Random) -> Family:
    return over("words", f"coins {n}", n, "HT")


def necklaces(n: int, style: Random) -> Family:
    letters = style.choice(["BW", "BGR"])
    if style.random() < 0.5:
        return over("necklaces", f'necklaces {n} of "{letters}"', n, letters, turns)
    return over("necklaces", f'bracelets {n} of "{letters}"', n, letters, lambda it: turns(it) + turns(it[::-1]))


def dice(n: int, style: Random) -> Family:
    faces = range(1, style.choice([4, 6, 6]) + 1)
    text = f"dice {n}d{len(faces)}"
    return Family("dice", text, n, lambda: itertools.product(faces, repeat=n), lambda genes: picked(genes, faces))


def numbers(n: int, _: Random) -> Family:
    n = n if n >= 40 else 4
    return Family(
        "numbers", f"numbers 10^{n - 1}..10^{n} - 1", n,
        lambda: itertools.product(range(1, 10), *[range(10)] * (n - 1)),
        lambda genes: picked(genes[:1], range(1, 10)) + picked(genes[1:], range(10)), spelled(string.digits),
    )


def selections(n: int, style: Random) -> Family:
    items = range(1, 2 * n + 1)
    if style.random() < 0.3:
        faces = range(1, 7)
        return Family(
            "multisets", f"choose {n} of 6 with repeats", n, lambda: itertools.combinations_with_replacement(faces, n),
            lambda genes: tuple(sorted(picked(genes, faces))), braced,
        )
    return Family(
        "sets", f"choose {n} of {2 * n}", 2 * n, lambda: itertools.combinations(items, n),
        lambda genes: tuple(sorted(ranked(genes)[:n])), braced,
    )


def subsets(n: int, _: Random) -> Family:
    n = n if n >= 40 else 10
    items = range(1, n + 1)
    return Family(
        "subsets", f"subsets {n}", n, lambda: (it for k in range(n + 1) for it in itertools.combinations(items, k)),
        lambda genes: tuple(item for item in items if genes[item - 1] < 0.5), braced,
    )


def compositions(n: int, _: Random) -> Family:
    n = n if n >= 40 else 11
    return Family("compositions", f"compositions {n}", n, lambda: sums_to(n), lambda genes: cut(genes, 0.5), added)


def partitions(n: int, _: Random) -> Family:
    n = n if n >= 40 else 13

    def descending(parts: Member) -> Member:
        return tuple(sorted(parts, reverse=True))

    return Family(
        "partitions", f"partitions {n}", n, lambda: sorted(set(map(descending, sums_to(n))), reverse=True),
        lambda genes: descending(cut(genes, 0.2)), added,
    )


def solutions(n: int, style: Random) -> Family:
    """`n` unknowns that add up to `2n`, or a few that add up to `n`, written as an equation."""
    few = style.randint(4, 6)
    many = style.random() < 0.5
    boxes, total = (n, 2 * n) if many else (few, n)
    equation = " + ".join(f"x{place + 1}" for place in range(boxes))
    text = f"distribute {total} identical into {boxes}" if many else f"solutions {equation} = {total}"
    return Family(
        "solutions", text, total,
        lambda: sorted(tallied(it, boxes) for it in itertools.combinations_with_replacement(range(boxes), total)),
        lambda genes: tallied(picked(genes, range(boxes)), boxes),
    )


def contents(member: Member, boxes: int) -> str:
    return " ".join(braced(item for item, home in enumerate(member, 1) if home == box) for box in range(boxes))


def distributions(n: int, style: Random) -> Family:
    boxes = style.randint(3, 5)
    return Family(
        "boxes", f"distribute {n} into {boxes}", n, lambda: itertools.product(range(boxes), repeat=n),
        lambda genes: picked(genes, range(boxes)), lambda it: contents(it, boxes), lambda it: tallied(it, boxes),
    )


def groups(n: int, _: Random) -> Family:
    def renumbered(member: Member) -> Member:
        names: dict[int, int] = {}
        return tuple(names.setdefault(home, len(names)) for home in member)

    return Family(
        "groups", f"groups {n}", n,
        lambda: sorted(set(map(renumbered, itertools.product(*(range(item + 1) for item in range(n)))))),
        lambda genes: renumbered(picked(genes, range(max(3, n // 4)))),
        lambda it: contents(it, max(it) + 1), lambda it: tallied(it, max(it) + 1),
    )


# Each family, with how often it comes up in a first course.
WEIGHTS: dict[Callable[[int, Random], Family], int] = {
    permutations: 7, words: 4, dice: 3, numbers: 3, selections: 3, anagrams: 2, coins: 2, subsets: 2, compositions: 2,
    partitions: 2, solutions: 2, necklaces: 2, passwords: 1, distributions: 1, groups: 1, round_table: 1,
}
