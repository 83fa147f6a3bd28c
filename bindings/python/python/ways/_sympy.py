"""Reads the text of a formula into SymPy. It knows only the forms that formulas are printed in."""

import operator
import re
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import cache
from typing import Any

import sympy

from ._session import run

TOKEN = re.compile(r"\d+|[^\W\d]\w*|\.\.|!!|[!<>]=|\S")

# How tightly each operator holds its operands.
OR, AND, NOT, COMPARISON, SUM, PRODUCT = range(1, 7)

OPERATORS: dict[str, tuple[int, Callable[[Any, Any], Any]]] = {
    "or": (OR, sympy.Or),
    "and": (AND, sympy.And),
    "=": (COMPARISON, sympy.Eq),
    "!=": (COMPARISON, sympy.Ne),
    "<": (COMPARISON, sympy.Lt),
    "<=": (COMPARISON, sympy.Le),
    ">": (COMPARISON, sympy.Gt),
    ">=": (COMPARISON, sympy.Ge),
    "+": (SUM, operator.add),
    "-": (SUM, operator.sub),
    "*": (PRODUCT, operator.mul),
    "/": (PRODUCT, operator.truediv),
    "mod": (PRODUCT, sympy.Mod),
}
FOLDS = {"sum": sympy.Sum, "product": sympy.Product}
FUNCTIONS = {
    "C": sympy.binomial,
    "binomial": sympy.binomial,
    "P": sympy.ff,
    "catalan": sympy.catalan,
    "fib": sympy.fibonacci,
    "bell": sympy.bell,
    "derangements": sympy.subfactorial,
    "floor": sympy.floor,
    "ceil": sympy.ceiling,
    "abs": sympy.Abs,
    "min": sympy.Min,
    "max": sympy.Max,
    "sqrt": sympy.sqrt,
    "exp": sympy.exp,
    "log": sympy.log,
}


def sum_of_roots(terms: Iterable[tuple[int, int | Fraction]]) -> Any:
    return sum(sympy.Rational(multiple) * sympy.sqrt(under) for under, multiple in terms)


def read(text: str, least: Mapping[str, int]) -> Any:
    """An expression, or the equations of a recurrence. `least` has the first value of a name."""
    reader = Reader(text, least)
    whole = reader.equations() if reader.peek() == "let" else reader.expression()
    reader.expect("")
    return whole


@cache
def builtin(name: str) -> Any:
    """A function that SymPy lacks. It stays a symbol until its arguments are integers."""

    def evaluate(_class: type, *arguments: Any) -> Any:
        if not all(argument.is_Integer for argument in arguments):
            return None
        return sympy.Rational(run(f"{name}({', '.join(map(str, arguments))})"))

    return type(name, (sympy.Function,), {"eval": classmethod(evaluate)})


class Reader:
    """A parser by precedence climbing."""

    def __init__(self, text: str, least: Mapping[str, int]) -> None:
        self.text = text
        self.tokens: list[str] = TOKEN.findall(text)[::-1]
        self.functions = dict(FUNCTIONS)
        # Each name as its first value plus an unknown natural number.
        self.known = {sympy.Symbol(name): start + natural() for name, start in least.items()}

    def peek(self) -> str:
        return self.tokens[-1] if self.tokens else ""

    def take(self) -> str:
        return self.tokens.pop() if self.tokens else ""

    def accept(self, token: str) -> bool:
        is_next = self.peek() == token
        if is_next:
            self.take()
        return is_next

    def expect(self, token: str) -> None:
        if not self.accept(token):
            raise self.failure()

    def failure(self) -> ValueError:
        return ValueError(f"cannot convert `{self.text}` to SymPy")

    def equations(self) -> list[Any]:
        equations = []
        while self.accept("let"):
            self.functions[self.peek()] = sympy.Function(self.peek())
            equations.append(self.expression())
            self.accept(";")
        return equations

    def expression(self, looser: int = 0) -> Any:
        """Reads on while the operators hold more tightly than `looser`."""
        left = self.operand()
        while self.peek() in OPERATORS and OPERATORS[self.peek()][0] > looser:
            grip, combine = OPERATORS[self.take()]
            left = combine(left, self.expression(grip))
        return left

    def operand(self) -> Any:
        if self.accept("-"):
            return -self.operand()
        if self.accept("not"):
            return sympy.Not(self.expression(NOT))
        if self.accept("if"):
            return self.choice()
        is_number = self.peek().isdigit()
        value = self.atom()
        if is_number and len(self.peek()) == 1 and self.peek().isalpha():
            return value * self.operand()  # as in `3n^2`
        if self.accept("!"):
            value = sympy.factorial(value)
        elif self.accept("!!"):
            value = sympy.factorial2(value)
        return value ** self.operand() if self.accept("^") else value

    def choice(self) -> Any:
        test = self.expression()
        self.expect("then")
        then = self.expression()
        self.expect("else")
        return sympy.Piecewise((then, test), (self.expression(), True))

    def atom(self) -> Any:
        token = self.take()
        if token.isdigit():
            # `int` alone refuses a long string of digits.
            return sympy.Integer(int(Decimal(token)))
        if token == "(":
            inner = self.expression()
            self.expect(")")
            return inner
        if token == "[":
            return self.entry_of_list()
        if not token.isidentifier():
            raise self.failure()
        if not self.accept("("):
            return sympy.Symbol(token)
        if token in FOLDS:
            return self.fold(FOLDS[token])
        function = self.functions.get(token) or builtin(token)
        return function(*self.list_until(")"))

    def list_until(self, closer: str) -> list[Any]:
        entries = [self.expression()]
        while self.accept(","):
            entries.append(self.expression())
        self.expect(closer)
        return entries

    def entry_of_list(self) -> Any:
        """The rest of `[a, b, c][n mod 3 + 1]`."""
        entries = self.list_until("]")
        self.expect("[")
        [place] = self.list_until("]")
        cases = ((entry, sympy.Eq(place - 1, at)) for at, entry in enumerate(entries))
        return sympy.Piecewise(*cases)

    def fold(self, kind: Any) -> Any:
        """The rest of `sum(k in 0..n: k^2)`."""
        name = sympy.Symbol(self.take())
        self.expect("in")
        first = self.expression()
        self.expect("..")
        last = self.expression()
        self.expect(":")
        [body] = self.list_until(")")
        # To SymPy, a range that runs backwards is not empty.
        if not (last - first + 1).subs(self.known).is_nonnegative:
            last = sympy.Max(last, first - 1)
        return kind(body, (name, first, last))


def natural() -> Any:
    return sympy.Dummy(integer=True, nonnegative=True)
