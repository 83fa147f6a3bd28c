"""Measures `explain` on published problems: its formulas, its readings and its time.

python3 benches/explanations.py target/release/ways tests/language/cases/textbook.jsonl
"""

import argparse
import json
import re
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

SECONDS = 120

# What marks a reading as code: a quotation, a call, an index, a range or a comparison's sign.
# Sets, algebra, f(1) and the equation of `solutions` are a textbook's own notation.
CODE = re.compile(r"`|[a-z]{2}\(|\w\[|\.\.|!=|where .*[<>=]")


@dataclass
class Outcome:
    query: str
    reading: str
    has_formula: bool
    is_right: bool
    seconds: float


def run(binary: Path, query: str) -> dict[str, object]:
    """The JSON object that the last statement prints."""
    command = [str(binary), "--format", "json", "--timeout", str(SECONDS), "-e", query]
    lines = subprocess.run(command, capture_output=True, text=True, check=False).stdout.splitlines()
    return json.loads(lines[-1]) if lines else {}


def explain(binary: Path, query: str, answer: str) -> Outcome:
    """Explains the last statement of a script, and evaluates the formula by itself."""
    earlier, separator, last = query.replace("\n", "; ").rpartition("; ")
    start = time.perf_counter()
    worked = run(binary, f"{earlier}{separator}explain {last}")
    seconds = time.perf_counter() - start
    formula = worked.get("formula")
    values = [worked.get("value")]
    if formula:
        values.append(run(binary, str(formula)).get("value"))
    is_right = all(value == answer for value in values)
    return Outcome(query, str(worked.get("reading")), bool(formula), is_right, seconds)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("cases", type=Path, help="lines of JSON, with `query` and `output`")
    arguments = parser.parse_args()
    cases = map(json.loads, arguments.cases.read_text(encoding="utf-8").splitlines())
    outcomes = [explain(arguments.binary, case["query"], case["output"].strip()) for case in cases]
    for outcome in outcomes:
        if not outcome.is_right:
            print(f"WRONG       {outcome.query}")
        if not outcome.has_formula:
            print(f"no formula  {outcome.query}")
        if CODE.search(outcome.reading):
            print(f"holds code  {outcome.reading}")
    total = len(outcomes)
    formulas = sum(outcome.has_formula for outcome in outcomes)
    in_words = sum(not CODE.search(outcome.reading) for outcome in outcomes)
    wrong = sum(not outcome.is_right for outcome in outcomes)
    median = statistics.median(outcome.seconds for outcome in outcomes)
    slowest = max(outcomes, key=lambda outcome: outcome.seconds)
    print(f"{formulas} of {total} have a formula ({formulas / total:.1%}); {wrong} are wrong")
    print(f"{in_words} of {total} readings hold no code ({in_words / total:.1%})")
    print(f"median {median * 1000:.1f} ms, with the start of the process")
    print(f"slowest {slowest.seconds:.2f} s: {slowest.query}")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
