"""A family as a lazy sequence."""

import operator
from collections.abc import Iterable, Iterator
from typing import SupportsIndex, overload

from . import _native
from ._values import Member, plain_list


class Family:
    """The members of a family, as tuples. They are never all held in memory.

    Positions count from 0, where the language's `nth` and `rank` count from 1.
    """

    def __init__(self, text: str, native: _native.Family) -> None:
        self._text = text
        self._native = native
        self._count: int | None = None

    def count(self) -> int:
        """How many members there are. Unlike `len`, it can pass `sys.maxsize`."""
        if self._count is None:
            self._count = self._native.count()
        return self._count

    def index(self, member: Iterable[object]) -> int:
        """The position of a member. Raises ValueError if it is not one."""
        position = self._position_of(member)
        if position is None:
            raise ValueError(f"{member!r} is not in {self!r}")
        return position

    def sample(self, k: SupportsIndex = 1, seed: SupportsIndex | None = None) -> list[Member]:
        """Independent uniform draws, so a member may come twice.

        With a seed, they are those of `sample K of FAMILY seed SEED`.
        """
        if operator.index(k) < 0:
            raise ValueError("the size of a sample cannot be negative")
        seed = None if seed is None else operator.index(seed)
        return self._native.sample(operator.index(k), seed)

    @overload
    def __getitem__(self, position: SupportsIndex) -> Member: ...

    @overload
    def __getitem__(self, position: slice) -> list[Member]: ...

    def __getitem__(self, position: SupportsIndex | slice) -> Member | list[Member]:
        if isinstance(position, slice):
            return [self[each] for each in range(self.count())[position]]
        position = operator.index(position)
        member = self._native.nth(position if position >= 0 else position + self.count())
        if member is None:
            raise IndexError("family index out of range")
        return member

    def __iter__(self) -> Iterator[Member]:
        return self._native.members()

    def __reversed__(self) -> Iterator[Member]:
        return (self[position] for position in reversed(range(self.count())))

    def __contains__(self, member: object) -> bool:
        return self._position_of(member) is not None

    def __len__(self) -> int:
        return self.count()

    def __bool__(self) -> bool:
        return next(iter(self), None) is not None

    def __repr__(self) -> str:
        return f"ways.family({self._text!r})"

    def _position_of(self, member: object) -> int | None:
        if not isinstance(member, Iterable):
            return None
        try:
            entries = plain_list(member)
        except TypeError:
            return None
        return self._native.rank(entries)
