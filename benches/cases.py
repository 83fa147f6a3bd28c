#!/usr/bin/env python3
"""Runs files of cases with known answers, each as a whole process, against limits of time and memory.

A case is a line of JSON with a `query` and one of `output`, `sha256` (of the output), `error` (part of the message) or
`corner_path` (the side of a board: the output may be any self-avoiding path between its corners).
"""

import hashlib
import json
import math
import re
import statistics
import sys
from dataclasses import dataclass
from pathlib import Path

import harness
from harness import MIB, ROOT, Run

Case = dict[str, str]


@dataclass(frozen=True)
class Suite:
    file: str
    seconds: float
    memory: int = 1024 * MIB
    median_seconds: float = math.inf

    def cases(self) -> list[Case]:
        return [json.loads(line) for line in (ROOT / self.file).read_text("utf-8").splitlines()]


SUITES = {
    "large": Suite("benches/large.jsonl", 2),
    "contests": Suite("benches/contests.jsonl", 2),
    "textbook": Suite("tests/language/cases/textbook.jsonl", 1, median_seconds=0.01),
    "boards": Suite("benches/boards.jsonl", 10),
    "oeis": Suite("benches/oeis.jsonl", 10),
    "pitfalls": Suite("tests/language/cases/pitfalls.jsonl", 5, memory=2048 * MIB),
    "self-avoiding": Suite("benches/self_avoiding.jsonl", 30, memory=2048 * MIB),
    "tours": Suite("benches/tours.jsonl", 10),
}


def is_corner_path(text: str, side: int) -> bool:
    """Whether this is a wazir's path from corner to corner that visits no square twice."""
    if not re.fullmatch(r"([a-z]\d+-)*[a-z]\d+\n", text):
        return False
    squares = [(ord(name[0]) - ord("a") + 1, int(name[1:])) for name in text.split("-")]
    return (
        (squares[0], squares[-1]) == ((1, 1), (side, side))
        and len(set(squares)) == len(squares)
        and all(1 <= x <= side and 1 <= y <= side for x, y in squares)
        and all(abs(x - u) + abs(y - v) == 1 for (x, y), (u, v) in zip(squares, squares[1:]))
    )


def fault(case: Case, done: Run) -> str | None:
    if "error" in case and not done.timed_out:
        # A diagnostic quotes the query, and the quotation does not count as naming the cause.
        names_it = case["error"] in done.messages.replace(case["query"], "")
        refused = done.status == 1 and not done.output and names_it
        printed = done.output + done.messages
        return None if refused else f"wanted an error naming {case['error']!r}, got {printed[:200]!r}"
    if done.failure():
        return done.failure()
    if "sha256" in case:
        right = hashlib.sha256(done.output.encode()).hexdigest() == case["sha256"]
    elif "output" in case:
        right = done.output == case["output"]
    else:
        right = is_corner_path(done.output, int(case["corner_path"]))
    return None if right else f"WRONG ANSWER {done.output[:60]!r}"


def passes(ways: Path, name: str, cases: list[Case], patience: float) -> bool:
    suite = SUITES[name]
    failed, peak, times = 0, 0, []
    for case in cases:
        done, used = harness.run_weighed([ways], case["query"], suite.seconds * patience)
        times.append((done.seconds, case["id"]))
        peak = max(peak, used)
        excessive = done.seconds > suite.seconds or used > suite.memory
        if problem := fault(case, done) or (f"took {done.seconds:.1f} s and {used // MIB} MiB" if excessive else None):
            failed += 1
            print(f"  {case['id']}: {case['query'][:160]}\n      {problem}", flush=True)
    median = statistics.median(seconds for seconds, _ in times)
    slow = median >= suite.median_seconds
    slowest = ", ".join(f"{label} {seconds:.2f} s" for seconds, label in sorted(times, reverse=True)[:4])
    print(f"{name}: {len(cases) - failed} of {len(cases)} right within {suite.seconds} s and {suite.memory // MIB} MiB")
    print(f"  peak {peak // MIB} MiB; median {1000 * median:.1f} ms{' (TOO SLOW)' if slow else ''}")
    print(f"  slowest: {slowest}", flush=True)
    return not failed and not slow


def main() -> int:
    parser = harness.arguments(__doc__, "cases whose id or query holds this text")
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"any of {', '.join(SUITES)} (default: all)")
    parser.add_argument("--patience", type=float, default=1, help="let a slow case run for so many times its limit")
    options = parser.parse_args()
    if unknown := set(options.suites) - set(SUITES):
        parser.error(f"no such suite: {', '.join(sorted(unknown))}")
    chosen = {
        name: [case for case in SUITES[name].cases() if options.only in f"{case['id']} {case['query']}"]
        for name in options.suites or SUITES
    }
    if not any(chosen.values()):
        parser.error("nothing to run")
    ways = harness.binary(options.binary)
    results = [passes(ways, name, cases, options.patience) for name, cases in chosen.items() if cases]
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
