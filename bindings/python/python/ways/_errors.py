"""Errors and warnings about a query."""

import sys
import warnings
from collections.abc import Sequence
from types import FrameType
from typing import NamedTuple


class Diagnostic(NamedTuple):
    """An error or a warning. Lines and columns count from 1, and a column is a character."""

    message: str
    help: str | None
    line: int
    column: int
    is_warning: bool

    def __str__(self) -> str:
        said = f"{self.line}:{self.column}: {self.message}"
        return f"{said}\nhelp: {self.help}" if self.help else said


class Error(Exception):
    """A mistake in a query, a failed `assert` or `check`, or a limit that was reached.

    A script can have several syntax errors. `diagnostics` has them all, and the other attributes
    are those of the first.
    """

    def __init__(self, diagnostics: Sequence[Diagnostic]) -> None:
        super().__init__(diagnostics)
        self.diagnostics = tuple(diagnostics)
        self.diagnostic = diagnostics[0]
        self.message = self.diagnostic.message
        self.help = self.diagnostic.help
        self.line = self.diagnostic.line
        self.column = self.diagnostic.column

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class QueryWarning(UserWarning):
    """The query ran, but it may not mean what was intended."""


def report(diagnostics: Sequence[Diagnostic]) -> None:
    """Issues the warnings, and then raises the errors if there are any."""
    for warning in diagnostics:
        if warning.is_warning:
            warnings.warn(str(warning), QueryWarning, stacklevel=_depth_of_caller())
    if errors := [error for error in diagnostics if not error.is_warning]:
        raise Error(errors)


def _depth_of_caller() -> int:
    """The `stacklevel` of the nearest code outside this package."""
    depth = 1
    frame: FrameType | None = sys._getframe(1)
    while frame and frame.f_globals.get("__package__") == __package__:
        depth += 1
        frame = frame.f_back
    return depth
