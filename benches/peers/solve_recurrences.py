"""Solves each recurrence on standard input with SymPy's rsolve.

Each line in is JSON, as benches/recurrences.py writes it. Each line out has the seconds that rsolve
took, and its solution's values at the wanted indices, or null if it found none.
"""

import json
import sys
import time

import sympy  # type: ignore[import-untyped]

n = sympy.Symbol("n", integer=True)
a = sympy.Function("a")

for line in sys.stdin:
    case = json.loads(line)
    earlier = sum(multiple * a(n - lag) for lag, multiple in enumerate(case["multiples"], 1))
    rest = sum(scale * n**degree * sympy.Integer(base) ** n for scale, degree, base in case["rest"])
    first = {a(index): term for index, term in enumerate(case["first"])}
    start = time.perf_counter()
    solution = sympy.rsolve(a(n) - earlier - rest, a(n), first)
    seconds = time.perf_counter() - start
    values = None
    if solution is not None:
        exact = (sympy.expand(sympy.radsimp(solution.subs(n, at))) for at in case["indices"])
        values = [str(value) for value in exact]
    print(json.dumps({"seconds": seconds, "values": values}), flush=True)
