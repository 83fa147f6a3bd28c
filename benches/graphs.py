#!/usr/bin/env python3
"""Times forests, matchings and Hamiltonian cycles beside Graphillion, and compares memory too.

Both get the same list of edges, and choose their own order for it. The irregular graphs are
drawn from a fixed seed, and their edges are shuffled.
"""

import itertools
import math
import random
import sys
from dataclasses import dataclass
from pathlib import Path

import harness

Edge = tuple[int, int]

MOST_TIME = 0.3
LONGEST_RUN = 300

# Each family: the query for ways, and the expression for Graphillion.
FAMILIES = {
    "forests": ("subgraphs G where forest", "GraphSet.graphs(no_loop=True)"),
    "matchings": ("matchings G", "GraphSet.matchings()"),
    "cycles": (
        "subgraphs G where connected and all(d in degrees: d = 2)",
        "GraphSet.cycles(is_hamilton=True)",
    ),
}

PEER = """
import ast, sys
from graphillion import GraphSet
GraphSet.set_universe(ast.literal_eval(sys.stdin.read()))
print({}.len())
"""


@dataclass(frozen=True)
class Row:
    family: str
    graph: str
    edges: list[Edge]


def grid(side: int) -> list[Edge]:
    cells = range(side * side)
    across = [(at, at + 1) for at in cells if (at + 1) % side]
    return sorted(across + [(at, at + side) for at in cells[:-side]])


def towns(count: int) -> list[Edge]:
    """Random points in a square, joined where no third lies in the circle between two."""
    chance = random.Random(count)
    points = [(chance.random(), chance.random()) for _ in range(count)]

    def is_road(a: int, b: int) -> bool:
        span = math.dist(points[a], points[b]) ** 2
        others = (point for at, point in enumerate(points) if at not in (a, b))
        return all(
            math.dist(point, points[a]) ** 2 + math.dist(point, points[b]) ** 2 > span
            for point in others
        )

    edges = {pair for pair in itertools.combinations(range(count), 2) if is_road(*pair)}
    # A road to each town's three nearest leaves no dead end, so that there can be a tour.
    for town in range(count):
        nearest = sorted(range(count), key=lambda other: math.dist(points[town], points[other]))
        edges |= {(min(town, other), max(town, other)) for other in nearest[1:4]}
    return chance.sample(sorted(edges), len(edges))


def cubic(count: int) -> list[Edge]:
    """A ring with a random chord at each vertex, and its vertices renumbered."""
    chance = random.Random(count)
    ring = chance.sample(range(count), count)
    ends = chance.sample(range(count), count)
    pairs = [*itertools.pairwise([*ring, ring[0]]), *zip(ends[::2], ends[1::2], strict=True)]
    edges = {(min(pair), max(pair)) for pair in pairs}
    return chance.sample(sorted(edges), len(edges))


def rows() -> list[Row]:
    sizes = {"forests": (9, 60, 40), "matchings": (13, 120, 64), "cycles": (8, 80, 56)}
    found = []
    for family, (side, town_count, cubic_count) in sizes.items():
        found.append(Row(family, f"grid {side}x{side}", grid(side)))
        found.append(Row(family, f"{town_count} towns", towns(town_count)))
        found.append(Row(family, f"cubic on {cubic_count}", cubic(cubic_count)))
    return found


def meets_goal(row: Row, binary: Path, python: Path) -> bool:
    query, expression = FAMILIES[row.family]
    written = " ".join(f"{a}-{b}" for a, b in row.edges)
    script = f'let G = graph("{written}")\n{query}'
    ours, our_bytes = harness.run_weighed([binary], script, LONGEST_RUN)
    peer: harness.Command = [python, "-c", PEER.format(expression)]
    theirs, their_bytes = harness.run_weighed(peer, repr(row.edges), LONGEST_RUN)
    failure = ours.failure() or theirs.failure()
    if failure is None and ours.output != theirs.output:
        failure = f"{ours.output.strip()} is not {theirs.output.strip()}"
    ratio = ours.seconds / theirs.seconds
    if failure is None and (ratio > MOST_TIME or our_bytes >= their_bytes):
        failure = "goal missed"
    print(
        f"{row.family:10} {row.graph:14}",
        f"ways {ours.seconds:7.3f} s {our_bytes / harness.MIB:6.0f} MiB  ",
        f"Graphillion {theirs.seconds:7.3f} s {their_bytes / harness.MIB:6.0f} MiB  ",
        f"ratio {ratio:5.3f}  {failure or 'ok'}",
        flush=True,
    )
    return failure is None


def main() -> int:
    parser = harness.arguments(__doc__, "rows whose family or graph has this text")
    parser.add_argument(
        "--python", type=Path, default=Path(sys.executable), help="a Python that has Graphillion"
    )
    options = parser.parse_args()
    binary = harness.binary(options.binary)
    picked = [row for row in rows() if options.only in f"{row.family} {row.graph}"]
    outcomes = [meets_goal(row, binary, options.python) for row in picked]
    return 0 if all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
