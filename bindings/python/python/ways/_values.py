"""The values that a query gives, and those that it takes."""

from collections import Counter
from collections.abc import Iterable, Mapping
from collections.abc import Set as AbstractSet
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from numbers import Rational
from typing import Any, TypeAlias

Member: TypeAlias = tuple[Any, ...]
Plain: TypeAlias = "bool | int | Fraction | str | list[Plain]"

# These stop a list that holds itself, and an endless iterator.
DEEPEST_LIST = 200
LONGEST_LIST = 10_000_000


class Table(list[Member]):
    """The rows that `for` or `by` gives. With two columns, `dict(table)` looks them up."""

    def __init__(self, rows: Iterable[Member] = (), headings: Iterable[str] = ()) -> None:
        super().__init__(rows)
        self.headings = tuple(headings)


def plain(value: object, depth: int = 0) -> Plain:
    """A Python value in the few types that the engine takes. Raises TypeError if it has none."""
    match value:
        case bool() | str():
            return value
        case Rational():
            whole = int(value.numerator)
            return whole if value.denominator == 1 else Fraction(whole, int(value.denominator))
        case Decimal():
            return Fraction(value)
        case float():
            raise TypeError(f"{value} is a float, which is not exact; give an int or a Fraction")
        case Counter():
            return plain_list(value.elements(), depth)
        case AbstractSet():
            # A set's own order changes from run to run, and the order of members would with it.
            return plain_list(sorted(value), depth)
        case Iterable() if not isinstance(value, Mapping | bytes):
            return plain_list(value, depth)
    raise TypeError(f"a value of type {type(value).__name__} has no meaning in ways")


def plain_list(entries: Iterable[object], depth: int = 0) -> list[Plain]:
    """The entries made `plain`, for a list that itself lies `depth` lists deep."""
    if depth >= DEEPEST_LIST:
        raise ValueError(f"lists may nest only {DEEPEST_LIST} deep")
    taken = list(islice(entries, LONGEST_LIST + 1))
    if len(taken) > LONGEST_LIST:
        raise ValueError(f"a list may have only {LONGEST_LIST} entries")
    return [plain(entry, depth + 1) for entry in taken]
