"""Counts, lists, indexes, samples and explains combinatorial families, exactly.

>>> import ways
>>> ways.run('perm "MISSISSIPPI" where not contains("SS")')
7350
>>> ways.family("perm 4 where fixed = 0")[0]
(2, 1, 4, 3)
"""

from typing import TYPE_CHECKING

from . import _native
from ._errors import Diagnostic, Error, QueryWarning
from ._exact import Formula, Surd
from ._family import Family
from ._session import Session, family, run
from ._values import Table

if TYPE_CHECKING:
    from IPython.core.interactiveshell import InteractiveShell

__all__ = [
    "Diagnostic",
    "Error",
    "Family",
    "Formula",
    "QueryWarning",
    "Session",
    "Surd",
    "Table",
    "family",
    "run",
]
__version__ = _native.VERSION

# Tracebacks and `help` then give each its public name.
for _name in __all__:
    globals()[_name].__module__ = __name__


def load_ipython_extension(shell: "InteractiveShell") -> None:
    """Called by `%load_ext ways`."""
    from .notebook import register

    register(shell)
