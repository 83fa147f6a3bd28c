#!/usr/bin/env python3
"""Races ways against PARI/GP, GMP, FLINT, Graphillion, icepool and hand-written C, then shows how its own times grow.

Installs the peers under target/peers, checks that both sides print the same, and runs them in turns as whole processes
with output to /dev/null. Needs gcc, g++, GNU time, and either gp or apt-get.
"""

import hashlib
import math
import statistics
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import harness
from harness import MIB, Command
from peers import programs
from peers.programs import GP, LISTING, PYTHON, QUEENS, SOURCES, TABLES


@dataclass(frozen=True)
class Race:
    query: str
    peer: str
    command: Command
    # The most that our time may be, as a share of the peer's.
    share: float
    script: str = ""
    # The most memory that we may use, given the peer's.
    memory: Callable[[int], float] = lambda _: math.inf


BIG_GP: Command = [GP, "-q", "-f", "-s", "400M"]
COINS = """
3 10 23 27 30 32 36 65 97 103 105 121 124 138 191 195 215 222 225 228 235 237 239 249 262 273 291 297 304 311 326 341
354 389 391 400 403 427 433 444 449 457 461 471 484 492 500 508 512 513 518 520 541 555 567 570 583 602 604 606 623 645
658 666 668 687 694 703 713 729 739 742 744 761 780 781 783 786 808 822 850 856 858 867 868 874 881 903 904 915 918 924
952 961 969 981 990 991 995 996
""".split()
RACES = [
    Race("perm 3", "gp", [GP, "-q", "-f"], 0.5, "print(3!)\n"),
    Race("list perm 1..11", "listing.cpp", [LISTING, "perm", "11"], 0.2, memory=lambda _: 20e6),
    Race("list choose 10 of 30", "listing.cpp", [LISTING, "choose", "30", "10"], 0.3),
    Race("paths king (0,0) -> (100000, 33333) on plane", "king.gp", BIG_GP, 0.5, (SOURCES / "king.gp").read_text()),
    Race(
        "paths wazir a1 -> l12 on 12x12 any length", "Graphillion", [PYTHON, SOURCES / "self_avoiding.py"], 0.2,
        memory=lambda theirs: theirs / 4,
    ),
    Race("mean sum(highest(30)) of dice 60d20", "icepool", [PYTHON, SOURCES / "keep_highest.py"], 0.1),
    Race("partitions 10^8", "FLINT", [PYTHON, "-c", "import flint; print(flint.fmpz(10**8).partitions_p())"], 2),
    Race("bell(10000)", "FLINT", [PYTHON, "-c", "import flint; print(flint.fmpz.bell_number(10000))"], 1),
    Race(
        "dice 1000d6 where sum = 3500", "FLINT",
        [PYTHON, "-c", "import flint; print((flint.fmpz_poly([1] * 6) ** 1000)[2500])"], 0.25,
    ),
    Race("(compositions 10^6 where max <= 6) mod (10^9+7)", "tables.cpp", [TABLES, "rolls", "1000000"], 1),
    Race(
        f"(partitions 10^6 where all({{{','.join(COINS)}}})) mod (10^9+7)", "tables.cpp",
        [TABLES, "change", "1000000", *COINS], 1,
    ),
    Race(
        "(words 10^5 of 100 where all((a, b) in pairs: abs(a - b) <= 1)) mod (10^9+7)", "tables.cpp",
        [TABLES, "gentle", "100000", "100"], 1,
    ),
    Race("place 15 queens on 15x15", "queens.c", [QUEENS, "15"], 0.7),
    Race("1000000!", "gmpy2", [PYTHON, "-c", "import gmpy2; print(gmpy2.fac(1000000))"], 2),
    Race("C(1000000, 500000)", "gp", BIG_GP, 2, "print(binomial(1000000, 500000))\n"),
]


@dataclass(frozen=True)
class Growth:
    name: str
    script: Callable[[int], str]
    size: int
    # What the method needs, as a power of the size.
    needs: str


def reversed_in_halves(n: int) -> str:
    """A permutation of 1..n that is far from both ends of the order."""
    return " ".join(map(str, [*range(n // 2, 0, -1), *range(n, n // 2, -1)]))


def many_queries(n: int) -> str:
    return "".join(f"choose {i % 7} of {10 + i % 40}\n" for i in range(n))


GROWTHS = [
    Growth("list perm 1..12 limit n", lambda n: f"list perm 1..12 limit {n}", 10**7, "1, in flat memory"),
    Growth("knight, corner to corner of n x n", lambda n: f"paths knight a1 -> ({n}, {n}) on {n}x{n}", 100, "2"),
    Growth("nth in perm n", lambda n: f"nth floor({n}! * 5/7) of perm {n}", 10**4, "well below 2"),
    Growth("rank in perm n", lambda n: f'rank "{reversed_in_halves(n)}" in perm {n}', 10**4, "well below 2"),
    Growth("a script of n queries", many_queries, 10**4, "1"),
]


def digest(command: Command, script: str) -> str:
    """The output is hashed as it comes, since a listing can be a gigabyte."""
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdin and process.stdout
        process.stdin.write(script.encode())
        process.stdin.close()
        hashed = hashlib.sha256()
        while block := process.stdout.read(MIB):
            hashed.update(block)
    if process.returncode != 0:
        sys.exit(f"{command} failed")
    return hashed.hexdigest()


def checked(done: harness.Run) -> float:
    if problem := done.failure():
        sys.exit(problem)
    return done.seconds


def seconds(command: Command, script: str = "") -> float:
    return checked(harness.run(command, script, keep=False))


def peak(command: Command, script: str = "") -> int:
    done, used = harness.run_weighed(command, script, keep=False)
    checked(done)
    return used


def wins(ways: Path, race: Race, rounds: int) -> bool:
    ours: Command = [ways, "-e", race.query]
    alone: Command = [*ours, "--threads", "1"]
    if len({digest(ours, ""), digest(alone, ""), digest(race.command, race.script)}) > 1:
        print(f"| `{race.query}` | {race.peer} | THE ANSWERS DIFFER |")
        return False
    turns: list[tuple[float, float, float]] = []
    # Short races get more rounds, to fill a second.
    while len(turns) < rounds or sum(map(sum, turns)) < 1:
        turns.append((seconds(race.command, race.script), seconds(ours), seconds(alone)))
    their_time, our_time, _ = map(statistics.median, zip(*turns))
    share, share_alone = (statistics.median(turn[side] / turn[0] for turn in turns) for side in (1, 2))
    our_memory, their_memory = peak(ours), peak(race.command, race.script)
    misses = ["time"] * (share > race.share) + ["memory"] * (our_memory > race.memory(their_memory))
    print(
        f"| `{race.query}` | {race.peer} | {our_time:.3g} s | {their_time:.3g} s | {share:.2f} | {share_alone:.2f} "
        f"| {race.share} | {our_memory / MIB:.0f} MiB | {their_memory / MIB:.0f} MiB "
        f"| {'missed: ' + ', '.join(misses) if misses else 'met'} |",
        flush=True,
    )
    return not misses


def show_growth(ways: Path, growth: Growth, rounds: int) -> None:
    scripts = [growth.script(growth.size), growth.script(10 * growth.size)]
    small, large = (statistics.median(seconds([ways], script) for _ in range(rounds)) for script in scripts)
    memory = " | ".join(f"{peak([ways], script) / MIB:.0f} MiB" for script in scripts)
    print(
        f"| {growth.name} | {growth.size:,} | {small:.3g} s | {large:.3g} s | {math.log10(large / small):.2f} "
        f"| {growth.needs} | {memory} |",
        flush=True,
    )


def heading(*columns: str) -> None:
    print(f"\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|")


def main() -> int:
    parser = harness.arguments(__doc__, "rows whose first column holds this text")
    parser.add_argument("--install", action="store_true", help="install the peers, and run nothing")
    parser.add_argument("--rounds", type=int, default=3, help="the least number of timed turns (default: 3)")
    parser.add_argument("--table", choices=["race", "growth"], help="show this table alone")
    options = parser.parse_args()
    races = [race for race in RACES if options.only in race.query and options.table != "growth"]
    growths = [growth for growth in GROWTHS if options.only in growth.name and options.table != "race"]
    if options.rounds < 1 or not (races or growths):
        parser.error("nothing to run")
    if races:
        programs.install()
    if options.install:
        return 0
    ways = harness.binary(options.binary)
    if races:
        heading("Query", "Peer", "Ours", "Theirs", "Ratio", "On one thread", "Goal", "Our memory", "Theirs", "Result")
    results = [wins(ways, race, options.rounds) for race in races]
    if growths:
        heading("Growth", "n", "Time at n", "At 10n", "Exponent", "The method needs", "Memory at n", "At 10n")
    for growth in growths:
        show_growth(ways, growth, options.rounds)
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
