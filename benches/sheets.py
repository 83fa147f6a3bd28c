#!/usr/bin/env python3
"""Times `ways handout --variants 200`: a page for each student, the page to print, and the key.

The goals: under 2 s and 100 MB. The key of the first sheet is checked against a formula.
"""

import csv
import math
import sys
import tempfile
from pathlib import Path

import harness

VARIANTS = 200
GOAL_SECONDS = 2
GOAL_BYTES = 100_000_000

STARS_AND_BARS = """\
# Stars and bars

```ways hidden
let n = random(10..80)
let k = random(3..6)
```

How many solutions has $x_1 + \\dots + x_{`{ways} k`} = `{ways} n`$ in positive integers?

```ways answer
explain distribute n identical into k where min >= 1
```

::: solution
Put bars in the gaps: $\\binom{n-1}{k-1}$.
:::
"""


def read_key(folder: Path) -> list[dict[str, str]]:
    with (folder / "key.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def is_stars_and_bars(row: dict[str, str]) -> bool:
    return int(row["answer 1"]) == math.comb(int(row["n"]) - 1, int(row["k"]) - 1)


def measure(binary: Path, sheet: Path, folder: Path) -> bool:
    """Prints a row of the table, and says whether the goals are met."""
    done, peak = harness.run_weighed(
        [binary, "handout", sheet, "--variants", str(VARIANTS), "-o", folder]
    )
    if failure := done.failure():
        print(f"| {sheet.name} | {failure} | | |")
        return False
    key = read_key(folder)
    assert len(key) == VARIANTS and all((folder / row["file"]).is_file() for row in key)
    different = len({row["variant"] for row in key})
    print(f"| {sheet.name} | {different} | {done.seconds:.2f} s | {peak / 1e6:.0f} MB |")
    return done.seconds < GOAL_SECONDS and peak < GOAL_BYTES


def main() -> int:
    parser = harness.arguments(__doc__, "sheets whose file name contains TEXT")
    parser.add_argument(
        "sheets", nargs="*", type=Path, metavar="SHEET", help="more Markdown files to time"
    )
    options = parser.parse_args()
    binary = harness.binary(options.binary)
    is_met = True
    print("| Sheet | Different variants | Time | Memory |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        checked = Path(scratch) / "stars-and-bars.md"
        checked.write_text(STARS_AND_BARS)
        for number, sheet in enumerate(
            [checked, harness.ROOT / "examples" / "homework.md", *options.sheets]
        ):
            if options.only not in sheet.name:
                continue
            folder = Path(scratch) / str(number)
            is_met &= measure(binary, sheet, folder)
            if sheet == checked and folder.is_dir():
                assert all(map(is_stars_and_bars, read_key(folder))), "the key is wrong"
    print("The goals are met." if is_met else "A goal is missed.")
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
