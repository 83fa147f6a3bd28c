"""Solves each recurrence on standard input with SymPy's rsolve.

Each line in is JSON, as benches/recurrences.py writes it. Each line out has the seconds that rsolve
took, and its solution's values at the wanted indices, or null if it found none in time.
"""

import json
import signal
import sys
import time
from typing import NoReturn

import sympy

# Seconds of processor time for one recurrence.
PATIENCE = 3
# The terms are integers with far fewer digits than are worked out.
DIGITS = 80
PLACES = 20


def give_up(*_: object) -> NoReturn:
    raise TimeoutError


def exact(value: sympy.Expr) -> str:
    """The integer that it equals to many places, or else its decimal."""
    decimal = sympy.N(value, DIGITS)
    nearest = decimal.round()
    return str(nearest if abs(decimal - nearest) < 10**-PLACES else decimal)


signal.signal(signal.SIGVTALRM, give_up)
n = sympy.Symbol("n", integer=True)
a = sympy.Function("a")

for line in sys.stdin:
    case = json.loads(line)
    earlier = sum(multiple * a(n - lag) for lag, multiple in enumerate(case["multiples"], 1))
    rest = sum(scale * n**degree * sympy.Integer(base) ** n for scale, degree, base in case["rest"])
    first = {a(index): term for index, term in enumerate(case["first"])}
    start = time.perf_counter()
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, PATIENCE)
        solution = sympy.rsolve(a(n) - earlier - rest, a(n), first)
    except (TimeoutError, AttributeError):
        # SymPy 1.14 fails with the second on some right sides.
        solution = None
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    seconds = time.perf_counter() - start
    values = None if solution is None else [exact(solution.subs(n, at)) for at in case["indices"]]
    print(json.dumps({"seconds": seconds, "values": values}), flush=True)
