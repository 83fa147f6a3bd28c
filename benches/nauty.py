#!/usr/bin/env python3
"""Checks counts up to isomorphism against nauty's, on all graphs of up to 7 vertices.

It needs nauty's `geng` and `vcolg`, which Debian's package `nauty` installs with a prefix.
"""

import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import harness

MOST_VERTICES = 7

# The flags of geng, and the condition that they stand for.
CONDITIONS = {
    "": "true",
    "-c": "connected",
    "-b": "bipartite",
    "-t": "triangles = 0",
    "-cb": "connected and bipartite",
    "-D2": "max(degrees) <= 2",
    "-cD3": "connected and max(degrees) <= 3",
}

# A query, and what it must print.
Check = tuple[str, str]


def nauty(tool: str, *flags: str, given: str = "") -> list[str]:
    program = shutil.which(f"nauty-{tool}") or tool
    command = [program, "-q", *filter(None, flags)]
    done = subprocess.run(command, input=given, capture_output=True, text=True, check=True)
    return done.stdout.splitlines()


def edge_count(graph6: str) -> int:
    return sum((ord(character) - ord("?")).bit_count() for character in graph6[1:])


def censuses(order: int) -> list[Check]:
    """The graphs under each condition, by their numbers of edges."""
    checks = []
    for flags, condition in CONDITIONS.items():
        by_size = Counter(edge_count(graph) for graph in nauty("geng", flags, str(order)))
        table = "".join(f"{size}\t{count}\n" for size, count in sorted(by_size.items()))
        checks.append((f"graphs {order} up to isomorphism where {condition} by size", table))
    return checks


def listings(order: int) -> list[Check]:
    """The classes again, by listing one graph of each."""
    count = len(nauty("geng", str(order)))
    return [(f"count(g in (graphs {order} up to isomorphism): true)", f"{count}\n")]


def symmetries(order: int) -> list[Check]:
    """For each graph, its sets of vertices up to its automorphisms."""
    checks = []
    for graph in nauty("geng", str(order)):
        classes = len(nauty("vcolg", "-m2", "-T", given=graph + "\n"))
        checks.append((f'subsets graph6("{graph}") up to symmetry', f"{classes}\n"))
    return checks


def agrees(binary: Path, checks: list[Check]) -> bool:
    """Runs the queries together, and one by one only to name those that fail."""
    done = harness.run([binary], "\n".join(query for query, _ in checks))
    if done.output == "".join(wanted for _, wanted in checks):
        return True
    for query, wanted in checks:
        alone = harness.run([binary], query)
        if alone.output != wanted:
            print(f"{query}: {alone.failure() or repr(alone.output)}, but nauty has {wanted!r}")
    return False


def main() -> int:
    options = harness.arguments(__doc__, "checks whose name has this text").parse_args()
    binary = harness.binary(options.binary)
    outcomes = []
    for make in (censuses, listings, symmetries):
        if options.only in make.__name__:
            checks = [check for order in range(1, MOST_VERTICES + 1) for check in make(order)]
            outcomes.append(agrees(binary, checks))
            print(f"{make.__name__}: {len(checks)} checks, {'ok' if outcomes[-1] else 'FAILED'}")
    return 0 if all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
