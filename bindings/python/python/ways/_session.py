"""Running text, with names and limits."""

import threading
from datetime import timedelta
from typing import Any

from . import _native
from ._errors import Diagnostic, report
from ._family import Family
from ._values import plain


class Session:
    """Runs queries, and keeps the names that they bind. `session["n"] = 5` binds one too.

    The limits are those of the command's flags, and hold for each call: `timeout` is in seconds,
    and `max_memory` in bytes. Threads that share a session take turns.
    """

    def __init__(
        self,
        *,
        timeout: float | None = None,
        max_memory: int | None = None,
        max_digits: int | None = None,
        max_depth: int | None = None,
    ) -> None:
        limits = (timeout, max_memory, max_digits, max_depth)
        if any(limit is not None and limit <= 0 for limit in limits):
            raise ValueError("a limit must be positive")
        time = None if timeout is None else timedelta(seconds=timeout)
        self._native = _native.Session(time, max_memory, max_digits, max_depth)
        self._turn = threading.RLock()

    def run(self, text: str, /, **names: object) -> Any:
        """Binds the names, runs a script, and gives its last result, or None if it has none."""
        results = self.run_all(text, **names)
        return results[-1] if results else None

    def run_all(self, text: str, /, **names: object) -> list[Any]:
        """As `run`, but gives the result of every statement that has one."""
        with self._turn:
            self._bind(names)
            results, diagnostics = self._native.evaluate(text)
        report(diagnostics)
        return results

    def family(self, text: str, /, **names: object) -> Family:
        """Binds the names, and gives the family that `text` stands for. Nothing is counted yet."""
        with self._turn:
            self._bind(names)
            native = self._native.family(text)
        report(native.warnings())
        return Family(text, native)

    def copy(self) -> "Session":
        """A session with the same names and limits, which goes its own way from here."""
        twin = Session()
        with self._turn:
            twin._native = self._native.copy()
        return twin

    def __setitem__(self, name: str, value: object) -> None:
        with self._turn:
            self._native.bind(name, plain(value))

    def _html(self, text: str) -> tuple[list[str], list[Diagnostic]]:
        with self._turn:
            return self._native.html(text)

    def _bind(self, names: dict[str, object]) -> None:
        for name, value in names.items():
            self[name] = value


def run(text: str, /, **names: object) -> Any:
    """The last result of a script, in a session of its own: `run("perm n", n=30)`."""
    return Session().run(text, **names)


def family(text: str, /, **names: object) -> Family:
    """A family as a lazy sequence of tuples: `family("perm n where fixed = 0", n=9)`."""
    return Session().family(text, **names)
