"""Exact results that Python has no type for. Each converts to SymPy, if that is installed."""

from dataclasses import dataclass, field
from fractions import Fraction
from math import isqrt
from typing import Any, Literal


@dataclass(frozen=True)
class Formula:
    """An answer in terms of n, from `formula`, `recurrence` or `series`.

    `text` is in the language of ways, and holds from n = `start` on. A guess fits every term that
    was tried, which is no proof. `names` are those that were left open.
    """

    text: str
    status: Literal["proved", "guessed"]
    start: int
    names: tuple[str, ...] = field(repr=False)

    def to_sympy(self) -> Any:
        """An expression in plain symbols or, for a recurrence, a list of equations."""
        from ._sympy import read

        return read(self.text, dict.fromkeys(self.names[:1], self.start))

    _sympy_ = to_sympy

    def __str__(self) -> str:
        return f"{self.text}  # {self.status} for {self.names[0]} >= {self.start}"


@dataclass(frozen=True)
class Surd:
    """An irrational number, such as `(1 + sqrt(5)) / 2`.

    It is the sum of `multiple * sqrt(radicand)` over the pairs `(radicand, multiple)` in `terms`.
    """

    text: str
    terms: tuple[tuple[int, int | Fraction], ...] = field(repr=False)

    def to_sympy(self) -> Any:
        from ._sympy import sum_of_roots

        return sum_of_roots(self.terms)

    _sympy_ = to_sympy

    def __float__(self) -> float:
        # Large terms may nearly cancel, so the roots get more bits until their error is negligible.
        bits = 64
        while True:
            total = sum(Fraction(part) * isqrt(under << 2 * bits) for under, part in self.terms)
            slack = sum(abs(Fraction(part)) for _, part in self.terms)
            if abs(Fraction(total)) > slack * (1 << 64):
                return float(Fraction(total, 1 << bits))
            bits *= 2

    def __str__(self) -> str:
        return self.text
