"""Measures how many cases `explain` gives a formula for, and checks that each formula evaluates to its answer.

    python3 benches/formulas.py target/release/ways tests/language/cases/textbook.jsonl
"""

import argparse
import json
import subprocess
import sys
import time
from pathlib import Path

SECONDS = 120


def run(binary: Path, query: str) -> dict:
    """The JSON object that the last statement prints."""
    command = [str(binary), "--format", "json", "--timeout", str(SECONDS), "-e", query]
    lines = subprocess.run(command, capture_output=True, text=True, check=False).stdout.splitlines()
    return json.loads(lines[-1]) if lines else {}


def explained(query: str) -> str:
    """The same script, with `explain` before its last statement."""
    earlier, separator, last = query.replace("\n", "; ").rpartition("; ")
    return f"{earlier}{separator}explain {last}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary", type=Path)
    parser.add_argument("cases", type=Path, help="lines of JSON, each with a `query` and its `output`")
    arguments = parser.parse_args()
    cases = [case for case in map(json.loads, arguments.cases.read_text().splitlines()) if "output" in case]
    right = wrong = 0
    slowest = (0.0, "")
    for case in cases:
        query, answer, start = explained(case["query"]), case["output"].strip(), time.perf_counter()
        worked = run(arguments.binary, query)
        slowest = max(slowest, (time.perf_counter() - start, query))
        formula = worked.get("formula")
        if worked.get("value") != answer or formula and run(arguments.binary, formula).get("value") != answer:
            wrong += 1
            print(f"WRONG       {query}: wanted {answer[:80]}, got {str(worked)[:400]}")
        elif formula:
            right += 1
        else:
            print(f"no formula  {query}")
    print(f"{right} of {len(cases)} have a formula ({right / len(cases):.1%}); {wrong} are wrong")
    print(f"slowest: {slowest[0]:.2f} s, {slowest[1]}")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
