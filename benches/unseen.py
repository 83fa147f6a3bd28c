#!/usr/bin/env python3
"""Makes 200 seeded queries of the kind that a teacher might ask, checks each small, and times it large.

At the small size, the answer must equal that of plain listing, done here in Python. At the large size (40 to 100
entries) it must come within 2 s. Three in five join two measures, and two in five use nth, rank or sample.
"""

import math
import sys
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from random import Random

import harness
from conditions import Condition, Measure, catalogue, holds
from families import WEIGHTS, Family, Member

QUERIES = 200
SECONDS = 2
WANTED_SHARE = 0.8
SMALL = 6
# Seven verbs in 17 index the family. As 17 is coprime to 5, each verb meets both one measure and two.
VERBS = ["count", "nth", "count", "rank", "prob", "sample", "count", "nth", "by"]
VERBS += ["count", "rank", "mean", "sample", "count", "nth", "prob", "variance"]
STATISTICS = ("by", "mean", "variance")


@dataclass(frozen=True)
class Query:
    verb: str
    family: Family
    condition: Condition
    statistic: Measure | None
    witness: Member

    def text(self) -> str:
        family = f"{self.family.text} where {self.condition.text}"
        statistic = self.statistic.text if self.statistic else ""
        return {
            "count": family,
            "prob": f"prob {family}",
            "by": f"{family} by {statistic}",
            "mean": f"mean {statistic} of {family}",
            "variance": f"variance {statistic} of {family}",
            "nth": f"let F = {family}; nth ceil(count(F) * 5/8) of F",
            "rank": f'rank "{self.family.printed(self.witness)}" in {family}',
            "sample": f"sample {family} seed 1",
        }[self.verb]

    def right_outputs(self) -> list[str]:
        """What the query may print, by plain listing."""
        family = self.family
        everything = list(family.members())
        members = [member for member in everything if not self.condition.faults(family.entries(member))]
        if family.images:
            classes: dict[Member, Member] = {}
            for member in members:
                classes.setdefault(min(family.images(member)), member)
            members = list(classes.values())
        if self.statistic:
            values = [self.statistic.of(family.entries(member)) for member in members]
            mean = Fraction(sum(values), len(values))
            rows = "\n".join(f"{value}\t{count}" for value, count in sorted(Counter(values).items()))
            variance = Fraction(sum(value * value for value in values), len(values)) - mean * mean
            return [str({"by": rows, "mean": mean, "variance": variance}[self.verb])]
        match self.verb:
            case "count":
                return [str(len(members))]
            case "prob":
                return [str(Fraction(len(members), len(everything)))]
            case "nth":
                return [family.printed(members[math.ceil(len(members) * 5 / 8) - 1])]
            case "rank":
                return [str(members.index(self.witness) + 1)]
        return [family.printed(member) for member in members]


def compared(measure: Measure, typical: Member, style: Random) -> Condition:
    """A comparison of the measure with its value on a typical member."""
    text, of, bound = measure.text, measure.of, measure.of(typical)
    modulus = style.choice([2, 2, 3, 5])
    return style.choice([
        Condition(f"{text} = {bound}", lambda it: abs(of(it) - bound)),
        Condition(f"{text} = {bound}", lambda it: abs(of(it) - bound)),
        Condition(f"{text} <= {bound}", lambda it: max(0, of(it) - bound)),
        Condition(f"{text} >= {bound}", lambda it: max(0, bound - of(it))),
        holds(f"{text} mod {modulus} = {bound % modulus}", lambda it: (of(it) - bound) % modulus == 0),
    ])


def joined(a: Condition, b: Condition, style: Random) -> Condition:
    both = Condition(f"{a.text} and {b.text}", lambda it: a.faults(it) + b.faults(it))
    either = Condition(f"{a.text} or {b.text}", lambda it: min(a.faults(it), b.faults(it)))
    only = Condition(f"{a.text} and not ({b.text})", lambda it: a.faults(it) + (b.faults(it) == 0))
    return style.choices([both, either, only], [7, 2, 1])[0]


def true_member(family: Family, condition: Condition, luck: Random) -> Member | None:
    """Changes one gene at a time, and never for the worse, until the condition holds."""
    genes = [luck.random() for _ in range(family.size)]
    least = math.inf
    for _ in range(1500):
        place = luck.randrange(family.size)
        old, genes[place] = genes[place], luck.random()
        member = family.grow(genes)
        faults = condition.faults(family.entries(member))
        if faults == 0 and member:
            return member
        if faults <= least:
            least = faults
        else:
            genes[place] = old
    return None


def draft(name: str, verb: str, joins: bool, n: int) -> Query | None:
    """The query of this name at size n. `style` is drawn from in the same way at every size, so the shape is too."""
    style, luck = Random(name), Random(f"{name} {n}")
    family = style.choices(list(WEIGHTS), list(WEIGHTS.values()))[0](n, style)
    if family.images and verb not in ("count", "sample"):
        return None  # Under a symmetry, only these two are meant to be fast.
    measures, ready = catalogue(family)
    typical = family.entries(family.grow([luck.random() for _ in range(family.size)]))
    if not typical:
        return None
    pool: list[Measure | Condition] = [*measures, *ready]
    chosen = style.sample(pool, 2)
    statistic = style.choice(measures) if verb in STATISTICS else None
    if chosen[0].text.split()[0] == chosen[1].text.split()[0] or statistic in chosen:
        return None
    match chosen:
        case [Measure() as x, Measure() as y] if joins and not statistic and style.random() < 0.25:
            total = Measure(f"({x.text} + {y.text})", lambda it: x.of(it) + y.of(it))
            condition = compared(total, typical, style)
        case _:
            a, b = (compared(part, typical, style) if isinstance(part, Measure) else part for part in chosen)
            # A statistic is itself the second measure.
            condition = joined(a, b, style) if joins and not statistic else a
    witness = true_member(family, condition, luck)
    return Query(verb, family, condition, statistic, witness) if witness else None


def queries(seed: int) -> list[tuple[Query, Query]]:
    """Each query, small and large. A draft for which no true member is found gives way to another."""
    made: list[tuple[Query, Query]] = []
    attempt = 0
    while len(made) < QUERIES:
        attempt += 1
        name, verb, joins = f"{seed} {attempt}", VERBS[len(made) % len(VERBS)], len(made) % 5 < 3
        small = draft(name, verb, joins, SMALL)
        large = small and draft(name, verb, joins, Random(f"{name} size").randint(40, 100))
        if small and large:
            made.append((small, large))
    return made


def disagreement(ways: Path, query: Query) -> str | None:
    done = harness.run([ways], query.text(), limit=30)
    right = query.right_outputs()
    if done.failure() or done.output.removesuffix("\n") in right:
        return done.failure()
    return f"got {done.output[:80]!r}, wanted {right[0][:80]!r}"


def main() -> int:
    parser = harness.arguments(__doc__, "queries whose large form holds this text")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--print", action="store_true", help="print the large queries, and run nothing")
    parser.add_argument("--small", action="store_true", help="only check the small queries")
    options = parser.parse_args()
    made = [(small, large) for small, large in queries(options.seed) if options.only in large.text()]
    if not made:
        parser.error("nothing to run")
    if options.print:
        print("\n".join(large.text() for _, large in made))
        return 0
    ways = harness.binary(options.binary)
    wrong = in_time = 0
    for small, large in made:
        if problem := disagreement(ways, small):
            wrong += 1
            print(f"WRONG  {small.text()}\n       {problem}", flush=True)
        if options.small:
            continue
        if problem := harness.run([ways], large.text(), SECONDS).failure():
            print(f"MISSED {large.text()}\n       {problem}", flush=True)
        else:
            in_time += 1
    print(f"{len(made) - wrong} of {len(made)} agree with plain listing at the small size")
    if options.small:
        return int(wrong > 0)
    print(f"{in_time} of {len(made)} ({in_time / len(made):.0%}) answer within {SECONDS} s at the large size")
    return int(wrong > 0 or in_time < WANTED_SHARE * len(made))


if __name__ == "__main__":
    sys.exit(main())
